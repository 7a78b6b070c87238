"""What a plugin's author works with. `Villager` and `Body` stand between a plugin and the engine, which may change."""

import inspect
import math
import numbers
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, TypeAlias, TypeVar

from ledgers.errors import SetupError, quoted
from ledgers.features import StateKey

if TYPE_CHECKING:
    from body_bridge.skills.base import SkillContext, Steps
    from brain.view import VillagerView
    from folkmoot.api.reading import Run

_LONGEST_MEANING = 200
_FURTHEST_M = 200


@dataclass
class ActionHistory:
    """Kept in a mind only where the run has plugins."""

    first: float | None = None
    """When it began its first action."""
    last_done: dict[str, float] = field(default_factory=dict)


HISTORY = StateKey("plugins", ActionHistory)


class Villager:
    """What one villager knows at one instant. It is a copy, so changing it changes nothing."""

    def __init__(self, view: "VillagerView") -> None:
        self.name: str = view.beliefs.persona.name
        self.time: float = view.t
        self.night: bool = view.beliefs.night
        self.health: int = view.beliefs.health
        self.food: int = view.beliefs.food
        self.carried: dict[str, int] = dict(view.inventory)
        self.is_child: bool = view.beliefs.child
        self.has_house: bool = view.home is not None
        self.indoors: bool = view.indoors is not None
        self.spouse: str | None = view.people[view.spouse].name if view.spouse else None
        self.in_view: list[str] = [view.people[who].name for who in view.in_view]
        self._view = view

    def affinity(self, name: str) -> int:
        """How well it likes someone. A stranger gets 0."""
        return next((self._view.affinity(who) for who, them in self._view.people.items() if them.name == name), 0)

    def seconds_since(self, action: str) -> float:
        """Since it last finished this action, or since its first action of any kind if it never has."""
        history = HISTORY.get(self._view.state) or ActionHistory()
        since = history.last_done.get(action, history.first)
        return 0 if since is None else self.time - since


@dataclass(frozen=True)
class Step:
    """What a method of `Body` returns, for the skill to yield."""

    _steps: "Steps[Any]"


class Body:
    """What a skill can do. A step that cannot be carried out ends the action as failed."""

    # The methods import the body's steps themselves, because a mind's process loads plugins too and has no body.

    def __init__(self, context: "SkillContext") -> None:
        self._context = context

    @property
    def carried(self) -> dict[str, int]:
        return dict(self._context.me.inventory)

    def wait(self, seconds: float) -> Step:
        from body_bridge.skills.steps import Pause

        return Step(self._context.attempt(Pause(number_within(seconds, 0.1, 86_400, "the seconds of a wait"))))

    def walk(self, east: float, south: float) -> Step:
        """So many metres from where it stands, or as far that way as there is land."""
        from body_bridge.skills.base import needed
        from body_bridge.skills.steps import FindGround

        dx, dz = (round(number_within(m, -_FURTHEST_M, _FURTHEST_M, "the metres of a walk")) for m in (east, south))

        def steps() -> "Steps[None]":
            ground = yield FindGround(self._context.me.at.shifted(dx=dx, dz=dz))
            yield from self._context.travel(needed(ground.at, "no_path"))

        return Step(steps())

    def approach(self) -> Step:
        """Catch up with the action's target."""
        if self._context.intent.person is None:
            raise ValueError("only an action with targets has someone to approach")
        return Step(self._context.approach(2.5, self._context.intent.at))

    def gather(self, block: str, count: int = 1) -> Step:
        """Dig up to so many of the nearest blocks of this kind that are in view."""
        from body_bridge.skills.base import Failed
        from body_bridge.skills.gathering import dig_some

        if block not in ("oak_log", "stone", "coal_ore", "iron_ore", "melon"):
            raise ValueError(f"{quoted(block)} is not oak_log, stone, coal_ore, iron_ore or melon")
        most = int(number_within(count, 1, 64, "the count of blocks"))

        def steps() -> "Steps[None]":
            if not (yield from dig_some(self._context, block, most)):
                raise Failed("none_left")

        return Step(steps())


