"""Making, storing, eating and sleeping."""

from body_bridge.body import Eat, Open, Sleep, Smelt
from body_bridge.skills.base import Failed, SkillContext, Steps, needed, skill
from body_bridge.skills.steps import Pause, TimeOfDay, Watch
from ledgers.clock import is_bedtime, until_dawn, until_dusk_or_dawn
from ledgers.items import FULL, foods, fuel_for

_ARMFUL = 16
_BATCH = 4
"""The most items smelted in one go."""
_NAP_DAYS = 0.1
_AWAKE_SECONDS = 8
"""How long a sleeper who was roused stays awake."""
_MARGIN_SECONDS = 0.1
"""Times are rounded, and a rest must not end just before the change of light that it waits for."""


@skill("make_tool", "bake_bread", "build_boat")
def make(context: SkillContext) -> Steps[None]:
    yield from context.craft(
        {item: context.count(item) + count for item, count in needed(context.intent.goods).items()}
    )


@skill("smelt")
def smelt(context: SkillContext) -> Steps[None]:
    furnace, item = needed(context.intent.at), context.item
    yield from context.go_to_furniture(furnace)
    left_over = max(0, context.count(item) - _BATCH)
    while context.count(item) > left_over:
        fuel, count = needed(fuel_for(item, context.count(item) - left_over, context.me.inventory), "lacks_items")
        failure = (yield Smelt(furnace, item, count, fuel)).failure
        if failure is None:
            return
        if failure != "stopped":
            raise Failed(failure)


@skill("store", "put_in_chest")
def store(context: SkillContext) -> Steps[None]:
    goods = needed(context.intent.goods, "no_gift")
    yield from context.go_to_furniture(needed(context.intent.at))
    yield from context.do(Open(needed(context.intent.at), put=goods))


@skill("take", "take_from")
def take(context: SkillContext) -> Steps[None]:
    """Without a named item it takes food, or else what there is most of."""
    chest = needed(context.intent.at)
    yield from context.go_to_furniture(chest)
    contents = needed((yield from context.do(Open(chest))).contents)
    item = (
        context.intent.item or next(iter(foods(contents)), None) or max(contents, key=contents.__getitem__, default="")
    )
    before = context.count(item)
    if contents.get(item):
        yield from context.do(Open(chest, take={item: _ARMFUL}))
    if context.count(item) <= before:
        raise Failed("none_left")


@skill("eat", looks="plain")
def eat(context: SkillContext) -> Steps[None]:
    """The most filling first, or only the food that the intent names."""

    def next_food() -> str | None:
        return next((item for item in foods(context.me.inventory) if context.intent.item in (None, item)), None)

    yield from context.do(Eat(needed(next_food(), "lacks_items")))
    while context.me.food < FULL - 1 and (item := next_food()):
        if (yield from context.attempt(Eat(item))).failure:
            return


@skill("enter_house")
@skill("go_home", attention="at_leisure")
def enter(context: SkillContext) -> Steps[None]:
    yield from context.go_inside(needed(context.intent.house))
    yield Pause(20)


@skill("sleep", ends_with_talk=True)
def sleep(context: SkillContext) -> Steps[None]:
    """From sunset it lasts until morning. By day it is a nap."""
    if context.intent.house:
        yield from context.go_inside(context.intent.house)
    yield Watch(gifts=False)
    now = (yield TimeOfDay()).day_fraction
    seconds = context.day_seconds * until_dawn(now) + _MARGIN_SECONDS
    until = context.t + (seconds if is_bedtime(now) else context.day_seconds * _NAP_DAYS)
    while context.t < until:
        failure = (yield Sleep(round(until - context.t, 2), context.intent.at)).failure
        if failure is None:
            return
        if failure != "stopped":
            raise Failed(failure)
        yield Pause(_AWAKE_SECONDS)


@skill("wait", "wait_until", looks="idle", attention="at_leisure", ends_with_talk=True)
def wait(context: SkillContext) -> Steps[None]:
    """A minute, or with `until_someone`, `until_dark` or `until_morning` at most until the light next changes."""
    if context.intent.item is None:
        yield Pause(60)
        return
    yield Watch(company=context.intent.item == "until_someone")
    now = (yield TimeOfDay()).day_fraction
    yield Pause(context.day_seconds * until_dusk_or_dawn(now) + _MARGIN_SECONDS)
