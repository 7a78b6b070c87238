"""What `folkmoot hearsay` tells of an experiment: each item's reach in each run, and the means by condition."""

from collections import defaultdict
from dataclasses import replace
from statistics import fmean
from typing import Any

from analysis.experiments.folder import Experiment
from analysis.hearsay.summary import HearsaySummary
from analysis.logbook import Logbook
from analysis.metrics.count import TABLES
from analysis.metrics.tables.table import Column, Table
from ledgers.errors import SetupError, quoted, suggestion
from ledgers.runfile.reader import RunReader

_RUN = (Column("condition", "string", "The run's condition."), Column("seed", "integer", "Its seed."))
_TOTALS = ("items", "passed_on", "tellings")


class ExperimentHearsay:
    """Only labels mean the same in every run, so `item` is a label."""

    def __init__(self, experiment: Experiment, kind: str | None, item: str | None, until: float | None) -> None:
        self._rows: defaultdict[str, list[tuple[Any, ...]]] = defaultdict(list)
        self._totals: defaultdict[tuple[str, str], list[dict[str, Any]]] = defaultdict(list)
        self._runs: defaultdict[str, int] = defaultdict(int)
        labels: set[str] = set()
        for trial in (each for each in experiment.trials() if each.record.state == "finished"):
            summary = HearsaySummary(Logbook(RunReader(trial.folder)), "labelled" if item else kind, None, until)
            labels |= {tree.item for tree in summary.trees if tree.kind == "labelled"}
            self._runs[trial.condition] += 1
            for name in ("hearsay_items", "hearsay_contacts", "tellings"):
                found = summary.tables[name]
                rows = (
                    row for row, each in zip(found.rows, found.records(), strict=True) if item in (None, each["item"])
                )
                self._rows[name] += [(trial.condition, trial.seed, *row) for row in rows]
            for each, totals in () if item else summary.totals().items():
                self._totals[trial.condition, each].append(totals)
        if not self._runs:
            raise SetupError(f"No run of {experiment.folder} has finished. Name one of its runs, under runs.")
        if item and item not in labels:
            hint = suggestion(item, labels) or " For another item, name one run's folder."
            raise SetupError(f"No run has a story with the label {quoted(item)}.{hint}")

    def table(self, name: str) -> Table:
        return Table(replace(TABLES[name], columns=(*_RUN, *TABLES[name].columns)), self._rows[name], told=True)

    def summary(self) -> dict[str, Any]:
        labelled = [row for row in self.table("hearsay_items").records() if row["kind"] == "labelled"]
        groups = defaultdict(list)
        for row in labelled:
            groups[row["item"], row["condition"]].append(row)
        return {
            "totals": [
                {"condition": condition, "kind": kind, "runs": len(runs)}
                | {key: round(fmean(each[key] for each in runs), 6) for key in _TOTALS}
                for (condition, kind), runs in self._totals.items()
                if any(each["items"] for each in runs)
            ],
            "reach": [
                {"label": label, "condition": condition, "runs": self._runs[condition]}
                | {
                    key: round(sum(row[key] for row in rows) / self._runs[condition], 6)
                    for key in ("reach", "depth", "tellings")
                }
                for (label, condition), rows in sorted(groups.items(), key=lambda group: group[0][0])
            ],
            "hearsay_items": labelled,
        }
