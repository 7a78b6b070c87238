"""Bringing a partner what was agreed."""

from body_bridge.body import Toss, Walk
from body_bridge.skills.base import LEG_M, Failed, SkillContext, Steps, needed, skill
from body_bridge.skills.company import give, track_down
from body_bridge.skills.steps import CallOut, Enter, Locate, Look, Pause, Rouse
from ledgers.buildings import doorstep, is_inside
from ledgers.space import Position

_CHASE_SECONDS = 600
_HANDOVER_M = 3
_SETBACKS = 8
"""How many walks may fail before the debtor gives up."""


@skill("deliver")
def deliver(context: SkillContext) -> Steps[None]:
    """Goes to where the partner really is, indoors too, and leaves again a house that it entered for this."""
    until, setbacks, entered = context.t + _CHASE_SECONDS, 0, None
    while context.t < until:
        partner = yield CallOut(context.person)
        if partner.at is None:
            # The partner is dead or overseas. The debtor cannot know that, so it searches.
            yield from track_down(context)
            return (yield from give(context))
        if context.me.at.distance_to(partner.at) <= _HANDOVER_M and (yield Locate(context.person)).at:
            if (yield from _hand_over(context)):
                if entered and is_inside(context.me.at, entered):
                    yield from context.attempt(Walk(doorstep(entered), within=0))
                return None
            continue
        house = partner.beyond
        if house and not is_inside(context.me.at, house):
            entered = house
        if failure := (yield from _close_in(context, partner.at, house)):
            if (setbacks := setbacks + 1) == _SETBACKS:
                raise Failed(failure)
            yield Pause(3)
    raise Failed("got_away")


def _close_in(context: SkillContext, partner: Position, house: Position | None) -> Steps[str | None]:
    """Go one leg towards the partner, who may move on meanwhile. Returns why that failed, if it did."""
    start, goal = context.me.at, doorstep(house) if house else partner
    distance = start.distance_to(goal)
    if house and (distance <= 1.5 or is_inside(start, house)):
        failure = (yield Enter(house, on_errand=True)).failure
    else:
        failure = (yield Walk(goal, max(1, distance - LEG_M), run=True)).failure
    if distance > LEG_M:
        yield Look()
    if failure == "stopped":
        return None
    return failure or ("no_path" if context.me.at == start else None)


def _hand_over(context: SkillContext) -> Steps[bool]:
    failure = (yield Toss(context.person, needed(context.intent.goods))).failure
    if failure == "asleep":
        yield Rouse(context.person)
    elif failure == "too_far":
        yield Pause(0.5)
    elif failure not in (None, "stopped"):
        raise Failed(failure)
    return failure is None
