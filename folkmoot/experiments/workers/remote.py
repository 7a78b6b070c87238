"""A worker's half on another machine. It shares no files with the runner, so a run comes and goes as bytes."""

import dataclasses
import shutil
import sqlite3
import tempfile
import time
from contextlib import closing
from pathlib import Path

from analysis.experiments.folder import write_whole
from folkmoot.experiments.workers.jobs import Job, JobOutcome, News, fingerprint
from folkmoot.experiments.workers.local import LocalWorker
from ledgers.runfile import database

COPY_SECONDS = 10.0
_COPY_BYTES_A_SECOND = 500_000
"""A large run is copied home less often, so that many workers do not swamp the runner."""
_LOOK_SECONDS = 0.5


class RemoteWorker:
    def __init__(self) -> None:
        self._worker = LocalWorker()
        self._folder, self._home, self._copy_due = Path(), "", 0.0

    def greet(self) -> str:
        return fingerprint()

    def take(self, errand: Job, run_file: bytes | None) -> tuple[list[News], bytes | None]:
        self._folder, self._home = Path(tempfile.mkdtemp(prefix="folkmoot-")), errand.folder
        if run_file:
            unpack(run_file, self._folder)
        self._copy_due = time.monotonic() + COPY_SECONDS
        self._worker.take(dataclasses.replace(errand, folder=str(self._folder)))
        return self.look()

    def look(self, stop: bool = False) -> tuple[list[News], bytes | None]:
        """The news, with the run file if it has ended or a copy is due."""
        if stop:
            self._worker.stop()
        news, run_file = self._worker.news(_LOOK_SECONDS), None
        outcome = news[-1] if news and isinstance(news[-1], JobOutcome) else None
        if outcome or time.monotonic() >= self._copy_due:
            run_file = pack(self._folder)
            self._copy_due = time.monotonic() + max(COPY_SECONDS, len(run_file or b"") / _COPY_BYTES_A_SECOND)
        if outcome:
            shutil.rmtree(self._folder, ignore_errors=True)
            reason = outcome.reason and outcome.reason.replace(str(self._folder), self._home)
            news[-1] = dataclasses.replace(outcome, reason=reason)
        return news, run_file


def pack(folder: Path) -> bytes | None:
    """The run file as of its last commit, also while it is being written. It resumes as one does after a kill."""
    path = folder / database.FILE_NAME
    if not path.exists():
        return None
    with tempfile.TemporaryDirectory(prefix="folkmoot-") as scratch, database.explained(path):
        copy = Path(scratch, database.FILE_NAME)
        with database.for_reading(path).connect() as original, closing(sqlite3.connect(copy)) as target:
            original.connection.backup(target)
            target.execute("PRAGMA journal_mode = DELETE")
        return copy.read_bytes()


def unpack(run_file: bytes, folder: Path) -> None:
    for side in ("wal", "shm"):  # left by a kill, and they would be read into the new file
        (folder / f"{database.FILE_NAME}-{side}").unlink(missing_ok=True)
    write_whole(folder / database.FILE_NAME, run_file)
