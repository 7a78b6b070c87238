"""Distances and lines of sight. They are written apart from those of the senses, so that a fault there shows here."""

import math
from itertools import product

from ledgers.space import Position

FASTEST_M_PER_SECOND = 8.5
"""A little over a boat."""
_REGION_M = 8
_EYE_HEIGHT_M = 1


def distance_m(a: Position, b: Position) -> float:
    """Over the ground, as every range is measured."""
    return math.hypot(a[0] - b[0], a[2] - b[2])


class Walls:
    """The opaque blocks that the log says were placed."""

    def __init__(self) -> None:
        self._blocks: set[tuple[int, ...]] = set()
        self._columns: set[tuple[int, int]] = set()
        self._regions: set[tuple[int, int]] = set()

    def add(self, at: Position) -> None:
        self._blocks.add(at)
        self._columns.add((at.x, at.z))
        self._regions.add((at.x // _REGION_M, at.z // _REGION_M))

    def hide(self, a: Position, b: Position) -> bool:
        """Whether a wall is certainly between the eyes of two villagers who stand at `a` and `b`.

        The line is tested at each whole metre along its longest axis, except at its ends. A point that lies exactly
        between blocks could belong to any of them, so it is hidden only if all of them are walls.
        """
        (x, y, z), (to_x, to_y, to_z) = a, b
        if self._regions.isdisjoint(product(_regions_between(x, to_x), _regions_between(z, to_z))):
            return False
        east, up, south = to_x - x, to_y - y, to_z - z
        length, columns, floor = max(abs(east), abs(up), abs(south)), self._columns, math.floor
        for metre in range(1, length):
            at_x, at_z = x + east * metre / length, z + south * metre / length
            if (floor(at_x + 0.5), floor(at_z + 0.5)) in columns:
                point = at_x, y + _EYE_HEIGHT_M + up * metre / length, at_z
                if self._blocks.issuperset(product(*[(floor(v + 0.5), math.ceil(v - 0.5)) for v in point])):
                    return True
        return False


def _regions_between(a: int, b: int) -> range:
    return range(a // _REGION_M, b // _REGION_M + 1) if a < b else range(b // _REGION_M, a // _REGION_M + 1)
