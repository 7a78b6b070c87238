"""The files that are made from an experiment's or an arena's runs. The same runs give the same files."""

from collections.abc import Sequence

from analysis.experiments import pages
from analysis.experiments.bills import OpenRun, bills_of
from analysis.experiments.cautions import cautions
from analysis.experiments.folder import Trial
from analysis.experiments.leaderboard import leaderboard_of
from analysis.experiments.plan import ExperimentPlan
from analysis.experiments.results import Row, figures_of, health_of, results_of, runs_of, summary_of
from ledgers.runfile.reader import RunReader


def outputs_of(
    plan: ExperimentPlan, trials: Sequence[Trial], open_run: OpenRun = lambda trial: RunReader(trial.folder)
) -> dict[str, list[Row] | str]:
    """By file name, the rows or the page. The results come last."""
    figures, runs, health = figures_of(trials), runs_of(plan, trials), health_of(plan, trials)
    if plan.entrants:
        rows = leaderboard_of(plan, figures, bills_of(plan, trials, open_run))
        page = pages.leaderboard(plan, figures, rows, runs, cautions(plan, trials))
        return {"runs.json": runs, "leaderboard.html": page, "leaderboard.json": rows}
    shares = {name: each["unanswered_share"] for name, each in health.items()}
    rows = [
        row | {"unanswered_share": shares[row["condition"]], "control_unanswered_share": shares[row["control"]]}
        for row in results_of(plan, figures)
    ]
    summary = [row | health[row["condition"]] for row in summary_of(plan, figures)]
    page = pages.report(plan, figures, rows, runs, health, cautions(plan, trials))
    return {"runs.json": runs, "summary.json": summary, "report.html": page, "results.json": rows}
