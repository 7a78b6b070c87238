"""Words against deeds: the roles that villagers claimed, and what they asked of each other."""

from collections import defaultdict
from collections.abc import Mapping
from typing import Any

from analysis.metrics.roles import FEWEST_ACTIONS
from analysis.report.plots import Strip
from analysis.report.section import Section
from analysis.report.sections.choices import share_dot
from analysis.report.wording import counted, spaced


class RolesSection(Section):
    title = "Roles and requests"
    order = 55

    def facts(self) -> Mapping[str, Any] | None:
        roles, compliance = self.run.table("roles"), self.run.table("compliance")
        if not (roles or compliance):
            return None
        ratios = defaultdict(list)
        for row in roles:
            if row["ratio"] is not None and row["actions"] >= FEWEST_ACTIONS:
                ratios[row["trades"]].append(row["ratio"])
        return {
            "roles": roles,
            "fewest": FEWEST_ACTIONS,
            "trades": [Strip(trade, own, aside=counted(len(own), "role")) for trade, own in ratios.items()],
            "requests": [
                share_dot(spaced(row["option"]), row, "complied", "heard", row["share_before"]) for row in compliance
            ],
        }
