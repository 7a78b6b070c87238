"""Pathfinding: a straight line where one is open, and otherwise a bounded search."""

import math
from collections.abc import Iterator

from tcod.path import AStar

from body_bridge.embedded.land import EmbeddedLand
from ledgers.space import Position

Cell = tuple[int, int]
_DETOURS_M = (6, 40)
"""How far a search may stray from the straight line: a short try, then a long one."""
_FURTHEST_M = 2048


def route(land: EmbeddedLand, start: Position, goal: Position, within: float) -> list[Position] | None:
    """The blocks stood on from `start` until within reach of `goal`, or None if there is no way."""
    if start.distance_to(goal) <= within:
        return [start]
    if start.distance_to(goal) > _FURTHEST_M:
        return None
    cells = _until_within(_line(start, goal), goal, within)
    if not all(land.is_open(*cell) for cell in cells) or _ends_in_wrong_house(land, cells[-1], goal):
        found = _search(land, start, goal, within)
        if found is None:
            return None
        cells = found
    return [start, *(land.foot(*cell) for cell in cells)]


def sea_route(land: EmbeddedLand, start: Position, landing: Position) -> list[Position] | None:
    if not land.is_open(landing.x, landing.z):
        return None
    return [start, *(land.foot(*cell) for cell in _line(start, landing))]


def length_m(way: list[Position]) -> float:
    return sum(map(Position.distance_to, way, way[1:]))


def _ends_in_wrong_house(land: EmbeddedLand, end: Cell, goal: Position) -> bool:
    """A walk may end under a roof only if its goal is under the same one."""
    return land.is_roofed(*end) and not (land.is_roofed(goal.x, goal.z) and math.dist(end, (goal.x, goal.z)) < 5)


def _line(start: Position, goal: Position) -> Iterator[Cell]:
    dx, dz = goal.x - start.x, goal.z - start.z
    steps = max(abs(dx), abs(dz))
    for twice in range(2, 2 * steps + 1, 2):
        yield start.x + (dx * twice + steps) // (2 * steps), start.z + (dz * twice + steps) // (2 * steps)


def _until_within(cells: Iterator[Cell], goal: Position, within: float) -> list[Cell]:
    taken = []
    for x, z in cells:
        taken.append((x, z))
        if math.hypot(x - goal.x, z - goal.z) <= within:
            break
    return taken


def _search(land: EmbeddedLand, start: Position, goal: Position, within: float) -> list[Cell] | None:
    """Head for the first open block of the line that is close enough, or failing that for the goal itself."""
    close = (cell for cell in _line(start, goal) if math.hypot(cell[0] - goal.x, cell[1] - goal.z) <= within)
    usable = (cell for cell in close if land.is_open(*cell) and not _ends_in_wrong_house(land, cell, goal))
    aim_x, aim_z = next(usable, (goal.x, goal.z))
    if not land.is_dry(aim_x, aim_z):
        return None
    for margin in _DETOURS_M:
        low_x, low_z = min(start.x, aim_x) - margin, min(start.z, aim_z) - margin
        window = land.open_window(low_x, low_z, max(start.x, aim_x) + margin, max(start.z, aim_z) + margin)
        window[aim_x - low_x, aim_z - low_z] = 1
        path = AStar(window, diagonal=1.41).get_path(start.x - low_x, start.z - low_z, aim_x - low_x, aim_z - low_z)
        cells = _until_within(((x + low_x, z + low_z) for x, z in path), goal, within)
        if cells:
            return cells if land.is_open(*cells[-1]) else None
    return None
