"""Who worked for which call and when, as the log shows it."""

import itertools
import math
from collections import Counter, defaultdict
from dataclasses import dataclass, field

from ledgers.buildings import house_planks
from ledgers.events import Event
from ledgers.events.parts import Intent, Structure
from ledgers.events.percepts import ActionBegan, ActionEnded, Said
from ledgers.events.proposals import JointCall
from ledgers.events.records import Built, Placed, TalkBegan
from ledgers.space import Position

SAME_PLACE_M = 32
_REPEAT_DAYS = 0.25
_HOUSES = ("build_my_house", "build_our_house")
_ORDINARY = ("hunt", "gather_wood", "gather_stone", "gather_food", "build_house")
"""The options by which a caller can do the same work without choosing `lead`."""


@dataclass
class Stint:
    """One action of one villager."""

    seq: int
    who: str | None
    intent: Intent
    began: float
    ended: float | None = None
    result: str | None = None
    house: Position | None = None
    """The one on which it laid planks."""
    planks: int = 0


@dataclass
class CallHistory:
    said: Event
    talk: int
    terms: JointCall
    words: str
    stands_until: float
    asked: set[str]
    stints: list[Stint] = field(default_factory=list)
    """Those chosen in answer to it. `JointHistory.stints_of` adds the caller's ordinary ones."""
    confronted: tuple[float, list[Stint]] | None = None
    """When the caller first confronted with others at its side, and the stints of them all."""


@dataclass
class House:
    structure: Structure
    planks: Counter[str | None] = field(default_factory=Counter)
    finished_t: float | None = None


@dataclass
class Teamwork:
    """The overlapping stints of one call."""

    t: float
    """When the first two were both over, or the confrontation began."""
    stints: list[Stint]

    @property
    def workers(self) -> list[str | None]:
        return list(dict.fromkeys(each.who for each in self.stints))


