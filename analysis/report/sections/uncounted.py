"""What the logs of Project Will hold that no figure counts."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

import pydantic_core

from analysis.importers.will import ONLY_KEPT
from analysis.importers.will_files import EVENTS
from analysis.report.report_data import ReportData
from analysis.report.section import Section
from ledgers.events import Event
from ledgers.events.imports import SourceRow


class UncountedSection(Section):
    title = "In the logs, but not counted"
    order = 78
    kinds = ("source_row",)

    def __init__(self, run: ReportData) -> None:
        super().__init__(run)
        self._rows: Counter[str] = Counter()

    def applies(self) -> bool:
        source = self.run.logbook.imported
        return source is not None and source.importer == "will"

    def see(self, event: Event) -> None:
        if type(event.data) is SourceRow and event.data.file == EVENTS:
            try:
                self._rows[pydantic_core.from_json(event.data.text)["e"]] += 1
            except (ValueError, LookupError, TypeError):  # a dataset may have withheld a part of the line
                return

    def facts(self) -> Mapping[str, Any]:
        return {"rows": [(what, self._rows[kind], kind) for kind, what in ONLY_KEPT.items() if self._rows[kind]]}
