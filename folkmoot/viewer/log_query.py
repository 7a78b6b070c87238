"""The viewer's queries. The log has no index, but it is in order of time, so each looks at one stretch of `seq`."""

import asyncio
import bisect
from collections.abc import Callable, Collection
from typing import Any, TypeAlias

from sqlalchemy import ColumnElement, func, select

from ledgers.events import Event
from ledgers.runfile.reader import RunReader
from ledgers.runfile.tables import events

Test: TypeAlias = ColumnElement[bool]

_STRETCH = 20_000
_YIELD_SECONDS = 0.002
"""Long enough for a waiting request to be taken up, which a bare yield is not."""


def of_kind(*kinds: str) -> Test:
    return events.c.kind.in_(kinds)


def by(actor: str) -> Test:
    return events.c.actor == actor


def among(seqs: Collection[int]) -> Test:
    return events.c.seq.in_(seqs)


def holding(text: str) -> Test:
    return func.instr(events.c.data, text) > 0


def caused_by(seq: int) -> Test:
    """A test for events whose first cause is this one."""
    return (events.c.cause + ",").startswith(f"{seq},")


def _within(after: int, upto: int) -> Test:
    return events.c.seq.between(after + 1, upto)


class LogQuery(RunReader):
    """Reads ranges of a run's log for the viewer. A range of `seq` excludes `after` and includes `upto`."""

    def seq_at(self, t: float, last_seq: int) -> int:
        """The last event at or before `t`, or 0."""

        def time_of(seq: int) -> float:
            rows = self._all(select(events.c.t).where(events.c.seq >= seq).order_by(events.c.seq).limit(1))
            return float(rows[0][0]) if rows else t

        return bisect.bisect_right(range(1, last_seq + 1), t, key=time_of)

    def first(self, after: int, upto: int, *tests: Test, most: int | None = None) -> list[Event]:
        query = select(events).where(_within(after, upto), *tests).order_by(events.c.seq).limit(most)
        return [self._event(*row) for row in self._all(query)]

    def last(self, after: int, upto: int, *tests: Test, most: int = 1, skip: int = 0) -> list[Event]:
        """The latest first."""
        query = (
            select(events).where(_within(after, upto), *tests).order_by(events.c.seq.desc()).limit(most).offset(skip)
        )
        return [self._event(*row) for row in self._all(query)]

    def each_ones_last(self, after: int, upto: int, *tests: Test) -> list[Event]:
        """For each actor, its last event of each kind."""
        latest = select(func.max(events.c.seq)).where(_within(after, upto), *tests)
        return self.first(after, upto, events.c.seq.in_(latest.group_by(events.c.actor, events.c.kind)))

    def among(self, seqs: Collection[int]) -> list[Event]:
        query = select(events).where(among(seqs)).order_by(events.c.seq)
        return [self._event(*row) for row in self._all(query)]

    def field(self, name: str, upto: int, *tests: Test) -> list[tuple[float, Any]]:
        """One field of many events, with their times, without the cost of reading the rest."""
        query = select(events.c.t, func.json_quote(func.json_extract(events.c.data, f"$.{name}")))
        return [(t, self._json(value)) for t, value in self._all(query.where(_within(0, upto), *tests))]


class IncrementalReader:
    """Shows each event that passes a test to `observe`, once and in order, as far as it is asked to read."""

    def __init__(self, log: LogQuery, test: Test, observe: Callable[[Event], None]) -> None:
        self._log, self._test, self._observe = log, test, observe
        self._read = 0

    async def read_on(self, upto: int) -> None:
        """Other requests are served between stretches, and may read on too."""
        while self._read < upto:
            end = min(upto, self._read + _STRETCH)
            for event in self._log.first(self._read, end, self._test):
                self._observe(event)
            self._read = end
            if end < upto:
                await asyncio.sleep(_YIELD_SECONDS)
