"""Getting things from the land."""

from body_bridge.body import Dig, Hit
from body_bridge.skills.base import Failed, SkillContext, Steps, needed, skill
from body_bridge.skills.steps import Find, Pause
from ledgers.items import BLOW_REACH_M, best_weapon, can_harvest

_LOAD = {"oak_log": 8, "stone": 8, "coal_ore": 4, "iron_ore": 4, "melon": 2}
"""The blocks dug in one outing."""
_STRIDES_OF_A_HUNT = 24


def dig_some(context: SkillContext, block: str, blocks: int) -> Steps[int]:
    """Dig up to that many, nearest first, and say how many. Others may get to a block first."""
    dug = misses = 0
    while dug < blocks and misses < 4 and can_harvest(block, context.me.inventory):
        at = (yield Find(block)).at
        if at is None:
            break
        yield from context.travel(at)
        if (yield from context.attempt(Dig(at, block))).failure:
            misses += 1
        else:
            dug += 1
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
    yield from seek(context, context.item)
    if not (yield from dig_some(context, context.item, _LOAD[context.item])):
        raise Failed("none_left")


@skill("hunt", looks="plain")
def hunt(context: SkillContext) -> Steps[None]:
    yield from seek(context, context.item)
    for _ in range(_STRIDES_OF_A_HUNT):
        quarry = yield Find(context.item)
        at = needed(quarry.at, "none_left")
        if context.me.at.distance_to(at) > BLOW_REACH_M:
            yield from context.leg(at, within=2)
        elif (yield Hit(needed(quarry.animal), best_weapon(context.me.inventory))).killed:
            return
        else:
            yield Pause(1)
    raise Failed("got_away")
