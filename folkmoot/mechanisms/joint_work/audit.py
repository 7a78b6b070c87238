"""The checks of calls to work together, houses that several build, and work that was promised."""

from typing import NamedTuple

from analysis.audit.indexes import RecentDict
from analysis.audit.outcomes import ROUNDING_SECONDS
from analysis.audit.rule import Rule
from analysis.audit.village import VillageState
from ledgers.events import Event, notes, percepts, records
from ledgers.events.parts import Intent, Structure
from ledgers.events.proposals import JointCall

_HOUSES = ("build_my_house", "build_our_house")
_OUTINGS = ("hunt", "gather_wood", "gather_stone", "gather_food", "guard")
_WORKS_OF = {
    "lead": (*_OUTINGS, *_HOUSES, "confront"),
    "join": _OUTINGS,
    "build_with": _HOUSES,
    "back_up": ("confront",),
}
"""The options that take up a call, and the calls that each can take up."""
_WATCHES = ("guard_here", "guard_my_house")
_PROMISED = ("house_work", "guard_work")
_GUARD_SECONDS = 120


class _Call(NamedTuple):
    by: str | None
    terms: JointCall


class CallsWereHeard(Rule):
    """Only the caller leads joint work, and only those who were asked in the talk join it, for the work that was asked.
    A villager works for another only under an agreement that promises that work."""

    number = 6
    extends = True
    since = 2

    def __init__(self, village: VillageState) -> None:
        super().__init__(village)
        village.worded_targets.add("lead")
        self._calls: dict[tuple[str | None, int | None], _Call] = {}
        """By who knows of each, and its `said`."""
        self._promises: set[tuple[str | None, str | None, str | None]] = set()

    def on_said(self, event: Event, data: percepts.Said) -> None:
        if data.slots.joint:
            self._calls[event.actor, event.seq] = _Call(event.actor, data.slots.joint)

    def on_heard(self, event: Event, data: percepts.Heard) -> None:
        if (terms := data.slots.joint) and event.cause and not data.overheard and terms.person != event.actor:
            self._calls[event.actor, event.cause[0]] = _Call(data.speaker, terms)

    def on_agreed(self, event: Event, data: percepts.Agreed) -> None:
        offer = data.offer
        partner, gives = (offer.partner, offer.gives) if event.actor == data.proposer else (data.proposer, offer.gets)
        self._promises.update((event.actor, partner, work) for work in gives if work in _PROMISED)

    def on_decided(self, event: Event, data: notes.Decided) -> None:
        intent = data.intent
        if intent.option == "work_for":
            is_promised = (event.actor, intent.person, intent.work) in self._promises
            self.require(is_promised, event, "the villager never promised this work")
        elif intent.option in _WORKS_OF:
            call = self._calls.get((event.actor, intent.about))
            is_called = call and (call.by == event.actor) == (intent.option == "lead")
            if self.require(is_called, event, "the villager neither made that call nor was asked") and call:
                self.require(_is_as_called(intent, call), event, "it is not the work that was asked")


def _is_as_called(intent: Intent, call: _Call) -> bool:
    terms = call.terms
    person = call.by if intent.option != "lead" else terms.person if terms.work == "confront" else None
    is_at_the_place = terms.work not in _OUTINGS or (intent.at, intent.item) == (terms.at, terms.item)
    return (
        terms.work in _WORKS_OF[intent.option]
        and (intent.work, intent.person) == (terms.work, person)
        and is_at_the_place
    )


