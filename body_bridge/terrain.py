"""Seeded terrain for both worlds: a home island, a strait to its east, and a second shore beyond."""

import math
from dataclasses import dataclass
from itertools import count

import numpy as np
from numpy.typing import NDArray

from ledgers.draws import seed_for
from ledgers.space import Position
from world_configs.settings import Settings

SEA_LEVEL = 62
"""The y of the topmost water block."""
COVERS = ("air", "water", "grass", "oak_log", "stone", "coal_ore", "iron_ore", "melon")
AIR, WATER, GRASS, TREE, STONE, COAL, IRON, MELON = range(len(COVERS))
UNSEEN = len(COVERS)
"""In the place of a cover, on a map of land that Folkmoot did not make."""
COVER_HEIGHT = (0, 0, 1, 4, 3, 2, 2, 1)
"""How many blocks of each cover stand on the ground."""

_LAND_PER_VILLAGER_M2 = 900
_SMALLEST_LAND_M = 112
_SEA_MARGIN_M = 8
_STRAIT_M = 48
_CLEARING_M = 6


@dataclass(frozen=True)
class Terrain:
    """Both arrays are indexed [x, z]. From a seed, dry neighbours differ in height by at most one block."""

    height: NDArray[np.int16]
    """The y of the top ground block; under water, of the sea bed."""
    cover: NDArray[np.uint8]
    """An index into `COVERS`. No two solid covers touch, even at a corner, so they never block a route."""
    origin: tuple[int, int]
    strait_x: int
    """A line of open water between the two lands."""
    corner: tuple[int, int] = (0, 0)
    """The x and z of the arrays' first cell."""

    def crossing(self, near: Position) -> tuple[Position, Position]:
        """A beach on the land that holds this spot, and the landing across the strait from it."""
        middle, is_open = self.origin[1], np.isin(self.cover, (AIR, GRASS))
        z = min(max(near.z, middle // 2), middle + middle // 2)
        shores = (next(x for x in count(self.strait_x, step) if is_open[x, z]) for step in (-1, 1))
        west, east = (Position(x, int(self.height[x, z]) + 1, z) for x in shores)
        return (west, east) if near.x < self.strait_x else (east, west)

    def are_parted(self, one: Position, other: Position) -> bool:
        return (one.x < self.strait_x) != (other.x < self.strait_x)


def terrain_for(settings: Settings) -> Terrain:
    """A run's terrain. For the craft ladder it is generated again until it has enough stone and iron.

    No run stores its terrain: resumed runs and maps call this again, so its result for a seed must never change.
    """
    land, tries = generate(settings.seed, settings.villagers), 0
    while settings.scenario == "craft-ladder" and not _has_stone_and_iron(land):
        tries += 1
        land = generate(seed_for(settings.seed, "land", tries), settings.villagers)
    return land


def _has_stone_and_iron(land: Terrain) -> bool:
    home = land.cover[: land.strait_x]
    return bool((home == IRON).sum() >= 3 and (home == STONE).sum() >= 6)


def home_side_m(villagers: int) -> int:
    """The width of the home island."""
    return max(_SMALLEST_LAND_M, round(math.sqrt(villagers * _LAND_PER_VILLAGER_M2)))


def generate(seed: int, villagers: int) -> Terrain:
    """The land grows with the population, so that each villager has as much of it."""
    side = home_side_m(villagers)
    far_side = max(64, side // 2)
    shape = (side + _STRAIT_M + far_side + 2 * _SEA_MARGIN_M, side + 2 * _SEA_MARGIN_M)
    x, z = np.indices(shape)
    middle = _SEA_MARGIN_M + side // 2
    far_middle = _SEA_MARGIN_M + side + _STRAIT_M + far_side // 2

    home = side / 2 - np.maximum(abs(x - middle), abs(z - middle))
    far = np.minimum(far_side / 2 - abs(x - far_middle), side / 2 - abs(z - middle))
    inland_m = np.maximum(home, far) - 8 * _noise(seed, "coast", shape, 24)
    hills = 7 * _noise(seed, "hills", shape, 48)
    dry = inland_m > 0
    rise = np.floor(np.minimum(hills, np.maximum(inland_m, 0) / 3))
    height = np.where(dry, SEA_LEVEL + rise, SEA_LEVEL - 2).astype(np.int16)

    cover = _scatter(seed, shape)
    cover[(inland_m < 3) | ((x - middle) ** 2 + (z - middle) ** 2 < _CLEARING_M**2)] = AIR
    cover[~dry] = WATER
    return Terrain(height, cover, (middle, middle), _SEA_MARGIN_M + side + _STRAIT_M // 2)


def _scatter(seed: int, shape: tuple[int, int]) -> NDArray[np.uint8]:
    """Woods, rocky ground and meadows. Solid blocks stand only where x and z are multiples of 3."""
    x, z = np.indices(shape)
    roll = _uniform(seed, "cover", shape)
    woods, rocks, meadow = (_noise(seed, name, shape, 20) for name in ("woods", "rocks", "meadow"))
    cover = np.where((meadow > 0.55) & (_uniform(seed, "grass", shape) < 0.5), GRASS, AIR).astype(np.uint8)
    lattice = (x % 3 == 0) & (z % 3 == 0)
    cover[lattice & (roll < np.where(woods > 0.62, 0.6, 0.015))] = TREE
    cover[lattice & (roll > np.where(meadow > 0.55, 0.93, 0.995))] = MELON
    rocky = lattice & (rocks > 0.72)
    cover[rocky & (roll < 0.55)] = STONE
    cover[rocky & (roll < 0.16)] = COAL
    cover[rocky & (roll < 0.07)] = IRON
    return cover


def _uniform(seed: int, name: str, shape: tuple[int, int]) -> NDArray[np.float64]:
    # Raw PCG64 output is the part of numpy.random that is promised never to change between versions.
    raw = np.random.PCG64(seed_for(seed, "terrain", name)).random_raw(shape[0] * shape[1])
    return ((raw >> np.uint64(11)) / 2.0**53).reshape(shape)


def _noise(seed: int, name: str, shape: tuple[int, int], wavelength_m: int) -> NDArray[np.float64]:
    """Value noise from 0 to 1."""
    knots = _uniform(seed, name, (shape[0] // wavelength_m + 2, shape[1] // wavelength_m + 2))
    (ix, fx), (iz, fz) = (np.divmod(np.arange(size), wavelength_m) for size in shape)
    u, v = (fx / wavelength_m)[:, None], (fz / wavelength_m)[None, :]
    rows = knots[ix] * (1 - u) + knots[ix + 1] * u
    return np.asarray(rows[:, iz] * (1 - v) + rows[:, iz + 1] * v, dtype=np.float64)
