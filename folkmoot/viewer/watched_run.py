"""The run being watched, and its status. Nothing is kept open between requests, and nothing is written."""

import base64
import time
from collections import deque
from pathlib import Path

from analysis.logbook import Logbook
from analysis.status import standing, take_stock
from brain.models.budget import DEFAULT_BUDGET_USD
from folkmoot.viewer.log_query import LogQuery
from folkmoot.viewer.run_index import RunIndex
from ledgers.calls import CallKey, Json
from ledgers.errors import SetupError

_PACE_SECONDS = 120
_LEAST_PACE_SECONDS = 4
_METER_SHARE = 0.05
"""Adding up the cost reads every call, so it gets at most this share of the time while the run goes on."""


class PaceEstimate:
    """How fast the log has lately grown."""

    def __init__(self) -> None:
        self._samples: deque[tuple[float, float]] = deque()

    def seconds_left(self, now: float, t: float, duration: float) -> float | None:
        samples = self._samples
        if samples and t < samples[-1][1]:
            samples.clear()
        samples.append((now, t))
        while len(samples) > 2 and now - samples[1][0] > _PACE_SECONDS:
            samples.popleft()
        elapsed, lived = now - samples[0][0], t - samples[0][1]
        return max(0.0, duration - t) * elapsed / lived if lived and elapsed >= _LEAST_PACE_SECONDS else None


class WatchedRun:
    """What every route reads from. `serve` makes one, and it replaces its `RunIndex` when the log is cut back."""

    def __init__(self, run: Path | str) -> None:
        self.log = LogQuery(run)
        self.index = RunIndex(self.log, Logbook(self.log))
        self._pace = PaceEstimate()
        self._standing: tuple[float, Json] = 0.0, {}

    async def catch_up(self) -> Json:
        logbook, state = take_stock(self.log)
        index = self.index if self.index.is_continued_by(logbook) else RunIndex(self.log, logbook)
        await index.read_on(logbook)
        self.index = index
        if state != "running":
            self._pace, self._standing = PaceEstimate(), (0.0, {})
        settings, source = logbook.settings, logbook.imported
        left = self._pace.seconds_left(time.monotonic(), logbook.end, settings.duration)
        return {
            "name": self.log.folder.name,
            "began": logbook.meta.get("began"),
            "state": state,
            "scenario": settings.scenario,
            "world": None if source else settings.world,
            "models": [] if source else logbook.models,
            "seed": None if source else str(settings.seed),
            "credit": source.credit if source else None,
            "end": logbook.end,
            "duration": settings.duration,
            "day_seconds": index.day_seconds,
            "reel_seconds": index.reel_seconds,
            "events": index.read,
            "edition": index.id,
            "entries": index.overview.entries,
            "seconds_left": left,
        }

    def standing(self) -> Json:
        began = time.monotonic()
        if began >= self._standing[0]:
            told = standing(self.log) | {"default_budget": DEFAULT_BUDGET_USD}
            self._standing = began + (time.monotonic() - began) / _METER_SHARE, told
        return self._standing[1]

    def land(self) -> Json | None:
        if self.index.is_seated:
            return None
        from body_bridge.terrain import SEA_LEVEL
        from folkmoot.api.ground import MAP_COVERS, terrain_of

        land = terrain_of(self.index.logbook)
        if land is None:
            return None
        width, depth = land.cover.shape
        grids = {"height": land.height.astype("uint8"), "cover": land.cover}
        packed = {name: base64.b64encode(grid.tobytes()).decode() for name, grid in grids.items()}
        extent = {"corner": land.corner, "width": width, "depth": depth}
        return {**extent, "sea_level": SEA_LEVEL, "covers": MAP_COVERS, **packed}

    def call(self, key: CallKey) -> Json:
        stored = self.log.calls_under(key)
        if not stored:
            raise SetupError("The run holds no such call.")
        (row, attempts), sent, picture = stored[0], self.log.prompt(key), self.log.picture(key)
        return {
            "model": row.model,
            "system": sent and sent.system,
            "prompt": sent and sent.prompt,
            "picture": picture and base64.b64encode(picture.png()).decode(),
            "answer": row.answer,
            "thinking": attempts[-1].thinking if attempts else None,
            "faults": [attempt.fault for attempt in attempts if attempt.fault],
            "tokens_in": sum(attempt.tokens_in for attempt in attempts),
            "tokens_out": sum(attempt.tokens_out for attempt in attempts),
            "cost_usd": sum(attempt.cost_usd for attempt in attempts),
        }
