"""Running an experiment's runs on this machine."""

import dataclasses
import json
import subprocess
import threading
from contextlib import suppress
from queue import Empty, SimpleQueue

from pydantic import TypeAdapter

from folkmoot.child_process import ChildProcess
from folkmoot.experiments.workers.jobs import Job, JobOutcome, News

_SECONDS_TO_PAUSE = 20


class LocalWorker:
    """A `Worker` whose child process carries out one run after another.

    `start_workers` makes it and the runner drives it. Closing the child's input pauses its run and ends it. A child
    that has died is replaced at the next job.
    """

    def __init__(self) -> None:
        self._process: ChildProcess | None = None
        self._news: SimpleQueue[News] = SimpleQueue()

    def is_ready(self) -> bool:
        return True

    def take(self, job: Job) -> None:
        if self._process is None or self._process.poll() is not None:
            self.close()
            self._process = ChildProcess("from folkmoot.experiments.workers.process import serve; serve()")
        with suppress(OSError):  # if it has just died, `_listen` reports that
            self._process.send_line(json.dumps(dataclasses.asdict(job)).encode())
        threading.Thread(target=self._listen, args=(self._process,), daemon=True).start()

    def news(self, wait: float = 0) -> list[News]:
        found = []
        with suppress(Empty):
            found.append(self._news.get(timeout=wait))
            while True:
                found.append(self._news.get_nowait())
        return found

    def stop(self) -> None:
        if self._process and self._process.stdin:
            with suppress(OSError):
                self._process.stdin.close()

    def close(self) -> None:
        self.stop()
        if process := self._process:
            with suppress(subprocess.TimeoutExpired):
                process.wait(_SECONDS_TO_PAUSE)
            process.close()
        self._process = None

    def _listen(self, process: ChildProcess) -> None:
        assert process.stdout
        read = TypeAdapter[News](News).validate_json
        with suppress(ValueError):  # half a line, or a pipe that was closed
            for line in process.stdout:
                news = read(line)
                self._news.put(news)
                if isinstance(news, JobOutcome):
                    return
        process.kill()
        self._news.put(JobOutcome("stopped", f"Its process ended with status {process.wait()}."))
