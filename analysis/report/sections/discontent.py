"""What troubled the village, and when."""

from collections import defaultdict
from collections.abc import Mapping
from typing import Any

import numpy as np

from analysis.report.plots import Curve
from analysis.report.report_data import ReportData
from analysis.report.section import Section
from ledgers.events import Event
from ledgers.events.notes import Offered

_MOST_STRETCHES, _SHORTEST_SECONDS = 72, 60.0


class DiscontentSection(Section):
    title = "Discontent"
    order = 30
    kinds = ("offered",)

    def __init__(self, run: ReportData) -> None:
        super().__init__(run)
        self._seconds = stretch_seconds(self.run.logbook.end, self.run.settings.nature.day)
        self._levels: defaultdict[int, defaultdict[str | None, list[tuple[int, ...]]]]
        self._levels = defaultdict(lambda: defaultdict(list))

    def applies(self) -> bool:
        """A game in turns has menus, but neither discontent nor the village's options."""
        return "game_began" not in self.run.counts

    def see(self, event: Event) -> None:
        if isinstance(event.data, Offered):
            stretch = int(min(event.t, self.run.logbook.end - 1e-6) // self._seconds)
            self._levels[max(0, stretch)][event.actor].append(event.data.discontent)

    def facts(self) -> Mapping[str, Any] | None:
        if not self._levels:
            return None
        quartiles = {
            (stretch * self._seconds + min((stretch + 1) * self._seconds, self.run.logbook.end)) / 2: np.percentile(
                [np.mean(levels, axis=0) for levels in by_villager.values()], (25, 50, 75), axis=0
            ).T.tolist()
            for stretch, by_villager in self._levels.items()
        }
        curves = [
            Curve(
                name,
                [(t, axes[axis][1]) for t, axes in quartiles.items()],
                [(t, axes[axis][0], axes[axis][2]) for t, axes in quartiles.items()],
            )
            for axis, name in enumerate(self.run.logbook.axes)
        ]
        return {"curves": curves, "seconds": self._seconds}


def stretch_seconds(end: float, day: float) -> float:
    """A whole number of days, or a day halved until it fits, so that night and day leave no false slow wave."""
    least = max(_SHORTEST_SECONDS, end / _MOST_STRETCHES)
    return day * float(np.ceil(least / day) if least > day / 2 else 2 ** np.ceil(np.log2(least / day)))
