"""`Surroundings` for Minecraft, answered from what the bots' clients last reported."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from functools import cache
from itertools import chain, islice, pairwise, takewhile

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from body_bridge.body import Animal, Block
from body_bridge.minecraft.chunks import RESOURCES, WET, ChunkCache, SurfaceGrids
from body_bridge.minecraft.players import PlayerTracker
from body_bridge.terrain import Terrain
from ledgers.space import Position

_EYES_M = 1.5
_AT_HAND_M = 3
_WIDEST_SWIM_M, _CROSSINGS_M = 12, 96
_SAMPLE_M = 4
"""How often along a line of sight the ground is measured."""


@dataclass(frozen=True)
class MinecraftSurroundings:
    land: ChunkCache
    tracker: PlayerTracker
    day_fraction: Callable[[], float]
    seeded: Terrain | None = None
    """The terrain, if the land was made from the seed."""

    def position_of(self, who: str) -> Position:
        return self.tracker.players[who].at

    def people_near(self, at: Position, range_m: float) -> list[tuple[str, Position]]:
        players = self.tracker.players.items()
        return sorted((who, it.at) for who, it in players if it.alive and at.distance_to(it.at) <= range_m)

    def animals_near(self, at: Position, range_m: float) -> list[Animal]:
        near = (animal for animal in self.tracker.animals if at.distance_to(animal.at) <= range_m)
        return sorted(near, key=lambda animal: (at.distance_to(animal.at), animal.id))

    def find(self, block: str, near: Position, range_m: float, limit: int) -> list[Position]:
        return list(islice(_resources(self.land.window(near, int(range_m)), block, near, range_m), limit))

    def nearest_each(self, blocks: Collection[str], near: Position, range_m: float) -> dict[str, Position]:
        around = self.land.window(near, int(range_m))
        return {block: at for block in blocks if (at := next(_resources(around, block, near, range_m), None))}

    def block_at(self, at: Position) -> Block:
        return self.land.block_at(at)

    def ground_at(self, x: int, z: int) -> Position | None:
        y = self.land.feet_y(x, z)
        return None if y == WET else Position(x, y, z)

    def level_sites(self, near: Position, half_width: int, range_m: float) -> Iterator[Position]:
        around = self.land.window(near, int(range_m) + half_width)
        lowest, highest = _lowest_and_highest(np.where(around.bare, around.feet, WET), half_width)
        return _nearest_first((lowest == highest) & (lowest != WET), lowest, near, range_m)

    def building_sites(self, near: Position, half_width: int, range_m: float) -> Iterator[Position]:
        """Those that need no digging come first, if they are near."""
        around, inner = self.land.window(near, int(range_m) + half_width), np.s_[1:-1, 1:-1]
        feet = np.where(around.wild, around.feet, WET)
        floor, top = _lowest_and_highest(feet[inner], half_width - 1)
        lowest, highest = _lowest_and_highest(np.where(around.wild | around.bare, around.feet, WET), half_width)
        fits = (floor != WET) & (lowest >= floor - 1) & (highest <= floor + 1) & (lowest != WET)
        # Its south side is where a door goes, so that is not lower than the floor.
        fits &= feet[half_width:-half_width, 2 * half_width :] >= floor
        level = takewhile(
            lambda site: near.distance_to(site) <= range_m / 2,
            _nearest_first(fits & (top == floor), floor, near, range_m),
        )
        return chain(level, _nearest_first(fits, floor, near, range_m))

    def is_clear(self, a: Position, b: Position) -> bool:
        if a.distance_to(b) <= _AT_HAND_M:  # as from the steps of a quarry
            return True
        a, b = sorted((a, b))
        parts = max(2, round(a.distance_to(b) / _SAMPLE_M))
        return all(
            self.land.feet_y(a.x + (b.x - a.x) * part // parts, a.z + (b.z - a.z) * part // parts)
            <= a.y + (b.y - a.y) * part / parts + _EYES_M
            for part in range(1, parts)
        )

    def crossing(self, near: Position) -> tuple[Position, Position] | None:
        """Over the strait, or on other land over the nearest water that is too wide to swim."""
        if self.seeded:
            return self.seeded.crossing(near)
        around = self.land.window(near, _CROSSINGS_M)
        found = [
            [
                Position(near.x - _CROSSINGS_M + x, y, near.z - _CROSSINGS_M + z)
                for x, y, z in (end[::turn] for end in ends)
            ]
            for turn, axes in ((1, (0, 1)), (-1, (1, 0)))
            for ends in _banks(around.feet.transpose(axes), around.water_y.transpose(axes), around.bare.transpose(axes))
        ]
        ways = [(one, other) for ends in found for one, other in (ends, ends[::-1])]
        return min(ways, key=lambda way: near.distance_to(way[0]), default=None)

    def are_parted_by_sea(self, one: Position, other: Position) -> bool:
        """On other land than the seed's, there may always be a way round."""
        return self.seeded is not None and self.seeded.are_parted(one, other)

    def free_ground(self, near: Position, range_m: int) -> Position | None:
        """The nearest spot where a body can be put down."""
        around = self.land.window(near, range_m)
        spots = _nearest_first(around.feet != WET, around.feet, near, range_m)
        return next((at for at in spots if all(self._is_free(at.shifted(dy=dy)) for dy in (0, 1))), None)

    def _is_free(self, at: Position) -> bool:
        return self.block_at(at).name in ("air", "grass", "wheat", "torch", "oak_sign")


