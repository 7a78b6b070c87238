"""A game of werewolf, day by day."""

from itertools import groupby
from typing import Any, ClassVar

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
    "madman_against_wolf": "madman voted for a supposed wolf",
    "attacked_own_side": "attacked own side",
    "miscounted": "miscounted the living",
    "missed_last_chance": "missed that it was the last chance",
}


class WerewolfSection(Section):
    title = "The game"
    order = 10
    replaces: ClassVar[tuple[str, ...]] = ("Scores", "Talk")
    kinds = ("roles_dealt", "tallied")

    def __init__(self, run: ReportData) -> None:
        super().__init__(run)
        self._counts: list[list[dict[str, Any]]] = []
        """For each game."""

    def applies(self) -> bool:
        return bool(self.run.counts.get("roles_dealt")) and not self.run.is_village

    def see(self, event: Event) -> None:
        if isinstance(data := event.data, Tallied):
            self._counts[-1].append({"seq": event.seq, "day": data.day, "phase": data.phase, "count": data})
        else:
            self._counts.append([])

    def facts(self) -> dict[str, Any]:
        return {
            "games": list(map(self._game, self.run.table("werewolf_results"))),
            "marks": {name: (_LABELS[name], RULES[name]) for name in self.run.figures["werewolf_marks"]},
        }

    def _game(self, result: dict[str, Any]) -> dict[str, Any]:
        counts = self._counts[result["game"] - 1]
        turns, players = (
            [row for row in self.run.table(name) if row["game"] == result["game"]]
            for name in ("werewolf_turns", "werewolf_players")
        )
        entries = sorted([*turns, *counts], key=lambda entry: entry["seq"])
        deaths = [each["count"] for each in counts if not each["count"].guarded]
        return result | {
            "players": players,
            "roles": {each["player"]: each["role"] for each in players},
            "fates": {death.chosen: _fate(death) for death in deaths},
            "stretches": [(heading, list(group)) for heading, group in groupby(entries, _heading)],
        }


class WerewolfVillageSection(WerewolfSection):
    title = "Werewolf"
    order = 62
    replaces = ()

    def applies(self) -> bool:
        return bool(self.run.counts.get("roles_dealt")) and self.run.is_village

    @classmethod
    def anchor(cls) -> str:
        return "werewolf-village"


def _fate(death: Tallied) -> str:
    return f"executed on day {death.day}" if death.phase == "vote" else f"killed in night {death.day}"


def _heading(entry: dict[str, Any]) -> str:
    if not entry["day"]:
        return "Before day 1"
    return f"{'Day' if entry['phase'] in BY_DAY else 'Night'} {entry['day']}"
