"""Answers to the questions that skills ask of their surroundings."""

from collections.abc import Collection, Iterable
from dataclasses import replace
from itertools import islice

from body_bridge.body import Walk
from body_bridge.senses import joint_work
from body_bridge.senses.context import PerceptionContext
from body_bridge.senses.effects import claim
from body_bridge.senses.looking import look
from body_bridge.skills import steps
from body_bridge.skills.steps import Report
from ledgers.buildings import doorstep, is_inside, is_within
from ledgers.items import MEAT
from ledgers.space import Position

_SPOT_STEPS = sorted(((x, z) for x in range(-6, 7) for z in range(-6, 7)), key=lambda c: c[0] ** 2 + c[1] ** 2)[1:]
_CANDIDATES = 24
_SITES_COMPARED = 60
_NEXT_DOOR_M = 14
"""Someone who is sought is noticed indoors from this far."""
_AT_HAND_M = 8
"""The next block is usually this close, and a short search is far cheaper than a full one."""


def answer(senses: PerceptionContext, who: str, query: steps.Query, blank: Report, action: int) -> Report:
    t, me, at, ranges = blank.t, blank.me, blank.me.at, senses.settings.senses
    match query:
        case steps.Look():
            look(senses, who)
        case steps.ClaimSite():
            claim(senses, who, query.what, query.at, query.finished, action)
        case steps.FindHouse():
            house = joint_work.find_house(senses, who, query)
            return Report(
                t, me, at=house.at if house else None, failure="already_built" if house and house.finished else None
            )
        case steps.ClaimJointly():
            joint_work.claim_jointly(senses, who, query, action)
        case steps.ReportWork():
            joint_work.report_work(senses, who, query, action)
        case steps.Find():
            return _find(senses, who, query, blank)
        case steps.Locate():
            seen = senses.in_view(who, query.person, max(ranges.sight_m, ranges.search_m))
            asleep = seen is not None and not senses.residents[query.person].awake
            return Report(t, me, at=seen, failure="asleep" if asleep else None)
        case steps.CallOut():
            return _whereabouts(senses, query.person, blank)
        case steps.FindDoor():
            return _find_door(senses, who, query.person or who, blank)
        case steps.TimeOfDay():
            return Report(t, me, day_fraction=senses.around.day_fraction())
        case steps.Inspect():
            return Report(t, me, block=senses.around.block_at(query.at))
        case steps.FindSite():
            return Report(t, me, at=_free_site(senses, who, at, query))
        case steps.FindSpot():
            return Report(t, me, at=_free_spot(senses, at, query.lasting))
        case steps.FindGround():
            return Report(t, me, at=_furthest_ground(senses, at, query.towards))
        case steps.FindCrossing():
            beach, landing = senses.around.crossing(at) or (None, None)
            return Report(t, me, at=beach, beyond=landing)
    return blank


def politely(senses: PerceptionContext, who: str, walk: Walk, start: Position) -> Walk:
    """Nobody ends up in another's house by accident: such a walk goes to the doorstep instead."""
    claimed = senses.claims.covering(walk.to, "house") if walk.within < 4 else None
    if claimed is None or not claimed.structure.finished or senses.is_at_home(who, claimed.structure):
        return walk
    house = claimed.structure.at
    return walk if is_inside(start, house) else replace(walk, to=doorstep(house), within=0)


def people_on(senses: PerceptionContext, spots: Collection[Position]) -> list[tuple[str, Position]]:
    """Those who stand in the columns of these spots."""
    first, columns = next(iter(spots)), {(spot.x, spot.z) for spot in spots}
    near = senses.around.people_near(first, max(map(first.distance_to, spots)))
    return [(who, at) for who, at in near if (at.x, at.z) in columns]


def spot_aside(senses: PerceptionContext, at: Position, wanted: Collection[Position]) -> Position | None:
    """The nearest free ground that is none of those wanted. Nobody leaves or enters a finished house for it."""
    house = senses.claims.covering(at, "house")
    indoors = house.structure.at if house and house.structure.finished and is_inside(at, house.structure.at) else None
    columns = {(spot.x, spot.z) for spot in wanted}
    for dx, dz in _SPOT_STEPS:
        spot = senses.around.ground_at(at.x + dx, at.z + dz)
        if spot is None or (spot.x, spot.z) in columns or senses.around.block_at(spot).name not in ("air", "grass"):
            continue
        if is_inside(spot, indoors) if indoors else not senses.claims.covering(spot):
            return spot
    return None


