"""The false-belief test, trial by trial."""

from collections.abc import Mapping
from typing import Any

from analysis.report.plots import Dot
from analysis.report.section import Section

_SHARES = {
    "false_belief": "False belief",
    "false_belief_second_order": "Second-order false belief",
    "true_belief": "Control: true belief",
    "sally_anne_controls": "Control: reality and memory",
}


class SallyAnneSection(Section):
    title = "False beliefs"
    order = 11

    def applies(self) -> bool:
        return bool(self.run.counts.get("posed"))

    def facts(self) -> Mapping[str, Any]:
        trials: dict[tuple[str, int, str, str], list[str]] = {}
        for row in sorted(self.run.table("sally_anne"), key=lambda row: row["villager"]):
            trial = row["name"], row["tom_order"], row["variant"], "false" if row["false_belief"] else "true"
            wrong = f"{row['answer'] or 'no answer'} (wrong: it is {row['expected']})"
            trials.setdefault(trial, []).append(row["answer"] if row["right"] else wrong)
        figures = self.run.figures
        return {
            "shares": [Dot(words, figures[key]) for key, words in _SHARES.items() if figures[key] is not None],
            "trials": [[*trial, *answers] for trial, answers in trials.items() if len(answers) == 3],
        }
