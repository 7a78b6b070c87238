"""Traits against behaviour."""

from collections.abc import Mapping
from typing import Any

from analysis.report.section import Section

_OF_THE_GROUP = ("facet", "value", "people", "hours")


class TraitsSection(Section):
    title = "Traits"
    order = 70

    def applies(self) -> bool:
        return self.run.is_village

    def facts(self) -> Mapping[str, Any] | None:
        rows = self.run.table("traits")
        acts = [key for key in (rows[0] if rows else ()) if key not in _OF_THE_GROUP and any(row[key] for row in rows)]
        if not acts or len(self.run.names) < 2:
            return None
        columns = {"Group": "group", "People": "people"} | {act.capitalize(): act for act in acts}
        return {"rows": [row | {"group": f"{row['facet']}: {row['value']}"} for row in rows], "columns": columns}
