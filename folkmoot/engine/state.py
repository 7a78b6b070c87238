"""The engine's state. It is plain data, and whole between any two steps."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from body_bridge.senses.context import PerceptionState
from body_bridge.senses.effects import RunningPrimitive
from body_bridge.skills.execution import SkillExecution
from body_bridge.skills.steps import Watch
from ledgers.calls import CallKey, Request
from ledgers.events.parts import TalkPurpose
from ledgers.events.proposals import RuleTold
from ledgers.items import Goods
from world_configs.people import Person


class Timer(NamedTuple):
    t: float
    ticket: int
    """Timers of one instant fire in the order in which they were set."""
    kind: str
    """The name of a `TimerKind`."""
    who: str
    about: int


@dataclass
class PendingAnswer:
    """A question whose answer has yet to take effect."""

    request: Request
    asked: float
    offered: int | None
    superseded: bool = False


@dataclass
class RunningAction:
    seq: int
    began: float
    performance: SkillExecution
    words_call: CallKey | None = None
    watch: Watch | None = None
    """What ends it early, if it is a long wait or a sleep."""
    cut_short: tuple[str, tuple[int, ...]] | None = None
    """The reason and the causes with which it is about to end early."""
    pause_failure: str | None = None
    """What its skill is told when its pause is over."""
    rule: RuleTold | None = None
    """What the sign that it is putting up states."""


@dataclass
class VillagerState:
    """What a living villager is in the middle of."""

    fixed: Person
    arrival: int = 0
    """The `seq` of its `arrived`."""
    has_card: bool = False
    asking: dict[str, int] = field(default_factory=dict)
    """Its pending questions by purpose, as tickets."""
    action: RunningAction | None = None
    last_action: int = 0
    doing: RunningPrimitive | None = None
    """The primitive that its body is running. It outlasts an interrupted action until the body has stopped."""
    waiting: int = 0
    """The ticket of the timer that ends its pause."""
    talk: int | None = None
    held_by: list[str] = field(default_factory=list)
    """Those who are handing it something."""
    seated: bool = False
    """It answers only the scenario's questions: it gets no menu, and sums up no day."""
    engaged: str | None = None
    """How it looks to others while a game within the village holds it. It gets no menu, and cannot be hailed."""
    features: dict[str, Any] = field(default_factory=dict)

    @property
    def option(self) -> str | None:
        return self.action.performance.intent.option if self.action else None


@dataclass
class PendingHandover:
    giver: str
    to: str
    goods: Goods
    cause: int
    """The `said` that called for it."""
    walks: int = 0


@dataclass
class TalkState:
    seq: int
    purpose: TalkPurpose
    starter: str
    addressee: str
    members: list[str]
    """Those still in it. Whoever speaks next is first."""
    turns: int = 0
    failure: str | None = None
    """Why the starter's purpose came to nothing although the other agreed."""
    most_turns: int | None = None
    """Null is `talk.turns`."""
    handovers: list[PendingHandover] = field(default_factory=list)
    """They take place one after another, and the talk waits for them."""
    leaving: str | None = None
    """Who walks away once they are done."""
    features: dict[str, Any] = field(default_factory=dict)


@dataclass
class EngineState:
    seq: int = 0
    tickets: int = 0
    agenda: list[Timer] = field(default_factory=list)
    pending: dict[int, PendingAnswer] = field(default_factory=dict)
    lives: dict[str, VillagerState] = field(default_factory=dict)
    talks: dict[int, TalkState] = field(default_factory=dict)
    deeds: dict[str, int] = field(default_factory=dict)
    """The latest deed that makes each piece of news true."""
    changed_settings: dict[str, Any] = field(default_factory=dict)
    """What interventions have set, by dotted key. It lies over the run's stored settings."""
    commons: PerceptionState = field(default_factory=PerceptionState)
    features: dict[str, Any] = field(default_factory=dict)
    """What the scenario, mechanisms and studies keep, each under a `StateKey`."""

    def misfits(self) -> list[str]:
        """The villagers whose restored skill no longer takes the steps that it recorded."""
        return [who for who, life in self.lives.items() if life.action and not life.action.performance.fits]
