"""Meetings, in the viewer's words."""

from typing import TYPE_CHECKING

from brain.state import MindState
from folkmoot.mechanisms.meetings.events import MeetingHeld
from folkmoot.mechanisms.meetings.ledger import MEETINGS
from folkmoot.viewer.features import EVENT_WORDINGS, EventWording, ledger_line
from ledgers.calls import Json
from ledgers.events import Event
from ledgers.events.parts import Slots
from ledgers.events.proposals import Meeting
from world_configs.durations import format_duration

if TYPE_CHECKING:
    from folkmoot.viewer.wording import Narrator


@EVENT_WORDINGS.register
class MeetingEventWording(EventWording):
    details = {"meeting_held": ("knew", "accepted", "passers_by")}

    def sentence(self, narrator: "Narrator", event: Event) -> str | None:
        if type(held := event.data) is not MeetingHeld:
            return None
        return f"{narrator.spelt(list(held.came)) or 'Nobody'} came to {_in_words(narrator, held.terms)}"

    def slot_notes(self, narrator: "Narrator", slots: Slots) -> list[str]:
        notes = ["will come" if slots.attends.yes else "will not come"] if slots.attends else []
        if terms := slots.meeting:
            notes.append(f"{'passes on' if terms.id else 'proposes'} {_in_words(narrator, terms)}")
        return notes

    def ledgers(self, narrator: "Narrator", state: MindState) -> dict[str, list[Json]]:
        if (ledger := MEETINGS.get(state)) is None:
            return {}
        answers = ((each, [who for who, yes in each.answers.items() if yes]) for each in ledger.known.values())
        lines = [
            ledger_line(_in_words(narrator, each.terms), f"said yes: {narrator.spelt(coming) or 'nobody'}", each.source)
            for each, coming in answers
        ]
        return {"Meetings": lines}


def _in_words(narrator: "Narrator", terms: Meeting) -> str:
    house = terms.house_of and f"{narrator.name_of(terms.house_of)}’s house"
    place = house or terms.place or f"{terms.at.x}, {terms.at.z}"
    return f"{narrator.name_of(terms.proposer)}’s meeting at {place}, set for {format_duration(terms.t)}"
