"""The meetings that one villager knows of."""

from dataclasses import dataclass, field

from brain.naming import as_target
from brain.view import MindContext
from folkmoot.mechanisms.meetings.events import PRESENT_M
from folkmoot.mechanisms.meetings.prompts import MeetingWording
from ledgers.clock import MEETING_DAYS, date, name_of_time
from ledgers.events.proposals import Meeting
from ledgers.features import StateKey


@dataclass
class KnownMeeting:
    id: int
    terms: Meeting
    teller: str
    words: str
    """The utterance in which the villager first met it."""
    source: int
    answers: dict[str, bool] = field(default_factory=dict)
    """As far as it heard. A proposal is a yes."""


@dataclass
class MeetingLedger:
    known: dict[int, KnownMeeting] = field(default_factory=dict)


MEETINGS = StateKey("meetings", MeetingLedger)


def end_of(mind: MindContext, terms: Meeting) -> float:
    return terms.t + MEETING_DAYS * mind.settings.nature.day


def upcoming(mind: MindContext) -> list[KnownMeeting]:
    """First those that it said yes to, and last those that it said no to. Otherwise the soonest first."""
    ledger = MEETINGS.get(mind.state)
    ahead = [each for each in ledger.known.values() if mind.t < end_of(mind, each.terms)] if ledger else []
    return sorted(ahead, key=lambda each: ({True: 0, None: 1, False: 2}[each.answers.get(mind.me)], each.terms.t))


def time_in_words(mind: MindContext, t: float) -> str:
    wording, day = mind.prompts[MeetingWording], mind.settings.nature.day
    return wording.when.format(part=wording.parts[name_of_time(t, day)], day=date(t, day))


def place_in_words(mind: MindContext, terms: Meeting) -> str:
    wording = mind.prompts[MeetingWording]
    if terms.house_of == mind.me:
        return wording.your_house
    if terms.house_of:
        return mind.common.house_of.format(name=as_target(mind.called(terms.house_of)))
    name = terms.place or mind.ledgers.places.name_at(terms.at, PRESENT_M)
    return as_target(name or wording.unnamed.format(name=mind.beliefs.name_of(terms.proposer)))


def meeting_in_words(mind: MindContext, terms: Meeting) -> str:
    form = mind.prompts[MeetingWording].terms
    return form.format(place=place_in_words(mind, terms), when=time_in_words(mind, terms.t))
