"""Writing an experiment's result files."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from analysis.experiments.cautions import cautions
from analysis.experiments.folder import Trial, write_output
from analysis.experiments.outputs import outputs_of
from analysis.experiments.plan import ExperimentPlan
from analysis.experiments.results import Row


@dataclass(frozen=True)
class Results:
    """What an experiment or an arena found."""

    folder: Path
    rows: list[Row]
    """Those of `results.json`, or an arena's of `leaderboard.json`."""
    summary: list[Row]
    """Those of `summary.json`. An arena has none."""
    runs: list[Row]
    """Those of `runs.json`."""
    warnings: list[str]

    def __fspath__(self) -> str:
        return str(self.folder)

    @property
    def is_sound(self) -> bool:
        """Whether every run finished as a result and passed its audit."""
        return all(run["state"] == "finished" and not run["breaches"] for run in self.runs)


def publish(plan: ExperimentPlan, trials: Sequence[Trial], folder: Path) -> Results:
    tables = {}
    for name, output in outputs_of(plan, trials).items():
        write_output(folder / name, output)
        if not isinstance(output, str):
            tables[name] = output
    rows = tables["leaderboard.json" if plan.entrants else "results.json"]
    return Results(folder, rows, tables.get("summary.json", []), tables["runs.json"], cautions(plan, trials))
