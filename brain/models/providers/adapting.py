"""The base class of the providers that speak HTTP. It changes how a request is sent when a server refuses part of it.

Each change has a label, which is recorded with every attempt made under it. A change is never undone, and is offered
only to an attempt that was made without it, so a call can be sent again only as many times as there are labels.
A temperature, an output limit or a thinking level that the user set is never dropped, since a study may turn on it.
"""

import json
import re
import threading
from abc import abstractmethod
from collections.abc import Iterator
from typing import NamedTuple

from brain.models.provider import Outage, Provider, Reply, Tuning, Usage
from brain.models.providers import schemas
from brain.models.providers.failures import HttpError
from ledgers.calls import CallKey, Json, Request

SCHEMA_IN_PROMPT = "schema in prompt"
NO_BOUNDS = "no bounds in schema"
NO_SCHEMA = "no json_schema"
NO_JSON_MODE = "no JSON mode"
NO_SEED = "no seed"
NO_SYSTEM = "no system message"
THINKING_LOW = "thinking low"
NO_THINKING_SETTING = "no thinking setting"
SHAPE_INTRO = "\n\nReply with one JSON object, and nothing else, that fits this JSON Schema:\n"

_LOWER_LIMITS = {"max_output_tokens 4096": 4096, "max_output_tokens 2048": 2048}
_OVERTHINKS_FOR_GOOD = 8
_ABOUT_BOUNDS = re.compile(r"(max|min)_?(items|length)|'(min|max)imum'|keyword|feature|too many states|invalid schema")
_ABOUT_SCHEMA = re.compile(r"schema|grammar|structured.output|guided|(max|min)_?items")
_ABOUT_JSON_MODE = re.compile(r"response.format|output.format|output_config\.format|json.(mode|object)|mime.?type")
_ABOUT_LIMIT = re.compile(r"max_?(new_|completion_|output_?)?tokens")
_ABOUT_SYSTEM = re.compile(r"system (role|message|prompt|instruction)|developer instruction|support 'system'")


class Asking(NamedTuple):
    """How one attempt is sent."""

    changes: frozenset[str]
    system: str
    prompt: str
    schema: Json | None
    """None once the server has refused to take one."""
    seed: int | None
    limit: int

    @property
    def messages(self) -> list[Json]:
        """Without the picture, which each API attaches to the last message in its own way."""
        system = [{"role": "system", "content": self.system}] if self.system else []
        return [*system, {"role": "user", "content": self.prompt}]