def _find(senses: PerceptionContext, who: str, query: steps.Find, blank: Report) -> Report:
    kind, at, range_m = query.kind, blank.me.at, senses.settings.senses.search_m
    senses.residents[who].view.surveyed = None  # it is about to change what grows here
    found: Iterable[tuple[Position, str | None]]
    if kind in MEAT:
        found = [(animal.at, animal.id) for animal in senses.around.animals_near(at, range_m) if animal.kind == kind]
    else:
        reaches = ((min(range_m, _AT_HAND_M), 1), (range_m, _CANDIDATES + len(query.rather_not)))
        found = ((spot, None) for reach in reaches for spot in senses.around.find(kind, at, *reach))
    last_resort = None
    for spot, animal in found:
        if senses.perceives(who, at, spot, range_m):
            if (spot.x, spot.z) not in query.rather_not:
                return Report(blank.t, blank.me, at=spot, animal=animal)
            last_resort = last_resort or spot
    house = senses.claims.covering(at, "house")
    way_out = doorstep(house.structure.at) if house and is_inside(at, house.structure.at) else None
    return Report(blank.t, blank.me, at=last_resort, beyond=way_out)


def _whereabouts(senses: PerceptionContext, person: str, blank: Report) -> Report:
    if not senses.residents[person].alive:
        return blank
    at = senses.around.position_of(person)
    if senses.is_across_the_sea(at, blank.me.at):
        return blank
    house = senses.claims.covering(at, "house")
    return Report(blank.t, blank.me, at=at, beyond=house.structure.at if house else None)


def _find_door(senses: PerceptionContext, who: str, person: str, blank: Report) -> Report:
    at = senses.around.position_of(person) if senses.residents[person].alive else None
    claimed = senses.claims.covering(at, "house") if at else None
    if not (at and claimed and is_inside(at, claimed.structure.at)) or blank.me.at.distance_to(at) > _NEXT_DOOR_M:
        return blank
    house = claimed.structure
    if not house.finished:
        return Report(blank.t, blank.me, at=house.at, failure="unfinished")
    may_enter = senses.is_at_home(who, house) or any(senses.has_leave(who, owner, "house") for owner in house.owners)
    return Report(blank.t, blank.me, at=house.at, failure=None if may_enter else "no_leave")


def _free_site(senses: PerceptionContext, who: str, at: Position, query: steps.FindSite) -> Position | None:
    range_m, half_width = senses.settings.senses.search_m, query.half_width
    sites = senses.around.building_sites(at, half_width, range_m)
    unclaimed = (site for site in sites if not senses.claims.covering(site, margin=half_width + 1))
    nearest = list(islice(unclaimed, _SITES_COMPARED if query.empty else 1))
    others = [spot for other, spot in senses.around.people_near(at, range_m) if other != who]
    return min(nearest, key=lambda site: any(is_within(spot, site, half_width) for spot in others), default=None)


def _free_spot(senses: PerceptionContext, at: Position, lasting: bool) -> Position | None:
    """A table is taken up again at once, so it may stand on a house's floor, though not in the way to the door."""
    taken = {(spot.x, spot.z) for _, spot in senses.around.people_near(at, 9)}
    for dx, dz in _SPOT_STEPS:
        spot = senses.around.ground_at(at.x + dx, at.z + dz)
        if spot is None or (spot.x, spot.z) in taken or senses.around.block_at(spot).name not in ("air", "grass"):
            continue
        house = senses.claims.covering(spot, "house", margin=1)
        if house is None:
            is_free = not senses.claims.covering(spot)
        else:
            middle = house.structure.at
            is_free = not lasting and is_inside(at, middle) and is_inside(spot, middle) and spot.z > middle.z
            is_free = is_free and spot.x != middle.x
        if is_free:
            return spot
    return None


def _furthest_ground(senses: PerceptionContext, at: Position, towards: Position) -> Position | None:
    steps_m = max(abs(towards.x - at.x), abs(towards.z - at.z))
    dry = []
    for step in range(2, steps_m + 1, 2):
        x, z = at.x + (towards.x - at.x) * step // steps_m, at.z + (towards.z - at.z) * step // steps_m
        if (ground := senses.around.ground_at(x, z)) is None:
            break
        dry.append(ground)
    return next((spot for spot in reversed(dry) if not senses.claims.covering(spot, "house")), None)
