"""How often villagers did what they were asked to."""

from collections.abc import Mapping
from typing import Any

from analysis.report.section import Section
from analysis.report.sections.choices import share_dot
from analysis.report.wording import spaced


class RequestsSection(Section):
    title = "Requests"
    within = "Roles and requests"

    def facts(self) -> Mapping[str, Any] | None:
        rows = self.run.table("compliance")
        dots = [share_dot(spaced(row["option"]), row, "complied", "heard", row["share_before"]) for row in rows]
        return {"requests": dots} if dots else None
