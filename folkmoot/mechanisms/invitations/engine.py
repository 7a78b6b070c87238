"""Keeping the leave that was given and heard, so that the senses report no wrong where there is none."""

from folkmoot.engine.context import ENGINE_HOOKS, EngineHooks, SimulationContext
from folkmoot.engine.state import TalkState
from ledgers.events import Note
from ledgers.events.notes import Decided
from ledgers.events.percepts import Said

_AS_A_GUEST = ("visit_house", "sleep_as_guest", "use_chest_of", "use_farm_of", "use_furnace_of", "put_in_chest")


@ENGINE_HOOKS.register
class InvitationEngine(EngineHooks):
    def on_heard(
        self, context: SimulationContext, talk: TalkState, speaker: str, seq: int, said: Said, listeners: list[str]
    ) -> None:
        if taken := said.slots.withdraws:
            for guest in filter(listeners.__contains__, taken.guests):
                context.residents[guest].leave.withdraw(taken, [guest])
        if given := said.slots.invites:
            for guest in filter(listeners.__contains__, given.guests):
                context.residents[guest].leave.grant(given, [guest], context.now, seq)

    def on_note(self, context: SimulationContext, who: str, note: Note) -> None:
        """What was allowed when it was chosen stays so, since the villager cannot choose again until it is done."""
        if type(note) is Decided:
            context.residents[who].guest_of = note.intent.person if note.intent.option in _AS_A_GUEST else None
