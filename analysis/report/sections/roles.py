"""The roles that villagers claimed, against the work that they did."""

from collections import defaultdict
from collections.abc import Mapping
from typing import Any

from analysis.metrics.roles import FEWEST_ACTIONS
from analysis.report.plots import Strip
from analysis.report.section import Section
from analysis.report.wording import counted


class RolesSection(Section):
    title = "Roles and requests"
    order = 55

    def facts(self) -> Mapping[str, Any] | None:
        roles = self.run.table("roles")
        if not (roles or self.subsections):
            return None
        ratios = defaultdict(list)
        for row in roles:
            if row["ratio"] is not None and row["actions"] >= FEWEST_ACTIONS:
                ratios[row["trades"]].append(row["ratio"])
        return {
            "roles": roles,
            "fewest": FEWEST_ACTIONS,
            "trades": [Strip(trade, own, aside=counted(len(own), "role")) for trade, own in ratios.items()],
        }
