"""Answers to the questions that skills ask of their surroundings."""

from collections.abc import Iterable
from dataclasses import replace

from body_bridge.body import Walk
from body_bridge.senses.context import PerceptionContext
from body_bridge.senses.effects import claim
from body_bridge.senses.looking import look
from body_bridge.skills import steps
from body_bridge.skills.steps import Report
from ledgers.buildings import doorstep, is_inside
from ledgers.items import MEAT
from ledgers.space import Position

_SPOT_STEPS = sorted(((x, z) for x in range(-6, 7) for z in range(-6, 7)), key=lambda c: c[0] ** 2 + c[1] ** 2)[1:]
_CANDIDATES = 6
_AT_HAND_M = 8
"""The next block is usually this close, and a short search is far cheaper than a full one."""


def answer(senses: PerceptionContext, who: str, query: steps.Query, blank: Report, action: int) -> Report:
    t, me, at, ranges = blank.t, blank.me, blank.me.at, senses.settings.senses
    match query:
        case steps.Look():
            look(senses, who)
        case steps.ClaimSite():
            claim(senses, who, query.what, query.at, query.finished, action)
        case steps.Find():
            return _find(senses, who, query.kind, blank)
        case steps.Locate():
            seen = senses.in_view(who, query.person, max(ranges.sight_m, ranges.search_m))
            asleep = seen is not None and not senses.residents[query.person].awake
            return Report(t, me, at=seen, failure="asleep" if asleep else None)
        case steps.Inspect():
            return Report(t, me, block=senses.around.block_at(query.at))
        case steps.FindSite():
            sites = senses.around.level_sites(at, query.half_width, ranges.search_m)
            free = (site for site in sites if not senses.claims.covering(site, margin=query.half_width + 1))
            return Report(t, me, at=next(free, None))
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
    if claimed is None or not claimed.structure.finished or senses.shares_with(who, claimed.structure.owner):
        return walk
    house = claimed.structure.at
    return walk if is_inside(start, house) else replace(walk, to=doorstep(house), within=0)


def _find(senses: PerceptionContext, who: str, kind: str, blank: Report) -> Report:
    at, range_m = blank.me.at, senses.settings.senses.search_m
    senses.residents[who].view.surveyed = None  # it is about to change what grows here
    found: Iterable[tuple[Position, str | None]]
    if kind in MEAT:
        found = [(animal.at, animal.id) for animal in senses.around.animals_near(at, range_m) if animal.kind == kind]
    else:
        reaches = ((min(range_m, _AT_HAND_M), 1), (range_m, _CANDIDATES))
        found = ((spot, None) for reach in reaches for spot in senses.around.find(kind, at, *reach))
    for spot, animal in found:
        if senses.perceives(who, at, spot, range_m):
            return Report(blank.t, blank.me, at=spot, animal=animal)
    return blank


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
