"""Who let whom use a house, chest or farm."""

from collections.abc import Mapping
from typing import Any

from analysis.report.section import Section


class InvitationsSection(Section):
    title = "Invitations"
    within = "Ledgers"
    order = 25

    def facts(self) -> Mapping[str, Any] | None:
        rows = self.run.table("invitations")
        return {"rows": rows} if rows else None
