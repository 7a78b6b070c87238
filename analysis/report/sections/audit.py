"""Whether the apparatus kept its fourteen rules."""

from collections.abc import Mapping
from typing import Any

from analysis.report.section import Section


class AuditSection(Section):
    title = "Audit"
    order = 85

    def applies(self) -> bool:
        return self.run.logbook.last_seq > 0

    def facts(self) -> Mapping[str, Any]:
        return {"audit": None if self.run.logbook.imported else self.run.audit}
