"""The run being watched, and its status. Nothing is kept open between requests, and nothing is written."""

import asyncio
import base64
import hashlib
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path

from analysis.logbook import Logbook
from analysis.status import standing, take_stock
from brain.models.budget import DEFAULT_BUDGET_USD
from folkmoot.viewer.headway import PaceEstimate, open_outages
from folkmoot.viewer.log_query import LogQuery
from folkmoot.viewer.run_index import RunIndex
from ledgers.calls import Json
from ledgers.errors import FolkmootError

_SWITCH_SECONDS = 0.0002
_METER_SHARE = 0.05
"""Adding up the cost reads every call, so it gets at most this share of the time while the run goes on."""


class WatchedRun:
    """What every route reads from. `serve` makes one, and it replaces its `RunIndex` when the log is cut back."""

    def __init__(self, run: Path | str) -> None:
        self.log = LogQuery(run)
        self.index = RunIndex(self.log, Logbook(self.log))
        self._pace = PaceEstimate()
        self._standing: tuple[float, Json] = 0.0, {}
        self._phase = ""
        """It changes whenever the cost and the reason for a pause must be read again, however lately they were."""
        self._land: tuple[str, Json | None] = "", None
        self._warming: threading.Thread | None = None

    def begin_warm_up(self) -> None:
        """Read the log and make the land on another thread, while the browser is loading the page's files."""
        self._warming = threading.Thread(target=self._warm_up, daemon=True)
        self._warming.start()

    def wait_for_warm_up(self) -> None:
        """Every route calls this first, so that the two threads never use the run at once."""
        if self._warming:
            self._warming.join()

    def _warm_up(self) -> None:
        usual = sys.getswitchinterval()
        sys.setswitchinterval(_SWITCH_SECONDS)  # or each of the page's files waits several times 5 ms for its turn
        try:
            with suppress(FolkmootError), self.log:  # the page is told of any error when it asks
                self.land()
                asyncio.run(self.catch_up())
        finally:
            sys.setswitchinterval(usual)

    async def catch_up(self) -> Json:
        logbook, state = take_stock(self.log)
        index = self.index if self.index.is_continued_by(logbook) else RunIndex(self.log, logbook)
        await index.read_on(logbook)
        self.index = index
        notices, is_running = self.log.notices(), state == "running"
        phase = f"{index.id} {state} {len(notices)} {0 if is_running else index.read}"
        if phase != self._phase:
            self._phase, self._standing = phase, (0.0, {})
        outages = open_outages(notices, logbook.models) if is_running else []
        if outages or not is_running:
            self._pace = PaceEstimate()
        settings, source = logbook.settings, logbook.imported
        left = self._pace.seconds_left(time.monotonic(), logbook.end, settings.duration)
        return {
            "name": self.log.folder.name,
            "id": hashlib.sha256(str(logbook.meta.get("began")).encode()).hexdigest()[:8],
            "began": logbook.meta.get("began"),
            "state": state,
            "phase": phase,
            "outages": outages,
            "stalled_seconds": self._pace.stalled_seconds,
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
        """In Minecraft it grows as the bots explore. Otherwise it is made once."""
        if self._land[0] != self.index.id or self.index.logbook.settings.world == "minecraft":
            self._land = self.index.id, self._make_land()
        return self._land[1]

    def _make_land(self) -> Json | None:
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
