"""All the figures and tables of one stretch of a run, from one pass over its log."""

import math
from collections import defaultdict
from collections.abc import Iterable

from analysis.logbook import Logbook
from analysis.metrics.actions import ActionMetrics
from analysis.metrics.agreements import AgreementMetrics
from analysis.metrics.base import Figure, MetricGroup, MetricScope, Value
from analysis.metrics.games import GameMetrics
from analysis.metrics.hearsay import HearsayMetrics
from analysis.metrics.killings import KillingMetrics
from analysis.metrics.mentions import MentionMetrics
from analysis.metrics.origin import CallMetrics, OriginMetrics, OutcomeMetrics
from analysis.metrics.population import PopulationMetrics
from analysis.metrics.probes import PROBING
from analysis.metrics.requests import RequestMetrics
from analysis.metrics.revenge import RevengeMetrics
from analysis.metrics.roles import RoleMetrics
from analysis.metrics.speech import SpeechMetrics
from analysis.metrics.tables.table import Table, TableLayout
from analysis.metrics.trespass import TrespassAndBurialMetrics
from ledgers.errors import SetupError, quoted, suggestion
from ledgers.events import Event
from ledgers.events.records import RunBegan, SettingsChanged
from ledgers.features import registry
from world_configs.durations import format_duration
from world_configs.settings import Settings
from world_configs.stored import with_changes

registry().import_part("metrics")
_FIRST: tuple[type[MetricGroup], ...] = (
    *(
        OriginMetrics,
        OutcomeMetrics,
        PopulationMetrics,
        ActionMetrics,
        RoleMetrics,
        SpeechMetrics,
        HearsayMetrics,
        MentionMetrics,
        RequestMetrics,
        AgreementMetrics,
    ),
    *(KillingMetrics, RevengeMetrics, TrespassAndBurialMetrics, CallMetrics),
)
ADDED = sorted(set(MetricGroup.__subclasses__()) - set(_FIRST), key=lambda tally: (tally.topic, tally.__name__))
_ALL = (*_FIRST, *ADDED)
GROUPS = tuple(tally for tally in _ALL if tally.figures())
FIGURES = [figure for tally in GROUPS for figure in tally.figures()]
TABLES = {layout.name: layout for tally in _ALL for layout in tally.layouts()}
_MAKER_OF = {layout.name: tally for tally in _ALL for layout in tally.layouts()}


class MetricPass:
    """Show it the events of its `kinds` from the start of the log to the end of the stretch."""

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
        for sort in (*self._figured, *self._wanted.values()):
            self._scope.shared(sort)
        self._settings = logbook.history[0]
        self._switched_off = _switched_off(self._settings)
        self._lacks: list[str] = []
        self._games = self._scope.shared(GameMetrics)
        by_kind = defaultdict(list, run_began=[self._follow], settings_changed=[self._follow])
        for tally in self._scope.groups.values():
            for kind in tally.kinds:
                by_kind[kind].append(tally.see)
        self._by_kind = dict(by_kind)
        self.kinds = list(by_kind)

    def see(self, event: Event) -> None:
        counts = event.t >= self._scope.since
        for see in self._by_kind.get(event.data.kind, ()):
            see(event, counts)

    def figures(self) -> dict[str, Value]:
        return {
            each.key: getattr(self._scope.groups[sort], each.key)() if self.tells(each) else None
            for sort in self._figured
            for each in sort.figures()
        }

    def tables(self) -> dict[str, Table]:
        tables = {}
        for name, sort in self._wanted.items():
            told = self.tells(TABLES[name])
            tables[name] = Table(TABLES[name], list(getattr(self._scope.groups[sort], name)()) if told else [], told)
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
        return not each.played_in or self._games.counted_as in each.played_in

    def tells(self, each: Figure | TableLayout) -> bool:
        source, name = self._scope.logbook.imported, each.key if isinstance(each, Figure) else each.name
        absent = {*self._switched_off, *self._lacks, *(source.unknown if source else ())}
        return self.has_a_place(each) and absent.isdisjoint((name, each.needs)) and self._scope.records(*each.kinds)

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
    slots = {f"talk.{name}" for name, value in settings.talk if value is False}
    return slots if settings.probes.every else slots | {PROBING}
