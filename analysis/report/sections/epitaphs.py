"""The graves, and the words on them."""

from collections import defaultdict
from collections.abc import Mapping
from typing import Any

from analysis.report.report_data import ReportData
from analysis.report.section import Section
from ledgers.events import Event
from ledgers.events.records import Burial


class EpitaphsSection(Section):
    title = "Graves and epitaphs"
    order = 65
    kinds = ("burial",)

    def __init__(self, run: ReportData) -> None:
        super().__init__(run)
        self._buriers: defaultdict[str | None, list[str | None]] = defaultdict(list)

    def see(self, event: Event) -> None:
        if isinstance(event.data, Burial):
            self._buriers[event.data.victim].append(event.actor)

    def facts(self) -> Mapping[str, Any] | None:
        epitaphs, signs, name = self.run.table("epitaphs"), self.run.table("signs"), self.run.name
        if not (self._buriers or epitaphs or signs):
            return None
        graves = [
            {"dead": name(dead), "graves": len(buriers), "by": ", ".join(map(name, dict.fromkeys(buriers)))}
            for dead, buriers in sorted(self._buriers.items(), key=lambda entry: -len(entry[1]))
        ]
        return {"epitaphs": epitaphs, "signs": signs, "graves": graves}
