"""A second process reviews the log while it is being written, so that a long run's summary need not be waited for.

It only saves time. If it fails or finds a breach, the finished log is reviewed again here.
"""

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
"""A shorter run is reviewed sooner than a process starts."""
_FINISH = b"."


class BackgroundReview:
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
        # Once time has moved, a resume has dropped what it will live again, and the log only grows.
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
        """A writer that closes while the follower is reading cannot fold SQLite's side files away."""
        if any(self._folder.glob("*-wal")):
            with suppress(FolkmootError):
                RunWriter.reopen(self._folder).close()


def follow(folder: str) -> None:
    """The follower's side. It ends at once if its input closes without the word to finish: the run is gone."""
    ended = threading.Event()

    def listen() -> None:
        wait_for_parent()
        ended.set()

    threading.Thread(target=listen, daemon=True).start()
    logbook = Logbook(RunReader(folder))
    sys.stdout.buffer.write(TypeAdapter(Review).dump_json(review(logbook, logbook.follow(ended))))
