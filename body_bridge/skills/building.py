"""Houses, furniture, lights, signs and graves."""

from body_bridge.body import Place, Write
from body_bridge.skills.base import Failed, SkillContext, Steps, needed, skill
from body_bridge.skills.steps import ClaimSite, Compose, FindSite, FindSpot, Inspect, Pause
from ledgers.buildings import FURNITURE, HOUSE_HALF_WIDTH, door, house_planks, indoor_spot
from ledgers.space import Position

_PATIENCE = 10
"""How often a builder waits three seconds for someone to step out of the way."""


@skill("build_house", looks="plain")
def build_house(context: SkillContext) -> Steps[None]:
    """Begins where the villager stands, or takes up the unfinished house that the intent names."""
    middle = context.intent.at
    if middle is None:
        middle = needed((yield FindSite(HOUSE_HALF_WIDTH + 1)).at, "no_room")
        yield ClaimSite("house", middle, finished=False)
    yield from context.travel(middle, within=0)
    gaps = []
    for at in house_planks(middle):
        if needed((yield Inspect(at)).block).name != "oak_planks":
            gaps.append(at)
    yield from context.craft({"oak_planks": len(gaps), "oak_door": 1})
    yield from context.travel(middle, within=0)
    for at in gaps:
        yield from _place_patiently(context, middle, at, "oak_planks")
    yield from _place_patiently(context, middle, door(middle), "oak_door")
    yield ClaimSite("house", middle, finished=True)


def _place_patiently(context: SkillContext, middle: Position, at: Position, item: str) -> Steps[None]:
    for _ in range(_PATIENCE):
        failure = (yield from context.attempt(Place(at, item))).failure
        if failure is None:
            return
        if failure == "too_far":  # knocked or pushed away
            yield from context.travel(middle, within=0)
        elif failure == "obstructed":
            yield Pause(3)
        else:
            raise Failed(failure)
    raise Failed("obstructed")


@skill("build_chest", "build_furnace", "build_bed")
def build_furniture(context: SkillContext) -> Steps[None]:
    furniture, item = next(pair for pair in FURNITURE.items() if context.intent.option == f"build_{pair[0]}")
    yield from context.craft({item: 1})
    if context.intent.house is None:
        yield from context.put_down(item)
    else:
        yield from context.go_inside(context.intent.house)
        yield from _place_patiently(context, context.intent.house, indoor_spot(context.intent.house, furniture), item)


@skill("light_area")
def light_area(context: SkillContext) -> Steps[None]:
    yield from context.craft({"torch": 1})
    yield from context.put_down("torch")


@skill("write_sign", "raise_grave")
def write_sign(context: SkillContext) -> Steps[None]:
    yield from context.craft({"oak_sign": 1})
    if context.intent.at:
        yield from context.travel(context.intent.at)
    words = needed((yield Compose(context.intent.person)).words, "no_words")
    if context.intent.person and context.count("cobblestone"):
        yield from context.put_down("cobblestone")
    spot = needed((yield FindSpot(lasting=True)).at, "no_room")
    yield from context.travel(spot)
    yield from context.do(Write(spot, words))
