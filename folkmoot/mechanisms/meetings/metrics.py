"""Meetings: who knew of each, who said yes, and who came."""

from dataclasses import dataclass, field
from typing import NamedTuple

from analysis.metrics.base import VILLAGE, MetricGroup, MetricScope, figure
from analysis.metrics.kinship import Kinship, kin_column
from analysis.metrics.population import PopulationMetrics
from analysis.metrics.tables.table import NAME, Rows, number, table, text, truth, whole
from folkmoot.mechanisms.meetings.events import MeetingHeld
from ledgers.events import Event
from ledgers.events.percepts import ActionBegan, Heard, Said
from ledgers.events.proposals import Meeting
from ledgers.events.records import TalkBegan

_SLOT = "talk.meeting_slot"
_HELD = ("meeting_held",)
_MEETING = whole("The `seq` of the utterance that proposed it.")


class _Notice(NamedTuple):
    """How someone first learnt of a meeting."""

    t: float
    teller: str | None
    hops: int


@dataclass
class _Proposal:
    said: Event
    terms: Meeting
    words: str
    knew: dict[str | None, _Notice]
    answers: dict[str | None, bool]
    set_out: set[str | None] = field(default_factory=set)
    held: MeetingHeld | None = None
    ended_t: float | None = None


class MeetingMetrics(MetricGroup):
    order = 101
    topic = "Meetings"
    kinds = ("said", "heard", "action_began", "talk_began", *_HELD)
    played_in = VILLAGE

    def __init__(self, scope: MetricScope) -> None:
        super().__init__(scope)
        self._lives, self._kin = scope.shared(PopulationMetrics), scope.shared(Kinship)
        self._proposals: dict[int | None, _Proposal] = {}
        self._addresses = 0

    def see(self, event: Event, counts: bool) -> None:
        data, who = event.data, event.actor
        if type(data) is Heard:
            if (terms := data.slots.meeting) and (meeting := self._open(terms.id or event.cause[0])):
                hops = meeting.knew[data.speaker].hops + 1
                meeting.knew.setdefault(who, _Notice(event.t, data.speaker, hops))
        elif type(data) is Said:
            if (terms := data.slots.meeting) and terms.id is None:
                knew = {who: _Notice(event.t, None, 0)}
                self._proposals[event.seq] = _Proposal(event, terms, data.words, knew, {who: True})
            if (reply := data.slots.attends) and (meeting := self._open(reply.to)):
                meeting.answers[who] = reply.yes
        elif type(data) is ActionBegan:
            if data.intent.option == "attend" and (meeting := self._open(data.intent.about)):
                meeting.set_out.add(who)
        elif type(data) is TalkBegan:
            self._addresses += counts and data.purpose == "address"
        elif type(data) is MeetingHeld and (meeting := self._open(data.meeting)):
            meeting.held, meeting.ended_t = data, event.t

    def _open(self, said: int | None) -> _Proposal | None:
        meeting = self._proposals.get(said)
        return meeting if meeting and not meeting.held else None

    def _listed(self) -> list[_Proposal]:
        return [each for each in self._proposals.values() if each.ended_t is None or each.ended_t >= self.scope.since]

    def _kept(self) -> list[tuple[_Proposal, MeetingHeld]]:
        return [(each, each.held) for each in self._listed() if each.held and each.held.together > 1]

    @figure(title="Meetings proposed", needs=_SLOT, per_hour=True, on=("said",), since_behaviour=2)
    def meetings_proposed(self) -> int:
        """Utterances that propose a place and a time to meet. Passing on another's proposal does not count."""
        return sum(each.said.t >= self.scope.since for each in self._proposals.values())

    @figure(title="Meetings held", needs=_SLOT, per_hour=True, on=_HELD, since_behaviour=2)
    def meetings_kept(self) -> int:
        """Meetings at which at least two villagers who knew of the meeting were there at the same time, awake and
        within 12 m of the place. They may have been there by chance. A meeting is counted once its time is over."""
        return len(self._kept())

    @figure(
        title="Meetings attended on purpose", needs=_SLOT, per_hour=True, on=(*_HELD, "action_began"), since_behaviour=2
    )
    def meetings_kept_by_choice(self) -> int:
        """Meetings that were held, and to which at least two villagers came after choosing to attend (`attend`)."""
        return sum(len(each.set_out.intersection(held.came)) > 1 for each, held in self._kept())

    @figure(
        title="Meetings held beyond kin", needs=_SLOT, per_hour=True, on=(*_HELD, *Kinship.kinds), since_behaviour=2
    )
    def meetings_kept_beyond_kin(self) -> int:
        """Meetings that were held, and to which two villagers came who were not kin to each other."""
        return sum(self._kin.goes_beyond(held.came, held.terms.t) for _, held in self._kept())

    @figure(title="Speeches to all in earshot", needs=_SLOT, per_hour=True, on=("talk_began",), since_behaviour=2)
    def addresses(self) -> int:
        """Times that one speaker addressed everyone in earshot, at a meeting or not."""
        return self._addresses

    @table(
        needs=_SLOT,
        since_behaviour=2,
        meeting=_MEETING,
        t=number("When it was proposed."),
        proposer=text("Who proposed it."),
        proposer_name=NAME,
        place=text("The place's name, if it has one."),
        house_of=text("The id of the one at whose door it is, if anyone."),
        x=whole("Where it is, in metres east."),
        z=whole("Its position in metres south."),
        set_for_t=number("Its time."),
        outcome=text(
            "`kept` if two who knew of it were there together, else `missed`. It is `open` until its time is over."
        ),
        knew=whole("The proposer, and those who had heard of it."),
        accepted=whole("Those whose last answer was yes. Proposing it counts as a yes."),
        refused=whole("Those whose last answer was no."),
        set_out=whole("Those who chose `attend` for it."),
        came=whole("Those who were there while they knew of it. This and the next three are null while it is open."),
        together=whole("The most of those who were there at once."),
        passers_by=whole("Others who were there."),
        beyond_kin=truth("Whether two came who were not kin."),
        words=text("The words of the proposal."),
    )
    def meetings(self) -> Rows:
        """Each meeting that was proposed. When only part of a run is counted, meetings that were over before that part
        are left out."""
        for each in self._listed():
            terms, held, answers = each.terms, each.held, list(each.answers.values())
            where = terms.place, terms.house_of, terms.at.x, terms.at.z
            outcome = "open" if held is None else "kept" if held.together > 1 else "missed"
            before = len(each.knew), answers.count(True), answers.count(False), len(each.set_out)
            there = (
                (len(held.came), held.together, len(held.passers_by), self._kin.goes_beyond(held.came, terms.t))
                if held
                else (None,) * 4
            )
            proposal = each.said.seq, each.said.t, *self._lives.named(terms.proposer)
            yield *proposal, *where, terms.t, outcome, *before, *there, each.words

    @table(
        needs=_SLOT,
        since_behaviour=2,
        meeting=_MEETING,
        villager=text("Who knew of it."),
        villager_name=NAME,
        t=number("Since when."),
        teller=text("The id of whoever first told it. Null for the proposer."),
        hops=whole("0 for the proposer, else the teller's hops plus one."),
        accepted=truth("Its last answer. Null if it gave none."),
        set_out=truth("Whether it chose `attend`."),
        came=truth("Whether it was there. Null while the meeting is open."),
        came_t=number("When that first happened."),
        kin=kin_column("the proposer", "the villager"),
    )
    def meeting_attendance(self) -> Rows:
        """For each proposed meeting, everyone who knew of it, in the order in which they heard."""
        for each in self._listed():
            for who, notice in each.knew.items():
                came_t = each.held.came.get(who or "") if each.held else None
                did = each.answers.get(who), who in each.set_out, came_t is not None if each.held else None, came_t
                kin = self._kin.tie(who, each.terms.proposer, each.terms.t)
                yield each.said.seq, *self._lives.named(who), *notice, *did, kin
