"""Every figure of `stats`, with its rule."""

from collections import defaultdict
from collections.abc import Mapping
from typing import Any

from analysis.metrics.count import FIGURES
from analysis.metrics.terms import terms_in
from analysis.report.section import Section
from analysis.report.wording import counted, number


class FiguresSection(Section):
    title = "Every figure"
    order = 90

    def applies(self) -> bool:
        return self.run.logbook.last_seq > 0

    def facts(self) -> Mapping[str, Any]:
        topics: defaultdict[str, list[tuple[str, str, str, str]]] = defaultdict(list)
        unknown = []
        for figure in FIGURES:
            value = self.run.figures[figure.key]
            if value is None:
                unknown.append(figure.key)
            elif isinstance(value, dict):
                entries = ", ".join(f"{key} {_shown(each)}" for key, each in value.items())
                topics[figure.topic].append((figure.key, "", figure.rule, entries or "none"))
            else:
                shown = str(value) if figure.key == "seed" else _shown(value)
                topics[figure.topic].append((figure.key, shown, figure.rule, self.run.fixed.get(figure.key, "")))
        rules = (rule for figures in topics.values() for _, _, rule, _ in figures)
        return {"topics": topics, "unknown": unknown, "terms": terms_in(rules)}


def _shown(value: object) -> str:
    if isinstance(value, list):
        return f"({counted(len(value), 'time')})"
    return number(value) if isinstance(value, int | float | None) else str(value)
