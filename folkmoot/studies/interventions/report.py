"""What was done to the village, and what followed."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

from analysis.report.plots import Curve
from analysis.report.report_data import ReportData
from analysis.report.section import Section
from analysis.report.trees import nodes_of
from folkmoot.studies.interventions.metrics import food_gathered_in
from ledgers.events import Event
from ledgers.events.percepts import Items
from ledgers.events.studies import Intervened

_STEPS, _MOST_MARKS, _TREES = 24, 8, 4


class InterventionsSection(Section):
    title = "Interventions"
    order = 12
    kinds = ("items", "intervened")

    def __init__(self, run: ReportData) -> None:
        super().__init__(run)
        self._step_seconds = max(60.0, run.logbook.end / _STEPS)
        self._food: Counter[int] = Counter()
        self._marks: list[tuple[float, str]] = []
        self._stories: set[str] = set()

    def applies(self) -> bool:
        return "intervened" in self.run.counts

    def see(self, event: Event) -> None:
        data = event.data
        if type(data) is Items:
            self._food[int(event.t // self._step_seconds)] += food_gathered_in(data)
        elif type(data) is Intervened:
            self._stories.add(data.label)
            if data.do == "remove":
                self._marks += [(event.t, "removed"), (event.t + data.terms["lasts"], "back")]

    def facts(self) -> Mapping[str, Any]:
        end, step = self.run.logbook.end, self._step_seconds
        trees = [tree for tree in self.run.count.hearsay.trees("labelled") if tree.item in self._stories]
        reach = [Curve.of_count(tree.item, [each.t for each in tree.contacts.values()], end) for tree in trees]
        food = [((number + 0.5) * step, 60 * self._food[number] / step) for number in range(int(end // step))]
        return {
            "reach": reach,
            "trees": [(tree, nodes_of(tree, self.run.names)) for tree in trees[:_TREES]],
            "food": [Curve("food", food)] if self._marks and food else [],
            "marks": [mark for mark in self._marks if mark[0] <= end][:_MOST_MARKS],
        }
