"""An experiment or an arena in the terminal: its price, its progress and its results."""

import dataclasses
import itertools
import time
from contextlib import ExitStack
from typing import Any, Self

from rich.console import Console
from rich.text import Text

from analysis.experiments.cautions import beforehand
from analysis.experiments.pages import interval, p_value
from analysis.experiments.plan import ExperimentPlan
from analysis.experiments.results import Row
from analysis.metrics.base import FIXED
from analysis.report.wording import number, percent
from brain.models.budget import DEFAULT_BUDGET_USD, dollars
from folkmoot.cli.terminal import columns, counted, plain, tell
from folkmoot.engine import launch
from folkmoot.experiments.coding import codes_of
from folkmoot.experiments.planning import Proposal
from folkmoot.experiments.publishing import Results
from folkmoot.experiments.runner import Headway
from folkmoot.experiments.session import samples, taken_up
from folkmoot.experiments.workers.pool import jobs_for
from world_configs.durations import format_duration
from world_configs.settings import Settings

_LOG_EVERY_SECONDS = 30


class ExperimentDisplay:
    """A spinner in a terminal. In a log file, a line for every twentieth of the runs, and at least two a minute."""

    def __init__(self, opening: str) -> None:
        self._opening, self._console, self._cleanup = opening, Console(stderr=True), ExitStack()
        self._status = self._console.status("")
        self._first: tuple[float, float] | None = None
        self._logged = (-1, 0.0)

    def __enter__(self) -> Self:
        if self._console.is_interactive:
            self._cleanup.enter_context(self._status)
        return self

    def __exit__(self, *_: object) -> None:
        self._cleanup.close()

    def __call__(self, headway: Headway) -> None:
        now = time.monotonic()
        for notice in [*([] if self._first else [self._opening]), *headway.notable]:
            self._console.print(Text(plain(notice)), soft_wrap=True)
        self._first = self._first or (now, headway.share)
        parts = [f"{int(100 * headway.share)}%", f"{headway.finished:,} of {counted(headway.runs, 'run')} finished"]
        parts += [f"{headway.failed:,} failed"] * bool(headway.failed)
        parts += [f"{headway.running:,} under way", dollars(headway.spent_usd)]
        if headway.running and (gained := headway.share - self._first[1]) > 0.01:
            parts.append(f"{format_duration(max(1, (now - self._first[0]) * (1 - headway.share) / gained))} left")
        twentieth = 20 * (headway.finished + headway.failed) // headway.runs
        if self._console.is_interactive:
            self._status.update(Text(" | ".join(parts), style="bold"))
        elif twentieth > self._logged[0] or now - self._logged[1] >= _LOG_EVERY_SECONDS:
            self._logged = twentieth, now
            tell(" | ".join(parts))


