"""How many tokens a capable model reads and writes, on the high side. `benchmarks/estimates.py` checks the rates."""

import json
import math
import random
from typing import Any, NamedTuple

from brain.models.routes import Route
from brain.prompts.sections import language_name
from brain.schemas import TEXT
from ledgers import pictures
from ledgers.calls import Json, Request
from ledgers.runfile.packing import spell_out
from world_configs.settings import Settings

FILLER = "\ue000"
"""Stands for one character that a model wrote, so that it can be counted where it comes back in a prompt."""
TOKENS_A_BYTE = 0.4
"""Of our own wording and JSON, which are English in every language."""
_FRAMING_TOKENS = 100
"""What a chat template and a service's instructions about the schema add."""
_THINKING_TOKENS = {"off": 250, "minimal": 250, "low": 1000, "high": 4000}
_USUAL_THINKING_TOKENS = 2000
_THOUGHT_CHARACTERS = 400
_GAME_THOUGHT_CHARACTERS = 1000
_PHRASE_CHARACTERS = 80
_NAME_CHARACTERS = 40
_PLAN_CHARACTERS, _NOTE_CHARACTERS, _VIEW_CHARACTERS = 450, 900, 180


class Script(NamedTuple):
    tokens_a_character: float
    length: float = 1.0
    """Of a thought, beside the same thought in English."""


_LATIN = (
    "Czech Danish Dutch Finnish French German Hungarian Indonesian Italian Norwegian Polish Portuguese Romanian "
    "Spanish Swahili Swedish Turkish"
)
_SCRIPTS = {
    "English": Script(0.3),
    **dict.fromkeys(_LATIN.split(), Script(0.6)),
    **dict.fromkeys(("Arabic", "Greek", "Hebrew", "Persian", "Russian", "Ukrainian", "Vietnamese"), Script(1.1)),
    **dict.fromkeys(("Chinese", "Japanese", "Korean"), Script(2.2, length=0.5)),
}
_OTHER_SCRIPT = Script(2.2)


def script_of(language: str) -> Script:
    return _SCRIPTS.get(language_name(language).partition(" (")[0].title(), _OTHER_SCRIPT)


def at_length(answer: Json, request: Request, settings: Settings, rng: random.Random) -> Json:
    """The answer with each free text about as long as a mind keeps it."""
    thought = _THOUGHT_CHARACTERS if settings.scenario == "village" else _GAME_THOUGHT_CHARACTERS
    lengths = {
        "thought": int(thought * script_of(settings.language).length),
        "words": settings.talk.max_characters,
        "role": _NAME_CHARACTERS,
    }
    if request.key.purpose in ("decide", "summary"):
        lengths |= {"plan": _PLAN_CHARACTERS, "note": _NOTE_CHARACTERS}
    other = _PHRASE_CHARACTERS if request.key.purpose == "card" else _THOUGHT_CHARACTERS
    fields: dict[str, Any] = request.schema["properties"]

    def text(characters: int) -> str:
        # The number keeps texts apart, since a mind remembers a repeated one only once.
        return str(rng.randrange(1000)).ljust(characters, FILLER)

    texts = [name for name in answer if fields.get(name) == TEXT or (name in lengths and name in fields)]
    written: Json = {name: text(lengths.get(name, other)) for name in texts}
    if request.key.purpose == "summary" and (people := fields.get("people")):
        names = people["items"]["properties"]["name"]["enum"][-people["maxItems"] :]
        written["people"] = [{"name": name, "view": text(_VIEW_CHARACTERS)} for name in names]
    return answer | written


def tokens_of(text: str, script: Script) -> int:
    """At most as a real tokenizer counts it, by the measured rates. Other text outside ASCII is a token a byte."""
    written, ours = text.count(FILLER), text.replace(FILLER, "")
    plain = len(ours.encode("ascii", "ignore"))
    foreign = len(ours.encode(errors="replace")) - plain
    return math.ceil(plain * TOKENS_A_BYTE + foreign + written * script.tokens_a_character)


def tokens_read(request: Request, route: Route, script: Script) -> int:
    text = spell_out(request).decode(errors="ignore")
    if route.kind.adds_schema_to_prompt():
        text = json.dumps(request.schema, ensure_ascii=False, separators=(",", ":")) + text
    if request.picture is None:
        return _FRAMING_TOKENS + tokens_of(text, script)
    return _FRAMING_TOKENS + tokens_of(text.removesuffix(request.picture.as_text()), script) + pictures.TOKENS


def thinking_tokens(route: Route) -> int:
    """For each call. Assumed, not measured. A model that thinks by default may not be able to stop altogether."""
    level, by_default = route.tuning.thinking, route.kind.thinks_unasked(route.name)
    if route.kind.in_process or (level in (None, "off") and not by_default):
        return 0
    return _THINKING_TOKENS.get(level or "", _USUAL_THINKING_TOKENS)
