"""The top of the report: what was played, by which model, and what a reader must know before any figure."""

from collections import defaultdict
from typing import Any

from analysis import provenance
from analysis.controls import CONTROLS
from analysis.report.report_data import ReportData
from analysis.report.wording import counted, dollars
from analysis.status import standing

_VILLAGE_TILES = {
    "people": "people lived",
    "alive": "alive at the end",
    "births": "births",
    "deaths": "deaths",
    "killings": "killings",
    "marriages": "marriages",
    "utterances": "utterances",
    "decisions": "decisions",
}
_GAME_TILES = {
    "people": "people",
    "winner": "won",
    "score": "mean score",
    "calls": "model calls",
}


def heading(run: ReportData) -> dict[str, Any]:
    figures, players = run.figures, _players(run)
    shown = _VILLAGE_TILES if run.is_village else _GAME_TILES
    cost = dollars(figures["cost_usd"]) if figures["cost_usd"] else None
    return {
        "players": players,
        "controls": {model: CONTROLS[model] for model in players if model in CONTROLS},
        "standing": None if run.logbook.finished else standing(run.logbook.reader)["state"],
        "is_cut_short": not run.is_village
        and "game_ended" not in run.counts
        and run.logbook.end >= run.settings.duration,
        "is_breached": not (run.logbook.imported or run.audit.passed),
        "fork_at": run.logbook.meta.get("parent", {}).get("at"),
        "made_by": provenance.makers(run.logbook.stretches),
        "changes": provenance.changes(run.logbook.stretches),
        "tiles": [*((words, figures.get(key)) for key, words in shown.items()), ("spent", cost)] if run.names else [],
    }


def _players(run: ReportData) -> dict[str, list[str]]:
    """Each model, with the parts that it took. One that had no particular part took all the rest."""
    if run.logbook.imported and not run.figures["model"]:
        return {}
    parts: defaultdict[str, list[str]] = defaultdict(list)
    history = run.logbook.history
    replaced = len({settings.model for settings in history}) > 1
    for settings in history:
        seats = defaultdict(list)
        for number, seat in settings.seats.items():
            if seat.model:
                seats[seat.model].append(number)
        if sum(map(len, seats.values())) < settings.villagers or run.figures["births"]:
            is_last = settings.model == history[-1].model
            parts[settings.model] += [("later" if is_last else "earlier") + " in the run"] * replaced
            if settings.strong_model not in (None, settings.model):
                parts[str(settings.strong_model)].append("at turning points")
        for model, numbers in seats.items():
            if model != settings.model or model not in parts:
                parts[model].append(_seats(numbers))
    return {model: list(dict.fromkeys(own)) for model, own in parts.items()}


def _seats(numbers: list[str]) -> str:
    return counted(len(numbers), "seat") if len(numbers) > 6 else f"seat{'s' * (len(numbers) > 1)} {', '.join(numbers)}"
