"""A fair sample of what was said."""

import math
from collections.abc import Mapping
from typing import Any

from analysis.report.report_data import ReportData
from analysis.report.section import Section
from ledgers.events import Event
from ledgers.events.percepts import Said

_SAMPLE = 60


class TalkSection(Section):
    title = "Talk"
    order = 40
    kinds = ("said",)

    def __init__(self, run: ReportData) -> None:
        super().__init__(run)
        self._stride = math.ceil(run.counts.get("said", 0) / _SAMPLE)
        self._seen = 0
        self._sample: list[tuple[Event, Said]] = []

    def applies(self) -> bool:
        return self._stride > 0

    def see(self, event: Event) -> None:
        if type(event.data) is Said and self._seen % self._stride == 0:
            self._sample.append((event, event.data))
        self._seen += 1

    def facts(self) -> Mapping[str, Any]:
        return {"sample": self._sample, "stride": self._stride}
