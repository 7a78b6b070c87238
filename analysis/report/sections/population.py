"""Who lived, and how many at a time."""

import itertools
from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any

from analysis.report.plots import Curve
from analysis.report.section import Section
from analysis.report.wording import moment


class PopulationSection(Section):
    title = "Population"
    order = 20

    def applies(self) -> bool:
        return self.run.is_village

    def facts(self) -> Mapping[str, Any] | None:
        people = self.run.table("people")
        if not people:
            return None
        came = [(person["arrived_t"], 1) for person in people]
        born = [(person["arrived_t"], 1) for person in people if person["parents"]]
        died = [(person["died_t"], 1) for person in people if person["died_t"] is not None]
        curves = [self._running("alive", [*came, *((t, -1) for t, _ in died)])]
        curves += [self._running(name, steps) for name, steps in (("dead", died), ("born", born)) if steps]
        fork_at = self.run.logbook.meta.get("parent", {}).get("at")
        marks = [] if fork_at is None else [(fork_at, "fork")]
        return {"curves": curves, "marks": marks, "people": [person | self._life(person) for person in people]}

    def _running(self, name: str, steps: Iterable[tuple[float, int]]) -> Curve:
        changes = Counter({0.0: 0, self.run.logbook.end: 0})
        for t, change in steps:
            changes[t] += change
        times = sorted(changes)
        return Curve(name, list(zip(times, itertools.accumulate(changes[t] for t in times), strict=True)))

    def _life(self, person: Mapping[str, Any]) -> dict[str, str | None]:
        named = self.run.named
        end = f"killed by {named(person['killed_by'])}" if person["killed_by"] else f"died ({person['died_how']})"
        story = (
            person["parents"] and f"child of {named(person['parents'])}",
            person["spouses"] and f"married {named(person['spouses'])}",
            None if person["died_t"] is None else f"{end} at {moment(person['died_t'])}",
        )
        persona = filter(None, (person["sex"], person["mbti"], person["trait"]))
        return {"persona": ", ".join(persona) or None, "life": "; ".join(filter(None, story)) or None}
