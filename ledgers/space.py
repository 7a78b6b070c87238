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
_DIAGONAL = math.sqrt(0.5)
COMPASS: dict[str, tuple[float, float]] = {
    **HEADINGS,
    "north-east": (_DIAGONAL, -_DIAGONAL),
    "south-east": (_DIAGONAL, _DIAGONAL),
    "south-west": (-_DIAGONAL, _DIAGONAL),
    "north-west": (-_DIAGONAL, -_DIAGONAL),
}
HERE_M = 24
"""A place this near is where one stands."""


def bearing(start: Position, to: Position) -> str:
    """The nearest point of the `COMPASS`."""
    dx, dz = to.x - start.x, to.z - start.z
    across, along = "east" if dx > 0 else "west", "south" if dz > 0 else "north"
    # 29 / 70 is the tangent of 22.5 degrees, to four places.
    if 70 * abs(dx) <= 29 * abs(dz):
        return along
    return across if 70 * abs(dz) <= 29 * abs(dx) else f"{along}-{across}"


def spot_towards(start: Position, heading: str, metres: float) -> Position:
    dx, dz = COMPASS[heading]
    return start.shifted(dx=round(dx * metres), dz=round(dz * metres))
