"""All the figures and tables of one stretch of a run, from one pass over its log."""

import math
from collections import defaultdict
from collections.abc import Iterable
from operator import attrgetter

from analysis.logbook import Logbook
from analysis.metrics.base import METRIC_GROUPS, Figure, MetricGroup, MetricScope, Value
from analysis.metrics.games import GameHistory
from analysis.metrics.hearsay import HearsayMetrics
from analysis.metrics.origin import CallMetrics
from analysis.metrics.tables.table import Table, TableLayout
from ledgers.errors import SetupError, quoted, suggestion
from ledgers.events import Event
from ledgers.events.records import RunBegan, SettingsChanged
from world_configs.durations import format_duration
from world_configs.settings import Settings
from world_configs.stored import with_changes

GROUPS = tuple(group for group in METRIC_GROUPS.values() if group.figures())
FIGURES = [figure for group in GROUPS for figure in group.figures()]
TABLES = {layout.name: layout for group in METRIC_GROUPS.values() for layout in group.layouts()}
_MAKER_OF = {layout.name: group for group in METRIC_GROUPS.values() for layout in group.layouts()}


def needs_of(each: Figure | TableLayout) -> tuple[str, ...]:
    return (each.needs,) if isinstance(each.needs, str) else each.needs or ()


_SWITCHES = {name for each in FIGURES for name in needs_of(each)}.union(*map(needs_of, TABLES.values()))


class MetricPass:
    """Works out figures and tables for one stretch of a run, in one pass over its log.

    Show it the events of its `kinds` from the start of the log to the end of the stretch, as `survey` does.
    """

    def __init__(
        self,
        logbook: Logbook,
        since: float | None = None,
        until: float | None = None,
        tables: Iterable[str] = (),
        with_figures: bool = True,
    ) -> None:
        if since and since >= logbook.end:
            raise SetupError(f"The run ends at {format_duration(logbook.end)}. Count from an earlier time.")
        self._scope = MetricScope(logbook, since or 0.0, math.inf if until is None else until)
        self._wanted = {name: _maker_of(name) for name in tables}
        self._figured = GROUPS if with_figures else ()
        for group in (*self._figured, *self._wanted.values()):
            self._scope.shared(group)
        self._settings = logbook.history[0]
        self._switched_off = _switched_off(self._settings)
        self._lacks: list[str] = []
        self._brought_in = {entry.do for settings in logbook.history for entry in settings.interventions}
        """An intervention with the name of a scenario plays it within the village."""
        self._games = self._scope.shared(GameHistory)
        by_kind = defaultdict(list, run_began=[self._follow], settings_changed=[self._follow])
        for reader in self._scope.groups.values():
            for kind in reader.kinds:
                by_kind[kind].append(reader.see)
        self._by_kind = dict(by_kind)
        self.kinds = list(by_kind)

    def see(self, event: Event) -> None:
        counts = event.t >= self._scope.since
        for see in self._by_kind.get(event.data.kind, ()):
            see(event, counts)

    def figures(self) -> dict[str, Value]:
        return {
            each.key: getattr(self._scope.groups[group], each.key)() if self.tells(each) else None
            for group in self._figured
            for each in group.figures()
        }

    def tables(self) -> dict[str, Table]:
        tables = {}
        for name, group in self._wanted.items():
            told = self.tells(TABLES[name])
            tables[name] = Table(TABLES[name], list(getattr(self._scope.groups[group], name)()) if told else [], told)
        return tables

    @property
    def hearsay(self) -> HearsayMetrics:
        assert HearsayMetrics in self._scope.groups, "ask for the figures, or for a table of hearsay"
        return self._scope.shared(HearsayMetrics)

    @property
    def failure(self) -> str | None:
        """Why too many calls of this stretch went unanswered for it to be a result, if they did."""
        return self._scope.shared(CallMetrics).unanswered.failure

    def has_a_place(self, each: Figure | TableLayout) -> bool:
        """Whether the run's scenario has such a thing at all."""
        return not each.played_in or not {self._games.scenario, *self._brought_in}.isdisjoint(each.played_in)

    def tells(self, each: Figure | TableLayout) -> bool:
        """Whether this run can give the figure or table. If not, it is null."""
        source, name = self._scope.logbook.imported, each.key if isinstance(each, Figure) else each.name
        absent = {*self._switched_off, *self._lacks, *(source.unknown if source else ())}
        is_recorded = self._scope.records(*each.kinds) and self._scope.reaches(each.since_behaviour)
        is_absent = name in absent or (each.needs and absent.issuperset(needs_of(each)))
        return self.has_a_place(each) and not is_absent and is_recorded

    def _follow(self, event: Event, counts: bool) -> None:
        if isinstance(event.data, RunBegan):
            self._lacks = event.data.lacks
        elif isinstance(event.data, SettingsChanged):
            self._settings = with_changes(self._settings, event.data.changes)
            off = _switched_off(self._settings)
            self._switched_off = off if event.t <= self._scope.since else self._switched_off & off


def survey(
    logbook: Logbook,
    since: float | None = None,
    until: float | None = None,
    tables: Iterable[str] = (),
    with_figures: bool = True,
) -> MetricPass:
    counting = MetricPass(logbook, since, until, tables, with_figures)
    for event in logbook.events(counting.kinds, until=until):
        counting.see(event)
    return counting


def count(logbook: Logbook, since: float | None = None, until: float | None = None) -> dict[str, Value]:
    return survey(logbook, since, until).figures()


def _maker_of(name: str) -> type[MetricGroup]:
    if name not in TABLES:
        hint = suggestion(name, TABLES) or f" The tables are: {', '.join(TABLES)}."
        raise SetupError(f"There is no table called {quoted(name)}.{hint}")
    return _MAKER_OF[name]


def _switched_off(settings: Settings) -> set[str]:
    """The settings that some figure or table needs, and that are off. A need without a dot is the world's."""
    return {name for name in _SWITCHES if "." in name and not attrgetter(name)(settings)}
