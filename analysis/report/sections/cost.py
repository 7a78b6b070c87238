"""What the models were asked, and what that took."""

from collections.abc import Mapping
from typing import Any

from analysis.export.redaction import redacted
from analysis.report.section import Section
from analysis.report.wording import by_model, dollars


class CostSection(Section):
    title = "Cost"
    order = 80

    def facts(self) -> Mapping[str, Any] | None:
        if not self.run.figures["calls"]:
            return None
        reader = self.run.logbook.reader
        bills = {model: reader.spending(model=model) for model in reader.models()}
        rows = [
            (model, b.calls, b.calls_strong, b.calls_failed, b.tokens_in, b.tokens_out, dollars(b.cost_usd))
            for model, b in bills.items()
        ]
        inherited, held = (sum(getattr(bill, key) for bill in bills.values()) for key in ("inherited_usd", "held_usd"))
        whole = reader.spending()
        notes = {
            "Versions served": by_model(redacted(whole.served)),
            "Requests adapted": by_model(redacted(whole.adapted)),
        }
        return {"rows": rows, "inherited": inherited, "held": held, "notes": notes}
