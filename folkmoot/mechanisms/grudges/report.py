"""The grudges that villagers formed, and what followed a trespass."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

from analysis.report.section import Section
from analysis.report.wording import spaced

_TRESPASS = {"killed": "killed the intruder", "forgiven": "forgave", "neither": "did neither"}


class GrudgesSection(Section):
    title = "Grudges"
    within = "Ledgers"
    order = 10

    def facts(self) -> Mapping[str, Any] | None:
        wrongs, figures = Counter(spaced(row["wrong"]) for row in self.run.table("grudges")), self.run.figures
        trespass = {words: figures[f"trespass_{key}"] for key, words in _TRESPASS.items()}
        return (
            {"wrongs": dict(wrongs.most_common()), "trespass": trespass}
            if wrongs or figures["trespass_pairs"]
            else None
        )
