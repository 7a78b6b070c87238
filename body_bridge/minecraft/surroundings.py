"""`Surroundings` for Minecraft, answered from what the bots' clients last reported."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from functools import cache
from itertools import islice

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from body_bridge.body import Animal, Block
from body_bridge.minecraft.chunks import RESOURCES, WET, ChunkCache, SurfaceGrids
from body_bridge.minecraft.players import PlayerTracker
from ledgers.space import Position

_EYES_M = 1.5
_SAMPLE_M = 4
"""How often along a line of sight the ground is measured."""


@dataclass(frozen=True)
class MinecraftSurroundings:
    land: ChunkCache
    tracker: PlayerTracker
    day_fraction: Callable[[], float]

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
        lowest = highest = np.where(around.bare, around.feet, WET)
        for axis in (0, 1):
            lowest = sliding_window_view(lowest, 2 * half_width + 1, axis).min(axis=-1)
            highest = sliding_window_view(highest, 2 * half_width + 1, axis).max(axis=-1)
        return _nearest_first((lowest == highest) & (lowest != WET), lowest, near, range_m)

    def is_clear(self, a: Position, b: Position) -> bool:
        a, b = sorted((a, b))
        parts = max(2, round(a.distance_to(b) / _SAMPLE_M))
        return all(
            self.land.feet_y(a.x + (b.x - a.x) * part // parts, a.z + (b.z - a.z) * part // parts)
            <= a.y + (b.y - a.y) * part / parts + _EYES_M
            for part in range(1, parts)
        )

    def crossing(self, near: Position) -> None:
        """There are no boats."""

    def free_ground(self, near: Position, range_m: int) -> Position | None:
        """The nearest spot where a body can be put down."""
        around = self.land.window(near, range_m)
        spots = _nearest_first(around.feet != WET, around.feet, near, range_m)
        return next((at for at in spots if all(self._is_free(at.shifted(dy=dy)) for dy in (0, 1))), None)

    def _is_free(self, at: Position) -> bool:
        return self.block_at(at).name in ("air", "grass", "tall_grass", "snow", "wheat", "torch", "oak_sign")


def _resources(around: SurfaceGrids, block: str, near: Position, range_m: float) -> Iterator[Position]:
    if block not in RESOURCES:
        return iter(())
    return _nearest_first(around.find == RESOURCES.index(block), around.find_y, near, range_m)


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
