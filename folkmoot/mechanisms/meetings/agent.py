"""A mind's part in meetings: what it keeps and is shown, and the actions `attend` and `address`."""

from collections.abc import Iterator, Sequence

from brain.actions.base import TalkOpening, action
from brain.facts import DecisionFacts
from brain.hooks import AGENT_HOOKS, AgentHooks
from brain.schemas import quotable
from brain.state import Choice
from brain.view import MindContext, VillagerView
from folkmoot.mechanisms.meetings.events import PRESENT_M
from folkmoot.mechanisms.meetings.ledger import MEETINGS, KnownMeeting, end_of, meeting_in_words, upcoming
from folkmoot.mechanisms.meetings.prompts import MeetingWording
from folkmoot.mechanisms.meetings.slots import IN_TALK, MEETINGS_SHOWN
from ledgers.events import Event
from ledgers.events.percepts import Heard, Said
from ledgers.private import Noted

_NEAR_DAYS = 0.25
"""From this long before a meeting, it can be attended, and the words in which it was told are shown again."""
_MARGIN_SECONDS = 5
_ADDRESSING = TalkOpening("You are addressing {names}.", "{names} is addressing everyone here.")


class GatheringFacts(DecisionFacts):
    at_a_meeting: bool
    promised: list[str]


@AGENT_HOOKS.register
class MeetingAgent(AgentHooks):
    order, percepts = 26, (Heard, Said)

    def on_percept(self, mind: MindContext, event: Event, noted: Sequence[Noted]) -> list[Noted]:
        data = event.data
        assert isinstance(data, Heard | Said)
        terms, reply = data.slots.meeting, data.slots.attends
        if not (terms or reply):
            return []
        ledger, talk = MEETINGS.of(mind.state), mind.state.talk
        speaker, said = (data.speaker, event.cause[0]) if type(data) is Heard else (mind.me, event.seq)
        if terms:
            ledger.known = {key: each for key, each in ledger.known.items() if event.t < end_of(mind, each.terms)}
            key = terms.id or said
            ledger.known.setdefault(
                key, KnownMeeting(key, terms, speaker, data.words, event.seq, {terms.proposer: True})
            )
            if talk and type(data) is Heard and not data.overheard:
                IN_TALK.of(talk).heard = key
        if reply and reply.to in ledger.known:
            ledger.known[reply.to].answers[speaker] = reply.yes
            if talk and speaker == mind.me:
                IN_TALK.of(talk).heard = None
        return []

    def about_company(self, view: VillagerView, described: Sequence[str]) -> list[str]:
        return [_in_words(view, each, not place) for place, each in enumerate(upcoming(view)[:MEETINGS_SHOWN])]

    def decision_facts(self, view: VillagerView) -> dict[str, object]:
        near = _near(view)
        return {
            "at_a_meeting": any(each.terms.t <= view.t and view.metres_to(each.terms.at) <= PRESENT_M for each in near),
            "promised": [
                f"attend: {meeting_in_words(view, each.terms)}"
                for each in near
                if each.answers.get(view.me) and each.terms.t - view.t < 120
            ],
        }


def _in_words(view: VillagerView, known: KnownMeeting, is_first: bool) -> str:
    wording, terms = view.prompts[MeetingWording], known.terms
    soon = wording.soon.format(span=view.common.span(terms.t - view.t)) if view.t < terms.t else wording.now
    meeting, way = meeting_in_words(view, terms), view.way_to(terms.at)
    parts = [wording.known.format(meeting=meeting, soon=soon, way=way, name=view.called(terms.proposer))]
    for form, answer in ((wording.coming, True), (wording.not_coming, False)):
        if names := [view.called(who) for who, yes in known.answers.items() if yes == answer]:
            parts.append(form.format(names=", ".join(names)))
    if is_first and _is_near(view, known):
        parts.append(wording.words.format(name=view.called(known.teller), words=quotable(known.words)))
    return "; ".join(parts)


def _is_near(view: VillagerView, known: KnownMeeting) -> bool:
    return known.terms.t - view.t <= _NEAR_DAYS * view.settings.nature.day


def _near(view: VillagerView) -> list[KnownMeeting]:
    return [each for each in upcoming(view) if _is_near(view, each)] if view.settings.talk.meeting_slot else []


def _if_promised(facts: GatheringFacts, label: str) -> float:
    """One that it said yes to, in the last two minutes. It seldom goes to another, or stays on."""
    return 1 if label in facts["promised"] and not facts["at_a_meeting"] else 0.005


@action("attend", "go there and wait for its time; after that, stay until it ends", weight=60, lean=_if_promised)  # type: ignore[arg-type]
def attend(view: VillagerView) -> Iterator[Choice]:
    for known in _near(view):
        terms, metres = known.terms, view.metres_to(known.terms.at)
        is_there = view.t >= terms.t and metres <= PRESENT_M
        until = end_of(view, terms) if is_there else terms.t + _MARGIN_SECONDS
        yield Choice(meeting_in_words(view, terms), {"metres": metres}, at=terms.at, about=known.id, until=until)


def _at_a_meeting(facts: GatheringFacts) -> float:
    return 10 if facts["at_a_meeting"] else 0.02


@action("address", "speak to everyone in earshot at once; they can answer", weight=_at_a_meeting, talk=_ADDRESSING)  # type: ignore[arg-type]
def address(view: VillagerView) -> Iterator[Choice]:
    near = sum(view.distances[who] <= view.settings.senses.hearing_m for who in view.approachable)
    if view.settings.talk.meeting_slot and near > 1:
        yield Choice(None, {"people": near})
