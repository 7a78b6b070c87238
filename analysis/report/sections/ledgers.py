"""What villagers kept in their private ledgers."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from typing import Any

from analysis.report.section import Section

_KEPT = {"grudges": "grudges", "grief": "deaths", "places": "place names", "news": "news"}


class LedgersSection(Section):
    title = "Ledgers"
    order = 60

    def applies(self) -> bool:
        return self.run.is_village

    def facts(self) -> Mapping[str, Any] | None:
        table = self.run.table
        sizes = {name: Counter(row["owner"] for row in table(name)) for name in _KEPT if table(name)}
        if not (sizes or self.subsections):
            return None
        return {
            "deaths": self._deaths(),
            "heads": ["Villager", *(_KEPT[name].capitalize() for name in sizes)],
            "sizes": [(name, *(size[who] for size in sizes.values())) for who, name in self.run.names.items()],
        }

    def _deaths(self) -> list[dict[str, Any]]:
        knowers: defaultdict[str, Counter[str]] = defaultdict(Counter)
        for row in self.run.table("grief"):
            knowers[row["dead"]][row["how"]] += row["owner"] != row["dead"]
        died = {row["villager"]: row["died_t"] for row in self.run.table("people") if row["died_t"] is not None}
        counts, rows = self.run.counts, []
        for who in dict.fromkeys([*sorted(died, key=died.__getitem__), *knowers]):
            ways = {
                "seen": knowers[who]["seen"],
                "told": None if self.run.figures["news_told"] is None else knowers[who]["told"],
                "grave": None if self.run.logbook.imported and "sign_read" not in counts else knowers[who]["grave"],
            }
            rows.append({"name": self.run.name(who) + " (alive)" * (who not in died), "t": died.get(who), **ways})
        return rows
