"""The slots of speech that propose a meeting, pass one on, and answer."""

import random
from dataclasses import dataclass, field

from brain.facts import SpeechFacts
from brain.hooks import SPEECH_SLOTS, SpeechDraft, SpeechForm, SpeechSlot
from brain.naming import as_target, known_houses
from brain.schemas import YES_OR_NO, one_of, or_null, record
from brain.view import MindContext, VillagerView
from brain.vocabulary import speaks_of
from folkmoot.mechanisms.meetings.events import PRESENT_M
from folkmoot.mechanisms.meetings.ledger import MEETINGS, meeting_in_words, place_in_words, time_in_words, upcoming
from folkmoot.mechanisms.meetings.prompts import MeetingWording
from ledgers.buildings import doorstep
from ledgers.calls import Json
from ledgers.clock import meeting_times
from ledgers.events.parts import Slots
from ledgers.events.proposals import Meeting, YesOrNo
from ledgers.features import StateKey
from ledgers.space import Position
from world_configs.settings import Settings

MEETINGS_SHOWN = 3
_TIMES_OFFERED = 7
_NOTICE_SECONDS = 20


@dataclass
class MeetingTalk:
    heard: int | None = None
    """The meeting last told of in this talk."""
    asked: int | None = None
    """The one that the villager's turn can answer."""
    places: dict[str, tuple[Position, str | None, str | None]] = field(default_factory=dict)
    """Those that its turn can choose: where each is, its name, and whose house it is."""
    times: dict[str, float] = field(default_factory=dict)


IN_TALK = StateKey("meeting", MeetingTalk)


class MeetingFacts(SpeechFacts):
    meetings: list[list[str]]
    """The place and time of each that it said yes to."""
    meeting_places: list[str]


class _MeetingSlot(SpeechSlot):
    def is_on(self, settings: Settings) -> bool:
        return settings.talk.meeting_slot


@SPEECH_SLOTS.register
class AttendSlot(_MeetingSlot):
    key, order, remembered_order, baseline_rolls = "attend", 24, 72, (0, 1)

    def ask(self, form: SpeechForm) -> tuple[Json, str] | None:
        view, talk = form.view, IN_TALK.of(form.talk)
        known = MEETINGS.of(view.state).known.get(talk.heard or 0)
        if known is None:  # It can still answer one of which it heard earlier, to someone who is coming.
            unanswered = (each for each in upcoming(view) if view.me not in each.answers)
            known = next((each for each in unanswered if any(map(each.answers.get, form.company))), None)
        talk.asked = known.id if known and not known.answers.get(view.me) else None
        if known is None or talk.asked is None:
            return None
        return or_null(YES_OR_NO), view.prompts[MeetingWording].ask_attend.format(
            meeting=meeting_in_words(view, known.terms)
        )

    def read(self, draft: SpeechDraft, value: bool) -> None:
        if asked := IN_TALK.of(draft.talk).asked:
            draft.slots["attends"] = YesOrNo(to=asked, yes=value)

    def in_words(self, mind: MindContext, slots: Slots) -> str | None:
        reply = slots.attends
        return mind.prompts[MeetingWording].answers["yes" if reply.yes else "no"] if reply else None

    def baseline_topic(self, facts: SpeechFacts, schema: Json, them: str, rng: random.Random) -> tuple[bool, str]:
        """Yes, the likelier the more cooperative it is."""
        return (True, "I will be there.") if rng.random() < facts["levels"][0] / 5 else (False, "I cannot come.")