class HttpProvider(Provider):
    """A subclass implements `send`, and `thinking_changes` if its service can refuse a way of thinking."""

    key_variable = ""
    """What to tell the user to set when the key is refused."""
    less_thinking = THINKING_LOW
    """The change for a model that thinks until it has no room left to answer."""

    def __init__(self, name: str, tuning: Tuning) -> None:
        super().__init__(name, tuning)
        self.changes = frozenset([SCHEMA_IN_PROMPT] if self.adds_schema_to_prompt() else [])
        self._lock = threading.Lock()
        self._overthought: set[CallKey] = set()
        self._replies = self._overthinks = 0

    @abstractmethod
    def send(self, request: Request, asking: Asking) -> Reply:
        """Make one attempt. Raises `HttpError` where the server says no, and otherwise `Outage` or `Refusal`."""

    def thinking_changes(self, asking: Asking) -> list[str]:
        """What to try, in order, when the server refuses the thinking setting."""
        return []

    def added_bytes(self, request: Request) -> int:
        return len(_shape_of(request.schema).encode())

    def ask(self, request: Request, seed: int) -> Reply:
        asking = self._asking(request, seed)
        try:
            reply = self.send(request, asking)
        except HttpError as error:
            reply = self._answer_to(error, asking)
        if not reply.fault and reply.usage and reply.usage.tokens_out >= asking.limit and not reply.text.strip():
            reply = reply._replace(fault="cut_off")  # some servers call this an ordinary stop
        if reply.fault == "cut_off":
            ending = f" ({reply.detail})" if reply.detail else ""
            reply = reply._replace(detail=f"the reply was cut off, with a limit of {asking.limit} tokens{ending}")
        self._watch_thinking(request.key, reply)
        return reply._replace(adapted=tuple(sorted({*asking.changes, *reply.adapted})))

    def changes_for(self, error: HttpError, asking: Asking) -> Iterator[str]:
        """The changes that might satisfy a server which refused a request in these words, the smallest first."""
        said = error.words.lower()
        if re.search(r"\b(random_)?seed\b", said):
            yield NO_SEED
        if re.search(r"think|thought|reasoning|effort", said):
            yield from self.thinking_changes(asking)
        if (error.is_too_long or _ABOUT_LIMIT.search(said)) and "max_output_tokens" not in self.tuning.given:
            yield from (label for label, limit in _LOWER_LIMITS.items() if limit < asking.limit)
        if error.is_too_long:
            return
        if _ABOUT_SYSTEM.search(said):
            yield NO_SYSTEM
        about_schema, about_mode = _ABOUT_SCHEMA.search(said), _ABOUT_JSON_MODE.search(said)
        if about_schema and asking.schema and _ABOUT_BOUNDS.search(said):
            yield NO_BOUNDS
        if about_schema or about_mode:
            yield from (NO_SCHEMA, NO_JSON_MODE)

    def _asking(self, request: Request, seed: int) -> Asking:
        with self._lock:
            changes, limit = self.changes, self.max_output_tokens
            if request.key in self._overthought:
                changes |= {self.less_thinking}
        if changes & {NO_BOUNDS, NO_SCHEMA}:
            changes |= {SCHEMA_IN_PROMPT}
        system, prompt = request.system, request.prompt
        if SCHEMA_IN_PROMPT in changes:
            prompt += _shape_of(request.schema)
        if NO_SYSTEM in changes and system:
            system, prompt = "", f"{system}\n\n{prompt}"
        schema = schemas.without_bounds(request.schema) if NO_BOUNDS in changes else request.schema
        sent_seed = None if NO_SEED in changes else seed % 2**31
        return Asking(changes, system, prompt, None if NO_SCHEMA in changes else schema, sent_seed, limit)

    def _answer_to(self, error: HttpError, asking: Asking) -> Reply:
        """Some errors are a bad answer. For the rest, this raises."""
        if error.is_bad_generation:
            return Reply(error.generated, fault="invalid_json", detail=str(error))
        if error.is_filtered:  # a 403 comes before any model runs, but Azure may bill a prompt that it answers with 400
            return Reply("", Usage(0, 0) if error.status == 403 else None, fault="blocked", detail=str(error))
        trouble = error.trouble(self.key_variable)
        offered = self.changes_for(error, asking) if error.is_about_the_request else ()
        if change := next((change for change in offered if change not in asking.changes), None):
            with self._lock:
                self.changes |= {change}
                self.max_output_tokens = min(self.max_output_tokens, _LOWER_LIMITS.get(change, self.max_output_tokens))
            raise Outage("adapted", f"now asking with {change}, after {error}", billed=error.after_work) from error
        raise trouble from error

    def _watch_thinking(self, key: CallKey, reply: Reply) -> None:
        """A call that thinking cut off gets less of it next time. If that is most calls, all do from then on."""
        if self.tuning.thinking is not None or not self.thinks_unasked(self.name):
            return
        mostly_unseen = reply.usage is not None and len(reply.text) < reply.usage.tokens_out
        thought = bool(reply.thinking) or reply.text.lstrip().startswith("<think>") or mostly_unseen
        with self._lock:
            self._replies += 1
            self._overthought.discard(key)
            if reply.fault == "cut_off" and thought:
                self._overthought.add(key)
                self._overthinks += 1
                if self._overthinks >= max(_OVERTHINKS_FOR_GOOD, self._replies / 3):
                    self.changes |= {self.less_thinking}


def _shape_of(schema: Json) -> str:
    return SHAPE_INTRO + json.dumps(schema, ensure_ascii=False, separators=(",", ":"))
