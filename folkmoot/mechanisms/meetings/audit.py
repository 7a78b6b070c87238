"""The checks of meetings: who knew of one, who answered, and who was there."""

import math
from collections import defaultdict, deque
from dataclasses import dataclass

from analysis.audit.geometry import distance_m
from analysis.audit.outcomes import ROUNDING_SECONDS
from analysis.audit.rule import Rule
from analysis.audit.trails import Leg, Trail
from analysis.audit.village import VillageState
from folkmoot.mechanisms.meetings.events import MeetingHeld
from ledgers.events import Event, notes, percepts, records, studies
from ledgers.events.proposals import Meeting

_PRESENT_M = 12
_LENGTH_DAYS = 0.075
_COUNT_SECONDS = 5
"""How often those present are counted."""
_LONGEST_WALK_SECONDS = 120
_SLACK_M = 2


class MeetingsWereHeardOf(Rule):
    """A villager attends, answers or passes on only a meeting that it proposed or heard of, at the place and time that
    were proposed. A meeting is proposed for where the speaker stands, or for a spot that it knows."""

    number = 6
    extends = True
    since = 2

    def __init__(self, village: VillageState) -> None:
        super().__init__(village)
        village.worded_targets.add("attend")
        self._known: defaultdict[str | None, dict[int | None, Meeting]] = defaultdict(dict)

    def on_heard(self, event: Event, data: percepts.Heard) -> None:
        if (terms := data.slots.meeting) and event.cause:
            self._known[event.actor].setdefault(terms.id or event.cause[0], terms)
            self.village.known_spots[event.actor].add(terms.at)

    def on_said(self, event: Event, data: percepts.Said) -> None:
        terms, reply, known = data.slots.meeting, data.slots.attends, self._known[event.actor]
        if reply:
            self.require(reply.to in known, event, "the speaker answers a meeting that it never heard of")
        if terms and terms.id:
            heard = known.get(terms.id)
            if self.require(heard, event, "the speaker passes on a meeting that it never heard of") and heard:
                is_same = heard.model_copy(update={"id": terms.id}) == terms
                self.require(is_same, event, "the meeting is passed on with other terms than were heard")
        elif terms:
            spots = self.village.known_spots[event.actor]
            is_known = terms.at in {*spots, data.slots.place_at} or distance_m(terms.at, data.at) <= _PRESENT_M
            self.require(is_known, event, "the speaker does not know the place of the meeting")
            known[event.seq] = terms
            spots.add(terms.at)

    def on_decided(self, event: Event, data: notes.Decided) -> None:
        if data.intent.option == "attend":
            terms = self._known[event.actor].get(data.intent.about)
            is_known = terms and terms.at == data.intent.at
            self.require(is_known, event, "the villager never heard of a meeting there")


@dataclass
class _Roll:
    """What the log shows of one meeting so far."""

    proposal: Event
    terms: Meeting
    ends: float
    knew: dict[str | None, float]
    """When each first heard of it."""
    answers: dict[str | None, bool]


