"""The one writer of a run file."""

import itertools
import json
import time
import zlib
from collections.abc import Collection, Sequence
from contextlib import ExitStack, suppress
from importlib import metadata
from pathlib import Path
from typing import Any, Self

from filelock import BaseFileLock
from sqlalchemy import Connection, delete, func, insert, select

from ledgers import behaviour
from ledgers.calls import CallKey
from ledgers.errors import RunPaused, SetupError
from ledgers.events import Event
from ledgers.folders import clear_drafts
from ledgers.runfile import archive, database, lock, lookup, tables
from ledgers.runfile.call_recorder import CallRecorder
from ledgers.runfile.connection import BufferedConnection
from ledgers.runfile.packing import storable
from ledgers.runfile.reader import RunReader
from ledgers.runfile.rows import CallRow, Checkpoint
from ledgers.runfile.stretches import Stretch, as_meta

CHECKPOINTS_KEPT = 2
_BATCH = 2000
_DRAFT_NAME = f"{database.FILE_NAME}.new"
_LITTER = {lock.LOCK_NAME, _DRAFT_NAME, f"{_DRAFT_NAME}-journal", ".DS_Store", "Thumbs.db", "desktop.ini"}


class RunWriter:
    """Get one from `create` or `reopen`. Any method but `close` raises `RunPaused` when the disk is full."""

    def __init__(self, path: Path, claim: BaseFileLock) -> None:
        self.folder = path.parent
        with ExitStack() as undo:
            undo.callback(lock.release, claim)
            self._desk = BufferedConnection(path)
            undo.callback(self._desk.close)
            self.calls = CallRecorder(self._desk)
            with self._desk.transaction() as connection:
                self.last_seq: int = connection.scalar(select(func.max(tables.events.c.seq))) or 0
            self._closing: ExitStack | None = undo.pop_all()

    @classmethod
    def create(cls, folder: Path | str, settings: dict[str, Any]) -> Self:
        """Begin a run in a folder that is new or empty."""
        folder = Path(folder).expanduser().absolute()
        make_room(folder)
        claim = lock.claim(folder)
        try:
            make_room(folder)  # another run may have come and gone before we had the lock
            made_by = {"version": _version(), "behaviour": behaviour.BEHAVIOUR}
            _lay_out(folder, {"settings": settings, **made_by, "status": "running", "began": time.time()})
        except BaseException:
            lock.release(claim)
            raise
        return cls(folder / database.FILE_NAME, claim)

    @classmethod
    def reopen(cls, folder: Path | str) -> Self:
        path = _locate(folder)
        claim = lock.claim(path.parent)
        try:
            with database.explained(path):
                with database.for_writing(path).connect() as connection:
                    found = database.format_of(connection, path)
                if found < tables.FORMAT:
                    database.upgrade(path)
        except BaseException:
            lock.release(claim)
            raise
        return cls(path, claim)

    def append(self, event: Event) -> None:
        """Readers see the event after the next commit, at most 2,000 events later."""
        if event.seq <= self.last_seq:
            raise ValueError(f"event {event.seq} cannot follow event {self.last_seq}")
        data = event.data
        stored = data.__pydantic_serializer__.to_json(data, exclude_defaults=True).decode()
        row = (event.seq, event.t, data.kind, event.actor, ",".join(map(str, event.cause)), stored)
        self.last_seq = event.seq
        if self._desk.put(tables.events, row) >= _BATCH:
            self.flush()

    def flush(self) -> None:
        self._desk.commit()

    def checkpoint(self, t: float, seq: int, state: bytes, keep: Collection[float] = ()) -> None:
        """Store the state after event `seq`, in one commit with every event and call so far.

        Besides the newest checkpoints, one stays for each time in `keep`.
        """
        packed, table = zlib.compress(state, 1), tables.checkpoints
        with self._desk.transaction() as connection:
            # Dropped first, so that the new one takes the pages of the oldest.
            newest = select(table.c.id).order_by(table.c.id.desc()).limit(CHECKPOINTS_KEPT - 1)
            kept = select(func.max(table.c.id)).where(table.c.t.in_(keep)).group_by(table.c.t)
            connection.execute(delete(table).where(table.c.id.not_in(newest), table.c.id.not_in(kept)))
            connection.execute(insert(table).values(t=t, seq=seq, state=packed))

    def last_checkpoint(self) -> Checkpoint | None:
        """The newest one that is intact."""
        with self._desk.transaction() as connection:
            found = lookup.newest_checkpoint(connection)
            has_any = connection.scalar(select(func.count(tables.checkpoints.c.id)))
        if has_any and not found:
            raise database.damaged(self._desk.path, "no checkpoint can be read")
        return found

    def copy_past(self, parent: RunReader, t: float, seq: int, open_keys: Collection[CallKey]) -> None:
        """Take over a run's events and calls up to its checkpoint at `t` and `seq`, which had these questions open."""
        self.truncate_after(0)
        for row in parent.event_rows(seq):
            if self._desk.put(tables.events, row) >= _BATCH:
                self.flush()
        self.last_seq = seq
        if not self.calls.spending().calls:  # otherwise an earlier attempt at this fork has copied them
            self._copy_calls(parent, t, open_keys)
        self.calls = CallRecorder(self._desk)

    def _copy_calls(self, parent: RunReader, t: float, open_keys: Collection[CallKey]) -> None:
        """With their ids, and with none left out up to the last, since requests are packed against each other."""

        def is_past(row: CallRow) -> bool:
            return not row.replaced and (row.t < t or (row.t == t and CallKey(*row[1:4]) in open_keys))

        last, unpaid = max((row.id for row in parent.call_rows() if is_past(row)), default=0), set()
        with self._desk.transaction() as connection:
            for row in itertools.takewhile(lambda row: row.id <= last, parent.call_rows(replaced=True)):
                if row.state == "pending":  # the fork pays if it is sent again
                    unpaid.add(row.id)
                copy = row._replace(replaced=not is_past(row), inherited=row.id not in unpaid)
                connection.execute(insert(tables.calls), copy._asdict())
            for attempt in parent.attempts():
                if attempt.call <= last and attempt.call not in unpaid:
                    connection.execute(insert(tables.attempts), attempt._asdict())

    def truncate_after(self, seq: int) -> None:
        """Drop later events and checkpoints. Calls stay, so that their answers are not paid for again."""
        with self._desk.transaction() as connection:
            connection.execute(delete(tables.events).where(tables.events.c.seq > seq))
            connection.execute(delete(tables.checkpoints).where(tables.checkpoints.c.seq > seq))
        self.last_seq = min(self.last_seq, seq)

    @property
    def meta(self) -> dict[str, Any]:
        with self._desk.transaction() as connection:
            return {key: json.loads(value) for key, value in connection.execute(select(tables.meta))}

    def set_meta(self, key: str, value: Any) -> None:
        """Committed with every event so far, so that a status never runs ahead of the log."""
        with self._desk.transaction() as connection:
            _set_meta(connection, key, value)

    def set_stretches(self, stretches: Sequence[Stretch]) -> None:
        with self._desk.transaction() as connection:
            for key, value in as_meta(stretches).items():
                _set_meta(connection, key, value)

    def notice(self, kind: str, text: str, t: float | None = None) -> None:
        """Journal something that befell the run rather than the village."""
        with self._desk.transaction() as connection:
            connection.execute(insert(tables.notices).values(at=time.time(), kind=kind, text=storable(text), t=t))

    def close(self) -> None:
        closing, self._closing = self._closing, None
        if closing:
            # What a full disk will not take came after the last checkpoint, and a resume lives it again.
            with closing, suppress(RunPaused):
                self.flush()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def _locate(folder: Path | str) -> Path:
    try:
        return database.locate(folder)
    except database.NoRunFile:
        if archive.find(Path(folder).expanduser()):
            raise SetupError(
                f"{folder} is a dataset, which never changes. Live on from it with `folkmoot fork`."
            ) from None
        raise


