"""Binding an offer that was heard and accepted, and telling each party when the time is up."""

from dataclasses import dataclass, field

from folkmoot.engine.context import ENGINE_HOOKS, EngineHooks, SimulationContext, TimerKind
from folkmoot.engine.state import TalkState, Timer
from ledgers.events import Note
from ledgers.events.notes import AgreementSettled
from ledgers.events.parts import Offer
from ledgers.events.percepts import Agreed, Deadline, Said
from ledgers.features import StateKey


@dataclass
class TalkOffers:
    heard: dict[int, tuple[str, Offer]] = field(default_factory=dict)
    """The offers that their partner heard, by `said`, with who made them."""


@dataclass
class OpenAgreements:
    open: dict[int, int] = field(default_factory=dict)
    """Each of a villager's, and its `agreed`."""


_OFFERS, _AGREEMENTS = StateKey("offers", TalkOffers), StateKey("agreements", OpenAgreements)
_DEADLINE = TimerKind("deadline")


@ENGINE_HOOKS.register
class AgreementEngine(EngineHooks):
    order = 10

    def on_heard(
        self, context: SimulationContext, talk: TalkState, speaker: str, seq: int, said: Said, listeners: list[str]
    ) -> None:
        offers, slots = _OFFERS.of(talk).heard, said.slots
        if slots.offer and slots.offer.partner in listeners:
            offers[seq] = speaker, slots.offer
        if slots.accepts in offers and offers[slots.accepts][0] in listeners:
            _bind(context, slots.accepts, *offers.pop(slots.accepts), seq)

    def on_note(self, context: SimulationContext, who: str, note: Note) -> None:
        if type(note) is AgreementSettled:
            del _AGREEMENTS.of(context.lives[who]).open[note.agreement]


def _bind(context: SimulationContext, agreement: int, proposer: str, offer: Offer, accepted: int) -> None:
    deadline = round(context.now + offer.within_seconds, 3)
    for party in (proposer, offer.partner):
        agreed = Agreed(agreement=agreement, proposer=proposer, offer=offer, deadline=deadline)
        _AGREEMENTS.of(context.lives[party]).open[agreement] = context.log(party, agreed, agreement, accepted).seq
        context.set_timer(offer.within_seconds, _DEADLINE, party, agreement)


@_DEADLINE
def _on_deadline(context: SimulationContext, timer: Timer) -> None:
    if agreed := _AGREEMENTS.of(context.lives[timer.who]).open.get(timer.about):
        context.log(timer.who, Deadline(agreement=timer.about), agreed)