class HousesBelongToTheirBuilders(Rule):
    """A villager builds on another's house only as one of its owners, by a call or by a promise. A house keeps its
    owner, and gains as a sharer only one who comes to build it as a house for all. One call begins at most one house.
    No sharer trespasses in it."""

    number = 7
    extends = True
    since = 2

    def __init__(self, village: VillageState) -> None:
        super().__init__(village)
        self._calls_with_a_house: set[int | None] = set()

    def on_built(self, event: Event, data: records.Built) -> None:
        house, who, intent = data.structure, event.actor, self.village.intent_of(event.actor)
        if house.what != "house":
            self.require((house.owner, house.sharers) == (who, ()), event, "it is not its builder's alone")
            return
        is_joint = intent.work in (*_HOUSES, "house_work")
        built_for = (intent.person or who) if is_joint else who
        before = self.village.houses.get(house.at)
        owners = _owners(before) if before else (built_for,)
        self.require(built_for in owners, event, "the villager had not chosen to build on that person's house")
        joins = intent.work == "build_our_house" and who not in owners
        self.require(_owners(house) == (*owners, who)[: len(owners) + joins], event, "the house has other owners")
        if is_joint and intent.about:
            is_second = before is None and intent.about in self._calls_with_a_house
            self.require(not is_second, event, "one call began a second house")
            self._calls_with_a_house.add(intent.about)

    def on_trespass(self, event: Event, data: records.Deed) -> None:
        is_at_home = event.actor in self.village.owners_behind(data.at)
        self.require(not is_at_home, event, "it is logged as a wrong, but the house is the villager's own")


def _owners(house: Structure) -> tuple[str | None, ...]:
    return (house.owner, *house.sharers)


class WorkWasDone(Rule):
    """A stint of promised work counts once for each party, from the worker's own action. A watch lasts two minutes, and
    work completes a house only if one of the partner's then stands finished."""

    number = 7
    extends = True
    since = 2

    def __init__(self, village: VillageState) -> None:
        super().__init__(village)
        self._told: RecentDict[int, set[str | None]] = RecentDict()
        """By `action_began`."""

    def on_work_done(self, event: Event, data: percepts.WorkDone) -> None:
        began, intent = self.village.acting.get(data.by), self.village.intent_of(data.by)
        is_chosen = (intent.option, intent.person, intent.work) == ("work_for", data.to, data.work)
        is_real = began and began.seq in event.cause and is_chosen and event.actor in (data.by, data.to)
        if not (self.require(is_real, event, "no such work was under way") and began):
            return
        told = self._told.get(began.seq) or set()
        self.require(event.actor not in told, event, "one stint of work counted twice")
        self._told.put(began.seq, told | {event.actor})
        if data.work == "guard_work":
            self.require(event.t - began.t >= _GUARD_SECONDS - ROUNDING_SECONDS, event, "the watch was cut short")
        if data.completes:
            stands = any(house.finished and data.to in _owners(house) for house in self.village.houses.values())
            self.require(stands and data.work == "house_work", event, "the partner has no finished house")

    def on_action_ended(self, event: Event, data: percepts.ActionEnded) -> None:
        if data.intent.option == "work_for" and data.result == "done" and event.cause:
            living = {event.actor, data.intent.person} - self.village.died.keys()
            are_told = living <= (self._told.get(event.cause[0]) or set())
            self.require(are_told, event, "the work is done, but a party was not told")


class CallsAreAsSpoken(Rule):
    """Others are asked along, work is offered in an agreement, and joining is on a menu, only if that slot is on. The
    work that is asked is that of the recorded answer."""

    number = 8
    extends = True
    since = 2

    def on_offered(self, event: Event, data: notes.Offered) -> None:
        if not self.village.settings.talk.joint_slot and self.village.behaviour >= self.since:
            self.require_not_offered(event, data.menu, _WORKS_OF)

    def on_said(self, event: Event, data: percepts.Said) -> None:
        village, call, offer = self.village, data.slots.joint, data.slots.offer
        if offer and any(work in offer.gives or work in offer.gets for work in _PROMISED):
            # A fork may have switched it off after the villager was asked to speak.
            was_on = any(settings.talk.joint_slot for settings in village.logbook.history)
            self.require(was_on, event, "it offers work, which is switched off")
        if call:
            self.require(village.settings.talk.joint_slot, event, "it fills a slot that is switched off")
            work = village.slot_answered(event, data, "together").get("work")
            is_as_answered = work in {"guard": _WATCHES, "hunt": (f"hunt_{call.item}",)}.get(call.work, (call.work,))
            self.require(is_as_answered, event, "the work is not that of the recorded answer")
