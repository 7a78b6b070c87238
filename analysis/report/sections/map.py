"""Where things stood and happened."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

import numpy as np

from analysis.importers.source import NOWHERE
from analysis.report.plots.maps import MapWindow, Spot, Symbol, atlas
from analysis.report.report_data import ReportData
from analysis.report.section import Section
from analysis.report.wording import moment
from ledgers.events import Event
from ledgers.events.percepts import ActionBegan
from ledgers.events.records import Built, Burial, Death, Trespass, Voyage
from ledgers.space import PLACE_CELL_M, Position

_CLOSER_BY = 6
"""A close-up is worth drawing if it has this many times less area."""


class MapSection(Section):
    title = "Map"
    order = 25
    kinds = ("action_began", "built", "death", "burial", "voyage", "trespass")

    def __init__(self, run: ReportData) -> None:
        super().__init__(run)
        self._spots: list[Spot] = []
        self._footfall: Counter[tuple[int, int]] = Counter()

    def applies(self) -> bool:
        return self.run.is_village or "built" in self.run.counts

    def see(self, event: Event) -> None:
        data, name = event.data, self.run.name
        if type(data) is ActionBegan:
            if data.at != NOWHERE:
                self._footfall[data.at.x, data.at.z] += 1
            return
        who = name(event.actor)
        match data:
            case Built(structure=built) if built.finished and built.what in ("house", "farm"):
                self._mark(event, built.at, "house" if built.what == "house" else "farm", f"{who}'s {built.what}")
            case Death(by=None):
                self._mark(event, data.at, "death", f"{who} died")
            case Death():
                self._mark(event, data.at, "killing", f"{name(data.by)} killed {who}")
            case Burial():
                self._mark(event, data.at, "grave", f"{who} buried {name(data.victim)}")
            case Voyage():
                self._mark(event, data.to, "landing", f"{who} set sail for here")
            case Trespass() if self.run.logbook.imported:  # whose houses show in no other way
                self._mark(event, data.at, "trespass", f"{who} trespassed on {name(data.victim)}")

    def _mark(self, event: Event, at: Position, symbol: Symbol, words: str) -> None:
        if at != NOWHERE:
            self._spots.append(Spot(at.x, at.z, symbol, f"{words}, {moment(event.t)}"))

    def facts(self) -> Mapping[str, Any] | None:
        ground, names = self.run.ground, {}
        for row in reversed(self.run.table("rival_names")):
            names[row["cell_x"], row["cell_z"]] = row["name"]
        marked = [(spot.x, spot.z) for spot in self._spots]
        corners = [((x + side) * PLACE_CELL_M, (z + side) * PLACE_CELL_M) for x, z in names for side in (0, 1)]
        known = [*marked, *self._footfall] or corners
        if not known:
            return None
        whole = MapWindow(ground.x, ground.z, ground.width, ground.depth) if ground else MapWindow.around(known)
        windows = [whole]
        if len(marked) > 4:
            core = MapWindow.around(np.percentile(marked, (10, 90), axis=0, method="nearest").tolist())
            windows += [core] * (core.width * core.depth * _CLOSER_BY < whole.width * whole.depth)
        return {
            "maps": [atlas(each, ground, self._spots, self._footfall, PLACE_CELL_M, names) for each in windows],
            "named_cells": len(names),
            "beyond": sum(whole.part_of(cell, PLACE_CELL_M) is None for cell in names),
            "cell_m": PLACE_CELL_M,
        }
