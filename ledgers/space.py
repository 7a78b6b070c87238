"""Places in the world. One block is one metre; y is up, x is east and z is south."""

import math
from typing import NamedTuple

PLACE_CELL_M = 64


class Position(NamedTuple):
    """A block. A villager's position is the block that its feet are in."""

    x: int
    y: int
    z: int

    def distance_to(self, other: "Position") -> float:
        """Metres over the ground: every range in Folkmoot ignores height."""
        dx, dz = self.x - other.x, self.z - other.z
        return math.sqrt(dx * dx + dz * dz)  # IEEE 754 fixes every bit of `sqrt`, but not of `hypot`.

    def shifted(self, dx: int = 0, dy: int = 0, dz: int = 0) -> "Position":
        return Position(self.x + dx, self.y + dy, self.z + dz)


def place_cell(at: Position, size_m: int = PLACE_CELL_M) -> tuple[int, int]:
    """The map cell that a place name spoken at this spot refers to."""
    return at.x // size_m, at.z // size_m


def ring_offsets(count: int, radius_m: int) -> list[tuple[int, int]]:
    """The x and z offsets of evenly spaced spots on a circle, clockwise from the north."""

    def nearest(metres: float) -> int:
        # Some spots lie exactly between two blocks, where the last bit of the platform's sine would otherwise decide.
        return round(round(metres, 9))

    angles = (math.tau * spot / count for spot in range(count))
    return [(nearest(radius_m * math.sin(angle)), -nearest(radius_m * math.cos(angle))) for angle in angles]


HEADINGS = {"north": (0, -1), "east": (1, 0), "south": (0, 1), "west": (-1, 0)}
SEA_FINDS = {heading: f"sea_{heading}" for heading in HEADINGS}
"""The keys of `Looked.finds` for the water straight ahead in each heading. Under `sea` is the nearest of these."""
