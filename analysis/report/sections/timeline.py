"""When things happened."""

from collections import defaultdict
from collections.abc import Mapping
from typing import Any

from analysis.report.plots import Strip
from analysis.report.report_data import ReportData
from analysis.report.section import Section
from ledgers.events import Event
from ledgers.events.records import Attack, Birth, Built, Death, Deed
from ledgers.events.studies import Intervened

_STRIFE, _KIN, _WORK, _OUTSIDE = 1, 2, 0, 3
_ROWS = {
    "intervened": ("interventions", _OUTSIDE),
    "killing": ("killings", _STRIFE),
    "death": ("other deaths", _STRIFE),
    "attack": ("assaults", _STRIFE),
    "confrontation": ("confrontations", _STRIFE),
    "theft": ("thefts", _STRIFE),
    "trespass": ("trespasses", _STRIFE),
    "marriage": ("marriages", _KIN),
    "birth": ("births", _KIN),
    "forgiveness": ("pardons", _KIN),
    "gift": ("gifts", _KIN),
    "allowed_taking": ("takings by leave", _KIN),
    "burial": ("graves", _KIN),
    "house": ("houses", _WORK),
    "farm": ("farms", _WORK),
    "voyage": ("voyages", _WORK),
}
_SENTENCES = {
    "intervened": "The intervention {label} {outcome}",
    "killing": "{by} killed {actor}",
    "death": "{actor} died ({how})",
    "marriage": "{actor} married {victim}",
    "birth": "{child} was born to {actor} and {victim}",
    "voyage": "{actor} sailed away",
}


class TimelineSection(Section):
    title = "Timeline"
    order = 22
    kinds = (*_ROWS.keys() - {"killing", "house", "farm"}, "built")

    def __init__(self, run: ReportData) -> None:
        super().__init__(run)
        self._times: defaultdict[str, list[float]] = defaultdict(list)
        self._entries: list[tuple[str, Event]] = []

    def applies(self) -> bool:
        return self.run.is_village

    def see(self, event: Event) -> None:
        row: str
        match event.data:
            case Built(structure=structure):
                row = structure.what if structure.finished else ""
            case Attack(first=False):
                row = ""
            case Death(by=str()):
                row = "killing"
            case _:
                row = event.kind
        self._times[row].append(event.t)
        if row in _SENTENCES:
            self._entries.append((row, event))

    def facts(self) -> Mapping[str, Any] | None:
        rows = [
            Strip(label, times, aside=f"{len(times):,}", colour=colour)
            for row, (label, colour) in _ROWS.items()
            if (times := self._times[row])
        ]
        chronicle = [{"t": event.t, "words": self._sentence(row, event)} for row, event in self._entries]
        return {"rows": rows, "chronicle": chronicle} if rows else None

    def _sentence(self, row: str, event: Event) -> str:
        data, name = event.data, self.run.name
        words = {"actor": name(event.actor), "victim": name(data.victim) if isinstance(data, Deed) else ""}
        if isinstance(data, Death):
            words |= {"by": name(data.by), "how": data.how}
        elif isinstance(data, Intervened):
            words |= {"label": data.label, "outcome": "was carried out" if data.done else "was missed"}
        elif isinstance(data, Birth):
            words["child"] = name(data.child)
        return _SENTENCES[row].format(**words)
