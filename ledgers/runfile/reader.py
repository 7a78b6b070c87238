"""Reading a run file, also while it is being written, or a dataset. Reading never changes either."""

import itertools
import json
import os
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self, TypeAlias

from pydantic import ValidationError
from sqlalchemy import Column, ColumnElement, Connection, Row, Select, func, select

from ledgers.calls import CallKey
from ledgers.errors import SetupError
from ledgers.events import KINDS, Event
from ledgers.events.base import UPGRADED_KINDS
from ledgers.pictures import Picture
from ledgers.runfile import database, lock, lookup, packing, tables
from ledgers.runfile.rows import Attempt, Call, CallRow, Checkpoint, Notice, Prompt, Spending
from ledgers.runfile.stretches import behaviours_in
from ledgers.runfile.unpacking import Unpacker

if TYPE_CHECKING:
    from ledgers.runfile.replica import Replica

_PAGE = 2000
_PAGE_OF_REQUESTS = 200
_Query: TypeAlias = "Select[*tuple[Any, ...]]"
_Row: TypeAlias = "Row[*tuple[Any, ...]]"


class RunReader:
    """Nothing stays open between queries, so it needs no closing. For many small queries, use it in a `with`.

    Times are simulated seconds, and a span includes both `since` and `until`.
    """

    def __init__(self, folder: "Path | str | Replica") -> None:
        source = _run_file_or_replica(folder) if isinstance(folder, str | os.PathLike) else folder
        self._replica = None if isinstance(source, Path) else source
        self.path = source if isinstance(source, Path) else source.path
        self.folder = self._replica.folder if self._replica else self.path.parent
        """For a dataset this may be a zip, or a name within one. Nothing may be written there."""
        self.is_dataset = self._replica is not None
        self.has_prompts = self._replica.has_prompts if self._replica else True
        self._shown = self.folder if self._replica else self.path
        self._turn = threading.RLock()
        self._held: Connection | None = None
        self._holders = 0
        self._parsers: dict[str, Callable[[str], Any]] = {}
        self._behaviours: list[tuple[int, int]] = []
        self._behaviours_until = 0
        self._unpacker = Unpacker(self.path)
        self._open()

    def __enter__(self) -> Self:
        with self._turn, database.explained(self.path):
            if self._copy and not self._held and self._copy.stamp != database.stamp_of(self.path):
                self._open()  # the run was resumed after the copy was made
            self._held = self._held or self._engine.connect()
            self._holders += 1
        return self

    def __exit__(self, *_: object) -> None:
        with self._turn:
            self._holders -= 1
            if self._held and not self._holders:
                self._held.close()
                self._held = None

    @property
    def meta(self) -> dict[str, Any]:
        """As it stands now: `settings`, `version`, `status`, `began`, and whatever else the engine has set."""
        return {key: self._json(value) for key, value in self._all(select(tables.meta))}

    @property
    def writer_alive(self) -> bool:
        return not self.is_dataset and lock.is_claimed(self.folder)

    def last_event(self, until: float | None = None) -> Event | None:
        query = select(tables.events).where(*_span(tables.events.c.t, None, until))
        rows = self._all(query.order_by(tables.events.c.seq.desc()).limit(1))
        return self._event(*rows[0]) if rows else None

    def event(self, seq: int) -> Event | None:
        rows = self._all(select(tables.events).where(tables.events.c.seq == seq))
        return self._event(*rows[0]) if rows else None

    def events(
        self,
        kinds: Iterable[str] | None = None,
        actor: str | None = None,
        since: float | None = None,
        until: float | None = None,
        after_seq: int = 0,
        last_seq: int | None = None,
    ) -> Iterator[Event]:
        """In the order of the log."""
        columns = tables.events.c
        within = *_span(columns.t, since, until), *_span(columns.seq, None, last_seq)
        query = select(tables.events).where(*within, *_equal(tables.events, actor=actor))
        if kinds is not None:
            query = query.where(columns.kind.in_([kinds] if isinstance(kinds, str) else list(kinds)))
        return itertools.starmap(self._event, self._pages(query, columns.seq, after_seq))

    def event_rows(self, last_seq: int) -> Iterator[tuple[Any, ...]]:
        """As they are stored, not upgraded."""
        seq = tables.events.c.seq
        return map(tuple, self._pages(select(tables.events).where(seq <= last_seq), seq))

    def checkpoint_times(self) -> list[float]:
        return sorted({t for (t,) in self._all(select(tables.checkpoints.c.t))})

    def checkpoint(self, until: float) -> Checkpoint | None:
        """The newest one up to a time that is intact."""
        with self._connection() as connection:
            return lookup.newest_checkpoint(connection, tables.checkpoints.c.t <= round(until, 3))

    def event_counts(self, since: float | None = None, until: float | None = None) -> dict[str, int]:
        kind = tables.events.c.kind
        query = select(kind, func.count()).where(*_span(tables.events.c.t, since, until)).group_by(kind)
        return {row[0]: row[1] for row in self._all(query)}

    def calls(
        self,
        villager: str | None = None,
        purpose: str | None = None,
        since: float | None = None,
        until: float | None = None,
    ) -> Iterator[Call]:
        """In the order asked. To find the call that an event names, leave out those that are `replaced`."""
        calls, attempts = tables.calls.c, tables.attempts.c
        light = (column for column in calls if column.name not in ("sampling", "digest", "previous", "request"))
        sums = map(lookup.total, (attempts.tokens_in, attempts.tokens_out, attempts.cost_usd))
        query = (
            select(*light, func.count(attempts.id), *sums)
            .outerjoin_from(tables.calls, tables.attempts, attempts.call == calls.id)
            .where(*_span(calls.t, since, until), *_equal(tables.calls, villager=villager, purpose=purpose))
            .group_by(calls.id)
        )
        for row in self._pages(query, calls.id):
            answer = lookup.answer_in(row, self._shown)
            rest: tuple[Any, ...] = (*row[4:8], answer, *row[9:])
            yield Call(row.id, CallKey(*row[1:4]), *rest)

    def attempts(self, call: int | None = None) -> Iterator[Attempt]:
        """Every attempt, or those of the call with this `id`."""
        query = select(tables.attempts).where(*_equal(tables.attempts, call=call))
        return (Attempt(*row) for row in self._pages(query, tables.attempts.c.id))

    def calls_under(self, key: CallKey) -> list[tuple[CallRow, list[Attempt]]]:
        """All that is stored under a key, for a replay or fork to reuse."""
        with self._connection() as connection:
            return [(row, lookup.attempts_of(connection, row.id)) for row in lookup.calls_under(connection, key)]

    def check_request(self, row: CallRow) -> None:
        """Raise `SetupError` if a call's stored request is damaged. A dataset has checksums for that."""
        if not self.is_dataset:
            with self._connection() as connection:
                self._unpacker.request_of(connection, row)

    def prompt(self, key: CallKey) -> Prompt | None:
        """Exactly what the model was sent. A dataset without prompts has none."""
        spelt = self._spelt(key)
        return packing.read_back(spelt) if spelt else None

    def picture(self, key: CallKey) -> Picture | None:
        """The map that went with the prompt, if one did."""
        return packing.picture_in(self._spelt(key))

    def prompts(self) -> Iterator[tuple[CallKey, Prompt]]:
        """What was sent in every call that is not `replaced`, in the order asked."""
        for row, spelt in self.requests():
            yield CallKey(row.villager, row.purpose, row.ordinal), packing.read_back(spelt)

    def requests(self, after_id: int = 0) -> Iterator[tuple[CallRow, bytes]]:
        """As `prompts`, but as `packing.spell_out` gives them, which is quicker."""
        calls = tables.calls.c
        query = select(tables.calls).where(~calls.replaced).order_by(calls.id).limit(_PAGE_OF_REQUESTS)
        while self._has_prompts_at_hand():
            with self._connection() as connection:
                rows = [CallRow(*row) for row in connection.execute(query.where(calls.id > after_id)).all()]
                page = [(row, self._unpacker.request_of(connection, row)) for row in rows]
            yield from page
            if len(rows) < _PAGE_OF_REQUESTS:
                return
            after_id = rows[-1].id

    def call_rows(self, after_id: int = 0, *, replaced: bool = False) -> Iterator[CallRow]:
        """The calls of `requests`, which are there also without prompts. With `replaced`, those too."""
        query = select(tables.calls) if replaced else select(tables.calls).where(~tables.calls.c.replaced)
        for row in self._pages(query, tables.calls.c.id, after_id):
            lookup.answer_in(row, self._shown)
            yield CallRow(*row)

    def call_counts(self, since: float | None, until: float | None) -> list[tuple[str, str, str, int]]:
        """How many calls there are of each model, villager and state, in order of first use, without replaced ones."""
        calls = tables.calls.c
        which = calls.model, calls.villager, calls.state
        query = select(*which, func.count()).where(~calls.replaced, *_span(calls.t, since, until))
        return [tuple(row) for row in self._all(query.group_by(*which).order_by(func.min(calls.id)))]

    def models(self) -> list[str]:
        """The specs of the models that were asked, in order of first use."""
        calls = tables.calls.c
        return [row.model for row in self._all(select(calls.model).group_by(calls.model).order_by(func.min(calls.id)))]

    def spending(self, since: float | None = None, until: float | None = None, model: str | None = None) -> Spending:
        with self._connection() as connection:
            return lookup.spending(
                connection, *_span(tables.calls.c.t, since, until), *_equal(tables.calls, model=model)
            )

    def notices(self) -> list[Notice]:
        return [Notice(*row[1:]) for row in self._all(select(tables.notices).order_by(tables.notices.c.id))]

    def _spelt(self, key: CallKey) -> bytes:
        if not self._has_prompts_at_hand():
            return b""
        with self._connection() as connection:
            rows = lookup.calls_under(connection, CallKey(*key))
            # A dataset has no prompt for a replaced call.
            return self._unpacker.request_of(connection, rows[0]) if rows and rows[0].request != b"" else b""

    def _has_prompts_at_hand(self) -> bool:
        if self._replica:
            self._replica.fetch_prompts()
        return self.has_prompts

    @contextmanager
    def _connection(self) -> Iterator[Connection]:
        with self._turn, self, database.explained(self.path):
            assert self._held
            yield self._held

    def _all(self, query: _Query) -> list[_Row]:
        with self._connection() as connection:
            return list(connection.execute(query).all())

    def _pages(self, query: _Query, order: Column[int], after: int = 0) -> Iterator[_Row]:
        """A page at a time, so that a slow consumer holds no lock that would make the write-ahead log grow."""
        while True:
            page = self._all(query.where(order > after).order_by(order).limit(_PAGE))
            yield from page
            if len(page) < _PAGE:
                return
            after = page[-1][0]

    def _event(self, seq: int, t: float, kind: str, actor: str | None, cause: str, data: str) -> Event:
        parse = self._parsers.get(kind) or self._parser_for(kind)
        try:
            causes = tuple(map(int, cause.split(","))) if cause else ()
            if kind in UPGRADED_KINDS:
                data = self._upgraded(seq, kind, data)
            return Event(seq, float(t), actor, causes, parse(data))
        except ValidationError as error:
            raise database.damaged(self._shown, f"event {seq}: {error.errors()[0]['msg']}") from error
        except (ValueError, TypeError, AttributeError) as error:
            raise database.damaged(self.path, f"event {seq} has no readable time or cause") from error

    def _parser_for(self, kind: str) -> Callable[[str], Any]:
        if kind not in KINDS:
            raise SetupError(
                f"{self._shown} has events of the unknown kind {kind!r}. "
                "Upgrade Folkmoot, or install the package that adds the run's scenario."
            )
        return self._parsers.setdefault(kind, KINDS[kind].__pydantic_validator__.validate_json)

    def _upgraded(self, seq: int, kind: str, data: str) -> str:
        if seq > self._behaviours_until:  # a run that is being written may have begun another stretch
            self._behaviours_until = self._all(select(func.max(tables.events.c.seq)))[0][0]
            self._behaviours = behaviours_in(self.meta)
        behaviour = next(number for first, number in reversed(self._behaviours) if first <= seq)
        if not (due := [upgrade for upgrade in KINDS[kind].upgrades if behaviour < upgrade.to]):
            return data
        fields = json.loads(data)
        for upgrade in due:
            upgrade.apply(fields)
        return json.dumps(fields)

    def _json(self, text: str) -> Any:
        try:
            return json.loads(text)
        except (ValueError, TypeError, RecursionError) as error:
            raise database.damaged(self.path, error) from error

    def _open(self) -> None:
        """Read the file itself or, if its format is an older one, an upgraded copy."""
        stamp, engine = database.stamp_of(self.path), database.for_reading(self.path)
        with database.explained(self.path):
            with engine.connect() as connection:
                self.format = database.format_of(connection, self.path)
            self._copy = database.upgraded_copy(self.path, stamp) if self.format < tables.FORMAT else None
        self._engine = database.for_reading(self._copy.path) if self._copy else engine


def _run_file_or_replica(folder: Path | str) -> "Path | Replica":
    try:
        return database.locate(folder)
    except database.NoRunFile:
        from ledgers.runfile.replica import replica_at  # only a dataset pays for this import

        if replica := replica_at(folder):
            return replica
        raise


def _span(t: Column[Any], since: float | None, until: float | None) -> list[ColumnElement[bool]]:
    return [*([] if since is None else [t >= since]), *([] if until is None else [t <= until])]


def _equal(table: Any, **wanted: object) -> list[ColumnElement[bool]]:
    return [table.c[name] == value for name, value in wanted.items() if value is not None]
