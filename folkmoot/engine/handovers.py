"""Goods that change hands within a talk. The giver's body does it, between two steps of whatever it was doing."""

from body_bridge.body import Toss, Walk
from body_bridge.senses.effects import RunningPrimitive
from folkmoot.engine import conversation
from folkmoot.engine.context import SimulationContext
from ledgers.events.percepts import HandoverFailed
from ledgers.items import REACH_M

_MOST_WALKS = 3


def begin_next(context: SimulationContext, who: str) -> None:
    """If the talk is waiting for this villager, it steps up to the other or hands the goods over."""
    life = context.lives[who]
    talk = context.state.talks[life.talk] if life.talk else None
    if life.doing or not (talk and talk.handovers and talk.handovers[0].giver == who):
        return
    pending, position_of = talk.handovers[0], context.senses.around.position_of
    at, theirs = position_of(who), position_of(pending.to)
    primitive: Walk | Toss
    if at.distance_to(theirs) > REACH_M - 1 and pending.walks < _MOST_WALKS:
        primitive, pending.walks = Walk(theirs, within=REACH_M - 1.5), pending.walks + 1
    else:
        primitive = Toss(pending.to, pending.goods)
        context.lives[pending.to].held_by.append(who)
    life.doing = RunningPrimitive(primitive, pending.cause, context.now, at, in_talk=talk.seq)
    context.world.body(who).begin(primitive)


def on_outcome(context: SimulationContext, who: str, doing: RunningPrimitive, failure: str | None) -> None:
    toss, talk = doing.primitive, context.state.talks.get(doing.in_talk or 0)
    if type(toss) is not Toss:
        return
    if failure:
        context.log(who, HandoverFailed(to=toss.to, goods=toss.goods, reason=failure), doing.action)
    if talk and talk.handovers and (talk.handovers[0].giver, talk.handovers[0].to) == (who, toss.to):
        del talk.handovers[0]
        conversation.go_on(context, talk)