class MeetingsAreCountedTruly(Rule):
    """Each meeting is recorded once, when its time is over, with exactly those who had heard of it and those whose
    latest answer was yes. By their logged walks and sleeps, all who are said to have been there could have been, awake
    and within twelve metres. In the embedded world, nobody who stood there at one of the counts is left out."""

    number = 7
    extends = True
    since = 2

    def __init__(self, village: VillageState) -> None:
        super().__init__(village)
        self._open: dict[int, _Roll] = {}
        self._next_end = math.inf
        self._trails: dict[str | None, Trail] = {}
        self._to_place: deque[tuple[Event, MeetingHeld, _Roll]] = deque()
        """Those that are recorded, and wait for the walks then under way to be logged."""

    def on_arrived(self, event: Event, data: percepts.Arrived) -> None:
        self._trails[event.actor] = Trail(event.t, data.at)

    def on_moved(self, event: Event, data: studies.Moved) -> None:
        if trail := self._trails.get(event.actor):
            trail.jump(event.t, data.at)

    def on_walked(self, event: Event, data: records.Walked) -> None:
        if trail := self._trails.get(event.actor):
            kept_seconds = self._length_seconds + 2 * _LONGEST_WALK_SECONDS
            trail.add(Leg(event.t - data.seconds, event.t, data.start, data.end), event.t - kept_seconds)

    def on_voyage(self, event: Event, _: object) -> None:
        if trail := self._trails.get(event.actor):
            trail.lose_track(event.t)

    def on_fell_asleep(self, event: Event, _: object) -> None:
        if trail := self._trails.get(event.actor):
            trail.lose_consciousness(event.t)

    def on_death(self, event: Event, _: object) -> None:
        if trail := self._trails.get(event.actor):
            trail.lose_track(event.t - _LONGEST_WALK_SECONDS)  # a walk that death cuts short is not logged
            trail.lose_consciousness(event.t)

    def on_woke(self, event: Event, _: object) -> None:
        if trail := self._trails.get(event.actor):
            trail.wake(event.t)

    def on_said(self, event: Event, data: percepts.Said) -> None:
        terms, reply = data.slots.meeting, data.slots.attends
        if terms and terms.id is None:
            ends = terms.t + self._length_seconds
            self.require(event.t < ends, event, "it proposes a meeting whose time is already over")
            self._open[event.seq] = _Roll(event, terms, ends, {event.actor: event.t}, {event.actor: True})
            self._next_end = min(self._next_end, ends)
        if reply and (roll := self._open.get(reply.to)):
            roll.answers[event.actor] = reply.yes

    def on_heard(self, event: Event, data: percepts.Heard) -> None:
        if (terms := data.slots.meeting) and event.cause and (roll := self._open.get(terms.id or event.cause[0])):
            roll.knew.setdefault(event.actor, event.t)

    def on_meeting_held(self, event: Event, data: MeetingHeld) -> None:
        roll = self._open.pop(data.meeting, None)
        if not (self.require(roll and roll.terms == data.terms, event, "no such meeting was open") and roll):
            return
        self.require(event.t >= roll.ends - _COUNT_SECONDS - ROUNDING_SECONDS, event, "its time was not over")
        self.require(data.knew == tuple(roll.knew), event, "those who knew of it were others")
        accepted = tuple(who for who in roll.knew if roll.answers.get(who))
        self.require(data.accepted == accepted, event, "those who said that they would come were others")
        for who, t in data.came.items():
            is_in_time = max(roll.terms.t, roll.knew.get(who, math.inf)) - ROUNDING_SECONDS <= t <= event.t
            self.require(is_in_time, event, "someone is said to have come outside its time, or without knowing of it")
        adds_up = bool(data.came) <= data.together <= len(data.came) and data.came.keys().isdisjoint(data.passers_by)
        self.require(adds_up, event, "its counts do not fit those who came")
        self._to_place.append((event, data, roll))

    def on_time(self, t: float) -> None:
        while self._to_place and self._to_place[0][0].t + _LONGEST_WALK_SECONDS < t:
            self._check_presence(*self._to_place.popleft())
        overdue = t - _COUNT_SECONDS - self.village.lag_seconds
        if self._next_end < overdue and len(self.village.died) < len(self.village.names):
            for seq in [seq for seq, roll in self._open.items() if roll.ends < overdue]:
                self.require(False, self._open.pop(seq).proposal, "the meeting was never recorded")
            self._next_end = min((roll.ends for roll in self._open.values()), default=math.inf)

    def close(self) -> None:
        if self._to_place:
            self.untested.add("where villagers stood at a meeting that ended in the log's last two minutes")

    @property
    def _length_seconds(self) -> float:
        return _LENGTH_DAYS * self.village.settings.nature.day

    def _check_presence(self, event: Event, held: MeetingHeld, roll: _Roll) -> None:
        lag, spot = self.village.lag_seconds, roll.terms.at
        first = max(roll.terms.t, roll.proposal.t)
        counts = [first + _COUNT_SECONDS * each for each in range(round((event.t - first) / _COUNT_SECONDS) + 1)]

        def was_there(who: str | None, t: float) -> bool | None:
            return who in self._trails and self._trails[who].was_near(spot, _PRESENT_M, t, _SLACK_M + 2 * lag)

        could_be = all(was_there(who, t) is not False for who, t in held.came.items())
        self.require(could_be, event, "someone who is said to have come was elsewhere or asleep")
        if lag:  # on the wall clock, the times of the counts cannot be worked out
            return
        could_be = all(any(was_there(who, t) is not False for t in counts) for who in held.passers_by)
        self.require(could_be, event, "someone who is said to have passed by was elsewhere or asleep")
        near = [who for who, trail in self._trails.items() if trail.ever_stood_near(spot, _PRESENT_M)]
        came: dict[str | None, float] = dict(held.came.items())
        is_complete, at_least, at_most = True, 0, 0
        for t in counts:
            present = [who for who in near if was_there(who, t)]
            knowing = [who for who in present if roll.knew.get(who, math.inf) < t - ROUNDING_SECONDS]
            is_complete &= all(who in came or who in held.passers_by for who in present)
            is_complete &= all(came.get(who, math.inf) <= t + ROUNDING_SECONDS for who in knowing)
            at_least = max(at_least, len(knowing))
            at_most = max(at_most, sum(was_there(who, t) is not False for who in came))
        self.require(is_complete, event, "someone who stood there is left out")
        self.require(at_least <= held.together <= at_most, event, "another number were there together")


class MeetingsAreAsSpoken(Rule):
    """A meeting is proposed or answered, and `attend` or `address` offered, only if that slot is on. Its proposer is
    the one who first spoke of it, and a yes or no is that of the recorded answer."""

    number = 8
    extends = True
    since = 2

    def on_offered(self, event: Event, data: notes.Offered) -> None:
        if not self.village.settings.talk.meeting_slot and self.village.behaviour >= self.since:
            self.require_not_offered(event, data.menu, ("attend", "address"))

    def on_said(self, event: Event, data: percepts.Said) -> None:
        terms, reply = data.slots.meeting, data.slots.attends
        if terms or reply:
            self.require(self.village.settings.talk.meeting_slot, event, "it fills a slot that is switched off")
        if terms and terms.id is None:
            self.require(terms.proposer == event.actor, event, "a new meeting is credited to someone else")
        if reply:
            is_as_answered = self.village.calls.answer(data.call, event).get("attend") is reply.yes
            self.require(is_as_answered, event, "the yes or no is not that of the recorded answer")
