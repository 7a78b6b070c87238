"""The report of an experiment, and the leaderboard of an arena."""

from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from analysis.experiments.abilities import ABILITIES
from analysis.experiments.cautions import models_of
from analysis.experiments.labels import behind_the_labels
from analysis.experiments.leaderboard import duels_of, too_close
from analysis.experiments.measures import figures_in, terms_of, title_of, value_of
from analysis.experiments.plan import Condition, ExperimentPlan, dotted
from analysis.experiments.results import Figures, Row, could_differ, summary_of, values_of
from analysis.metrics.base import FIXED
from analysis.metrics.terms import terms_in
from analysis.profiles import PROFILES, all_sides
from analysis.reference import will_1
from analysis.report.pages import render
from analysis.report.plots import Curve, Dot, Strip
from analysis.report.wording import UNKNOWN, number
from analysis.setting_words import changed_values, setting_in_words
from analysis.stats.permutation import ALPHA, MOST_EXACT, SWAPS_DRAWN

_TEMPLATES = Path(__file__).with_name("templates")


def report(
    plan: ExperimentPlan,
    figures: Figures,
    results: Sequence[Row],
    runs: Sequence[Row],
    health: Mapping[str, Row],
    warnings: Sequence[str],
) -> str:
    summary, models = summary_of(plan, figures), models_of(plan)
    return render(
        _TEMPLATES / "report.html",
        plan=plan,
        runs=runs,
        warnings=warnings,
        models=list(dict.fromkeys(model for each in models.values() for model in each)),
        conditions=[
            (each.name, each.control, _changes(plan, each), ", ".join(models[each.name])) for each in plan.conditions
        ],
        health=health,
        first=plan.conditions[0].settings,
        measures=[_measure(plan, figures, measure, results, summary) for measure in plan.measures],
        found=[row for row in results if row["p"] is not None and row["p"] <= ALPHA],
        tests=sum(row["p"] is not None for row in results),
        able=len(could_differ(results)),
        terms=terms_in(figure.rule for measure in plan.measures for figure in figures_in(measure)),
        title_of=title_of,
        study=will_1() if plan.reference else None,
        most_exact=MOST_EXACT,
        swaps_drawn=SWAPS_DRAWN,
        interval=interval,
        p_value=p_value,
    )


def leaderboard(
    plan: ExperimentPlan, figures: Figures, rows: Sequence[Row], runs: Sequence[Row], warnings: Sequence[str]
) -> str:
    scenarios, duels = {each.settings["scenario"] for each in plan.conditions}, list(duels_of(plan, figures))
    demands = {name: each.demands for name, each in PROFILES.items() if each.demands and name in scenarios}
    close: dict[str, list[str]] = {}
    for one, other in too_close(plan, figures):
        close.setdefault(one, []).append(other)
        close.setdefault(other, []).append(one)
    return render(
        _TEMPLATES / "leaderboard.html",
        plan=plan,
        runs=runs,
        warnings=warnings,
        rows=rows,
        close=close,
        games=list(rows[0]["scenarios"]),
        duels=len(duels),
        head_to_head=" and ".join(name for name, each in PROFILES.items() if each.sides) or "head-to-head",
        sides=all_sides(),
        wins=Counter(duel.winner for duel in duels),
        abilities=ABILITIES,
        demands=demands,
        unrated=sorted(scenarios - demands.keys()),
        interval=interval,
    )


def interval(row: Row, prefix: str = "") -> str:
    low, high = row[f"{prefix}low"], row[f"{prefix}high"]
    return UNKNOWN if low is None else f"{number(low)} to {number(high)}"


def p_value(p: float | None) -> str:
    """Near 5%, never rounded across it."""
    return UNKNOWN if p is None else f"{p:.4f}" if f"{p:.3f}" == "0.050" else f"{p:.3f}" if p >= 0.001 else "<0.001"


def _measure(
    plan: ExperimentPlan, figures: Figures, name: str, results: Sequence[Row], summary: Sequence[Row]
) -> dict[str, Any]:
    rows, spreads = ([row for row in table if row["measure"] == name] for table in (results, summary))
    rows = [row for row in rows if FIXED not in row]
    original = value_of(name, will_1().first_six_hours) if plan.reference else None
    spreads = [spread | {"reference": None if FIXED in spread else original} for spread in spreads]
    strips = [
        Strip(
            spread["condition"],
            list(values_of(plan, figures, name, spread["condition"]).values()),
            reference=spread["reference"],
            aside=number(spread["mean"]),
        )
        for spread in spreads
    ]
    dots = [
        Dot(
            row["condition"],
            row["difference"],
            row["low"],
            row["high"],
            aside=f"p {p_value(row['p'])}",
            colour=int(row["p"] is not None and row["p"] <= ALPHA),
        )
        for row in rows
    ]
    fixed = [spread["condition"] for spread in spreads if FIXED in spread]
    return {
        "name": name,
        "labels": behind_the_labels(plan, name),
        "remarks": _remarks_on_the_original(name) if original is not None else [],
        "fixed": fixed,
        "figures": figures_in(name),
        "rows": rows,
        "spreads": spreads,
        "strips": strips,
        "dots": dots,
        "reach": reach_curves(plan, figures, name.removeprefix("reach.")) if name.startswith("reach.") else [],
    }


def _remarks_on_the_original(measure: str) -> list[str]:
    """Those on the figure that is measured. A rate's hours are those of the first six, and need none."""
    study, (key, _) = will_1(), terms_of(measure)[0]
    return [remarks[key] for remarks in (study.why, study.unlike) if key in remarks]


def reach_curves(plan: ExperimentPlan, figures: Figures, label: str) -> list[Curve]:
    """For each condition, the mean over its runs of the villagers reached by each time."""
    curves = []
    for condition in plan.conditions:
        runs = [(figures.get((condition.name, seed), {}).get("reach_times") or {}).get(label) for seed in plan.seeds]
        if told := [times for times in runs if times is not None]:
            pooled = [t for times in told for t in times]
            curves.append(Curve.of_count(condition.name, pooled, condition.settings["duration"], 1 / len(told)))
    return curves


def _changes(plan: ExperimentPlan, condition: Condition) -> str:
    """How it differs from its control, or a control from the first condition."""
    base = next((each for each in plan.conditions if each.name == condition.control), plan.conditions[0])
    changed = changed_values(dotted(base.settings), dotted(condition.settings))
    return "; ".join(f"{key} = {setting_in_words(key, value)}" for key, value in changed.items())
