"""From the figures of an experiment's runs to its comparisons. The run is the unit, and runs pair by seed."""

import itertools
import statistics
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, TypeAlias

from analysis.experiments.folder import RunRecord, Trial
from analysis.experiments.measures import value_of, why_fixed
from analysis.experiments.plan import ExperimentPlan
from analysis.metrics.base import FIXED
from analysis.reference import will_1
from analysis.stats.permutation import ALPHA, holm, paired_test
from analysis.unanswered import UnansweredShare

Row: TypeAlias = dict[str, Any]
Figures: TypeAlias = Mapping[tuple[str, int], Mapping[str, Any]]
"""What `stats` gives for each finished run, by its condition and seed."""


def figures_of(trials: Iterable[Trial]) -> Figures:
    return {(each.condition, each.seed): each.record.figures for each in trials if each.record.state == "finished"}


def values_of(plan: ExperimentPlan, figures: Figures, measure: str, condition: str) -> dict[int, float]:
    """By seed, for the runs that finished and can tell."""
    values = {seed: value_of(measure, figures.get((condition, seed), {})) for seed in plan.seeds}
    return {seed: value for seed, value in values.items() if value is not None}


def fixed_in(plan: ExperimentPlan, figures: Figures, measure: str, *conditions: str) -> str | None:
    """How the settings of any of these conditions fix the measure, if they do."""
    runs = (figures.get((condition, seed), {}) for condition in conditions for seed in plan.seeds)
    return next(filter(None, (why_fixed(measure, run) for run in runs)), None)


def results_of(plan: ExperimentPlan, figures: Figures) -> list[Row]:
    """What `results.json` holds."""
    rows = []
    for measure in plan.measures:
        family = [_compare(plan, figures, measure, each.name, each.control) for each in plan.conditions if each.control]
        tested = [row for row in family if row["pairs"]]
        for row, p in zip(tested, holm([row["p_raw"] for row in tested]), strict=True):
            row["p"] = p
        rows += family
    return list(map(rounded, rows))


def summary_of(plan: ExperimentPlan, figures: Figures) -> list[Row]:
    """What `summary.json` holds: how each measure spreads over each condition's runs."""
    spread: dict[str, Any] = {"mean": statistics.fmean, "median": statistics.median, "least": min, "most": max}
    rows = []
    for measure in plan.measures:
        for condition in plan.conditions:
            values = list(values_of(plan, figures, measure, condition.name).values())
            row = {"measure": measure, "condition": condition.name, "runs": len(values)}
            row |= {key: of(values) if values else None for key, of in spread.items()}
            if fixed := fixed_in(plan, figures, measure, condition.name):
                row[FIXED] = fixed
            if plan.reference:
                row["reference"] = None if fixed else value_of(measure, _reference_of(plan))
            rows.append(rounded(row))
    return rows


def _reference_of(plan: ExperimentPlan) -> Mapping[str, float]:
    return will_1().first_six_hours | ({"news_second_hand": 0} if plan.reference_edition == 1 else {})


def could_differ(results: Sequence[Row]) -> list[Row]:
    """The comparisons with pairs enough to reach 5% after Holm's correction, if every pair went the same way."""
    able = []
    for _, family in itertools.groupby(results, key=lambda row: row["measure"]):
        tested = [row for row in family if row["pairs"]]
        least = holm([2 * 0.5 ** row["pairs"] for row in tested])
        able += [row for row, p in zip(tested, least, strict=True) if p <= ALPHA]
    return able


def runs_of(plan: ExperimentPlan, trials: Iterable[Trial]) -> list[Row]:
    """What `runs.json` holds: every run that was planned, however it went."""
    return [
        {
            "condition": trial.condition,
            "seed": trial.seed,
            "folder": "/".join(trial.folder.parts[-3:]),
            **rounded(trial.record.model_dump(include={"state", "reason", "spent_usd", "lost_usd", "breaches"})),
            "unanswered_share": trial.record.calls.share if trial.record.calls else None,
            "values": {
                measure: value_of(measure, trial.record.figures) if trial.record.state == "finished" else None
                for measure in plan.measures
            },
        }
        for trial in trials
    ]


def health_of(plan: ExperimentPlan, trials: Iterable[Trial]) -> dict[str, Row]:
    """By condition: how many of its runs failed, and the unanswered share of all its calls, failed runs included."""
    records: dict[str, list[RunRecord]] = {condition.name: [] for condition in plan.conditions}
    for trial in trials:
        records[trial.condition].append(trial.record)
    health = {}
    for name, own in records.items():
        counts = [record.calls for record in own if record.calls]
        pooled = UnansweredShare(sum(each.calls for each in counts), sum(each.unanswered for each in counts))
        health[name] = {"failed": sum(record.state == "failed" for record in own), "unanswered_share": pooled.share}
    return health


def rounded(row: Row) -> Row:
    """To twelve digits, so that 0.3 is not written 0.30000000000000004."""
    return {key: float(f"{value:.12g}") if isinstance(value, float) else value for key, value in row.items()}


def _compare(plan: ExperimentPlan, figures: Figures, measure: str, condition: str, control: str) -> Row:
    treated, untreated = (values_of(plan, figures, measure, name) for name in (condition, control))
    paired = sorted(treated.keys() & untreated.keys())
    row: Row = {"measure": measure, "condition": condition, "control": control}
    row |= dict.fromkeys(("difference", "low", "high", "p", "p_raw", "mean", "control_mean"))
    if fixed := fixed_in(plan, figures, measure, condition, control):
        row[FIXED], paired = fixed, []
    if paired:
        ones, others = ([values[seed] for seed in paired] for values in (treated, untreated))
        test = paired_test(ones, others)
        row |= {"difference": test.difference, "low": test.low, "high": test.high, "p_raw": test.p}
        row |= {"mean": statistics.fmean(ones), "control_mean": statistics.fmean(others)}
    return row | {"pairs": len(paired), "left_out": sorted({*plan.seeds} - {*paired})}
