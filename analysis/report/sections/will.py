"""The run beside Project Will, and why the two are not the same experiment."""

from collections.abc import Mapping
from typing import Any

from analysis.metrics.count import FIGURES
from analysis.reference import will_1
from analysis.report.plots import Dot
from analysis.report.section import Section
from analysis.report.sections.settings import departures
from analysis.report.wording import dollars, number, spaced
from world_configs.loading import load_settings

_RULES = (
    *("language", "think_time", "starvation_kills", "talk", "senses", "goods", "agreements", "menu", "memory"),
    *("grudges", "family", "nature", "mind", "seats", "probes"),
)
"""The settings that shape a village, apart from its size, world and models."""
_HOURS = "agent_hours"
_LABELS = {
    "agent_hours": "living hours",
    "alive": "alive at the end",
    "role_work_ratio": "work in own role, over the village's",
    "utterances_template": "utterances from a template",
    "place_most_rivals": "most names for one cell",
    "relabels_following": "relabels to a name heard",
    "place_roots": "roots of place names",
    "place_first_hand": "names at first hand",
    "place_second_hand": "names at second hand",
    "place_max_hops": "most hops of a name",
    "news_second_hand": "news at second hand (Will: of killings)",
    "deed_mentions": "unseen deeds mentioned",
    "killing_mentions": "unseen killings mentioned",
    "killings_with_prior_cause": "killings with a prior cause",
    "killings_with_cause_before_blows": "the same, before blows",
    "revenge_longest_chain": "longest chain of revenge",
    "trespass_killed": "pairs ending in a killing",
    "trespass_forgiven": "pairs ending in a pardon",
    "trespass_neither": "pairs with neither",
    "visits_to_dead": "visits to the dead",
    "tokens_in": "input tokens",
    "cost_usd": "cost",
}


class WillSection(Section):
    title = "Beside Project Will"
    order = 75

    def applies(self) -> bool:
        return self.run.is_village and "arrived" in self.run.counts

    def facts(self) -> Mapping[str, Any]:
        study, source, ours = will_1(), self.run.logbook.imported, self.run.figures
        compared = [each for each in FIGURES if each.key in {*study.published, *study.recounted} - {"sim_seconds"}]
        fixed = {each.key: self.run.fixed[each.key] for each in compared if each.key in self.run.fixed}
        compared = [each for each in compared if each.key not in fixed]
        notes = list(dict.fromkeys(study.why[each.key] for each in compared if each.key in study.why))
        totals, rates, ratios = [], [], []
        for figure in compared:
            key, hours = figure.key, study.recounted_6h[_HOURS]
            label, words = _LABELS.get(key, spaced(key)), dollars if key == "cost_usd" else number
            head = label, notes.index(study.why[key]) + 1 if key in study.why else None
            totals.append((*head, *map(words, (ours[key], study.published.get(key), study.recounted.get(key)))))
            if figure.per_hour:
                own, theirs = _rate(ours[key], ours[_HOURS]), _rate(study.recounted_6h.get(key), hours)
                rates.append((*head, *map(words, (own, _rate(study.published.get(key), hours), theirs))))
                if own is not None and theirs and key != "utterances_template":
                    ratios.append(Dot(label, own / theirs, aside=f"×{own / theirs:,.2f}"))
        return {
            "study": study,
            "is_the_study": source is not None and source.importer == study.source.importer,
            "switches": self._switches(),
            "notes": notes,
            "fixed": fixed,
            "totals": totals,
            "rates": rates,
            "ratios": ratios,
        }

    def _switches(self) -> list[tuple[str, str, str]]:
        """Where the run departs, at any time, from our reading of the study's conditions."""
        rows = departures(self.run.logbook.history, load_settings("will-1"))
        return [row for row in rows if row[0].partition(".")[0] in _RULES]


def _rate(total: float | None, hours: float) -> float | None:
    return None if total is None or not hours else total / hours