SkillFunction: TypeAlias = Callable[[Body], Iterator[Step]]
LevelFunction: TypeAlias = Callable[[Villager], float]
MeasureFunction: TypeAlias = Callable[["Run"], float | None]
_Skill = TypeVar("_Skill", bound=SkillFunction)
_Level = TypeVar("_Level", bound=LevelFunction)
_Measure = TypeVar("_Measure", bound=MeasureFunction)


@dataclass(frozen=True)
class PluginAction:
    meaning: str
    skill: SkillFunction
    when: Callable[[Villager], bool] | None
    targets: Callable[[Villager], Iterable[str]] | None
    weight: float


class Plugin:
    """A plugin's file makes one, called `plugin`, and decorates functions with its methods."""

    def __init__(self) -> None:
        self.actions: dict[str, PluginAction] = {}
        self.axes: dict[str, tuple[str, LevelFunction]] = {}
        self.measures: dict[str, MeasureFunction] = {}
        self.unused: list[str] = []
        """The names that were declared with no function beneath them."""

    def action(
        self,
        name: str,
        meaning: str = "",
        *,
        when: Callable[[Villager], bool] | None = None,
        targets: Callable[[Villager], Iterable[str]] | None = None,
        weight: float = 1,
    ) -> Callable[[_Skill], _Skill]:
        """Decorate the action's skill. `when` says whether it is on the menu, and `targets` at whom in view it can be
        aimed. `baseline` draws it in proportion to `weight`."""
        self._declare(name, meaning, self.actions)
        weight = number_within(weight, 0, 1e6, f"the weight of {name}")

        def register(skill: _Skill) -> _Skill:
            yields: bool = inspect.isgeneratorfunction(skill)
            if not yields:
                raise SetupError(f"the action {name} has no skill. Have it yield steps, as in `yield body.wait(10)`")
            self.actions[name] = PluginAction(meaning, skill, when, targets, weight)
            self.unused.remove(name)
            return skill

        return register

    def axis(self, name: str, meaning: str) -> Callable[[_Level], _Level]:
        """Decorate a function that gives a villager's level from 0 to 100, before its own weight."""
        self._declare(name, meaning, self.axes)

        def register(level: _Level) -> _Level:
            self.axes[name] = meaning, level
            self.unused.remove(name)
            return level

        return register

    def measure(self, name: str) -> Callable[[_Measure], _Measure]:
        """Decorate a function that makes one number of a finished run, or None if the run cannot tell."""
        self._declare(name, "", self.measures)

        def register(measure: _Measure) -> _Measure:
            self.measures[name] = measure
            self.unused.remove(name)
            return measure

        return register

    def _declare(self, name: object, meaning: object, taken: Iterable[str]) -> None:
        if not (isinstance(name, str) and re.fullmatch(r"[a-z][a-z0-9_]{0,39}", name)):
            raise SetupError(f'{quoted(name)} is no name. Give up to 40 of a-z, 0-9 and _, as in ("keep_watch")')
        if name in taken:
            raise SetupError(f"{name} is declared twice. Choose another name")
        if not (isinstance(meaning, str) and meaning.isprintable() and len(meaning) <= _LONGEST_MEANING):
            raise SetupError(f"the meaning of {name} must be one line of at most {_LONGEST_MEANING} characters")
        self.unused.append(name)


def number_within(value: object, least: float, most: float, what: str) -> float:
    if not (isinstance(value, numbers.Real) and least <= float(value) <= most and math.isfinite(value)):
        limits = f"a number from {least:g} to {most:g}" if math.isfinite(most) else "a finite number or None"
        raise SetupError(f"{what} must be {limits}, not {repr(value)[:60]}")
    return float(value)