def _resources(around: SurfaceGrids, block: str, near: Position, range_m: float) -> Iterator[Position]:
    if block not in RESOURCES:
        return iter(())
    exposed = _nearest_first(around.find == RESOURCES.index(block), around.find_y, near, range_m)
    # Stone that lies under soil is named by the ground above it.
    return chain(exposed, _nearest_first(around.has_stone, around.feet - 1, near, range_m) if block == "stone" else ())


def _lowest_and_highest(heights: NDArray[np.int16], half_width: int) -> tuple[NDArray[np.int16], NDArray[np.int16]]:
    """Of each square of that half width, by its middle."""
    lowest = highest = heights
    for axis in (0, 1):
        lowest = sliding_window_view(lowest, 2 * half_width + 1, axis).min(axis=-1)
        highest = sliding_window_view(highest, 2 * half_width + 1, axis).max(axis=-1)
    return lowest, highest


def _banks(
    feet: NDArray[np.int16], water_y: NDArray[np.int16], bare: NDArray[np.bool_]
) -> Iterator[list[tuple[int, int, int]]]:
    """Pairs of low banks that face each other along the first axis, with wide water between, as indices and height."""
    for lane in range(feet.shape[1]):
        for one, other in pairwise(np.flatnonzero(water_y[:, lane] == WET).tolist()):
            if other - one > _WIDEST_SWIM_M + 1 and bare[one, lane] and bare[other, lane]:
                y = int(water_y[one + 1, lane]) + 1
                if feet[one, lane] == y == feet[other, lane]:
                    yield [(one, y, lane), (other, y, lane)]


def _nearest_first(
    wanted: NDArray[np.bool_], heights: NDArray[np.int16], near: Position, range_m: float
) -> Iterator[Position]:
    """The wanted columns in range. Both grids cover the square that reaches `range_m` each way from `near`."""
    cells, half_width = _cells_in_range(range_m), int(range_m)
    for cell in cells[wanted.ravel()[cells]]:
        x, z = divmod(int(cell), 2 * half_width + 1)
        yield Position(near.x + x - half_width, int(heights[x, z]), near.z + z - half_width)


@cache
def _cells_in_range(range_m: float) -> NDArray[np.intp]:
    """Flat indices into such a square of the cells in range of its middle, nearest first."""
    span = np.arange(-int(range_m), int(range_m) + 1)
    squared = (span[:, None] ** 2 + span[None, :] ** 2).ravel()
    ranked = np.argsort(squared, kind="stable")
    return ranked[squared[ranked] <= range_m**2]
