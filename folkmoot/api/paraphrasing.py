"""Paraphrasing instructions for training samples. Calls go through the gateway, for its budget, retries and record."""

import hashlib
from collections.abc import Callable, Iterable
from pathlib import Path

from brain.models.preflight import preflight
from brain.models.routes import RULE_BASED
from brain.schemas import TEXT, record
from folkmoot.studies.side_calls import SideCalls
from ledgers.calls import CallKey, Json, Request
from ledgers.errors import SetupError
from world_configs.loading import DEFAULT_PRESET, Override, load_settings
from world_configs.settings import Settings

_SYSTEM = "You reword instructions. You answer with one JSON object."
_ASK = (
    "Instructions:\n{instructions}\n\n"
    "paraphrase: the same instructions in other words and in the same language, with every name, number and fact "
    "kept and none added. This is wording {number} of {count}."
)


def settings_for(overrides: list[Override], report: Callable[[str], None]) -> Settings:
    """The settings of the paraphrasing model, checked like a run's before any work is done."""
    settings = load_settings(DEFAULT_PRESET, overrides)
    if settings.model in RULE_BASED:
        raise SetupError(f"{settings.model} cannot reword anything. Name a language model with --model.")
    settings = settings.model_copy(update={"strong_model": settings.model})
    for line in preflight(settings):
        report(line)
    return settings


def reword(
    texts: Iterable[str], count: int, settings: Settings, record_folder: Path, report: Callable[[str], None]
) -> tuple[dict[str, list[str]], float]:
    """Ask for `count` paraphrases of each text. Returns them by text, and their cost.

    Answers that are already in `record_folder` are not paid for again.
    """
    requests = {text: [_request(text, number, count) for number in range(1, count + 1)] for text in texts}
    report(f"Asking {settings.model} for {len(requests) * count:,} paraphrases.")
    with SideCalls(record_folder, settings, report) as calls:
        answers = iter(calls.ask([each for several in requests.values() for each in several]))
        found = {text: [_wording_in(next(answers)) for _ in range(count)] for text in requests}
        return found, calls.total_usd


def _request(text: str, number: int, count: int) -> Request:
    key = CallKey(hashlib.sha256(text.encode(errors="replace")).hexdigest()[:16], "paraphrase", number)
    prompt = _ASK.format(instructions=text, number=number, count=count)
    return Request(key, _SYSTEM, prompt, record(paraphrase=TEXT))


def _wording_in(answer: Json | None) -> str:
    return str(answer["paraphrase"]).strip() if answer else ""
