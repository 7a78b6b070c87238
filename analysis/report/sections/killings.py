"""Each killing: its causes, the killer's state and words, and what it led to."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from typing import Any

from analysis.report.plots import Dot
from analysis.report.section import Section
from analysis.report.wording import moment, number, spaced

_MOST_DRAWN = 40


class KillingsSection(Section):
    title = "Killings"
    order = 50

    def applies(self) -> bool:
        return self.run.is_village

    def facts(self) -> Mapping[str, Any] | None:
        killings, causes = self.run.table("killings"), self.run.table("prior_causes")
        if not killings:
            return None
        causes_of = defaultdict(list)
        for row in causes:
            causes_of[row["killing"]].append(_cause_in_words(row))
        return {
            "killings": [row | {"causes": "; ".join(causes_of[row["killing"]]) or None} for row in killings],
            "causes": dict(Counter(spaced(row["cause"]) for row in causes).most_common()),
            "levels": [_level(row) for row in killings[:_MOST_DRAWN] if row["highest"]],
            "most_drawn": _MOST_DRAWN,
            "chains": self._chains(),
        }

    def _chains(self) -> list[list[tuple[str, str]]]:
        """Each step, with what more is known of it. The longest chain comes first."""
        chains: dict[int, list[tuple[str, str]]] = {}
        for row in self.run.table("revenge"):
            first = f"{row['victim_name']} killed {row['avenged_name']}", moment(row["t"] - row["seconds_later"])
            knew = "had seen" if row["knew"] == "saw" else "had been told of"
            more = f"{moment(row['t'])}; {knew} the killing of {row['avenged_name']}{' (family)' * row['family']}"
            chains.setdefault(row["chain"], [first]).append((f"{row['killer_name']} killed {row['victim_name']}", more))
        return sorted(chains.values(), key=len, reverse=True)


def _cause_in_words(row: Mapping[str, Any]) -> str:
    asides = ["forgiven since"] * bool(row["forgiven"]) + ["after own blow"] * (row["before_own_blow"] is False)
    times = f" ×{row['times']}" if row["times"] > 1 else ""
    return spaced(row["cause"]) + times + (f" ({', '.join(asides)})" if asides else "")


def _level(row: Mapping[str, Any]) -> Dot:
    label, aside = f"{row['killer_name']}, {moment(row['t'])}", f"{row['highest']} {number(row['level'])}"
    return Dot(label, row["level"], aside=aside, reference=row["village_median"], colour=1)
