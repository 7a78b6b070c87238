"""A run file's rows as a dataset holds them, one to a line. The docstrings go into its data dictionary."""

import json
from typing import Any, Self

from pydantic import BaseModel, ConfigDict
from pydantic_core import to_json

from ledgers.calls import CallKey, Json, Request
from ledgers.pictures import Picture
from ledgers.runfile import packing
from ledgers.runfile.rows import Attempt, CallRow, CallState


class DatasetLine(BaseModel):
    model_config = ConfigDict(use_attribute_docstrings=True, allow_inf_nan=False)


class EventLine(DatasetLine):
    """The whole log, from which every other table but those of calls is worked out."""

    seq: int
    """Its place in the log, from 1."""
    t: float
    """Simulated seconds."""
    kind: str
    """One of the kinds of event."""
    actor: str | None
    """A villager's stable id."""
    cause: list[int]
    """The `seq` of each event that caused it."""
    data: Json
    """The fields of its kind."""

    def row(self) -> tuple[Any, ...]:
        return self.seq, self.t, self.kind, self.actor, ",".join(map(str, self.cause)), to_json(self.data).decode()


class CallLine(DatasetLine):
    """Each question put to a model, with its answer."""

    id: int
    """Its place in the order asked."""
    villager: str
    """Who asked. With the next two, this is the key that events give as `call`."""
    purpose: str
    """What was asked for, such as `decide`."""
    ordinal: int
    """Counts that villager's questions of that purpose, from 1."""
    t: float
    """Simulated seconds."""
    model: str
    """The model that was asked."""
    strong: bool
    """Whether it was a turning point."""
    sampling: Json
    """The seed, and the settings that shape an answer."""
    digest: str
    """The 16-byte BLAKE2b of all that the model was sent, in hexadecimal. A replay checks its prompts against it."""
    state: CallState
    """`answered`, `unanswered` or `pending`."""
    answer: Json | None
    """The validated answer."""
    replaced: bool
    """After a resume it was asked again, in other words or of another model. No event rests on it."""
    inherited: bool
    """A fork copied it from its parent, which paid for it."""

    @classmethod
    def of(cls, row: CallRow) -> Self:
        answer, sampling = json.loads(row.answer or "null"), json.loads(row.sampling)
        return cls(**row._asdict() | {"answer": answer, "sampling": sampling, "digest": row.digest.hex()})

    def row(self) -> CallRow:
        answer = None if self.answer is None else to_json(self.answer).decode()
        sampling = json.dumps(self.sampling, separators=(",", ":"))
        stored: Json = {"answer": answer, "sampling": sampling, "digest": bytes.fromhex(self.digest)}
        return CallRow(**vars(self) | stored, previous=None, request=b"")


class AttemptLine(DatasetLine):
    """Each try at a call, with its tokens and price."""

    id: int
    """Its place in the order sent."""
    call: int
    """The `id` of its call."""
    began: float
    """Wall-clock seconds since 1970."""
    latency: float | None
    """Wall-clock seconds."""
    fault: str | None
    """What went wrong, such as `rate_limit`. Null for a clean answer."""
    raw: str | None
    """The reply as it came, unless it was a clean answer."""
    thinking: str | None
    """The model's trace."""
    tokens_in: int
    """Input tokens."""
    tokens_cached: int
    """The part of `tokens_in` that was billed at `cached_price`."""
    tokens_out: int
    """Output tokens, thinking included."""
    counted: bool
    """Whether the provider counted the tokens. If not, they are estimated at four characters each."""
    input_price: float
    """US dollars for a million input tokens."""
    cached_price: float
    """US dollars for a million cached tokens."""
    output_price: float
    """US dollars for a million output tokens."""
    cost_usd: float
    """The price of the reported usage."""
    held_usd: float
    """The most that it can have cost, if no usage was reported."""
    tokens_written: int = 0
    """The part of `tokens_in` that was written to the service's cache, and billed at `written_price`."""
    written_price: float = 0.0
    """US dollars for a million tokens written to the cache."""
    served: str | None = None
    """The model version that the service says it served."""
    adapted: str | None = None
    """Each way in which the request was changed to suit the server, joined by semicolons."""

    def row(self) -> Attempt:
        return Attempt(**vars(self))


class PromptLine(DatasetLine):
    """Exactly what the model was sent, for each call that is not `replaced`."""

    call: int
    """The `id` of its call."""
    system: str
    """The system text."""
    prompt: str
    """The user's turn."""
    answer_schema: Json
    """The JSON Schema that the answer had to fit."""
    picture: str | None
    """The map that went with it, as the data from which the image is drawn."""

    @classmethod
    def of(cls, call: int, spelt: bytes) -> Self:
        sent, picture = packing.read_back(spelt), packing.picture_in(spelt)
        drawn = picture.as_text() if picture else None
        return cls(call=call, system=sent.system, prompt=sent.prompt, answer_schema=sent.schema, picture=drawn)

    def spelt(self, key: CallKey) -> bytes:
        picture = None if self.picture is None else Picture.from_text(self.picture)
        return packing.spell_out(Request(key, self.system, self.prompt, self.answer_schema, picture=picture))
