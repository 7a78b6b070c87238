"""Progress on standard error: a live line in a terminal, and an occasional one in a log file."""

import time
from collections.abc import Callable
from typing import Self

from rich.console import Console
from rich.live import Live
from rich.text import Text

from brain.models.budget import dollars
from folkmoot.cli.terminal import counted, plain, tell
from folkmoot.engine.progress import Progress
from world_configs.durations import format_duration

_LOG_EVERY_SECONDS = 30


class ProgressDisplay:
    """The `on_progress` callback of the run commands. Use it in a `with` block."""

    def __init__(self, opening: str, clock: Callable[[], float] = time.monotonic) -> None:
        """The opening line waits for the first report, so that a run refused at the start prints only why."""
        self._opening, self._clock = opening, clock
        self._first: tuple[float, float] | None = None
        """The wall clock and the simulated time at the first report after 0, which a resumed run skips to."""
        self._logged = (-1, 0.0)
        console = Console(stderr=True)
        self._live = Live(console=console, transient=True, redirect_stdout=False) if console.is_interactive else None

    def __enter__(self) -> Self:
        if self._live:
            self._live.start()
        return self

    def __exit__(self, *_: object) -> None:
        if self._live:
            self._live.stop()

    def __call__(self, progress: Progress) -> None:
        now = self._clock()
        news = [*([] if self._first else [self._opening]), *progress.notable]
        if self._first is None or not self._first[1]:
            self._first = now, progress.t
        line = _describe(progress, now - self._first[0], progress.t - self._first[1])
        if self._live:
            for notable in news:
                self._live.console.print(Text(plain(notable)), soft_wrap=True)
            self._live.update(Text(line, style="bold", no_wrap=True, overflow="ellipsis"))
            return
        tell(*news)
        tenth = int(10 * progress.t / (progress.duration or 1))
        if progress.t and (tenth > self._logged[0] or now - self._logged[1] >= _LOG_EVERY_SECONDS):
            self._logged = tenth, now
            tell(line)


def _describe(progress: Progress, elapsed: float, simulated: float) -> str:
    parts = [
        f"{min(100, int(100 * progress.t / (progress.duration or 1)))}%",
        f"{format_duration(progress.t)} of {format_duration(progress.duration)}",
        f"day {progress.day}",
        f"{progress.living:,} living",
        counted(progress.calls, "call"),
        dollars(progress.cost_usd),
    ]
    if simulated > 0 and progress.t < progress.duration:
        parts.append(f"{format_duration(max(1, elapsed * (progress.duration - progress.t) / simulated))} left")
    return " | ".join(parts)
