"""The writer's one connection, and the rows that wait for the next commit. Any thread may use it."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from sqlalchemy import Connection, Table
from sqlalchemy.exc import DBAPIError

from ledgers.runfile import database


class BufferedConnection:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.turn = threading.RLock()
        self._waiting: dict[Table, dict[int, tuple[Any, ...]]] = {}
        with database.explained(path):
            self._connection = database.for_writing(path).connect()
            try:
                with self._connection.begin():
                    self._connection.exec_driver_sql("PRAGMA journal_mode = WAL")
            except BaseException:
                self._connection.close()
                raise

    def put(self, table: Table, row: tuple[Any, ...]) -> int:
        """Add a row, or replace the one with its id, at the next commit. Returns how many of that table wait."""
        with self.turn:
            rows = self._waiting.setdefault(table, {})
            rows[row[0]] = row
            return len(rows)

    @contextmanager
    def transaction(self) -> Iterator[Connection]:
        """It begins with the waiting rows. If it fails they go on waiting, so a full disk loses nothing."""
        with self.turn, database.explained(self.path, running=True):
            if self._connection.in_transaction():
                self._connection.rollback()  # Ctrl-C landed inside the last one
            with self._connection.begin():
                for table, rows in self._waiting.items():
                    # Tuples go straight to the driver: Core's own parameter handling would triple the cost.
                    marks = ",".join("?" * len(table.columns))
                    self._connection.exec_driver_sql(
                        f"INSERT OR REPLACE INTO {table.name} VALUES ({marks})", list(rows.values())
                    )
                yield self._connection
            self._waiting = {}

    def commit(self) -> None:
        with self.transaction():
            pass

    def close(self) -> None:
        """Fold the write-ahead log in, to leave one file. A reader may prevent that, which is harmless."""
        with self.turn:
            with suppress(DBAPIError):
                self._connection.rollback()
                self._connection.exec_driver_sql("PRAGMA busy_timeout = 1000")
                self._connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").all()
                self._connection.exec_driver_sql("PRAGMA journal_mode = DELETE").all()
            self._connection.close()
