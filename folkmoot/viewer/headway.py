"""How a live run is getting on: its pace, and what it is waiting for."""

from collections import deque
from collections.abc import Iterable, Sequence

from ledgers.runfile.rows import Notice

_PACE_SECONDS = 120
_LEAST_PACE_SECONDS = 4
_STALL_SECONDS = 30
_OUTAGES = ("outage", "long_outage")


class PaceEstimate:
    """How fast the log has lately grown. `WatchedRun` gives it a sample at each poll of a running run."""

    def __init__(self) -> None:
        self._samples: deque[tuple[float, float]] = deque()
        self._last_grew = 0.0

    def seconds_left(self, now: float, t: float, duration: float) -> float | None:
        """Take a sample. Returns None until there is a pace, and while the run is stalled."""
        samples = self._samples
        if not samples or t != samples[-1][1]:
            self._last_grew = now
        if samples and t < samples[-1][1]:
            samples.clear()
        samples.append((now, t))
        while len(samples) > 2 and now - samples[1][0] > _PACE_SECONDS:
            samples.popleft()
        elapsed, lived = now - samples[0][0], t - samples[0][1]
        if not lived or elapsed < _LEAST_PACE_SECONDS or self.stalled_seconds:
            return None
        return max(0.0, duration - t) * elapsed / lived

    @property
    def stalled_seconds(self) -> float | None:
        """How long the run's clock has been seen to stand still, if that is long enough to tell."""
        seconds = self._samples[-1][0] - self._last_grew if self._samples else 0.0
        return seconds if seconds >= _STALL_SECONDS else None


def open_outages(notices: Iterable[Notice], models: Sequence[str]) -> list[str]:
    """The latest notice about each model that has not answered since. A pause or a resume ends every outage."""
    outages: dict[str | None, str] = {}
    for notice in notices:
        # A notice names its model before it quotes the server, which could name another.
        model = next((each for each in models if f"{each} " in notice.text.partition("(")[0]), None)
        if notice.kind in _OUTAGES:
            outages[model] = notice.text
        elif notice.kind == "recovered":
            outages.pop(model, None)
        elif notice.kind in ("paused", "resumed"):
            outages.clear()
    return list(outages.values())
