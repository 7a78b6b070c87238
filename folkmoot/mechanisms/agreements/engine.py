"""Binding an offer that was heard and accepted, easing an agreement, and telling each party when the time is up."""

from dataclasses import dataclass, field

from folkmoot.engine import resting
from folkmoot.engine.context import ENGINE_HOOKS, EngineHooks, SimulationContext, TimerKind
from folkmoot.engine.state import TalkState, Timer
from ledgers.agreements import HOUSE_WORK
from ledgers.events import Note
from ledgers.events.notes import AgreementSettled
from ledgers.events.parts import Easing, Offer
from ledgers.events.percepts import ActionEnded, Agreed, Deadline, Eased, Said
from ledgers.features import StateKey

_PAYING = ("deliver", "work_for")
_GRACE_SECONDS = 5
_WARNING_SECONDS = 180
"""This long before a deadline, a party who sleeps or waits gets to decide again."""


@dataclass
class TalkOffers:
    heard: dict[int, tuple[str, Offer]] = field(default_factory=dict)
    """The offers that their partner heard, by `said`, with who made them."""


@dataclass
class OpenAgreements:
    open: dict[int, int] = field(default_factory=dict)
    """Each of a villager's, and its `agreed`."""
    more_time: dict[int, float] = field(default_factory=dict)
    """The seconds that were added since each one's timer was set."""
    tried: list[int] = field(default_factory=list)
    """Those for which its latest delivery did not arrive."""
    building: list[int] = field(default_factory=list)
    """Those in which it promised work on the partner's house."""


OFFERS, _AGREEMENTS = StateKey("offers", TalkOffers), StateKey("agreements", OpenAgreements)
_DEADLINE, _DEADLINE_NEAR = TimerKind("deadline"), TimerKind("deadline_near")


@ENGINE_HOOKS.register
class AgreementEngine(EngineHooks):
    order = 10

    def on_heard(
        self, context: SimulationContext, talk: TalkState, speaker: str, seq: int, said: Said, listeners: list[str]
    ) -> None:
        offers, slots = OFFERS.of(talk).heard, said.slots
        for easing in filter(None, (slots.releases, slots.extends)):
            if easing.partner in listeners:
                _ease(context, speaker, easing, seq)
        if slots.accepts in offers and offers[slots.accepts][0] in listeners:
            proposer, offer = offers.pop(slots.accepts)
            _bind(context, slots.accepts, proposer, offer, seq)
        if slots.offer and slots.offer.partner in listeners:
            offers[seq] = speaker, slots.offer
            talk.members.remove(slots.offer.partner)  # who speaks next, so that an offer gets its answer
            talk.members.insert(0, slots.offer.partner)

    def on_note(self, context: SimulationContext, who: str, note: Note) -> None:
        if type(note) is AgreementSettled:
            mine = _AGREEMENTS.of(context.lives[who])
            del mine.open[note.agreement]
            mine.more_time.pop(note.agreement, None)

    def on_action_ended(self, context: SimulationContext, who: str, ended: ActionEnded) -> None:
        if ended.intent.option in _PAYING and who in context.lives:
            mine = _AGREEMENTS.of(context.lives[who])
            shared = [each for each in mine.open if _partner_in(context, each, who) == ended.intent.person]
            others = [each for each in mine.tried if each in mine.open and each not in shared]
            mine.tried = others if ended.result == "done" else others + shared


def _bind(context: SimulationContext, agreement: int, proposer: str, offer: Offer, accepted: int) -> None:
    deadline = round(context.now + offer.within_seconds, 3)
    for party in (proposer, offer.partner):
        agreed = Agreed(agreement=agreement, proposer=proposer, offer=offer, deadline=deadline)
        _AGREEMENTS.of(context.lives[party]).open[agreement] = context.log(party, agreed, agreement, accepted).seq
        if HOUSE_WORK in (offer.gives if party == proposer else offer.gets):
            _AGREEMENTS.of(context.lives[party]).building.append(agreement)
        _set_deadline(context, offer.within_seconds, party, agreement)


def _set_deadline(context: SimulationContext, seconds: float, who: str, agreement: int) -> None:
    context.set_timer(seconds, _DEADLINE, who, agreement)
    if seconds > _WARNING_SECONDS:
        context.set_timer(seconds - _WARNING_SECONDS, _DEADLINE_NEAR, who, agreement)


def _ease(context: SimulationContext, creditor: str, easing: Easing, said: int) -> None:
    for agreement in easing.agreements:
        eased = Eased(agreement=agreement, by=creditor, seconds=easing.seconds, ends=agreement in easing.ended)
        for party in (creditor, easing.partner):
            theirs = _AGREEMENTS.of(context.lives[party])
            if agreement in theirs.open:
                context.log(party, eased, said, theirs.open[agreement])
                theirs.more_time[agreement] = theirs.more_time.get(agreement, 0) + (easing.seconds or 0)


def _partner_in(context: SimulationContext, agreement: int, who: str) -> str | None:
    """The other party, while it lives and its side is open."""
    holders = (other for other, life in context.lives.items() if agreement in _AGREEMENTS.of(life).open)
    return next((other for other in holders if other != who), None)


@_DEADLINE
def _on_deadline(context: SimulationContext, timer: Timer) -> None:
    """The time is never up while one party is on the way with goods, or the two are talking."""
    who, agreement = timer.who, timer.about
    mine, partner = _AGREEMENTS.of(context.lives[who]), _partner_in(context, agreement, who)
    if agreement not in mine.open:
        return
    wait = mine.more_time.pop(agreement, 0) or (_GRACE_SECONDS if partner and _are_at_it(context, who, partner) else 0)
    if wait:
        _set_deadline(context, wait, who, agreement)
        return
    parties = [who, partner] if partner else [who]
    tried = tuple(party for party in parties if _could_not(context, agreement, party))
    for party in parties:  # both at once, so that their ledgers close on the same facts
        agreed = _AGREEMENTS.of(context.lives[party]).open[agreement]
        passed = context.log(party, Deadline(agreement=agreement, tried=tried), agreed)
        resting.disturb(context, party, "deadline_passed", passed.seq)


def _could_not(context: SimulationContext, agreement: int, who: str) -> bool:
    """It tried and failed, or the house that it was to work on was finished without it."""
    mine, partner = _AGREEMENTS.of(context.lives[who]), _partner_in(context, agreement, who)
    if agreement in mine.tried or agreement not in mine.building:
        return agreement in mine.tried
    structures = (each.structure for each in context.senses.claims.everything)
    houses = [each for each in structures if each.what == "house" and partner in each.owners]
    return bool(houses) and all(each.finished for each in houses)


@_DEADLINE_NEAR
def _on_deadline_near(context: SimulationContext, timer: Timer) -> None:
    mine = _AGREEMENTS.of(context.lives[timer.who])
    if timer.about in mine.open and not mine.more_time.get(timer.about):
        resting.disturb(context, timer.who, "deadline_near", mine.open[timer.about])


def _are_at_it(context: SimulationContext, one: str, other: str) -> bool:
    lives = context.lives
    intents = (
        (action.performance.intent, to) for who, to in ((one, other), (other, one)) if (action := lives[who].action)
    )
    delivering = any(intent.option in _PAYING and intent.person == to for intent, to in intents)
    return delivering or (lives[one].talk is not None and lives[one].talk == lives[other].talk)
