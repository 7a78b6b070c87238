"""What was offered against what was chosen."""

from collections import defaultdict
from collections.abc import Mapping
from typing import Any

from analysis.report.plots import Dot
from analysis.report.section import Section
from analysis.report.wording import percent, spaced

_FAVOURITES = 4


def share_dot(label: str, row: Mapping[str, Any], part: str, cases: str, reference: float | None = None) -> Dot:
    """For a table's row that has a share and its interval."""
    return Dot(label, row["share"], row["low"], row["high"], f"{row[part]:,} of {row[cases]:,}", reference)


class ChoicesSection(Section):
    title = "Choices"
    order = 35

    def applies(self) -> bool:
        return "game_began" not in self.run.counts

    def facts(self) -> Mapping[str, Any] | None:
        table = self.run.table
        options = sorted((row for row in table("options") if row["offered"]), key=lambda row: -row["share"])
        if not options:
            return None
        favourites = defaultdict(list)
        for row in table("options_by_discontent"):
            if row["chosen"]:
                favourites[row["discontent"]].append(row)
        return {
            "options": [share_dot(spaced(row["option"]), row, "chosen", "offered") for row in options],
            "never": [spaced(row["option"]) for row in options if not row["chosen"]],
            "positions": [
                share_dot(str(row["position"]), row, "chosen", "offered", row["by_chance"])
                for row in table("positions")
            ],
            "by_discontent": [
                (axis, sum(row["chosen"] for row in rows), ", ".join(map(_in_brief, rows[:_FAVOURITES])))
                for axis, rows in favourites.items()
            ],
        }


def _in_brief(row: Mapping[str, Any]) -> str:
    return f"{spaced(row['option'])} {percent(row['share'])}"
