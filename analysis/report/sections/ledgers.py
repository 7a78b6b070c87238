"""What villagers kept in their private ledgers."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from typing import Any

from analysis.report.plots import Dot
from analysis.report.section import Section
from analysis.report.wording import spaced

_TRESPASS = {"killed": "killed the intruder", "forgiven": "forgave", "neither": "did neither"}
_KEPT = {"grudges": "grudges", "grief": "deaths", "places": "place names", "news": "news"}


class LedgersSection(Section):
    title = "Ledgers"
    order = 60

    def applies(self) -> bool:
        return self.run.is_village

    def facts(self) -> Mapping[str, Any] | None:
        table, figures = self.run.table, self.run.figures
        sizes = {name: Counter(row["owner"] for row in table(name)) for name in _KEPT if table(name)}
        if not (sizes or table("agreements") or figures["trespass_pairs"]):
            return None
        return {
            "wrongs": dict(Counter(spaced(row["wrong"]) for row in table("grudges")).most_common()),
            "trespass": {words: figures[f"trespass_{key}"] for key, words in _TRESPASS.items()},
            "outcomes": [
                Dot(row["outcome"], row["share"], row["low"], row["high"], f"{row['agreements']:,}")
                for row in table("agreement_outcomes")
            ],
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
