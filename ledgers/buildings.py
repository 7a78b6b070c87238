"""The shapes of houses and farms, which builders follow and minds reckon with."""

from ledgers.events.parts import StructureKind
from ledgers.space import Position

HOUSE_HALF_WIDTH = 2
FARM_HALF_WIDTH = 1
SIGN_CHARACTERS = 60
"""Four lines of fifteen."""
LIGHT_M = 8
"""How far a torch lights."""
FURNITURE: dict[StructureKind, str] = {"bed": "white_bed", "chest": "chest", "furnace": "furnace"}
"""The item that each piece of furniture is put down from."""
_INDOOR_SPOTS = {"bed": (-1, 0, 0), "chest": (1, 0, -1), "furnace": (1, 0, 0)}


def _square(half_width: int) -> list[tuple[int, int]]:
    """Its rim first, each side before its corners, so that every roof block has a neighbour to hang from."""
    span = range(-half_width, half_width + 1)
    return sorted(((x, z) for x in span for z in span), key=lambda c: (-max(map(abs, c)), abs(c[0]) + abs(c[1])))


def house_planks(middle: Position) -> list[Position]:
    """Two courses of wall with a gap for the door, then the roof."""
    cells = _square(HOUSE_HALF_WIDTH)
    rim = [cell for cell in cells if HOUSE_HALF_WIDTH in map(abs, cell) and cell != (0, HOUSE_HALF_WIDTH)]
    roof = rim + [cell for cell in cells if cell not in rim]
    walls = [middle.shifted(x, y, z) for y in (0, 1) for x, z in rim]
    return walls + [middle.shifted(x, 2, z) for x, z in roof]


HOUSE_PLANKS = len(house_planks(Position(0, 0, 0)))


def door(middle: Position) -> Position:
    return middle.shifted(dz=HOUSE_HALF_WIDTH)


def doorstep(middle: Position) -> Position:
    return middle.shifted(dz=HOUSE_HALF_WIDTH + 1)


def indoor_spot(middle: Position, furniture: str) -> Position:
    return middle.shifted(*_INDOOR_SPOTS[furniture])


def footprint(middle: Position) -> list[Position]:
    """The ground that a house takes, with its doorstep."""
    return [*(middle.shifted(x, 0, z) for x, z in _square(HOUSE_HALF_WIDTH)), doorstep(middle)]


def floor(middle: Position) -> list[tuple[int, int]]:
    """The x and z of every spot that `is_inside`."""
    return [(middle.x + x, middle.z + z) for x, z in _square(HOUSE_HALF_WIDTH - 1)]


def farm_plots(middle: Position) -> list[Position]:
    return [middle.shifted(x, 0, z) for x, z in _square(FARM_HALF_WIDTH)]


def is_within(at: Position, middle: Position, half_width: int) -> bool:
    return abs(at.x - middle.x) <= half_width and abs(at.z - middle.z) <= half_width


def is_inside(at: Position, house_middle: Position) -> bool:
    return is_within(at, house_middle, HOUSE_HALF_WIDTH - 1)
