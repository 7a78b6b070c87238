"""All that goes into a mind and all that comes out. It is plain data, so a mind can be a process of its own."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from ledgers.calls import CallKey, Request
from ledgers.events.parts import Intent, Slots
from ledgers.events.proposals import RuleTold
from ledgers.private import Noted


@dataclass(frozen=True, slots=True)
class Cue:
    """It is time to put a question to the model."""

    purpose: str
    about: Mapping[str, object] | None = None
    """What exactly to ask. It must tell the villager nothing that it has not perceived."""


@dataclass(frozen=True, slots=True)
class Speech:
    call: CallKey
    words: str
    slots: Slots
    leaves: bool
    sources: tuple[int, ...] = ()
    """The speaker's percepts that its news and place name came from."""
    news_source: int | None = None
    drops_work: bool = False
    """The action that the talk held up is not to be taken up again."""


@dataclass(slots=True)
class Reaction:
    notes: list[Noted] = field(default_factory=list)
    request: Request | None = None
    intent: Intent | None = None
    speech: Speech | None = None
    writing: str | None = None
    wait: float | None = None
    """The request's share of `think_time`, in seconds, where a strategy's modules divide it."""
    posted: RuleTold | None = None
    """The rule that `writing` states."""
