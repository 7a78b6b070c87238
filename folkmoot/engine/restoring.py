"""Going on from a checkpoint that other code saved: another behaviour, or other skills."""

import heapq

from body_bridge.senses.looking import look
from folkmoot.engine import actions, conversation
from folkmoot.engine.context import SimulationContext
from ledgers.events.records import Restored

_ASKED_AGAIN = ("card", "summary", "decide", "speak", "write")
"""A scenario's or a study's own questions are concluded as they were asked. A feature that changes the shape of one
must still take the old shape, or convert it in `checkpoint`."""


def adapt(context: SimulationContext, behaviour_changed: bool) -> None:
    """Interrupt each action that no longer fits its record. Under a new behaviour, ask the open questions anew."""
    misfits = context.state.misfits()
    if not (misfits or behaviour_changed):
        return
    cause = context.log(None, Restored(why="behaviour" if behaviour_changed else "skills")).seq
    for who in misfits:
        life = context.lives[who]
        actions.end(context, who, "interrupted", None, cause)
        context.supersede(who, "write", cause)
        if life.doing:
            context.world.body(who).stop()
        life.waiting, context.ready[who] = 0, None
    if behaviour_changed:
        _ask_again(context, cause)


def _ask_again(context: SimulationContext, cause: int) -> None:
    state = context.state
    questions = [(who, purpose) for who, life in context.lives.items() for purpose in life.asking]
    questions = [(who, purpose) for who, purpose in questions if purpose in _ASKED_AGAIN]
    for who, purpose in questions:
        context.supersede(who, purpose, cause)
    # They are not sent again: that would cost money, and `baseline` may no longer understand them.
    dropped = {ticket for ticket, pending in state.pending.items() if pending.superseded}
    for ticket in dropped:
        del state.pending[ticket]
    state.agenda[:] = [timer for timer in state.agenda if timer.ticket not in dropped]
    heapq.heapify(state.agenda)
    for who, purpose in questions:
        if purpose == "decide":
            look(context.senses, who)
        if purpose == "speak" and (talk := context.lives[who].talk):
            conversation.ask_to_speak(context, state.talks[talk], who)
        else:
            context.ask(who, purpose)