def make_room(folder: Path, what: str = "the run", spare: Collection[str] = ()) -> None:
    """Make the folder, or raise unless it holds nothing but what is named in `spare`."""
    try:
        for above in folder.parents:
            if (above / archive.MANIFEST).is_file() and (above / archive.SUMS).is_file():
                raise SetupError(f"{folder} lies in the dataset {above}, which never changes. Give another folder.")
        folder.mkdir(parents=True, exist_ok=True)
        clear_drafts(folder)
        names = {path.name for path in folder.iterdir()} - {*_LITTER, *spare}
    except FileExistsError:
        raise SetupError(f"{folder} is a file. Give a new or empty folder for {what}.") from None
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or error
        raise SetupError(f"Cannot make the folder {folder}: {reason}. Give another folder for {what}.") from None
    if database.FILE_NAME in names:
        raise SetupError(f"{folder} already holds a run. Give another folder, or continue it with `folkmoot resume`.")
    if names:
        raise SetupError(f"{folder} is not empty. Give a new or empty folder for {what}.")


def _lay_out(folder: Path, meta: dict[str, Any]) -> None:
    """Built under another name, so that a run file is never half made."""
    draft = folder / _DRAFT_NAME
    draft.unlink(missing_ok=True)
    try:
        with database.explained(folder / database.FILE_NAME), database.for_writing(draft).begin() as connection:
            connection.exec_driver_sql("BEGIN")
            database.lay_out(connection)
            for key, value in meta.items():
                _set_meta(connection, key, value)
        draft.rename(folder / database.FILE_NAME)
    finally:
        draft.unlink(missing_ok=True)


def _set_meta(connection: Connection, key: str, value: Any) -> None:
    connection.execute(insert(tables.meta).prefix_with("OR REPLACE").values(key=key, value=json.dumps(value)))


def _version() -> str:
    try:
        return metadata.version("folkmoot")
    except metadata.PackageNotFoundError:
        return "unknown"
