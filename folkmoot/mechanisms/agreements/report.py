"""How agreements ended."""

from collections.abc import Mapping
from typing import Any

from analysis.report.plots import Dot
from analysis.report.section import Section


class AgreementsSection(Section):
    title = "Agreements"
    within = "Ledgers"
    order = 20

    def facts(self) -> Mapping[str, Any] | None:
        rows = self.run.table("agreement_outcomes")
        dots = [Dot(row["outcome"], row["share"], row["low"], row["high"], f"{row['agreements']:,}") for row in rows]
        return {"outcomes": dots} if dots else None