@SPEECH_SLOTS.register
class MeetingSlot(_MeetingSlot):
    """The place and time of a meeting that the speaker knows of pass that one on."""

    key, order, remembered_order, baseline_rolls, awaits_reply = "meeting", 82, 74, (0.66, 0.69), True

    def ask(self, form: SpeechForm) -> tuple[Json, str]:
        view, talk = form.view, IN_TALK.of(form.talk)
        known = upcoming(view)[:MEETINGS_SHOWN]
        times = [each.terms.t for each in known]
        times += meeting_times(view.t + _NOTICE_SECONDS, view.settings.nature.day, _TIMES_OFFERED)
        talk.times = {time_in_words(view, t): t for t in sorted(set(times))}
        talk.places = _places(view) | {
            _as_said(view, each.terms): (each.terms.at, each.terms.place, each.terms.house_of)
            for each in reversed(known)
        }
        form.facts["meetings"] = [
            [_as_said(view, each.terms), time_in_words(view, each.terms.t)]
            for each in known
            if each.answers.get(view.me)
        ]
        form.facts["meeting_places"] = list(talk.places)
        can_name = view.settings.talk.way_slot and view.settings.talk.place_slot
        wording = view.prompts[MeetingWording]
        places = dict.fromkeys([*talk.places, wording.named_now] if can_name else talk.places)
        return or_null(record(place=one_of(places), when=one_of(talk.times))), wording.ask

    def read(self, draft: SpeechDraft, value: Json) -> None:
        mind, talk = draft.mind, IN_TALK.of(draft.talk)
        if not speaks_of(draft.words, "meeting", mind.settings.language):
            return draft.refuse(self.key, "not_in_words")
        so_far = Slots.model_validate(draft.slots)
        named, named_at = so_far.place_name, so_far.place_at or mind.beliefs.at
        if value["place"] not in talk.places and not named:
            return draft.refuse(self.key, "way_unknown")
        (at, name, house_of), t = talk.places.get(value["place"], (named_at, named, None)), talk.times[value["when"]]
        if named and not house_of and at.distance_to(named_at) <= PRESENT_M:
            name = named
        for known in upcoming(mind):
            if known.terms.t == t and known.terms.at.distance_to(at) <= PRESENT_M:
                draft.slots["meeting"] = known.terms.model_copy(update={"id": known.id})
                return draft.sources.append(known.source)
        if t < mind.t:  # The one that it meant to pass on has ended while it thought.
            return draft.refuse(self.key, "too_late")
        draft.slots["meeting"] = Meeting(proposer=mind.me, at=at, t=t, place=name, house_of=house_of)
        return None

    def in_words(self, mind: MindContext, slots: Slots) -> str | None:
        if (terms := slots.meeting) is None:
            return None
        wording = mind.prompts[MeetingWording]
        form = wording.passes_on if terms.id else wording.proposes
        return form.format(name=mind.beliefs.name_of(terms.proposer), meeting=meeting_in_words(mind, terms))

    def baseline_topic(
        self, facts: MeetingFacts, schema: Json, them: str, rng: random.Random
    ) -> tuple[Json, str] | None:
        """One that it said yes to. With none, one time in three it proposes one, at one of the next two times."""
        terms = schema["properties"]
        if facts["meetings"]:
            place, when = facts["meetings"][0]
        elif rng.random() < 1 / 3:
            place, when = rng.choice(facts["meeting_places"][:3]), rng.choice(terms["when"]["enum"][:2])
        else:
            return None
        return {"place": place, "when": when}, f"Will you meet us at {when}? The place is {place}."


def _as_said(view: VillagerView, terms: Meeting) -> str:
    return view.prompts[MeetingWording].my_house if terms.house_of == view.me else place_in_words(view, terms)


def _places(view: VillagerView) -> dict[str, tuple[Position, str | None, str | None]]:
    named = {as_target(each.name): (each.at, each.name, None) for each in view.named_places}
    name_here = next((each.name for each in view.named_places if view.metres_to(each.at) <= PRESENT_M), None)
    places: dict[str, tuple[Position, str | None, str | None]] = {view.common.here: (view.at, name_here, None)}
    if home := view.home or view.beliefs.unfinished_house:
        places[view.prompts[MeetingWording].my_house] = doorstep(home.at), None, view.me
    houses = {what: (doorstep(house.at), None, house.owner) for what, house in known_houses(view).items()}
    return places | named | houses | places
