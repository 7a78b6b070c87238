"""How each player scored, in any scenario that keeps a score."""

from collections import defaultdict
from collections.abc import Mapping
from typing import Any

from analysis.report.plots import Curve
from analysis.report.report_data import ReportData
from analysis.report.section import Section
from ledgers.events import Event
from ledgers.events.scores import Scored

_MOST_CURVES = 9


class ScoresSection(Section):
    title = "Scores"
    order = 18
    kinds = ("scored",)

    def __init__(self, run: ReportData) -> None:
        super().__init__(run)
        self._scores: defaultdict[str | None, list[tuple[float, float]]] = defaultdict(list)

    def applies(self) -> bool:
        return "scored" in self.run.counts

    def see(self, event: Event) -> None:
        if isinstance(event.data, Scored):
            self._scores[event.actor].append((event.t, event.data.score))

    def facts(self) -> Mapping[str, Any]:
        end, name = self.run.logbook.end, self.run.name
        curves = [Curve(name(who), [*scores, (end, scores[-1][1])]) for who, scores in self._scores.items()]
        changed = any(len({score for _, score in curve.points}) > 1 for curve in curves)
        return {
            "last": {curve.name: curve.points[-1][1] for curve in curves},
            "curves": curves if changed and len(curves) <= _MOST_CURVES else [],
        }
