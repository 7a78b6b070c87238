"""Seeking others out: to talk, to give, or to fight."""

from typing import cast

from body_bridge.body import Hit, Toss
from body_bridge.skills.base import Failed, SkillContext, Steps, needed, skill
from body_bridge.skills.steps import Converse, Enter, FindDoor, Knock, Locate, Look, Pause, Report
from ledgers.buildings import doorstep
from ledgers.events.parts import TalkPurpose
from ledgers.items import BLOW_REACH_M, best_weapon
from ledgers.space import Position

_FOLLOW_SECONDS = 60
_FIGHT_SECONDS = 120
_BLOW_SECONDS = 2
_LINGERINGS = 4
_GLANCES_AT_A_DOOR = 20
_HAILS = 6
"""How often one tries, five seconds apart, to get a word in with someone who is busy."""


def track_down(context: SkillContext) -> Steps[None]:
    """Look out for someone on the way to where they were last seen, then to their door, then while lingering there."""
    for spot in (context.intent.at, context.intent.house and doorstep(context.intent.house)):
        arrived = False
        while spot and not arrived:
            if (yield from _is_found(context)):
                return
            arrived = yield from context.leg(spot, within=2)
            yield Look()
    for _ in range(_LINGERINGS):
        if (yield from _is_found(context)):
            return
        yield Pause(10)
    raise Failed("not_found")


def _is_found(context: SkillContext) -> Steps[bool]:
    """One who is indoors close by is followed in where that is allowed. Otherwise the seeker knocks, and waits."""
    if (yield Locate(context.person)).at:
        return True
    house = yield FindDoor(context.person)
    if house.at is None:
        if around_me := (yield FindDoor(None)).at:  # They may have gone out.
            yield from context.travel(doorstep(around_me), within=0)
            return bool((yield Locate(context.person)).at)
        return False
    if house.failure == "unfinished":
        yield from context.travel(house.at, within=1)
        return bool((yield Locate(context.person)).at)
    yield from context.travel(doorstep(house.at), within=1)
    if not (yield FindDoor(context.person)).failure:
        yield from context.do(Enter(house.at, on_errand=True))
        return bool((yield Locate(context.person)).at)
    yield Knock(context.person)
    for _ in range(_GLANCES_AT_A_DOOR):
        if (yield Locate(context.person)).at:
            return True
        yield Pause(2)
    raise Failed("no_answer")


@skill("visit", attention="at_leisure")
def visit(context: SkillContext) -> Steps[None]:
    yield from track_down(context)
    yield from _reach(context, context.hail_m, None)


def _reach(context: SkillContext, within: float, last_seen: Position | None) -> Steps[Report]:
    """Also someone who has meanwhile stepped behind a wall."""
    try:
        return (yield from context.approach(within, last_seen))
    except Failed as failure:
        if failure.args[0] != "not_found" or not (yield from _is_found(context)):
            raise
    return (yield from context.approach(within, None))


@skill("follow", attention="at_leisure", ends_with_talk=True)
def follow(context: SkillContext) -> Steps[None]:
    until, last_seen = context.t + _FOLLOW_SECONDS, context.intent.at
    while context.t < until:
        yield from _is_found(context)
        last_seen = (yield from context.approach(6, last_seen)).at
        yield Pause(2)


@skill("talk", attention="at_leisure")
def converse(context: SkillContext) -> Steps[None]:
    yield from hail(context, cast(TalkPurpose, context.intent.option))


def hail(context: SkillContext, purpose: TalkPurpose) -> Steps[None]:
    last_seen = context.intent.at
    for _ in range(_HAILS):
        last_seen = (yield from _reach(context, context.hail_m, last_seen)).at
        failure = (yield Converse(context.person, purpose)).failure
        if failure is None:
            return
        if failure != "busy":
            raise Failed(failure)
        yield Pause(5)
    raise Failed("busy")


@skill("give")
def give(context: SkillContext) -> Steps[None]:
    needed(context.intent.goods, "no_gift")
    last_seen = context.intent.at
    for _ in range(3):
        found = yield from _reach(context, 2.5, last_seen)
        failure = found.failure or (yield Toss(context.person, needed(context.intent.goods))).failure
        if failure is None:
            return
        if failure not in ("too_far", "stopped"):
            raise Failed(failure)
        last_seen = found.at
    raise Failed("got_away")


@skill("strike", "fight", attention="too_busy")
def attack(context: SkillContext) -> Steps[None]:
    until, last_seen = context.t + _FIGHT_SECONDS, context.intent.at
    while context.t < until:
        last_seen = (yield from context.approach(BLOW_REACH_M - 0.5, last_seen)).at
        blow = yield Hit(context.person, best_weapon(context.me.inventory))
        if blow.killed or (context.intent.option == "strike" and not blow.failure):
            return
        yield Pause(0.25 if blow.failure else _BLOW_SECONDS)
    raise Failed("got_away")
