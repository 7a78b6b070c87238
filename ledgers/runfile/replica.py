"""One run of a dataset, rebuilt as a temporary run file, so that one reader serves both."""

import functools
import json
import shutil
import sqlite3
import tempfile
import threading
import weakref
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar

from pydantic import ValidationError
from sqlalchemy import Connection, Table, select

from ledgers.calls import CallKey
from ledgers.errors import SetupError
from ledgers.runfile import archive, database, packing, tables
from ledgers.runfile.archive import ArchivedRun, DatasetArchive
from ledgers.runfile.chains import RequestChains
from ledgers.runfile.lines import AttemptLine, CallLine, DatasetLine, EventLine, PromptLine

L = TypeVar("L", bound=DatasetLine)


class Replica:
    """Prompts are most of a dataset and few readers need them, so they wait for `fetch_prompts`."""

    def __init__(self, dataset: DatasetArchive, run: str) -> None:
        self._dataset, self._run = dataset, _stowed(dataset, run)
        self.folder = dataset.place / run
        self._prompts_file = "prompts.jsonl" if dataset.manifest.format == 1 else f"prompts.{archive.PACKED}"
        is_there = dataset.has(self._prompts_file) or dataset.is_empty(self._prompts_file)
        self.has_prompts = dataset.manifest.prompts and is_there
        self._turn, self._prompts_due = threading.Lock(), self.has_prompts
        scratch = tempfile.mkdtemp(prefix="folkmoot-")
        weakref.finalize(self, shutil.rmtree, scratch, ignore_errors=True)
        self.path = Path(scratch) / database.FILE_NAME
        with self._writing() as connection:
            database.lay_out(connection)
            _fill(connection, tables.meta, ((key, json.dumps(value)) for key, value in self._run.meta.items()))
            _fill(connection, tables.notices, ((None, *notice) for notice in self._run.notices))
            _fill(connection, tables.events, (line.row() for line in self._read("events.jsonl", EventLine)))
            _fill(connection, tables.calls, (line.row() for line in self._read("calls.jsonl", CallLine)))
            _fill(connection, tables.attempts, (line.row() for line in self._read("attempts.jsonl", AttemptLine)))

    def fetch_prompts(self) -> None:
        with self._turn:
            if self._prompts_due:
                with self._writing() as connection:
                    chains = RequestChains()
                    packed = ((*chains.pack(call, key, spelt), call) for call, key, spelt in self._prompts(connection))
                    _driver(connection).executemany("UPDATE calls SET previous = ?, request = ? WHERE id = ?", packed)
                self._prompts_due = False

    def count_true_prompts(self) -> int:
        """Raises unless each call has its prompt, as its digest describes it."""
        with self._writing() as connection:
            return sum(1 for _ in self._prompts(connection))

    def _prompts(self, connection: Connection) -> Iterator[tuple[int, CallKey, bytes]]:
        calls = tables.calls.c
        query = select(calls.id, calls.digest, calls.villager, calls.purpose, calls.ordinal).where(~calls.replaced)
        waiting = {row.id: (CallKey(*row[2:]), row.digest) for row in connection.execute(query)}
        for line in self._read(self._prompts_file, PromptLine):
            key, digest = waiting.pop(line.call, (None, b""))
            if key is None or packing.digest_of(spelt := line.spelt(key)) != digest:
                raise self._dataset.damaged(f"the prompt of call {line.call} does not match its digest")
            yield line.call, key, spelt
        if waiting:
            raise self._dataset.damaged(f"the prompt of call {min(waiting)} is missing")

    def _read(self, name: str, sort: type[L]) -> Iterator[L]:
        validate = sort.__pydantic_validator__.validate_json
        is_packed = name.endswith(archive.PACKED)
        lines = self._dataset.packed_lines(name, self._run) if is_packed else self._dataset.lines(name, self._run.name)
        for number, line in enumerate(lines, 1):
            try:
                yield validate(line)
            except ValidationError as error:
                whose = f" of {self._run.name}" if self._run.name else ""
                raise self._dataset.damaged(f"{name}, line {number}{whose}: {archive.complaint(error)}") from None

    @contextmanager
    def _writing(self) -> Iterator[Connection]:
        with database.explained(self.path), database.for_writing(self.path).begin() as connection:
            connection.exec_driver_sql("PRAGMA synchronous = OFF")
            connection.exec_driver_sql("BEGIN")
            try:
                yield connection
            except (sqlite3.IntegrityError, ValueError, OverflowError) as error:
                raise self._dataset.damaged(str(error)) from None


def replica_at(given: Path | str) -> Replica | None:
    """None unless the path names a dataset. One command opens its run many times, so the last few are kept."""
    path = Path(given).expanduser().absolute()
    found = archive.find(path)
    if found is None:
        return None
    place = found[0].place
    stats = [each.stat() for each in ([place] if place.is_file() else sorted(place.iterdir())) if each.is_file()]
    return _kept(path, tuple((stat.st_ino, stat.st_size, stat.st_mtime_ns) for stat in stats))


@functools.lru_cache(maxsize=2)
def _kept(path: Path, _stamp: object) -> Replica | None:
    found = archive.find(path)
    return Replica(*found) if found else None


def _stowed(dataset: DatasetArchive, name: str) -> ArchivedRun:
    runs = {run.name: run for run in dataset.manifest.runs}
    if name in runs:
        return runs[name]
    if not dataset.manifest.experiment:
        raise SetupError(f"The dataset {dataset.place} is one run, and has no part {name}. Give the dataset itself.")
    what = f"has no run {name}" if name else f"holds an experiment of {len(runs)} runs"
    raise SetupError(f"The dataset {dataset.place} {what}. Name one, as in {dataset.place / next(iter(runs), '')}.")


def _driver(connection: Connection) -> Any:
    """It takes rows as they are read, where SQLAlchemy wants them all in a list."""
    return connection.connection.driver_connection


def _fill(connection: Connection, table: Table, rows: Iterable[tuple[Any, ...]]) -> None:
    _driver(connection).executemany(f"INSERT INTO {table.name} VALUES ({','.join('?' * len(table.columns))})", rows)
