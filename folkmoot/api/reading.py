"""Reading a run on disk, finished or not."""

import os
from collections.abc import Iterable, Iterator
from datetime import timedelta
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias

from analysis.event_search import ids_of, search_events
from analysis.hearsay.summary import HEARSAY_GRAPHS, HearsaySummary
from analysis.logbook import Logbook
from analysis.metrics.count import TABLES, MetricPass, count, survey
from analysis.status import standing
from ledgers.errors import SetupError, quoted
from ledgers.runfile.reader import RunReader
from ledgers.runfile.rows import ADAPTED_SEPARATOR, Call
from world_configs.durations import parse_duration

if TYPE_CHECKING:
    import networkx as nx

    from analysis.audit.auditor import Audit

Time: TypeAlias = str | float | timedelta


class Run:
    """A run's folder. Each method reads the log as it then stands, changes nothing and leaves nothing open.

    Times are simulated: seconds, a `timedelta`, or text such as `1h30m`. A stretch takes in `since` and stops short
    of `until`, unless that is the end of the run.
    """

    def __init__(self, folder: str | os.PathLike[str]) -> None:
        self._reader = RunReader(Path(folder))
        self.folder: Path = self._reader.folder

    def __fspath__(self) -> str:
        return str(self.folder)

    def __repr__(self) -> str:
        return f"Run({str(self.folder)!r})"

    @property
    def settings(self) -> dict[str, Any]:
        """Every setting now in force, as nested dictionaries."""
        return Logbook(self._reader).settings.model_dump(mode="json")

    def status(self) -> dict[str, Any]:
        """How the run stands: what `folkmoot status --json` prints."""
        return standing(self._reader)

    def events(
        self,
        *,
        villager: str | Iterable[str] = (),
        kind: str | Iterable[str] = (),
        since: Time | None = None,
        until: Time | None = None,
        text: str | None = None,
    ) -> Iterator[dict[str, Any]]:
        """The events that pass every filter, in order, as `folkmoot events` prints them."""
        found = search_events(
            Logbook(self._reader), _as_list(villager), _as_list(kind), *_time_range(since, until), text
        )
        return (event.as_json() for event in found)

    def stats(self, *, since: Time | None = None, until: Time | None = None) -> dict[str, Any]:
        """The figures that `folkmoot stats --json` prints."""
        return count(Logbook(self._reader), *_time_range(since, until))

    def table(self, name: str, *, since: Time | None = None, until: Time | None = None) -> list[dict[str, Any]] | None:
        """The rows of one table, or None if this run cannot tell, as when the slot was off."""
        return self.tables(name, since=since, until=until)[name]

    def tables(
        self, *names: str, since: Time | None = None, until: Time | None = None
    ) -> dict[str, list[dict[str, Any]] | None]:
        """Several tables by name, or all of them, from one reading of the log."""
        counted = metrics_of(self, since, until, names or TABLES, with_figures=False)
        return {name: table.records_if_told() for name, table in counted.tables().items()}

    def hearsay(self, *, kind: str | None = None, item: str | None = None, until: Time | None = None) -> dict[str, Any]:
        """What `folkmoot hearsay --json` prints."""
        return hearsay_of(self, kind, item, until).summary()

    def graph(
        self, which: str, *, kind: str | None = None, item: str | None = None, until: Time | None = None
    ) -> "nx.DiGraph[str]":
        """A directed networkx graph of `talk`, `gifts`, `agreements`, `affinity` or `kinship` between villagers.

        Or one of hearsay, which `kind` and `item` narrow: the `trees` of first contacts, or all `tellings`.
        """
        from analysis.relation_graphs import RELATIONS, relation_graph

        if which in HEARSAY_GRAPHS:
            return hearsay_of(self, kind, item, until).graph(which)
        if which not in RELATIONS:
            known = ", ".join((*RELATIONS, *HEARSAY_GRAPHS))
            raise SetupError(f"There is no graph called {quoted(which)}. The graphs are: {known}.")
        if kind is not None or item is not None:
            raise SetupError(f"kind and item narrow only the graphs of hearsay. Leave them out for {which}.")
        return relation_graph(Logbook(self._reader), which, _time_range(None, until)[1])

    def audit(self) -> "Audit":
        """Check the log against the fourteen rules."""
        from folkmoot.api.auditing import audit

        return audit(Logbook(self._reader))

    def calls(
        self, *, villager: str | None = None, since: Time | None = None, until: Time | None = None
    ) -> Iterator[dict[str, Any]]:
        """The model calls that events rest on, in the order asked, with what was sent and what came back."""
        logbook, (start, stop) = Logbook(self._reader), _time_range(since, until)
        who = min(ids_of(logbook, _as_list(villager)), default=None)
        calls = self._reader.calls(who, since=start, until=logbook.last_instant(stop))
        inputs = {each.mind.input for each in logbook.history}
        inputs |= {seat.input for each in logbook.history for seat in each.seats.values() if seat.input}
        has_pictures = inputs != {"text"}
        return self._call_records((call for call in calls if not call.replaced), has_pictures)

    def _call_records(self, calls: Iterable[Call], has_pictures: bool) -> Iterator[dict[str, Any]]:
        with self._reader as reader:
            for call in calls:
                sent, picture = reader.prompt(call.key), reader.picture(call.key) if has_pictures else None
                attempts = list(reader.attempts(call.id))
                adapted = attempts[-1].adapted if attempts else None
                yield {
                    "call": list(call.key),
                    "t": call.t,
                    "model": call.model,
                    "strong": call.strong,
                    **(sent._asdict() if sent else {}),
                    "image": picture.png() if picture else None,
                    "answer": call.answer,
                    "thinking": attempts[-1].thinking if attempts else None,
                    "faults": [attempt.fault for attempt in attempts if attempt.fault],
                    "served": next((attempt.served for attempt in reversed(attempts) if attempt.served), None),
                    "adapted": adapted.split(ADAPTED_SEPARATOR) if adapted else [],
                    "tokens_in": call.tokens_in,
                    "tokens_out": call.tokens_out,
                    "cost_usd": call.cost_usd,
                }


def open_run(folder: str | os.PathLike[str]) -> Run:
    """Open a run for reading, also while it is being written."""
    return Run(folder)


def metrics_of(
    run: str | os.PathLike[str], since: Time | None, until: Time | None, tables: Iterable[str], with_figures: bool
) -> MetricPass:
    return survey(_logbook_of(run), *_time_range(since, until), tables, with_figures)


def hearsay_of(run: str | os.PathLike[str], kind: str | None, item: str | None, until: Time | None) -> HearsaySummary:
    return HearsaySummary(_logbook_of(run), kind, item, _time_range(None, until)[1])


def _logbook_of(run: str | os.PathLike[str]) -> Logbook:
    return Logbook((run if isinstance(run, Run) else Run(run))._reader)


def seconds(time: Time) -> float:
    try:
        value = parse_duration(time)
    except ValueError as error:
        raise SetupError(f"{error}.") from None
    if not value >= 0:
        raise SetupError(f"{time} is not a time in a run. Times count up from 0.")
    return value


def _time_range(since: Time | None, until: Time | None) -> tuple[float | None, float | None]:
    start, stop = (None if time is None else seconds(time) for time in (since, until))
    if stop is not None and stop <= (start or 0):
        raise SetupError(f"The stretch from {since or 0} until {until} is empty. Give a later end.")
    return start, stop


def _as_list(given: str | Iterable[str] | None) -> list[str]:
    return [given] if isinstance(given, str) else list(given or ())
