"""The ground, what grows on it and what is built on it."""

import heapq
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache

import numpy as np
from numpy.typing import NDArray

from body_bridge.body import Block
from body_bridge.terrain import AIR, COVER_HEIGHT, COVERS, GRASS, SEA_LEVEL, WATER, Terrain
from ledgers.items import Goods
from ledgers.space import Position

_PAD = 66
"""The width of sea added around the grids. It is wider than any search, so no search needs a bounds check."""
_CODES = {name: code for code, name in enumerate(COVERS)}


@dataclass
class PlacedBlock:
    """A block that a villager or a scenario placed."""

    at: Position
    name: str
    since: float = 0.0
    words: str = ""
    contents: Goods = field(default_factory=dict)


@dataclass
class SavedLand:
    """How the land differs from the terrain, which is not saved but generated again from the seed."""

    pieces: list[PlacedBlock] = field(default_factory=list)
    dug: list[tuple[int, int, int]] = field(default_factory=list)
    """x, z, and how many blocks of that column are left."""
    regrowth: list[tuple[float, int, int]] = field(default_factory=list)
    """A heap of the time, x and z of each dug column that is due to grow back."""


class EmbeddedLand:
    """The terrain with everything that has been dug from it or placed on it.

    `EmbeddedSimulation` makes it. The rules of the primitives change it, and routes and the surroundings read it.
    """

    def __init__(self, terrain: Terrain, state: SavedLand) -> None:
        self.terrain = terrain
        self._width, self._depth = terrain.cover.shape
        self._natural = np.pad(terrain.cover, _PAD, constant_values=WATER)
        self._heights = np.pad(terrain.height, _PAD, constant_values=SEA_LEVEL - 2)
        self._stride = self._natural.shape[1]
        self._feet = (np.where(self._natural == WATER, SEA_LEVEL, self._heights) + 1).astype(np.uint8).tobytes()
        # Each grid is a bytearray for quick single reads, with a numpy view of the same memory for searches.
        self._cover = bytearray(self._natural.tobytes())
        self._cover_view = np.frombuffer(self._cover, np.uint8)
        self._open = bytearray(np.isin(self._natural, (AIR, GRASS)).tobytes())
        self._open_view = np.frombuffer(self._open, np.int8).reshape(self._natural.shape)
        self._sites: dict[int, NDArray[np.bool_]] = {}
        self._left: dict[tuple[int, int], int] = {}
        self.pieces: dict[Position, PlacedBlock] = {}
        self.regrowth = list(state.regrowth)
        for x, z, left in state.dug:
            self._set_left(x, z, left)
        for placed in state.pieces:
            self.put(placed)

    def state(self) -> SavedLand:
        return SavedLand(list(self.pieces.values()), [(*xz, left) for xz, left in self._left.items()], self.regrowth)

    def _index(self, x: int, z: int) -> int:
        """A column's offset in the flat grids. Every column off the map gets offset 0, which is sea."""
        return (x + _PAD) * self._stride + z + _PAD if 0 <= x < self._width and 0 <= z < self._depth else 0

    def foot(self, x: int, z: int) -> Position:
        """Where the feet of someone standing in this column are."""
        return Position(x, self._feet[self._index(x, z)], z)

    def is_dry(self, x: int, z: int) -> bool:
        return self._cover[self._index(x, z)] != WATER

    def is_open(self, x: int, z: int) -> bool:
        """Whether one can walk there. Furniture is one block high, and is stepped over."""
        return bool(self._open[self._index(x, z)])

    def is_roofed(self, x: int, z: int) -> bool:
        return self.foot(x, z).shifted(dy=2) in self.pieces

    def open_window(self, low_x: int, low_z: int, high_x: int, high_z: int) -> NDArray[np.int8]:
        return self._open_view[low_x + _PAD : high_x + _PAD + 1, low_z + _PAD : high_z + _PAD + 1].copy()

    def top(self, x: int, z: int) -> Position:
        """The highest block of what grows there."""
        index = self._index(x, z)
        return Position(x, self._feet[index] + self._left.get((x, z), COVER_HEIGHT[self._cover[index]]) - 1, z)

    def name_at(self, at: Position) -> str:
        if placed := self.pieces.get(at):
            return placed.name
        x, y, z = at
        index = self._index(x, z)
        cover, feet = self._cover[index], self._feet[index]
        if y < feet:
            return "water" if cover == WATER else "grass_block" if y == feet - 1 else "dirt"
        return COVERS[cover] if y < feet + self._left.get((x, z), COVER_HEIGHT[cover]) else "air"

    def block_at(self, at: Position, sown_by: float) -> Block:
        """Wheat is ripe if it was sown no later than `sown_by`."""
        placed = self.pieces.get(at)
        if placed is None:
            return Block(self.name_at(at))
        return Block(placed.name, ripe=placed.name == "wheat" and placed.since <= sown_by, words=placed.words)

    def put(self, placed: PlacedBlock) -> None:
        x, y, z = placed.at
        index = self._index(x, z)
        if self._cover[index] == GRASS and y <= self._feet[index]:
            self._set_left(x, z, 0)
        self.pieces[placed.at] = placed
        if placed.name == "oak_planks" and 0 <= y - self._feet[index] <= 1:
            self._open[index] = False
        self._sites_changed(placed, added=True)

    def remove(self, at: Position, back_at: float) -> None:
        """Take a block away. A natural one grows back at `back_at`."""
        if placed := self.pieces.pop(at, None):
            self._sites_changed(placed, added=False)
            self._refresh_open(at.x, at.z)
            return
        if (at.x, at.z) not in self._left:
            heapq.heappush(self.regrowth, (back_at, at.x, at.z))
        self._set_left(at.x, at.z, self.top(at.x, at.z).y - self.foot(at.x, at.z).y)

    def regrow(self, x: int, z: int) -> None:
        foot = self.foot(x, z)
        if foot not in self.pieces and foot.shifted(dy=-1) not in self.pieces:
            del self._left[x, z]
            self._cover[self._index(x, z)] = int(self.terrain.cover[x, z])
            self._refresh_open(x, z)

    def _set_left(self, x: int, z: int, left: int) -> None:
        self._left[x, z] = left
        if not left:
            self._cover[self._index(x, z)] = AIR
            self._refresh_open(x, z)

    def _refresh_open(self, x: int, z: int) -> None:
        index = self._index(x, z)
        feet = self._feet[index]
        walled = "oak_planks" in (self.name_at(Position(x, feet, z)), self.name_at(Position(x, feet + 1, z)))
        self._open[index] = self._cover[index] in (AIR, GRASS) and not walled

    def covers_around(self, near: Position, range_m: float) -> bytes:
        """The cover of every column in range, nearest first."""
        offsets = _offsets_in_range(range_m, self._stride)[1]
        return self._cover_view.take(offsets + self._index(near.x, near.z), mode="clip").tobytes()

    def growing(self, block: str, near: Position, range_m: float, around: bytes) -> Iterator[Position]:
        """The tops of the columns of this block, nearest first. `around` comes from `covers_around`."""
        code, steps = _CODES.get(block), _offsets_in_range(range_m, self._stride)[0]
        found = -1
        while code is not None and (found := around.find(code, found + 1)) >= 0:
            dx, dz = steps[found]
            yield self.top(near.x + dx, near.z + dz)

    def level_sites(self, near: Position, half_width: int, range_m: float) -> Iterator[Position]:
        steps, offsets = _offsets_in_range(range_m, self._stride)
        free = self._site_grid(half_width).ravel().take(offsets + self._index(near.x, near.z), mode="clip")
        tables = [at for at, placed in self.pieces.items() if placed.name == "crafting_table"]
        for found in np.flatnonzero(free).tolist():
            x, z = near.x + steps[found][0], near.z + steps[found][1]
            if all(max(abs(x - table.x), abs(z - table.z)) > half_width for table in tables):
                yield self.foot(x, z)

    def _site_grid(self, half_width: int) -> NDArray[np.bool_]:
        """Whether each column is the middle of a flat, empty square of this size. The grid is cached."""
        if half_width not in self._sites:
            grid = np.isin(self._natural, (AIR, GRASS))
            # A square is flat and bare if each of its rows is, and the rows' middles are level with each other.
            for axis in (0, 1):
                fit = grid.copy()
                for step in range(-half_width, half_width + 1):
                    grid &= np.roll(fit, step, axis) & (np.roll(self._heights, step, axis) == self._heights)
            self._sites[half_width] = grid
            for placed in self.pieces.values():
                _rule_out_sites(grid, half_width, placed)
        return self._sites[half_width]

    def _sites_changed(self, placed: PlacedBlock, added: bool) -> None:
        if added:
            for half_width, grid in self._sites.items():
                _rule_out_sites(grid, half_width, placed)
        elif placed.name not in ("crafting_table", "wheat"):
            self._sites.clear()


def _rule_out_sites(grid: NDArray[np.bool_], half_width: int, placed: PlacedBlock) -> None:
    # Tables are moved often, so `level_sites` checks them itself. Wheat stands on farmland, which is ruled out already.
    if placed.name not in ("crafting_table", "wheat"):
        x, z = placed.at.x + _PAD, placed.at.z + _PAD
        grid[x - half_width : x + half_width + 1, z - half_width : z + half_width + 1] = False


@cache
def _offsets_in_range(range_m: float, stride: int) -> tuple[list[tuple[int, int]], NDArray[np.int64]]:
    """The steps to every column in range, nearest first, and the same as offsets into a flat grid."""
    range_m = min(range_m, _PAD - 2)
    span = range(-int(range_m), int(range_m) + 1)
    ranked = sorted((dx * dx + dz * dz, dx, dz) for dx in span for dz in span)
    steps = [(dx, dz) for squared, dx, dz in ranked if squared <= range_m * range_m]
    return steps, np.array([dx * stride + dz for dx, dz in steps], dtype=np.int64)
