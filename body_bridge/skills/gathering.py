"""Getting things from the land."""

from collections import Counter

from body_bridge.body import Dig, Hit
from body_bridge.skills.base import Failed, SkillContext, Steps, needed, skill
from body_bridge.skills.steps import Find, Pause
from ledgers.items import BLOW_REACH_M, best_weapon, can_harvest

_LOAD = {"oak_log": 9, "stone": 8, "coal_ore": 4, "iron_ore": 4, "melon": 2, "sweet_berry_bush": 4}
"""The blocks dug in one outing."""
_STRIDES_OF_A_HUNT = 24
"""After one animal."""
_MISHAPS, _BLOCKS_LOST = 4, 64
"""How often a dig may fail, and how often others may get to the block first."""


def dig_some(context: SkillContext, block: str, blocks: int) -> Steps[int]:
    """Dig up to that many, nearest first, and say how many. A tree or rock that another is at is left to them."""
    dug, mishaps = 0, 0
    lost: list[tuple[int, int]] = []
    while dug < blocks and len(lost) < _BLOCKS_LOST and can_harvest(block, context.me.inventory):
        found = yield Find(block, tuple(lost))
        if found.at is None and found.beyond:  # from indoors it sees nothing
            yield from context.travel(found.beyond, within=0)
            found = yield Find(block, tuple(lost))
        if (at := found.at) is None:
            break
        try:
            yield from context.travel(at)
            failure: str | None = (yield from context.attempt(Dig(at, block))).failure
        except Failed as no_way:
            failure = str(no_way)
        if failure is None:
            dug += 1
            continue
        lost.append((at.x, at.z))
        if failure != "gone" and (mishaps := mishaps + 1) == _MISHAPS:
            if dug:
                break
            raise Failed(failure)
    return dug


def seek(context: SkillContext, kind: str) -> Steps[None]:
    """Head for where the kind was last seen, until some is in view."""
    while (yield Find(kind)).at is None:
        if (yield from context.leg(needed(context.intent.at), within=4)):
            return


@skill("gather_wood", "gather_stone", "gather_food", "mine_ore", looks="plain")
def gather(context: SkillContext) -> Steps[None]:
    if not can_harvest(context.item, context.me.inventory):
        raise Failed("lacks_tool")
    for _ in range(2):  # Others may take the last that is in view, while more stands where it was first seen.
        yield from seek(context, context.item)
        if (yield from dig_some(context, context.item, _LOAD[context.item])):
            return
    raise Failed("none_left")


@skill("hunt", looks="plain")
def hunt(context: SkillContext) -> Steps[None]:
    """With none in view, it looks where it last saw one, and then where it had meant to hunt."""
    strides: Counter[str] = Counter()
    last_seen = None
    places = [context.intent.at] if context.intent.at else []
    while True:
        quarry = yield Find(context.item)
        if quarry.at is None:
            if last_seen:
                yield from context.travel(last_seen, within=4)
                last_seen = None
            elif not places:
                raise Failed("none_left")
            elif (yield from context.leg(places[0], within=4)):
                places.pop()
            continue
        animal, last_seen = needed(quarry.animal), quarry.at
        strides[animal] += 1
        if strides[animal] > _STRIDES_OF_A_HUNT:
            raise Failed("got_away")
        if context.me.at.distance_to(quarry.at) > BLOW_REACH_M:
            yield from context.leg(quarry.at, within=2)
        elif (yield Hit(animal, best_weapon(context.me.inventory))).killed:
            return
        else:
            yield Pause(1)
