"""Opening a run file, and putting SQLite's errors into words."""

import functools
import shutil
import sqlite3
import tempfile
import threading
import weakref
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from sqlalchemy import Connection, Engine, NullPool, create_engine
from sqlalchemy.exc import DBAPIError

from ledgers.errors import FolkmootError, RunPaused, SetupError
from ledgers.folders import FILE_NAME as FILE_NAME
from ledgers.folders import a_run_within, what_it_is
from ledgers.runfile import tables

MIGRATIONS = Path(__file__).with_name("migrations")
_MIGRATING = threading.Lock()  # Alembic keeps the migration under way in a global


class NoRunFile(SetupError):
    pass


def locate(folder: Path | str) -> Path:
    """The run file in a run's folder. The path of the file itself is taken too."""
    given = Path(folder).expanduser()
    held, fix = "", "Give the folder that a run was written to."
    try:
        path = given if given.name == FILE_NAME and given.is_file() else given / FILE_NAME
        if path.is_file():
            return path.absolute()
        if given.is_dir():
            reason, held = f"it holds no {FILE_NAME}", what_it_is(given)
            if within := a_run_within(given):
                fix = f"Name one of the runs in it, as in {within}."
        else:
            reason = "it is a file" if given.exists() else "there is no such folder"
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or str(error)
    raise NoRunFile(f"{given} is not a run: {reason}.{held} {fix}")


def for_writing(path: Path) -> Engine:
    def connect() -> sqlite3.Connection:
        connection = sqlite3.connect(path, timeout=30, check_same_thread=False)
        connection.execute("PRAGMA synchronous = NORMAL")
        connection.execute("PRAGMA journal_size_limit = 8000000")
        return connection

    return create_engine("sqlite://", creator=connect, poolclass=NullPool, hide_parameters=True)


def for_reading(path: Path) -> Engine:
    def open_as(options: str) -> sqlite3.Connection:
        # An empty authority keeps Windows shares (file://host/...) acceptable to SQLite.
        uri = path.as_uri() if path.as_uri().startswith("file:///") else "file://" + path.as_uri().removeprefix("file:")
        connection = sqlite3.connect(f"{uri}?{options}", uri=True, timeout=30, check_same_thread=False)
        try:
            connection.execute("PRAGMA user_version")
        except sqlite3.Error:
            connection.close()
            raise
        return connection

    def connect() -> sqlite3.Connection:
        try:
            return open_as("mode=ro")
        except sqlite3.OperationalError:
            # A file left in WAL mode needs side files, which a read-only folder cannot be given.
            log = path.with_name(f"{path.name}-wal")
            if log.exists() and log.stat().st_size:
                raise
            return open_as("immutable=1")

    return create_engine("sqlite://", creator=connect, poolclass=NullPool, hide_parameters=True)


def lay_out(connection: Connection) -> None:
    """Make an empty database a current run file. Alembic is slow to import, so its stamp is written directly."""
    tables.schema.create_all(connection)
    connection.exec_driver_sql("CREATE TABLE alembic_version (version_num VARCHAR(32) NOT NULL PRIMARY KEY)")
    connection.exec_driver_sql("INSERT INTO alembic_version VALUES (?)", (str(tables.FORMAT),))
    connection.exec_driver_sql(f"PRAGMA application_id = {tables.APPLICATION_ID}")
    connection.exec_driver_sql(f"PRAGMA user_version = {tables.FORMAT}")


def format_of(connection: Connection, path: Path) -> int:
    if connection.exec_driver_sql("PRAGMA application_id").scalar() != tables.APPLICATION_ID:
        raise SetupError(f"{path} is not a Folkmoot run file. Give the folder that a run was written to.")
    found: int = connection.exec_driver_sql("PRAGMA user_version").scalar_one()
    if found > tables.FORMAT:
        raise SetupError(
            f"{path} has format {found}, from a newer Folkmoot; this one reads up to {tables.FORMAT}. Upgrade Folkmoot."
        )
    return found


def upgrade(path: Path) -> None:
    """Bring an older file to the current format, wholly or not at all."""
    from alembic import command
    from alembic.config import Config

    with _MIGRATING, for_writing(path).begin() as connection:
        connection.exec_driver_sql("BEGIN IMMEDIATE")  # the driver opens no transaction for changes of schema
        config = Config(attributes={"connection": connection})
        config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
        command.upgrade(config, "head")
        connection.exec_driver_sql(f"PRAGMA application_id = {tables.APPLICATION_ID}")
        connection.exec_driver_sql(f"PRAGMA user_version = {tables.FORMAT}")


def stamp_of(path: Path) -> tuple[object, ...]:
    """It changes whenever the run file or its write-ahead log is written to."""
    stamp: list[object] = []
    for each in (path, path.with_name(f"{path.name}-wal")):
        with suppress(OSError):
            if (stat := each.stat()).st_size:
                stamp += stat.st_ino, stat.st_size, stat.st_mtime_ns
    return tuple(stamp)


class UpgradedCopy:
    """A temporary copy of an older run file, in the current format. It is deleted when no reader holds it."""

    def __init__(self, original: Path, stamp: tuple[object, ...]) -> None:
        self.stamp = stamp
        scratch = tempfile.mkdtemp(prefix="folkmoot-")
        weakref.finalize(self, shutil.rmtree, scratch, ignore_errors=True)
        self.path = Path(scratch) / FILE_NAME
        with for_reading(original).connect() as source, closing(sqlite3.connect(self.path)) as target:
            source.connection.backup(target)
        upgrade(self.path)


upgraded_copy = functools.lru_cache(maxsize=2)(UpgradedCopy)
"""One command opens its run many times, so the last few copies are kept."""


def damaged(path: Path, how: object) -> SetupError:
    return SetupError(f"{path} is damaged or is not a run file ({how}). Copy the run's whole folder again.")


@contextmanager
def explained(path: Path, *, running: bool = False) -> Iterator[None]:
    """Trouble with the disk pauses a run that is `running`, and is otherwise a matter of set-up."""
    try:
        yield
    except DBAPIError as error:
        raise _in_words(path, error.orig, running) from error
    except (sqlite3.Error, zlib.error, UnicodeDecodeError) as error:
        raise _in_words(path, error, running) from error


def _in_words(path: Path, error: BaseException | None, running: bool) -> FolkmootError:
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    if code in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR):
        cause = f"The disk that holds {path} is full or failing ({error}). Free some space"
    elif code in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
        cause = f"Another program has locked {path}. Close it"
    elif code in (sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_PERM):
        cause = f"Cannot use {path} ({error}). Make the file and its folder readable and writable"
    else:
        return damaged(path, error)
    return RunPaused(f"{cause}, then resume.") if running else SetupError(f"{cause}, then try again.")
