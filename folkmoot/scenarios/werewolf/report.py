"""A game of werewolf, day by day."""

from itertools import groupby
from typing import Any

from analysis.report.report_data import ReportData
from analysis.report.section import Section
from folkmoot.scenarios.werewolf.events import Tallied
from folkmoot.scenarios.werewolf.reading.marks import RULES
from folkmoot.scenarios.werewolf.rules import BY_DAY
from ledgers.events import Event

_LABELS = {
    "missed_deduction": "missed a certain deduction",
    "own_side": "voted against own side",
    "own_side_knowingly": "knowingly against own side",
    "wolf_outed": "wolf outed itself",
    "sat_on_result": "sat on a result",
    "contradiction": "contradicted its coming-out",
    "false_coming_out": "false coming-out",
    "followed": "followed the previous speaker",
}


class WerewolfSection(Section):
    title = "The game"
    order = 10
    replaces = ("Scores", "Talk")
    kinds = ("tallied", "game_ended")

    def __init__(self, run: ReportData) -> None:
        super().__init__(run)
        self._counts: list[dict[str, Any]] = []
        self._has_ended = False

    def applies(self) -> bool:
        return bool(self.run.counts.get("roles_dealt"))

    def see(self, event: Event) -> None:
        if isinstance(event.data, Tallied):
            self._counts.append(
                {"seq": event.seq, "day": event.data.day, "phase": event.data.phase, "count": event.data}
            )
        else:
            self._has_ended = True

    def facts(self) -> dict[str, Any]:
        entries = sorted([*self.run.table("werewolf_turns"), *self._counts], key=lambda entry: entry["seq"])
        deaths = [each["count"] for each in self._counts if not each["count"].guarded]
        return {
            "has_ended": self._has_ended,
            "players": self.run.table("werewolf_players"),
            "fates": {death.chosen: _fate(death) for death in deaths},
            "marks": {name: (_LABELS[name], RULES[name]) for name in self.run.figures["werewolf_marks"]},
            "stretches": [(heading, list(group)) for heading, group in groupby(entries, _heading)],
        }


def _fate(death: Tallied) -> str:
    return f"executed on day {death.day}" if death.phase == "vote" else f"killed in night {death.day}"


def _heading(entry: dict[str, Any]) -> str:
    if not entry["day"]:
        return "Before day 1"
    return f"{'Day' if entry['phase'] in BY_DAY else 'Night'} {entry['day']}"
