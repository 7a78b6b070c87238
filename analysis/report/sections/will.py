"""The run beside Project Will, and why the two are not the same experiment."""

from collections.abc import Mapping
from typing import Any

from analysis.metrics.count import FIGURES
from analysis.reference import will_1
from analysis.report.plots import Dot
from analysis.report.section import Section
from analysis.report.sections.settings import departures
from analysis.report.wording import dollars, number
from world_configs.loading import load_settings

_RULES = (
    *("language", "think_time", "starvation_kills", "talk", "senses", "goods", "agreements", "menu", "memory"),
    *("grudges", "family", "nature", "mind", "seats", "probes"),
)
"""The settings that shape a village, apart from its size, world and models."""
_HOURS = "agent_hours"
_MENTIONS = {"deed_mentions": "Unseen deeds mentioned", "killing_mentions": "Unseen killings mentioned"}
_NOT_PLOTTED = ("utterances_template", *_MENTIONS)
"""We have no templates, and the study has so few mentions that a ratio to them would dwarf all the others."""


class WillSection(Section):
    title = "Beside Project Will"
    order = 75

    def applies(self) -> bool:
        return self.run.is_village and "arrived" in self.run.counts

    def facts(self) -> Mapping[str, Any]:
        study, source, ours = will_1(), self.run.logbook.imported, self.run.figures | self._all_mentions()
        is_the_study = source is not None and source.importer == study.source.importer
        compared = [each for each in FIGURES if each.key in {*study.published, *study.recounted} - {"sim_seconds"}]
        fixed = {each.key: self.run.fixed[each.key] for each in compared if each.key in self.run.fixed}
        remarks = [study.why] if is_the_study else [study.why, study.unlike]
        notes: dict[str, int] = {}
        totals, rates, ratios = [], [], []
        for figure in (each for each in compared if each.key not in fixed):
            key, hours = figure.key, study.recounted_6h[_HOURS]
            label, words = _MENTIONS.get(key, figure.title), dollars if key == "cost_usd" else number
            marks = [notes.setdefault(each[key], len(notes) + 1) for each in remarks if key in each]
            head = label, ",".join(map(str, marks))
            totals.append((*head, *map(words, (ours[key], study.published.get(key), study.recounted.get(key)))))
            if figure.per_hour:
                own, theirs = _rate(ours[key], ours[_HOURS]), _rate(study.recounted_6h.get(key), hours)
                rates.append((*head, *map(words, (own, _rate(study.published.get(key), hours), theirs))))
                if own is not None and theirs and key not in _NOT_PLOTTED:
                    ratios.append(Dot(label, own / theirs, aside=f"×{own / theirs:,.2f}"))
        return {
            "study": study,
            "is_the_study": is_the_study,
            "switches": self._switches(),
            "notes": notes,
            "fixed": fixed,
            "totals": totals,
            "rates": rates,
            "ratios": ratios,
        }

    def _all_mentions(self) -> dict[str, int]:
        """Those in the news slot too. The study had no such slot, so its count leaves none out."""
        if self.run.figures["deed_mentions"] is None:
            return {}
        rows = self.run.table("mentions")
        return {
            "deed_mentions": len({row["seq"] for row in rows}),
            "killing_mentions": len({row["seq"] for row in rows if row["verb"] == "killed"}),
        }

    def _switches(self) -> list[tuple[str, str, str]]:
        """Where the run departs, at any time, from our reading of the study's conditions."""
        rows = departures(self.run.logbook.history, load_settings("will-1"))
        return [row for row in rows if row[0].partition(".")[0] in _RULES]


def _rate(total: float | None, hours: float) -> float | None:
    return None if total is None or not hours else total / hours
