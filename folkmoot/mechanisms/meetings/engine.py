"""Keeping count of who knew of a meeting and who was there. It moves nobody."""

from dataclasses import dataclass, field

from folkmoot.engine import resting
from folkmoot.engine.context import ENGINE_HOOKS, EngineHooks, SimulationContext, TimerKind
from folkmoot.engine.state import Timer
from folkmoot.mechanisms.meetings.events import PRESENT_M, MeetingHeld
from ledgers.clock import MEETING_DAYS
from ledgers.events.percepts import Said
from ledgers.events.proposals import Meeting
from ledgers.features import StateKey

_CHECK_SECONDS = 5


@dataclass
class OpenMeeting:
    terms: Meeting
    knew: dict[str, bool | None]
    """With what each answered."""
    came: dict[str, float] = field(default_factory=dict)
    together: int = 0
    passers_by: list[str] = field(default_factory=list)


@dataclass
class OpenMeetings:
    by_id: dict[int, OpenMeeting] = field(default_factory=dict)


_MEETINGS = StateKey("meetings", OpenMeetings)
_NEAR, _CHECK = TimerKind("meeting_near"), TimerKind("meeting")


@ENGINE_HOOKS.register
class MeetingEngine(EngineHooks):
    def on_carried(self, context: SimulationContext, speaker: str, seq: int, said: Said, hearers: list[str]) -> None:
        terms, reply = said.slots.meeting, said.slots.attends
        if not (terms or reply):
            return
        meetings = _MEETINGS.of(context.state).by_id
        if terms and terms.id is None:
            meetings[seq] = OpenMeeting(terms, {speaker: True})
            context.set_timer(max(0, terms.t - context.now), _CHECK, about=seq)
            if (notice := terms.t - _length(context) - context.now) > 0:
                context.set_timer(notice, _NEAR, about=seq)
        if terms and (meeting := meetings.get(terms.id or seq)):
            meeting.knew |= {who: None for who in hearers if who not in meeting.knew}
        if reply and (meeting := meetings.get(reply.to)):
            meeting.knew[speaker] = reply.yes


def _length(context: SimulationContext) -> float:
    return MEETING_DAYS * context.settings.nature.day


@_NEAR
def _on_near(context: SimulationContext, timer: Timer) -> None:
    """One who rests gets to decide again, unless it said no."""
    for who, answer in _MEETINGS.of(context.state).by_id[timer.about].knew.items():
        if who in context.lives and answer is not False:
            resting.disturb(context, who, "meeting_near", timer.about)


@_CHECK
def _on_check(context: SimulationContext, timer: Timer) -> None:
    meetings = _MEETINGS.of(context.state).by_id
    meeting = meetings[timer.about]
    near = context.senses.around.people_near(meeting.terms.at, PRESENT_M)
    present = [who for who, _ in near if who in context.lives and context.residents[who].awake]
    knowing = [who for who in present if who in meeting.knew]
    meeting.came |= {who: context.now for who in knowing if who not in meeting.came}
    meeting.together = max(meeting.together, len(knowing))
    meeting.passers_by += [who for who in present if who not in meeting.passers_by]
    if context.now + _CHECK_SECONDS <= meeting.terms.t + _length(context):
        context.set_timer(_CHECK_SECONDS, _CHECK, about=timer.about)
        return
    del meetings[timer.about]
    held = MeetingHeld(
        meeting=timer.about,
        terms=meeting.terms,
        knew=tuple(meeting.knew),
        accepted=tuple(who for who, answer in meeting.knew.items() if answer),
        came=meeting.came,
        together=meeting.together,
        passers_by=tuple(who for who in meeting.passers_by if who not in meeting.came),
    )
    context.log(None, held, timer.about)
