"""The lingering states behind discontent: tiredness, fear, routine, and the goal being worked for."""

from dataclasses import dataclass, field

from brain.beliefs import Beliefs
from ledgers.events import Event
from ledgers.events.notes import GoalReached
from ledgers.events.parts import Goal
from ledgers.events.percepts import ActionBegan, FellAsleep, Items, Looked, Witnessed, Woke
from ledgers.private import Noted

GOAL_STRUCTURES = ("house", "farm", "chest", "furnace")
GOAL_ITEMS = ("bread", "oak_log", "cobblestone", "coal", "iron_ingot")

_TIRING_A_DAY = 60
_RESTING_A_DAY = {False: 400, True: 600}
"""On the ground, and in a bed."""
_FEAR_FADES_IN_SECONDS = 600
_FRIGHT = {"blow": 40, "attacked": 10, "killed": 50, "died": 25}
_STAGNATING_A_DAY = 20
_RELIEF = {True: 50, False: 10}
"""For a goal beyond any of its kind reached before, and for a repeat."""
_ROUTINE = 10


@dataclass(slots=True)
class Drift:
    """A level from 0 to 100 that changes at a steady rate."""

    level: float = 0.0
    since: float = 0.0
    rate: float = 0.0

    def at(self, t: float) -> float:
        return min(100.0, max(0.0, self.level + self.rate * (t - self.since)))

    def shift(self, t: float, by: float = 0.0, rate: float | None = None) -> None:
        self.level, self.since = min(100.0, max(0.0, self.at(t) + by)), t
        self.rate = self.rate if rate is None else rate


@dataclass
class Feelings:
    fatigue: Drift
    stagnation: Drift
    fear: Drift
    routine: list[str] = field(default_factory=list)
    """The latest options carried out."""
    goal: Goal | None = None
    had: int = 0
    """How many of the goal's thing there were when it was set."""
    best: dict[str, int] = field(default_factory=dict)
    """The most of each thing that a reached goal has come to."""

    @classmethod
    def fresh(cls, t: float, day_seconds: float) -> "Feelings":
        return cls(
            Drift(0, t, _TIRING_A_DAY / day_seconds),
            Drift(0, t, _STAGNATING_A_DAY / day_seconds),
            Drift(0, t, -100 / _FEAR_FADES_IN_SECONDS),
        )

    def observe(self, event: Event, beliefs: Beliefs, day_seconds: float) -> list[Noted]:
        data = event.data
        if type(data) is Items or (type(data) is Looked and data.structures):
            return self._check_goal(event, beliefs)
        if type(data) is ActionBegan:
            self.routine = [*self.routine[1 - _ROUTINE :], data.intent.option]
        elif type(data) is Witnessed and data.doer != beliefs.me:
            struck = data.verb == "attacked" and data.victim == beliefs.me
            self.fear.shift(event.t, _FRIGHT.get("blow" if struck else data.verb, 0))
        elif type(data) is FellAsleep:
            self.fatigue.shift(event.t, rate=-_RESTING_A_DAY[data.in_bed] / day_seconds)
        elif type(data) is Woke:
            self.fatigue.shift(event.t, rate=_TIRING_A_DAY / day_seconds)
        return []

    def set_goal(self, goal: Goal, beliefs: Beliefs) -> None:
        """Naming the same thing again keeps the progress made."""
        if self.goal is None or self.goal.what != goal.what:
            self.had = _count(goal.what, beliefs)
        self.goal = goal

    def progress(self, beliefs: Beliefs) -> int:
        return max(0, _count(self.goal.what, beliefs) - self.had) if self.goal else 0

    def _check_goal(self, event: Event, beliefs: Beliefs) -> list[Noted]:
        goal = self.goal
        if goal is None or self.progress(beliefs) < goal.count:
            return []
        total, best = self.had + goal.count, self.best.get(goal.what, 0)
        self.stagnation.shift(event.t, -_RELIEF[total > best])
        self.goal, self.best[goal.what] = None, max(total, best)
        return [(GoalReached(goal=goal), (event.seq,))]


def _count(what: str, beliefs: Beliefs) -> int:
    if what in GOAL_STRUCTURES:
        return sum(landmark.finished for landmark in beliefs.landmarks.of(beliefs.me, what))
    return beliefs.inventory.get(what, 0)
