"""Houses, furniture, lights, signs and graves."""

from collections.abc import Iterable

from body_bridge.body import Dig, Place
from body_bridge.skills.base import Failed, SkillContext, Steps, needed, skill
from body_bridge.skills.steps import ClaimSite, Compose, FindHouse, FindSite, Inspect, Look, MakeRoom, Pause
from ledgers.buildings import FURNITURE, HOUSE_HALF_WIDTH, door, footprint, house_planks, indoor_spot
from ledgers.items import IN_THE_WAY
from ledgers.space import Position

_PATIENCE = 40
"""How often a builder asks for room, or waits for something to be taken out of the way."""
_SITES_TRIED = 16


@skill("build_house", looks="plain")
def build_house(context: SkillContext) -> Steps[None]:
    """Begins near where the villager stands, or takes up the unfinished house that the intent names."""
    middle = context.intent.at or (yield from _begun_by_another(context)) or (yield from _claim_site(context))
    ground = tuple(footprint(middle))
    yield from context.travel(middle, within=0)
    yield from level(context, ground)
    gaps = []
    for at in house_planks(middle):
        if needed((yield Inspect(at)).block).name != "oak_planks":
            gaps.append(at)
    yield from context.craft({"oak_planks": len(gaps), "oak_door": 1})
    yield from context.travel(middle, within=0)
    yield from _clear(ground)
    for at in gaps:
        yield from place_patiently(context, middle, Place(at, "oak_planks"), ground)
    yield from _clear(ground)
    yield from place_patiently(context, middle, Place(door(middle), "oak_door"), ground)
    yield ClaimSite("house", middle, finished=True)


def _begun_by_another(context: SkillContext) -> Steps[Position | None]:
    """Someone who promised work may have begun the villager's house close by, unseen."""
    if site := (yield FindHouse(None, context.me.at, None, True)).at:
        yield from context.travel(site, within=0)
        yield Look()
    return site


def _claim_site(context: SkillContext) -> Steps[Position]:
    """A site is claimed only from its middle, so that a builder always knows of the house that it has begun."""
    for tries in range(_SITES_TRIED):
        site = needed((yield FindSite(HOUSE_HALF_WIDTH + 1, empty=not tries)).at, "no_room")
        if context.me.at.distance_to(site) == 0:
            yield ClaimSite("house", site, finished=False)
            yield Look()
            return site
        yield from context.travel(site, within=0)
    raise Failed("no_room")


def level(context: SkillContext, spots: Iterable[Position]) -> Steps[None]:
    """Dig away the ground and the leaves that stand on these spots, from the top down."""
    for at in (spot.shifted(dy=dy) for spot in spots for dy in (2, 1, 0)):
        if (name := needed((yield Inspect(at)).block).name) in IN_THE_WAY:
            yield from context.attempt_at(at, Dig(at, name))


def _clear(spots: tuple[Position, ...]) -> Steps[None]:
    for _ in range(_PATIENCE):
        if not (yield MakeRoom(spots)).failure:
            return


def place_patiently(context: SkillContext, middle: Position, place: Place, room: tuple[Position, ...]) -> Steps[None]:
    for _ in range(_PATIENCE):
        failure = (yield from context.attempt(place)).failure
        if failure is None:
            return
        if failure not in ("too_far", "obstructed"):
            raise Failed(failure)
        if context.me.at.distance_to(middle):  # knocked or pushed away
            yield from context.travel(middle, within=0)
        elif not (yield MakeRoom(room)).failure:
            yield Pause(1)
    raise Failed("obstructed")


@skill("build_chest", "build_furnace", "build_bed")
def build_furniture(context: SkillContext) -> Steps[None]:
    furniture, item = next(pair for pair in FURNITURE.items() if context.intent.option == f"build_{pair[0]}")
    yield from context.craft({item: 1})
    if context.intent.house is None:
        yield from context.put_down(item)
    else:
        yield from context.go_inside(context.intent.house)
        spot = indoor_spot(context.intent.house, furniture)
        room = (spot, spot.shifted(dz=-1)) if furniture == "bed" else (spot,)
        yield from place_patiently(context, context.intent.house, Place(spot, item), room)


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
    yield from context.put_down("oak_sign", words=words)
