"""What villagers did together. Each mechanism adds its own part."""

from collections.abc import Mapping
from typing import Any

from analysis.report.section import Section


class SocietySection(Section):
    title = "Society"
    order = 50

    def applies(self) -> bool:
        return self.run.is_village

    def facts(self) -> Mapping[str, Any] | None:
        latest = {(row["owner"], row["other"]): row for row in self.run.table("affinity")}
        ranked = sorted(latest.values(), key=lambda row: -abs(row["affinity"]))
        return {"affinities": ranked} if ranked or self.subsections else None
