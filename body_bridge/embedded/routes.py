"""Pathfinding: a straight line where one is open, and otherwise a bounded search.

The search is written here, in whole numbers, because libraries do not specify which of two equal paths they return.
"""

import heapq
import math
from collections.abc import Iterator
from itertools import pairwise

from body_bridge.embedded.land import EmbeddedLand
from ledgers.space import Position

Cell = tuple[int, int]
_DETOURS_M = (6, 40)
"""How far a search may stray from the straight line: a short try, then a long one."""
_FURTHEST_M = 2048
_STRAIGHT_COST, _DIAGONAL_COST = 100, 141
_STEPS = ((-1, 0), (1, 0), (0, -1), (0, 1), (-1, -1), (-1, 1), (1, -1), (1, 1))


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
    """Counts the steps, because `sum` rounds floats differently from one version of Python to another."""
    diagonal = sum(a.x != b.x and a.z != b.z for a, b in pairwise(way))
    return len(way) - 1 - diagonal + diagonal * math.sqrt(2)


def _ends_in_wrong_house(land: EmbeddedLand, end: Cell, goal: Position) -> bool:
    """A walk may end under a roof only if its goal is under the same one."""
    return land.is_roofed(*end) and not (land.is_roofed(goal.x, goal.z) and _distance(end, goal) < 5)


def _distance(cell: Cell, goal: Position) -> float:
    dx, dz = cell[0] - goal.x, cell[1] - goal.z
    return math.sqrt(dx * dx + dz * dz)


def _line(start: Position, goal: Position) -> Iterator[Cell]:
    dx, dz = goal.x - start.x, goal.z - start.z
    steps = max(abs(dx), abs(dz))
    for twice in range(2, 2 * steps + 1, 2):
        yield start.x + (dx * twice + steps) // (2 * steps), start.z + (dz * twice + steps) // (2 * steps)


def _until_within(cells: Iterator[Cell], goal: Position, within: float) -> list[Cell]:
    taken = []
    for cell in cells:
        taken.append(cell)
        if _distance(cell, goal) <= within:
            break
    return taken


def _search(land: EmbeddedLand, start: Position, goal: Position, within: float) -> list[Cell] | None:
    """Head for the first open block of the line that is close enough, or failing that for the goal itself."""
    close = (cell for cell in _line(start, goal) if _distance(cell, goal) <= within)
    usable = (cell for cell in close if land.is_open(*cell) and not _ends_in_wrong_house(land, cell, goal))
    aim_x, aim_z = next(usable, (goal.x, goal.z))
    if not land.is_dry(aim_x, aim_z):
        return None
    for margin in _DETOURS_M:
        path = shortest_path(land, (start.x, start.z), (aim_x, aim_z), margin)
        cells = _until_within(iter(path), goal, within)
        if cells:
            return cells if land.is_open(*cells[-1]) else None
    return None


def shortest_path(land: EmbeddedLand, start: Cell, end: Cell, margin: int) -> list[Cell]:
    """The cells after `start` on a shortest path, by A*, or none if there is no path. `end` need not be open.

    The path stays within `margin` of the rectangle that the two span. Ties are broken by a fixed rule: of the cells
    with the lowest estimated total, the search takes the one nearest to `end`, then the one with the lowest x, then the
    lowest z. A cell keeps the first of its equally good predecessors.
    """
    low_x, low_z = min(start[0], end[0]) - margin - 1, min(start[1], end[1]) - margin - 1
    window = land.open_window(low_x, low_z, max(start[0], end[0]) + margin + 1, max(start[1], end[1]) + margin + 1)
    window[0] = window[-1] = window[:, 0] = window[:, -1] = 0  # A closed border saves bounds checks.
    unvisited, depth = bytearray(window.tobytes()), window.shape[1]
    end_x, end_z = end[0] - low_x, end[1] - low_z
    first, last = (start[0] - low_x) * depth + start[1] - low_z, end_x * depth + end_z
    unvisited[first] = unvisited[last] = 1
    steps = [(dx * depth + dz, dx, dz, _DIAGONAL_COST if dx and dz else _STRAIGHT_COST) for dx, dz in _STEPS]
    extra = _DIAGONAL_COST - _STRAIGHT_COST
    queue, costs, previous = [(0, 0, first)], {first: 0}, {}
    while queue and (cell := heapq.heappop(queue)[2]) != last:
        if not unvisited[cell]:
            continue
        unvisited[cell] = 0
        so_far, x, z = costs[cell], cell // depth - end_x, cell % depth - end_z
        for offset, dx, dz, step_cost in steps:
            if unvisited[beside := cell + offset] and (cost := so_far + step_cost) < costs.get(beside, math.inf):
                costs[beside], previous[beside] = cost, cell
                a, b = abs(x + dx), abs(z + dz)
                left = _STRAIGHT_COST * a + extra * b if a > b else _STRAIGHT_COST * b + extra * a
                heapq.heappush(queue, (cost + left, left, beside))
    path = []
    while last in previous:
        path.append((last // depth + low_x, last % depth + low_z))
        last = previous[last]
    return path[::-1]
