"""All the figures and tables of one stretch of a run, from one pass over its log."""

import importlib
import math
import pkgutil
from collections import defaultdict
from collections.abc import Iterable

import analysis.figures
import analysis.tables
from analysis.figures.actions import Actions
from analysis.figures.agreements import Agreements
from analysis.figures.games import Games
from analysis.figures.hearsay import Hearsay
from analysis.figures.killings import Killings
from analysis.figures.lives import Lives
from analysis.figures.mentions import Mentions
from analysis.figures.origin import Calls, Origin, Outcome
from analysis.figures.probes import PROBING
from analysis.figures.requests import Requests
from analysis.figures.revenge import Revenge
from analysis.figures.roles import Roles
from analysis.figures.speech import Speech
from analysis.figures.strife import Strife
from analysis.figures.tally import Figure, Scope, Tally, Value
from analysis.logbook import Logbook
from analysis.tables.table import Layout, Table
from ledgers.errors import SetupError
from ledgers.events import Event
from ledgers.events.records import RunBegan, SettingsChanged
from world_configs.durations import format_duration
from world_configs.faults import quoted, suggestion
from world_configs.settings import Settings
from world_configs.stored import with_changes

# Every tally in a module of these packages counts. Those not named here follow, in the order of their topics.
for _package in (analysis.figures, analysis.tables):
    for _module in pkgutil.iter_modules(_package.__path__):
        importlib.import_module(f"{_package.__name__}.{_module.name}")
_FIRST: tuple[type[Tally], ...] = (
    *(Origin, Outcome, Lives, Actions, Roles, Speech, Hearsay, Mentions, Requests, Agreements),
    *(Killings, Revenge, Strife, Calls),
)
ADDED = sorted(set(Tally.__subclasses__()) - set(_FIRST), key=lambda tally: (tally.topic, tally.__name__))
_ALL = (*_FIRST, *ADDED)
TALLIES = tuple(tally for tally in _ALL if tally.figures())
FIGURES = [figure for tally in TALLIES for figure in tally.figures()]
TABLES = {layout.name: layout for tally in _ALL for layout in tally.layouts()}
_MAKER_OF = {layout.name: tally for tally in _ALL for layout in tally.layouts()}


class Count:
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
        self._scope = Scope(logbook, since or 0.0, math.inf if until is None else until)
        self._wanted = {name: _maker_of(name) for name in tables}
        self._figured = TALLIES if with_figures else ()
        for sort in (*self._figured, *self._wanted.values()):
            self._scope.shared(sort)
        self._settings = logbook.history[0]
        self._switched_off = _switched_off(self._settings)
        self._lacks: list[str] = []
        self._games = self._scope.shared(Games)
        by_kind = defaultdict(list, run_began=[self._follow], settings_changed=[self._follow])
        for tally in self._scope.tallies.values():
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
            each.key: getattr(self._scope.tallies[sort], each.key)() if self.tells(each) else None
            for sort in self._figured
            for each in sort.figures()
        }

    def tables(self) -> dict[str, Table]:
        tables = {}
        for name, sort in self._wanted.items():
            told = self.tells(TABLES[name])
            tables[name] = Table(TABLES[name], list(getattr(self._scope.tallies[sort], name)()) if told else [], told)
        return tables

    @property
    def hearsay(self) -> Hearsay:
        assert Hearsay in self._scope.tallies, "ask for the figures, or for a table of hearsay"
        return self._scope.shared(Hearsay)

    @property
    def failure(self) -> str | None:
        """Why too many calls of this stretch went unanswered for it to be a result, if they did."""
        return self._scope.shared(Calls).unanswered.failure

    def has_a_place(self, each: Figure | Layout) -> bool:
        """Whether the run's scenario has such a thing at all."""
        return not each.played_in or self._games.counted_as in each.played_in

    def tells(self, each: Figure | Layout) -> bool:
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
) -> Count:
    counting = Count(logbook, since, until, tables, with_figures)
    for event in logbook.events(counting.kinds, until=until):
        counting.see(event)
    return counting


def count(logbook: Logbook, since: float | None = None, until: float | None = None) -> dict[str, Value]:
    return survey(logbook, since, until).figures()


def _maker_of(name: str) -> type[Tally]:
    if name not in TABLES:
        hint = suggestion(name, TABLES) or f" The tables are: {', '.join(TABLES)}."
        raise SetupError(f"There is no table called {quoted(name)}.{hint}")
    return _MAKER_OF[name]


def _switched_off(settings: Settings) -> set[str]:
    slots = {f"talk.{name}" for name, value in settings.talk if value is False}
    return slots if settings.probes.every else slots | {PROBING}
