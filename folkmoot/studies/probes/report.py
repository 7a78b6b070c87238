"""What villagers said that they and others know."""

from collections import defaultdict
from collections.abc import Mapping
from typing import Any

from analysis.report.plots import Curve
from analysis.report.section import Section
from analysis.report.wording import clock, percent

_QUESTIONS = {"you": "Do you know?", "other": "Does B know?", "mutual": "Does B know that you know?"}
_SHARES = ("probe_knows_killing", "probe_knows_killing_unseen", "probe_foils_accepted")
_DEEDS_DRAWN = 6


class ProbesSection(Section):
    title = "Who knew"
    order = 15

    def applies(self) -> bool:
        return any(settings.probes.every for settings in self.run.logbook.history)

    def facts(self) -> Mapping[str, Any]:
        figures, rows = self.run.figures, []
        reach: defaultdict[str, list[tuple[float, float]]] = defaultdict(list)
        for row in self.run.table("probes_by_deed"):
            reach[row["deed"]].append((row["elapsed"], row["knew"]))
        best_known = sorted(reach, key=lambda deed: -max(knew for _, knew in reach[deed]))[:_DEEDS_DRAWN]
        accuracy: defaultdict[str, list[tuple[float, float | None]]] = defaultdict(list)
        for span in self.run.table("probes_by_elapsed"):
            question, since, until = _QUESTIONS[span["question"]], span["since"], span["until"]
            accuracy[question].append(((since + until) / 2, span["accuracy"]))
            rows.append([question, f"{clock(since)} to {clock(until)}", span["answered"], percent(span["accuracy"])])
        return {
            "shares": {key: None if figures[key] is None else percent(figures[key]) for key in _SHARES},
            "reach": [Curve(deed, reach[deed]) for deed in best_known],
            "accuracy": [Curve(question, points) for question, points in accuracy.items()],
            "rows": rows,
        }
