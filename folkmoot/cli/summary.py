"""What a run says when it ends."""

from pathlib import Path
from typing import Any

from analysis.controls import CONTROLS
from analysis.metrics.base import FIXED
from analysis.metrics.count import FIGURES, GROUPS
from analysis.report.wording import percent
from brain.models.budget import dollars
from folkmoot.api.review import Review
from folkmoot.cli.sheets import figure_in_words
from folkmoot.cli.tables import audit_in_brief, models_in, no_result
from folkmoot.cli.terminal import columns, command
from world_configs.durations import format_duration

_CAUTIONS = {
    name: f"{name} {how}, so these results say nothing about language models." for name, how in CONTROLS.items()
}
_SHOWN = {
    "People": {"alive": "alive", "births": "born", "deaths": "died", "marriages": "marriages"},
    "Acts": {"decisions": "decisions", "utterances": "utterances"},
    "Work": {"actions_done": "kinds of action done", "houses": "houses", "farms": "farms", "voyages": "voyages"},
    "Strife": {"trespass_pairs": "trespass pairs", "killings": "killings", "graves": "graves"},
    "Hearsay": {"place_names": "place names", "place_max_hops": "most hops", "news_second_hand": "second-hand news"},
    "Agreements": {
        "agreements_made": "made",
        "agreements_kept": "kept",
        "agreements_broken": "broken",
        "agreements_tried": "tried in vain",
        "agreements_released": "released",
    },
    "Model": {"calls": "calls", "calls_failed": "failed", "tokens_in": "tokens in", "cost_usd": "cost"},
}


def summary(folder: Path, review: Review, wall_seconds: float) -> list[str]:
    figures = review.figures
    models = models_in(figures)
    length = f"{format_duration(figures['sim_seconds'])}{'' if figures['alive'] else ', until nobody was left,'}"
    took = format_duration(max(1, wall_seconds))
    suggestions = [
        (command("report", folder), "# one page to read"),
        (command("watch", folder), "# see it play"),
        (command("stats", folder), "# every figure"),
        (command("events", folder, "--kind", "said"), "# what was said"),
        (command("audit", folder), "# each rule's verdict"),
        *([(command("doctor"), "# what a language model or Minecraft needs")] if models in CONTROLS else []),
    ]
    return [
        "",
        f"Lived {length} with {models}, seed {figures['seed']}. This command took {took}.",
        *columns([*_rows(figures), ("Audit", audit_in_brief(review.audit))], "<<"),
        *([_CAUTIONS[models]] if models in CONTROLS else []),
        *no_result(review.failure),
        "",
        "Try next:",
        *columns(suggestions, "<<"),
    ]


def _rows(figures: dict[str, Any]) -> list[tuple[str, str]]:
    values = {key: figure_in_words(value) for key, value in figures.items() if isinstance(value, int | float | str)}
    values["cost_usd"] = dollars(figures["cost_usd"])
    for key in values.keys() & figures[FIXED]:
        values[key] += " (fixed by the settings)"
    if figures["unanswered_share"]:
        values["calls_failed"] += f" ({percent(figures['unanswered_share'])} unanswered)"
    if figures["scenario"] == "village":
        shown, values["actions_done"] = _SHOWN, str(len(figures["actions_done"]))
        for key in ("decisions", "utterances"):
            values[key] += f" ({figures[key] / (figures['agent_hours'] or 1):,.0f} a villager-hour)"
    else:
        shown = {**_game_figures(), "Model": _SHOWN["Model"]}
    rows = [
        (topic, ", ".join(f"{words} {values[key]}" for key, words in parts.items() if key in values))
        for topic, parts in shown.items()
    ]
    return [row for row in rows if row[1]]


def _game_figures() -> dict[str, dict[str, str]]:
    """The outcome, and the figures that scenarios add to the village's."""
    topics = {group.topic for group in GROUPS if group.in_summary}
    shown: dict[str, dict[str, str]] = {}
    for figure in FIGURES:
        if figure.topic in topics:
            prefix = figure.topic.lower().replace("-", "_") + "_"
            shown.setdefault(figure.topic, {})[figure.key] = figure.key.removeprefix(prefix).replace("_", " ")
    return shown
