"""What villagers answered."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from statistics import fmean
from typing import Any

from analysis.report.plots import Curve
from analysis.report.section import Section


class InterviewsSection(Section):
    title = "Interviews"
    order = 13

    def applies(self) -> bool:
        return "interviewed" in self.run.counts or bool(self.run.logbook.annotations.interviews)

    def facts(self) -> Mapping[str, Any]:
        by_label: defaultdict[str, list[dict[str, Any]]] = defaultdict(list)
        for row in self.run.table("answers"):
            by_label[row["label"]].append(row)
        return {"questions": [_summed_up(label, rows) for label, rows in by_label.items()]}


def _summed_up(label: str, rows: list[dict[str, Any]]) -> dict[str, Any]:
    counted = [row for row in rows if row["value"] is not None]
    waves: defaultdict[float, list[float]] = defaultdict(list)
    for row in counted:
        waves[row["t"]].append(row["value"])
    return {
        "label": label,
        "rows": rows,
        "unanswered": sum(row["answer"] is None for row in rows),
        "counts": dict(Counter(row["answer"] for row in sorted(counted, key=lambda row: row["value"]))),
        "means": [Curve(label, [(t, fmean(values)) for t, values in waves.items()])] if len(waves) > 1 else [],
    }
