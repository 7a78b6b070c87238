"""When things happened."""

from collections import defaultdict
from collections.abc import Mapping
from typing import Any

from analysis.report.plots import Strip
from analysis.report.report_data import ReportData
from analysis.report.section import Section
from ledgers.events import Event
from ledgers.events.percepts import ActionBegan, Witnessed
from ledgers.events.records import Attack, Birth, Built, Death, Deed
from ledgers.events.studies import Intervened

_STRIFE, _KIN, _WORK, _OUTSIDE = 1, 2, 0, 3
_ROWS = {
    "intervened": ("interventions", _OUTSIDE),
    "killing": ("killings", _STRIFE),
    "death": ("other deaths", _STRIFE),
    "attack": ("assaults", _STRIFE),
    "attack_logged": ("attacks", _STRIFE),
    "confrontation": ("confrontations", _STRIFE),
    "theft": ("thefts", _STRIFE),
    "theft_seen": ("thefts seen", _STRIFE),
    "trespass": ("trespasses", _STRIFE),
    "marriage": ("marriages", _KIN),
    "birth": ("births", _KIN),
    "forgiveness": ("pardons", _KIN),
    "gift": ("gifts", _KIN),
    "allowed_taking": ("takings with permission", _KIN),
    "burial": ("graves", _KIN),
    "house": ("houses", _WORK),
    "farm": ("farms", _WORK),
    "voyage": ("voyages", _WORK),
}
_KIND_OF = {"killing": "death", "house": "built", "farm": "built"}
_STAND_INS = {
    "attack_logged": ("attack", "“Attacks” are those that the logs record under the attacker's name."),
    "theft_seen": (
        "theft",
        "“Thefts seen” are sightings, also of takings that had no owner, so one theft can be several.",
    ),
}
"""For imported logs without a kind of deed: the row that is drawn in its place, the kind, and how the two differ."""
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
    kinds = (*_ROWS.keys() - _KIND_OF.keys() - _STAND_INS.keys(), "built", "action_began", "witnessed")

    def __init__(self, run: ReportData) -> None:
        super().__init__(run)
        self._times: defaultdict[str, list[float]] = defaultdict(list)
        self._entries: list[tuple[str, Event]] = []
        source = run.logbook.imported
        self._unrecorded = [
            row for row in _ROWS if source and row not in _STAND_INS and _KIND_OF.get(row, row) not in source.kinds
        ]

    def applies(self) -> bool:
        return self.run.is_village

    def see(self, event: Event) -> None:
        data = event.data
        if type(data) is ActionBegan:
            row = "attack_logged" if data.intent.option == "attack" and "attack" in self._unrecorded else ""
        elif type(data) is Witnessed:
            row = "theft_seen" if data.verb == "stole_from" and "theft" in self._unrecorded else ""
        else:
            row = _row_of_deed(event)
        if row:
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
        drawn = dict(_STAND_INS[row] for row in _STAND_INS if self._times[row])
        missing = [_ROWS[row][0] for row in self._unrecorded if row not in drawn and row != "intervened"]
        notes = [*drawn.values(), *[f"The imported logs do not record {', '.join(missing)}."] * bool(missing)]
        return {"rows": rows, "chronicle": chronicle, "note": " ".join(notes)} if rows else None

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


def _row_of_deed(event: Event) -> str:
    match event.data:
        case Built(structure=structure):
            return structure.what if structure.finished else ""
        case Attack(first=False):
            return ""
        case Death(by=str()):
            return "killing"
    return event.kind
