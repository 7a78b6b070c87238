"""The base of every group of figures and tables."""

import inspect
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import ClassVar, TypeAlias, TypeVar, cast

from analysis.event_reader import EventReader, require_kinds
from analysis.logbook import Logbook
from analysis.metrics.tables.table import TableLayout
from analysis.profiles import PROFILES
from ledgers.events import Event
from ledgers.features import Catalog
from world_configs.settings import Settings
from world_configs.stored import settings_in_turn

Value: TypeAlias = int | float | str | Mapping[str, int | float | str | list[float] | None] | None
WhyFixed: TypeAlias = Callable[[Settings], str | None]
"""Says in a sentence how these settings fix a figure, or gives None if they leave it to the villagers."""
ANYWHERE: tuple[str, ...] = ()
VILLAGE = ("village",)
WITH_MENUS = tuple(name for name, profile in PROFILES.items() if profile.has_menus)
FIXED = "fixed_by_settings"
"""The key of the figure that lists those which the settings fix."""
METRIC_GROUPS: Catalog[type["MetricGroup"]] = Catalog("a group of figures", "metrics")
_Method = TypeVar("_Method", bound=Callable[..., Value])
_Marked = TypeVar("_Marked", "Figure", TableLayout)
_Group = TypeVar("_Group", bound="MetricGroup")


@dataclass(frozen=True)
class MetricScope:
    """The stretch of a run being counted. Earlier events are still folded, since they decide what later ones mean."""

    logbook: Logbook
    since: float
    stop: float
    groups: dict[type["MetricGroup"], "MetricGroup"] = field(default_factory=dict)

    @property
    def until(self) -> float:
        return min(self.stop, self.logbook.end)

    def shared(self, group: type[_Group]) -> _Group:
        """The one instance of a group. One that another asks for in `__init__` sees each event before that other."""
        if group not in self.groups:
            self.groups[group] = group(self)
        return cast(_Group, self.groups[group])

    def reaches(self, behaviour: int) -> bool:
        """Whether any of the log up to the stretch's end was made under this behaviour or a later one."""
        begun = (each for each in self.logbook.stretches if each.t < self.until or not each.t)
        return max((each.behaviour for each in begun), default=1) >= behaviour

    def records(self, *kinds: str) -> bool:
        """Whether the log would hold any of these kinds of event, had one happened."""
        source = self.logbook.imported
        return not (source and kinds) or any(kind in source.kinds for kind in kinds)


@dataclass(frozen=True)
class Figure:
    key: str
    topic: str
    rule: str
    needs: str | None
    """The slot or the feature without which the figure is null."""
    played_in: tuple[str, ...] | None
    """The only scenarios in which it is not null."""
    per_hour: bool
    """Whether a rate per living villager-hour means something."""
    kinds: tuple[str, ...]
    """The kinds of event that it rests on. `calls` is the record of model calls, and none means the settings."""
    since_behaviour: int = 1
    """The first behaviour that records what it counts. It is null in a run of an earlier one."""
    fixed: WhyFixed | None = None
    title: str = ""
    """What a page calls it."""


def figure(
    needs: str | None = None,
    per_hour: bool = False,
    on: tuple[str, ...] = (),
    played_in: tuple[str, ...] | None = None,
    since_behaviour: int = 1,
    fixed: WhyFixed | None = None,
    title: str | None = None,
) -> Callable[[_Method], _Method]:
    """Marks a method of a `MetricGroup` as a figure. Its name is the key, and its docstring the rule.

    `on` names the kinds of event that it rests on, and `played_in` its scenarios, if they differ from the group's.
    `title` is its heading in a page, by default its key in words.
    """

    def mark(method: _Method) -> _Method:
        key = method.__name__
        heading = title or key.replace("_", " ").capitalize()
        method.__dict__["figure"] = Figure(key, "", "", needs, played_in, per_hour, on, since_behaviour, fixed, heading)
        return method

    return mark


class MetricGroup(EventReader):
    """Folds events into figures and tables: its methods that are marked with `figure` or `table`.

    Put a subclass in a feature's `metrics.py`, or in `analysis.metrics`. A `MetricPass` makes one of each, shows it
    the events of its `kinds`, and then calls the marked methods. `stats`, the report and datasets all get them so.
    """

    topic: ClassVar[str] = ""
    """The heading over its figures."""
    played_in: ClassVar[tuple[str, ...]] = ANYWHERE
    """The scenarios that have what it counts. In any other, a 0 would look like a finding."""
    in_summary: ClassVar[bool] = False
    """Whether its figures are printed when a game ends."""

    def __init_subclass__(cls, shared: bool = False) -> None:
        super().__init_subclass__(shared)
        rested_on = [each.kinds for each in cls.figures()] + [each.kinds for each in cls.layouts()]
        require_kinds(f"An `on` of {cls.__name__}", (kind for kinds in rested_on for kind in kinds if kind != "calls"))
        METRIC_GROUPS.add(cls.__name__, cls, cls.order)

    def __init__(self, scope: MetricScope) -> None:
        self.scope = scope

    def see(self, event: Event, counts: bool) -> None:
        """Take in one event. `counts` is false for those before the stretch that is counted."""

    @classmethod
    def figures(cls) -> list[Figure]:
        return [
            replace(cls._filled(method.figure), topic=cls.topic, rule=_rule(method))
            for method in vars(cls).values()
            if hasattr(method, "figure")
        ]

    @classmethod
    def layouts(cls) -> list[TableLayout]:
        return [
            replace(cls._filled(method.table), description=_rule(method))
            for method in vars(cls).values()
            if hasattr(method, "table")
        ]

    @classmethod
    def _filled(cls, marked: _Marked) -> _Marked:
        played_in = cls.played_in if marked.played_in is None else marked.played_in
        return replace(marked, kinds=marked.kinds or cls.kinds, played_in=played_in)


def fixed_by(history: Sequence[Settings]) -> dict[str, str]:
    """The figures that all of these settings fix, each with how."""
    fixed, history = {}, [turn for each in history for turn in settings_in_turn(each)]
    for each in (figure for group in METRIC_GROUPS.values() for figure in group.figures()):
        if each.fixed and all(not each.played_in or settings.scenario in each.played_in for settings in history):
            reasons = list(map(each.fixed, history))
            if all(reasons):
                fixed[each.key] = str(reasons[-1])
    return fixed


def _rule(method: object) -> str:
    return " ".join((inspect.getdoc(method) or "").split())
