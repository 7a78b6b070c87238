"""What the run file holds besides events, as plain data."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple, TypeAlias

from ledgers.calls import CallKey, Json

CallState: TypeAlias = Literal["pending", "answered", "unanswered"]
IN_FLIGHT = "in_flight"
"""The fault of an attempt that has not ended. It becomes `INTERRUPTED` if the run stops first."""
INTERRUPTED = "interrupted"
BAD_ANSWERS = frozenset({"blocked", "cut_off", "invalid_json", "wrong_shape"})
"""The faults that use up one of a call's chances."""
ADAPTED_SEPARATOR = "; "


class CallRow(NamedTuple):
    """A row of the `calls` table, as stored."""

    id: int
    villager: str
    purpose: str
    ordinal: int
    t: float
    model: str
    strong: bool
    sampling: str
    digest: bytes
    state: CallState
    answer: str | None
    replaced: bool
    inherited: bool
    previous: int | None
    """The call whose request this one's is packed against."""
    request: bytes


class Attempt(NamedTuple):
    """One try at a call."""

    id: int
    call: int
    """The `id` of its call."""
    began: float
    """Wall-clock seconds since 1970."""
    latency: float | None = None
    fault: str | None = None
    detail: str | None = None
    raw: str | None = None
    """The reply as it came, unless it was a clean answer."""
    thinking: str | None = None
    tokens_in: int = 0
    tokens_out: int = 0
    """Thinking included."""
    counted: bool = False
    """Whether the provider counted the tokens. If not, they are estimated at four characters each."""
    cost_usd: float = 0.0
    held_usd: float = 0.0
    """The worst case, which stays reserved unless the provider reports what was used."""
    tokens_cached: int = 0
    """The part of `tokens_in` that is billed at `cached_price`."""
    input_price: float = 0.0
    """US dollars for a million tokens, as are the next two."""
    output_price: float = 0.0
    cached_price: float = 0.0
    tokens_written: int = 0
    """The part of `tokens_in` that was written to the service's cache, and is billed at `written_price`."""
    written_price: float = 0.0
    served: str | None = None
    """The model version that the service says it served."""
    adapted: str | None = None
    """Each way in which the request was changed to suit the server, joined by `ADAPTED_SEPARATOR`."""

    @property
    def usd_at_its_rates(self) -> float:
        """What its tokens cost at its recorded prices."""
        fresh = self.tokens_in - self.tokens_cached - self.tokens_written
        cache = self.tokens_cached * self.cached_price + self.tokens_written * self.written_price
        return (fresh * self.input_price + cache + self.tokens_out * self.output_price) / 1e6


@dataclass(frozen=True, slots=True)
class Call:
    """One question, with its answer and what all its attempts took."""

    id: int
    key: CallKey
    t: float
    model: str
    strong: bool
    state: CallState
    answer: Json | None
    replaced: bool
    """After a resume its key was put to another model or in other words. It was billed, but no event rests on it."""
    inherited: bool
    """Copied from the run that this one was forked from, which paid for it."""
    attempts: int
    tokens_in: int
    tokens_out: int
    cost_usd: float


class Prompt(NamedTuple):
    system: str
    prompt: str
    schema: Json


class Checkpoint(NamedTuple):
    t: float
    seq: int
    state: bytes


class Notice(NamedTuple):
    at: float
    """Wall-clock seconds since 1970."""
    kind: str
    text: str
    t: float | None


@dataclass(frozen=True)
class Spending:
    calls: int = 0
    calls_strong: int = 0
    calls_failed: int = 0
    """Calls that got no valid answer, even when asked again."""
    attempts: int = 0
    tokens_in: int = 0
    tokens_out: int = 0
    cost_usd: float = 0.0
    """The price of all reported usage."""
    inherited_usd: float = 0.0
    """The part of `cost_usd` that a fork's parent paid."""
    held_usd: float = 0.0
    """The most that this run's attempts without reported usage can have cost. It counts against the budget."""
    faults: dict[str, int] = field(default_factory=dict)
    served: dict[str, dict[str, int]] = field(default_factory=dict)
    """For each model's spec, the versions that the service says it served, with the number of attempts of each."""
    adapted: dict[str, dict[str, int]] = field(default_factory=dict)
    """For each model's spec, the ways in which requests were changed to suit the server, with their attempts."""
