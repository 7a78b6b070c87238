"""One builder's stint on a house that several raise, at the same time or in turn."""

from body_bridge.body import Place
from body_bridge.skills.base import Failed, SkillContext, Steps, needed
from body_bridge.skills.building import level, place_patiently
from body_bridge.skills.gathering import dig_some
from body_bridge.skills.steps import ClaimJointly, FindHouse, FindSite, Inspect, Look
from ledgers.buildings import HOUSE_HALF_WIDTH, HOUSE_PLANKS, door, footprint, house_planks, is_inside
from ledgers.crafting import plan
from ledgers.space import Position

_SITES_TRIED = 16
_LOAD, _PLANKS_OF_A_LOG = 9, 4
_WORTH_LAYING = 12
"""With wood for fewer planks than this, a builder cuts a load first. It is enough for the door and its table."""
_SIDES = ((0, -1, 0), (1, 0, 0), (-1, 0, 0), (0, 0, 1), (0, 0, -1))


def raise_house(context: SkillContext, is_shared: bool) -> Steps[bool]:
    """Lay all the wood in hand, and hang the door if the rest is done. Returns whether the house is finished."""
    intent = context.intent
    middle = yield from _reach_site(context, is_shared)
    if _wood(context) < _WORTH_LAYING:
        yield from dig_some(context, "oak_log", _LOAD)
    if not _wood(context):
        raise Failed("none_left")
    yield from context.travel(middle, within=0)
    gaps = yield from _gaps(middle)
    if wanted := min(len(gaps), _wood(context)):
        yield from context.craft({"oak_planks": wanted})
        yield from context.travel(middle, within=0)
        yield from _lay(context, middle, gaps)
    laid = HOUSE_PLANKS - len((yield from _gaps(middle)))
    is_finished = laid == HOUSE_PLANKS and (yield from _hang_door(context, middle))
    yield ClaimJointly(intent.person, middle, intent.about, is_shared, laid, is_finished)
    yield Look()
    return is_finished


def _wood(context: SkillContext) -> int:
    return context.count("oak_planks") + _PLANKS_OF_A_LOG * context.count("oak_log")


def _reach_site(context: SkillContext, is_shared: bool) -> Steps[Position]:
    """The first to arrive marks out the site."""
    owner, near, call = context.intent.person, needed(context.intent.at), context.intent.about
    yield from context.travel(near, within=3)
    for _ in range(_SITES_TRIED):
        found = yield FindHouse(owner, near, call, is_shared)
        if found.failure:
            yield Look()
            raise Failed(found.failure)
        site = found.at or needed((yield FindSite(HOUSE_HALF_WIDTH + 1)).at, "no_room")
        if context.me.at.distance_to(site) == 0:
            yield ClaimJointly(owner, site, call, is_shared)
            yield Look()
            return site
        yield from context.travel(site, within=0)
    raise Failed("no_room")


def _gaps(middle: Position) -> Steps[list[Position]]:
    gaps = []
    for at in house_planks(middle):
        if needed((yield Inspect(at)).block).name != "oak_planks":
            gaps.append(at)
    return gaps


def _walls(middle: Position) -> tuple[Position, ...]:
    """The ground that others must step off. Fellow builders stand inside it."""
    return tuple(spot for spot in footprint(middle) if not is_inside(spot, middle))


def _lay(context: SkillContext, middle: Position, gaps: list[Position]) -> Steps[None]:
    """One who finds that another was quicker moves further along, so that all can work at once."""
    yield from level(context, footprint(middle))
    planks, ahead = set(house_planks(middle)), 0
    while gaps and context.count("oak_planks"):
        standing = planks.difference(gaps)
        held = [at for at in gaps if at.y == middle.y or any(at.shifted(*side) in standing for side in _SIDES)]
        at, had = held[ahead % len(held)], context.count("oak_planks")
        if needed((yield Inspect(at)).block).name != "oak_planks":
            yield from place_patiently(context, middle, Place(at, "oak_planks"), _walls(middle))
            ahead += 3 * (context.count("oak_planks") == had)
        gaps.remove(at)


def _hang_door(context: SkillContext, middle: Position) -> Steps[bool]:
    if needed((yield Inspect(door(middle))).block).name == "oak_door":
        return True
    if plan({"oak_door": 1}, context.me.inventory).missing:
        return False
    yield from context.craft({"oak_door": 1})
    yield from context.travel(middle, within=0)
    yield from place_patiently(context, middle, Place(door(middle), "oak_door"), _walls(middle))
    return True
