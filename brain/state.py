"""Everything that a mind holds, as plain data."""

from dataclasses import dataclass, field
from typing import Any

from brain.beliefs import Beliefs
from brain.feelings import Feelings
from brain.memory.store import Memory
from brain.strategies.state import StrategyState
from brain.theory.store import BeliefStore
from ledgers.events.notes import Card
from ledgers.events.parts import Intent, Moment, TalkPurpose
from ledgers.private import Ledgers
from ledgers.space import Position


@dataclass(slots=True)
class Choice:
    """One line of a menu. The fields after `facts` are what its skill is given, as an `Intent`."""

    target: str | None = None
    facts: dict[str, str | int] = field(default_factory=dict)
    """What the villager knows of it, under the keys of `MenuWording.facts`."""
    person: str | None = None
    at: Position | None = None
    house: Position | None = None
    item: str | None = None
    goods: dict[str, int] | None = None
    about: int | None = None
    work: str | None = None
    until: float | None = None
    option: str = ""
    """The name of its action, which the menu fills in."""

    def intent(self) -> Intent:
        return Intent(**{name: getattr(self, name) for name in Intent.model_fields})


@dataclass(slots=True)
class Setback:
    """When, where and why a line of the menu last failed."""

    t: float
    at: Position
    reason: str


@dataclass
class Conversation:
    """The talk that the villager is in, as it has followed it."""

    seq: int
    """The villager's `joined_talk`."""
    purpose: TalkPurpose
    members: tuple[str, ...]
    left: list[str] = field(default_factory=list)
    addressed: list[str] = field(default_factory=list)
    """Who was still there when the villager was last asked to speak."""
    lines: list[str] = field(default_factory=list)
    spoken: list[str] = field(default_factory=list)
    """The bare words of each line."""
    unspoken: list[str] = field(default_factory=list)
    """What did not count of the answer that it is about to utter, in words."""
    has_spoken: bool = False
    features: dict[str, Any] = field(default_factory=dict)


@dataclass
class MindState:
    beliefs: Beliefs
    ledgers: Ledgers
    feelings: Feelings
    memory: Memory = field(default_factory=Memory)
    card: Card | None = None
    role: str | None = None
    asked: dict[str, int] = field(default_factory=dict)
    """How many questions of each purpose it has put."""
    menu: dict[str, Choice] = field(default_factory=dict)
    """The menu that awaits an answer."""
    chosen: str = ""
    """The label of the latest choice."""
    thought: str = ""
    """The thought behind it."""
    plan: str = ""
    grave_of: str | None = None
    """Whom the latest action raises a grave for."""
    setbacks: dict[str, Setback] = field(default_factory=dict)
    shock: Moment | None = None
    """A blow or a death that no decision has yet followed."""
    escalated: list[str] = field(default_factory=list)
    """The lasting occasions that the strong model has already had: enemies by id, and `boat`."""
    talk: Conversation | None = None
    summing: tuple[int, int] = (0, 0)
    """The day that awaits its summary, and its last event."""
    theory: BeliefStore = field(default_factory=BeliefStore)
    musings: StrategyState = field(default_factory=StrategyState)
    features: dict[str, Any] = field(default_factory=dict)
    """What scenarios and mechanisms keep, each under a `StateKey`."""