def estimate_table(proposal: Proposal, jobs: str | None) -> list[str]:
    plan, trials = taken_up(proposal.plan, proposal.folder)
    left = [trial for trial in trials if not trial.is_over]
    conditions, lines = samples(plan, left), []
    at_once = max(1, min(len(left), jobs_for(conditions.values(), jobs)))
    estimates = {name: launch.estimate(settings) for name, settings in conditions.items()}
    for branch, settings in conditions.items():
        if plan.branch_at and branch != plan.trunk:
            estimates[branch] = _less_the_past(estimates[branch], settings, plan.branch_at)
    rows: list[tuple[str, ...]] = [("", "runs", "calls", "tokens in", "cost")]
    for name in (*conditions, None):
        own = [estimates[trial.condition] for trial in left if name in (None, trial.condition)]
        calls, tokens, usd = (sum(getattr(each, key) for each in own) for key in ("calls", "tokens_in", "cost_usd"))
        rough = [f"{float(f'{count:.2g}'):,.0f}" for count in (calls, tokens)]
        rows.append((name or "In all", f"{len(own):,}", *rough, dollars(float(f"{usd:.2g}"))))
    if done := len(trials) - len(left):
        lines.append(f"That leaves out the {done:,} that have ended.")
    if any(code.means for code in codes_of(plan).values()):
        lines.append("Coding the texts comes on top. It sends each text once, and the budget covers it.")
    if usd:
        budget = DEFAULT_BUDGET_USD if plan.budget is None else plan.budget
        spent = sum(trial.record.all_usd for trial in trials)
        cap = f"the {'default ' * (plan.budget is None)}budget of {dollars(budget)}"
        lines.append(f"That is within {cap}." if spent + usd <= budget else f"So it would pause at {cap}.")
    minutes = sum(estimates[trial.condition].wall_seconds for trial in left) / at_once / 60
    lines.append(f"With {at_once:,} at a time it takes about {format_duration(60 * max(1, round(minutes)))}.")
    lines += [f'These are estimates. The method, for "{name}": {each.basis}' for name, each in estimates.items()][:1]
    notices = [*proposal.told, *beforehand(plan)]
    return [*columns(rows, "<>>>>"), *lines, *notices, "No model was asked, and nothing was written."]


def _less_the_past(whole: launch.Estimate, settings: Settings, branch_at: float) -> launch.Estimate:
    past = launch.estimate(settings.model_copy(update={"duration": branch_at, "interventions": [], "interviews": []}))
    keys = ("calls", "tokens_in", "tokens_out", "cost_usd")
    left: dict[str, Any] = {key: max(0, getattr(whole, key) - getattr(past, key)) for key in keys}
    return dataclasses.replace(whole, **left)


def results_table(plan: ExperimentPlan, results: Results) -> list[str]:
    if plan.entrants:
        lines, page = _leaderboard(results.rows), "leaderboard.html"
    else:
        lines, page = _comparisons(results.rows) if results.rows else _spread(results.summary), "report.html"
        shares = {
            row["condition"]: percent(row["unanswered_share"]) for row in results.summary if row["unanswered_share"]
        }
        if shares:
            lines.append(f"Calls unanswered: {', '.join(f'{share} in {name}' for name, share in shares.items())}.")
    return ["", *lines, "", *(f"Note: {warning}" for warning in results.warnings), f"See {results.folder / page}"]


def _comparisons(rows: list[Row]) -> list[str]:
    table: list[tuple[str, ...]] = [("", "mean", "control", "difference", "95% interval", "p", "pairs")]
    for measure, family in itertools.groupby(rows, key=lambda row: row["measure"]):
        table.append((measure, *[""] * 6))
        for row in family:
            means = (number(row[key]) for key in ("mean", "control_mean", "difference"))
            table.append(
                (f"  {row['condition']}{_mark(row)}", *means, interval(row), p_value(row["p"]), str(row["pairs"]))
            )
    return [*columns(table, "<>>>>>>", indent=0), "p is corrected over each measure's conditions; intervals are not."]


def _spread(summary: list[Row]) -> list[str]:
    keys = ("runs", "least", "median", "most")
    table = [(row["measure"], row["condition"] + _mark(row), *(number(row[key]) for key in keys)) for row in summary]
    return columns([("", "", *keys), *table], "<<>>>>", indent=0)


def _mark(row: Row) -> str:
    return " (fixed by the settings)" if FIXED in row else ""


def _leaderboard(rows: list[Row]) -> list[str]:
    table: list[tuple[str, ...]] = [
        ("", "score", "95% interval", "rating", "95% interval", "cost", "invalid", "unanswered")
    ]
    for row in rows:
        scores = (number(row["score"]), interval(row), number(row["rating"]), interval(row, "rating_"))
        shares = (percent(row[key]) for key in ("invalid_rate", "unanswered_share"))
        table.append((row["entrant"], *scores, dollars(row["cost_usd"]), *shares))
    return columns(table, "<>>>>>>>", indent=0)
