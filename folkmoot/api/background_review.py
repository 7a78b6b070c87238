"""A second process reviews the log while it is written, so that the summary is ready when a long run ends."""

import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Self, TypeAlias

from pydantic import TypeAdapter

from analysis.logbook import Logbook
from folkmoot.api.review import Review, review
from folkmoot.child_process import ChildProcess, wait_for_parent
from folkmoot.engine.progress import Progress
from ledgers.errors import FolkmootError
from ledgers.runfile.reader import RunReader
from ledgers.runfile.writer import RunWriter

OnProgress: TypeAlias = Callable[[Progress], None]
Go: TypeAlias = Callable[[OnProgress], None]

WORTH_IT_SECONDS = 3.0
"""The child starts only after this long, because a shorter run is quicker to review afterwards."""
_FINISH = b"."


class BackgroundReview:
    """Audits a run and counts its figures alongside it.

    Whoever starts a run opens one around it, passes `on_progress` to the engine, and calls `review` at the end. It only
    saves time: if the child process fails or finds a breach, the finished log is reviewed again in this one.
    """

    def __init__(self, folder: Path, on_progress: OnProgress | None) -> None:
        self._folder, self._on_progress = folder.absolute(), on_progress
        self._start_at: float | None = time.monotonic() + WORTH_IT_SECONDS
        self._process: ChildProcess | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._process:
            self._process.close()
            self._remove_wal_files()

    def on_progress(self, progress: Progress) -> None:
        # A resume first deletes the events after its checkpoint. Once time has moved, the log only grows.
        if progress.t and self._start_at is not None and time.monotonic() >= self._start_at:
            self._start_at = None
            self._start()
        if self._on_progress:
            self._on_progress(progress)

    def review(self) -> Review:
        logbook = Logbook(RunReader(self._folder))
        if self._process:
            with suppress(ValueError, OSError):
                followed = TypeAdapter(Review).validate_json(self._process.communicate(_FINISH)[0])
                if followed.audit.passed and followed.audit.events == logbook.last_seq:
                    return followed
        with logbook.reader:
            return review(logbook, logbook.events())

    def _start(self) -> None:
        with suppress(OSError):
            self._process = ChildProcess(
                f"from {__name__} import follow; follow(sys.argv[1])", self._folder, quiet=True
            )

    def _remove_wal_files(self) -> None:
        """A writer that closes while the child is reading leaves SQLite's side files behind."""
        if any(self._folder.glob("*-wal")):
            with suppress(FolkmootError):
                RunWriter.reopen(self._folder).close()


def follow(folder: str) -> None:
    """The child's side: review the log as it grows, and print the result once the parent says that it is complete."""
    ended = threading.Event()

    def listen() -> None:
        wait_for_parent()
        ended.set()

    threading.Thread(target=listen, daemon=True).start()
    logbook = Logbook(RunReader(folder))
    sys.stdout.buffer.write(TypeAdapter(Review).dump_json(review(logbook, logbook.follow(ended))))
