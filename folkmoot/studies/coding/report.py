"""The codes that were given to the run's texts."""

from collections.abc import Mapping
from typing import Any

from analysis.report.section import Section


class CodesSection(Section):
    title = "Codes"
    order = 14

    def applies(self) -> bool:
        return bool(self.run.logbook.annotations.leading())

    def facts(self) -> Mapping[str, Any]:
        codes = []
        for label, coding in self.run.logbook.annotations.leading().items():
            rows = [row for row in self.run.table("coded") if (row["label"], row["coder"]) == (label, coding.coder)]
            codes.append({"coding": coding, "count": self.run.figures["codes"][label], "rows": rows})
        return {"codes": codes}
