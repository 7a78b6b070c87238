"""The writer's record of model calls and their attempts."""

import itertools
import time
from collections.abc import Collection

from sqlalchemy import func, select, update

from ledgers.calls import CallKey, Request
from ledgers.runfile import lookup, tables
from ledgers.runfile.chains import RequestChains
from ledgers.runfile.connection import BufferedConnection
from ledgers.runfile.rows import IN_FLIGHT, INTERRUPTED, Attempt, CallRow, Spending
from ledgers.runfile.unpacking import Unpacker

_BATCH = 500


class CallRecorder:
    """Rows wait for the next commit. Whoever records something that was paid for calls `commit` at once."""

    def __init__(self, desk: BufferedConnection) -> None:
        self._desk = desk
        self.path = desk.path
        self._chains = RequestChains()
        self._unpacker = Unpacker(desk.path)
        calls, attempts = tables.calls.c, tables.attempts.c
        with desk.transaction() as connection:
            connection.execute(update(tables.attempts).where(attempts.fault == IN_FLIGHT).values(fault=INTERRUPTED))
            self._call_ids = itertools.count((connection.scalar(select(func.max(calls.id))) or 0) + 1)
            self._attempt_ids = itertools.count((connection.scalar(select(func.max(attempts.id))) or 0) + 1)
            highest = select(calls.villager, calls.purpose, func.max(calls.ordinal))
            rows = connection.execute(highest.group_by(calls.villager, calls.purpose))
            self._highest = {(villager, purpose): ordinal for villager, purpose, ordinal in rows}

    def under(self, key: CallKey) -> list[CallRow]:
        """The calls recorded under a key. A key that is new, as nearly all are, costs no query."""
        if key.ordinal > self._highest.get(key[:2], -1):
            return []
        with self._desk.transaction() as connection:
            return lookup.calls_under(connection, key)

    def attempts_of(self, call: CallRow) -> list[Attempt]:
        with self._desk.transaction() as connection:
            return lookup.attempts_of(connection, call.id)

    def check_request(self, call: CallRow) -> None:
        """Raise `SetupError` if a call's stored request is damaged."""
        with self._desk.transaction() as connection:
            self._unpacker.request_of(connection, call)

    def spending(self) -> Spending:
        with self._desk.transaction() as connection:
            return lookup.spending(connection)

    def begin_call(self, request: Request, spelt: bytes, digest: bytes, t: float, model: str, sampling: str) -> CallRow:
        key, call = request.key, next(self._call_ids)
        series = key[:2]
        previous, packed = self._chains.pack(call, key, spelt)
        row = CallRow(
            call, *key, t, model, request.strong, sampling, digest, "pending", None, False, False, previous, packed
        )
        waiting = self._desk.put(tables.calls, row)
        self._highest[series] = max(key.ordinal, self._highest.get(series, -1))
        if waiting >= _BATCH:
            self.commit()
        return row

    def begin_attempt(self, call: CallRow, held_usd: float = 0.0) -> Attempt:
        """A new attempt, not yet recorded."""
        return Attempt(next(self._attempt_ids), call.id, time.time(), fault=IN_FLIGHT, held_usd=held_usd)

    def record(self, call: CallRow, *attempts: Attempt) -> None:
        """A call and its attempts as they now stand. No commit falls between them."""
        with self._desk.turn:
            self._desk.put(tables.calls, call)
            for attempt in attempts:
                self._desk.put(tables.attempts, attempt)

    def set_aside_after(self, t: float, open_keys: Collection[CallKey]) -> None:
        """Mark as replaced all that was asked after a checkpoint, which had these questions open."""
        calls = tables.calls.c
        with self._desk.transaction() as connection:
            at_t = connection.execute(
                select(calls.id, calls.villager, calls.purpose, calls.ordinal).where(calls.t == t)
            )
            later = [row.id for row in at_t if CallKey(*row[1:]) not in open_keys]
            connection.execute(update(tables.calls).where((calls.t > t) | calls.id.in_(later)).values(replaced=True))

    def commit(self) -> None:
        self._desk.commit()