class JointHistory:
    """Pass it the events of its `kinds`, in order, through `see`."""

    kinds = ("said", "action_began", "action_ended", "talk_began", "built", "placed")

    def __init__(self, day_seconds: float) -> None:
        self.calls: list[CallHistory] = []
        self.houses: dict[Position, House] = {}
        self._day_seconds = day_seconds
        self._by_said: dict[int | None, CallHistory] = {}
        self._latest: dict[tuple[str | None, str], CallHistory] = {}
        """By caller and work."""
        self._in_talk: dict[tuple[int, str, str | None], CallHistory] = {}
        self._doing: dict[str | None, Stint] = {}
        self._ordinary: defaultdict[str | None, list[Stint]] = defaultdict(list)
        self._house_of_plank: dict[Position, House] = {}

    def see(self, event: Event) -> None:
        data, who = event.data, event.actor
        if type(data) is ActionBegan:
            stint = self._doing[who] = Stint(event.seq, who, data.intent, event.t)
            if data.intent.about and (call := self._by_said.get(data.intent.about)) and data.intent.work:
                call.stints.append(stint)
            elif data.intent.option in _ORDINARY:
                self._ordinary[who].append(stint)
        elif type(data) is ActionEnded and who in self._doing:
            stint = self._doing.pop(who)
            stint.ended, stint.result = event.t, data.result
        elif type(data) is Said and data.slots.joint:
            self._by_said[event.seq] = self._hear(event, data, data.slots.joint)
        elif type(data) is Placed and data.block == "oak_planks" and (house := self._house_of_plank.get(data.at)):
            house.planks[who] += 1
            if builder := self._doing.get(who):
                builder.house, builder.planks = house.structure.at, builder.planks + 1
        elif type(data) is Built and data.structure.what == "house":
            self._build(event, data.structure)
        elif type(data) is TalkBegan and data.purpose == "confront":
            self._confront(event, data)

    def _hear(self, event: Event, said: Said, terms: JointCall) -> CallHistory:
        """A hearer who says yes by repeating a call makes no new one, nor does a caller who asks more people."""
        in_talk = said.talk, terms.work, terms.person
        call = self._in_talk.get(in_talk) or self._repeated(event, terms)
        if call is None:
            call = self._latest[event.actor, terms.work] = CallHistory(
                event, said.talk, terms, said.words, math.inf, set()
            )
            self.calls.append(call)
        if event.actor == call.said.actor and terms.work not in _HOUSES:
            call.stands_until = event.t + _REPEAT_DAYS * self._day_seconds
        call.asked.update(who for who in said.to if who not in (call.said.actor, terms.person))
        self._in_talk[in_talk] = call
        return call

    def _repeated(self, event: Event, terms: JointCall) -> CallHistory | None:
        call = self._latest.get((event.actor, terms.work))
        if call is None or event.t >= call.stands_until or call.terms.person != terms.person:
            return None
        is_placeless = terms.work in (*_HOUSES, "confront")
        return call if is_placeless or call.terms.at.distance_to(terms.at) <= SAME_PLACE_M else None

    def _build(self, event: Event, structure: Structure) -> None:
        if structure.at not in self.houses:
            self.houses[structure.at] = House(structure)
            self._house_of_plank |= dict.fromkeys(house_planks(structure.at), self.houses[structure.at])
        house = self.houses[structure.at]
        house.structure = structure
        if structure.finished and house.finished_t is None:
            house.finished_t = event.t
            for call in filter(None, (self._latest.get((structure.owner, work)) for work in _HOUSES)):
                call.stands_until = min(call.stands_until, event.t)

    def _confront(self, event: Event, talk: TalkBegan) -> None:
        leader, confronted, *others = talk.members
        backing = [each for who in others if (each := self._doing.get(who)) and each.intent.option == "back_up"]
        for call in self.calls if backing and leader in self._doing else ():
            backers = [each for each in backing if self._by_said.get(each.intent.about) is call]
            if backers and (call.said.actor, call.terms.person) == (leader, confronted) and not call.confronted:
                call.confronted = event.t, [self._doing[leader], *backers]

    def stints_of(self, call: CallHistory) -> list[Stint]:
        """With those of the caller's ordinary actions that were the same work, beside someone who had joined."""
        joiners = [each for each in call.stints if each.who != call.said.actor]
        own = [
            stint
            for stint in (self._ordinary[call.said.actor] if joiners else ())
            if _is_work_of(call.terms, stint) and any(_overlap(call.terms, stint, each) for each in joiners)
        ]
        led = call.confronted[1] if call.confronted else []
        return sorted({each.seq: each for each in (*call.stints, *own, *led)}.values(), key=lambda each: each.seq)

    def teamwork(self, call: CallHistory) -> Teamwork | None:
        if call.terms.work == "confront":
            return Teamwork(*call.confronted) if call.confronted else None
        stints = self.stints_of(call)
        pairs = [pair for pair in itertools.combinations(stints, 2) if _overlap(call.terms, *pair)]
        if not pairs:
            return None
        together = {each.seq for pair in pairs for each in pair}
        first = min(max(each.ended or 0 for each in pair) for pair in pairs)
        return Teamwork(first, [each for each in stints if each.seq in together])


def _is_work_of(terms: JointCall, ordinary: Stint) -> bool:
    option, at = ordinary.intent.option, ordinary.intent.at
    if terms.work in _HOUSES:
        return option == "build_house"
    return option == terms.work and at is not None and at.distance_to(terms.at) <= SAME_PLACE_M


def _overlap(terms: JointCall, one: Stint, other: Stint) -> bool:
    if one.who == other.who or one.ended is None or other.ended is None:
        return False
    if max(one.began, other.began) >= min(one.ended, other.ended):
        return False
    if terms.work in _HOUSES:
        return one.house is not None and one.house == other.house
    return "failed" not in (one.result, other.result)
