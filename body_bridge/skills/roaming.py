"""Going somewhere for its own sake."""

import math

from body_bridge.body import Walk
from body_bridge.skills.base import LEG_M, Failed, SkillContext, Steps, needed, skill
from body_bridge.skills.steps import FindCrossing, FindGround, Look, Pause
from ledgers.space import HEADINGS, Position

_LEGS = {"scout": 2, "expedition": 5}
_WORTH_WALKING_M = 4
_ARRIVED_M = 3


def _head(context: SkillContext, dx: float, dz: float, run: bool = False) -> Steps[str | None]:
    """Go one leg that way. Returns why it could not, if so."""
    ground = (yield FindGround(context.me.at.shifted(dx=round(dx * LEG_M), dz=round(dz * LEG_M)))).at
    if ground is None or context.me.at.distance_to(ground) < _WORTH_WALKING_M:
        return "sea"
    return (yield from context.attempt(Walk(ground, run=run))).failure


def head_for(context: SkillContext, to: Position) -> Steps[None]:
    """Go to a spot that may be unreachable, or out at sea. That shows only from as near as one can get."""
    for _ in range(int(context.me.at.distance_to(to) / LEG_M) * 2 + 4):
        at, distance = context.me.at, context.me.at.distance_to(to)
        if distance <= _ARRIVED_M:
            return
        if (yield from context.attempt(Walk(to, max(_ARRIVED_M, distance - LEG_M)))).failure:
            share = min(1, distance / LEG_M) / distance
            if failure := (yield from _head(context, (to.x - at.x) * share, (to.z - at.z) * share)):
                if distance > 2 * _ARRIVED_M:
                    raise Failed(failure)
                return
        yield Look()
    raise Failed("no_path")


@skill("scout", "expedition")
def explore(context: SkillContext) -> Steps[None]:
    for leg in range(_LEGS[context.intent.option]):
        if failure := (yield from _head(context, *HEADINGS[context.item])):
            if leg == 0:
                raise Failed(failure)
            return
        yield Pause(3)
        yield Look()


@skill("flee", attention="too_busy")
def flee(context: SkillContext) -> Steps[None]:
    """Straight away from the threat, or along the shore where the sea is behind."""
    threat, at = needed(context.intent.at), context.me.at
    metres = at.distance_to(threat)
    dx, dz = ((at.x - threat.x) / metres, (at.z - threat.z) / metres) if metres else (1, 0)
    legs = 0
    for way in ((dx, dz), (dx, dz), (-dz, dx), (-dz, dx), (dz, -dx), (dz, -dx)):
        if legs < 2:
            legs += not (yield from _head(context, *way, run=True))
    if not legs:
        raise Failed("sea")


@skill("sail_away", attention="too_busy")
def sail_away(context: SkillContext) -> Steps[None]:
    crossing = yield FindCrossing()
    yield from context.travel(needed(crossing.at, "no_path"), within=0)
    if not context.count("oak_boat"):
        raise Failed("lacks_items")
    yield from context.do(Walk(needed(crossing.beyond), within=0, boat=True))
    yield Look()
    yield from _head(context, math.copysign(1, context.me.at.x - needed(crossing.at).x), 0)
