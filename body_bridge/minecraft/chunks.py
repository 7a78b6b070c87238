"""A copy of the land that the bots have seen, so that the senses never wait for Node."""

import base64
import zlib
from dataclasses import dataclass
from itertools import product
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from body_bridge.body import Block
from body_bridge.terrain import AIR, COVERS, MELON, WATER
from ledgers.space import Position

RESOURCES = ("oak_log", "stone", "coal_ore", "iron_ore", "melon", "grass", "sweet_berry_bush")
NOTHING, WET = -1, -1000

_SIDE = 16
_SOILS = frozenset(
    {"grass_block", "dirt", "coarse_dirt", "rooted_dirt", "podzol", "mycelium", "dirt_path", "farmland", "mud", "sand"}
    | {"red_sand", "gravel", "clay", "sandstone", "red_sandstone", "snow_block", "moss_block", "packed_ice", "bedrock"}
    | {"granite", "diorite", "andesite", "tuff", "calcite", "deepslate", "copper_ore", "dripstone_block"}
)
_ROCKS = frozenset({"stone", "coal_ore", "iron_ore"})
_LIQUIDS = frozenset({"water", "lava", "ice"})
_DEEPEST_SOIL_M = 4
_KEPT_BELOW_M = 8
_BOULDER_M = 3
"""Rock on grass that is no higher than this is a boulder. Any other rock counts as ground."""
_DIGGING_HEIGHT_M = 5
_HEADROOM_M = 3
_RIPE_AGE = 7


@dataclass(frozen=True)
class SurfaceGrids:
    """Each column of an area as seen from above. All the arrays are indexed [x, z]."""

    feet: NDArray[np.int16]
    """The y at which one stands on the natural ground, or `WET`."""
    find: NDArray[np.int8]
    """An index into `RESOURCES`, or `NOTHING`."""
    find_y: NDArray[np.int16]
    bare: NDArray[np.bool_]
    """Whether it is dry, is not farmland, and has nothing but grass on it."""
    wild: NDArray[np.bool_]
    """Whether it is turf with nothing but grass and leaves above it."""
    has_stone: NDArray[np.bool_]
    """Whether it is bare, with stone a little way under its soil."""
    water_y: NDArray[np.int16]
    """The y of the top of open water, or `WET`."""


_NOWHERE, _NO = np.full((), WET, np.int16), np.full((), False)
_BLANK = SurfaceGrids(_NOWHERE, np.full((), NOTHING, np.int8), np.zeros((), np.int16), _NO, _NO, _NO, _NOWHERE)


class _Chunk(NamedTuple):
    low: int
    states: NDArray[np.uint16]
    """Indexed [y - low, z, x]."""


class ChunkCache:
    """The blocks of every chunk seen so far. `MinecraftWorld` updates it, and `MinecraftSurroundings` reads it."""

    def __init__(self) -> None:
        self._chunks: dict[tuple[int, int], _Chunk] = {}
        self._new: set[tuple[int, int]] = set()
        self._surfaces: dict[tuple[int, int], SurfaceGrids] = {}
        self._signs: dict[Position, str] = {}
        self._names: list[str] = []

    def set_block_names(self, blocks: list[tuple[str, int, int]]) -> None:
        """Each block's name, with the first and last of its states."""
        self._names = [name for name, first, last in blocks for _ in range(first, last + 1)]
        self._ripe_wheat = self._names.index("wheat") + _RIPE_AGE
        self._is = {
            name: np.array(self._names) == name for name in ("grass_block", "farmland", "dirt", "leaves", "water")
        }
        self._is_soil, self._is_rock, self._is_liquid, self._is_open = (
            np.isin(self._names, list(kinds)) for kinds in (_SOILS, _ROCKS, _LIQUIDS, ["air", "grass"])
        )
        self._is_soil |= np.char.endswith(self._names, "terracotta")
        self._resources = np.array(
            [RESOURCES.index(name) if name in RESOURCES else NOTHING for name in self._names], np.int8
        )

    def apply(self, changes: list[tuple[str, list[int], Any]]) -> None:
        for kind, where, what in changes:
            if kind == "chunk":
                states = np.frombuffer(zlib.decompress(base64.b64decode(what[1])), np.uint16)
                self._new |= {(where[0], where[1])} - self._chunks.keys()
                self._store((where[0], where[1]), _Chunk(what[0], states.reshape(-1, _SIDE, _SIDE).copy()))
            elif kind == "sign":
                self._signs[Position(*where)] = what
            else:
                self._set(Position(*where), what)

    def _store(self, key: tuple[int, int], chunk: _Chunk) -> None:
        self._chunks[key] = chunk
        self._surfaces.pop(key, None)

    def _set(self, at: Position, state: int) -> None:
        key = at.x >> 4, at.z >> 4
        if (chunk := self._chunks.get(key)) is None or at.y < chunk.low:
            return
        states, y = chunk.states, at.y - chunk.low
        if y >= len(states):
            states = np.pad(states, ((0, y + 1 - len(states)), (0, 0), (0, 0)))
        if state == 0:
            self._signs.pop(at, None)
        states[y, at.z & 15, at.x & 15] = state
        self._store(key, _Chunk(chunk.low, states))

    def block_at(self, at: Position) -> Block:
        low, states = self._chunks.get((at.x >> 4, at.z >> 4)) or (0, ())
        state = int(states[at.y - low][at.z & 15, at.x & 15]) if 0 <= at.y - low < len(states) else 0
        name = self._names[state]
        return Block(name, state == self._ripe_wheat, self._signs.get(at, "") if name.endswith("_sign") else "")

    def take_new_surfaces(self) -> dict[tuple[int, int], NDArray[np.int16]]:
        """The `Surfaces` of the chunks that have come since the last call."""
        covers = np.array([COVERS.index(name) if name in COVERS else MELON for name in RESOURCES] + [AIR])
        surfaces, self._new = {key: self._surface(key) for key in self._new}, set()
        return {
            key: np.where(
                it.feet == WET, [it.water_y - 2, np.full_like(it.feet, WATER)], [it.feet - 1, covers[it.find]]
            ).astype(np.int16)
            for key, it in surfaces.items()
            if it
        }

    def feet_y(self, x: int, z: int) -> int:
        surface = self._surface((x >> 4, z >> 4))
        return WET if surface is None else int(surface.feet[x & 15, z & 15])

    def window(self, middle: Position, half_width: int) -> SurfaceGrids:
        """A square of columns about a spot. Land that nobody has seen is neither dry nor water."""
        low_x, low_z = (middle.x - half_width) >> 4, (middle.z - half_width) >> 4
        span = (2 * half_width + 30) // _SIDE
        grids = [np.full((span * _SIDE, span * _SIDE), blank) for blank in vars(_BLANK).values()]
        for i, j in product(range(span), repeat=2):
            if part := self._surface((low_x + i, low_z + j)):
                for grid, values in zip(grids, vars(part).values(), strict=True):
                    grid[i * _SIDE : (i + 1) * _SIDE, j * _SIDE : (j + 1) * _SIDE] = values
        x, z, side = (middle.x - half_width) & 15, (middle.z - half_width) & 15, 2 * half_width + 1
        return SurfaceGrids(*(grid[x : x + side, z : z + side] for grid in grids))

    def _surface(self, key: tuple[int, int]) -> SurfaceGrids | None:
        if key not in self._surfaces and key in self._chunks:
            self._surfaces[key] = self._compute_surface(key)
        return self._surfaces.get(key)

    def _compute_surface(self, key: tuple[int, int]) -> SurfaceGrids:
        low, chunk = self._chunks[key]
        states = np.pad(chunk, ((0, _DIGGING_HEIGHT_M + 1), (0, 0), (0, 0))).transpose(0, 2, 1)
        x, z = np.indices((_SIDE, _SIDE))
        soil, rock, liquid = (_highest(kind[states]) for kind in (self._is_soil, self._is_rock, self._is_liquid))
        is_boulder = (rock - soil <= _BOULDER_M) & self._is["grass_block"][states[soil, x, z]]
        ground = np.where(is_boulder, soil, np.maximum(soil, rock))
        if (deep := int(ground.min()) - _KEPT_BELOW_M) > _SIDE:  # what lies further down is of no use
            self._chunks[key] = _Chunk(low + deep, chunk[deep:].copy())
        dry = (ground > liquid) & (ground >= 0)
        column = states[ground + np.arange(_DIGGING_HEIGHT_M + 1)[:, None, None], x, z]
        finds, height = self._finds(column, ground)
        is_free, is_leaves = self._is_open[column[1 : _HEADROOM_M + 1]], self._is["leaves"][column[1 : _HEADROOM_M + 1]]
        bare = dry & is_free.all(axis=0) & ~self._is["farmland"][column[0]]
        is_turf = self._is["grass_block"][column[0]] | self._is["dirt"][column[0]]
        under = states[np.maximum(ground - np.arange(1, _DEEPEST_SOIL_M + 1)[:, None, None], 0), x, z]
        subsoil = under[(~self._is["dirt"][under]).argmax(axis=0), x, z]
        return SurfaceGrids(
            feet=np.where(dry, low + ground + 1, WET).astype(np.int16),
            find=np.where(dry, finds, NOTHING).astype(np.int8),
            find_y=(low + ground + height).astype(np.int16),
            bare=bare,
            wild=dry & is_turf & (is_free | is_leaves).all(axis=0),
            has_stone=bare & is_turf & (self._resources[subsoil] == RESOURCES.index("stone")),
            water_y=np.where(~dry & self._is["water"][states[liquid, x, z]], low + liquid, WET).astype(np.int16),
        )

    def _finds(
        self, column: NDArray[np.uint16], ground: NDArray[np.int64]
    ) -> tuple[NDArray[np.int8], NDArray[np.int64]]:
        """What can be taken from each column, which begins with its ground block, and how high above that it is.

        A tree is felled from below, or its logs would land on its trunk, and not through leaves, on which they would
        lodge. Bare rock is dug only where that leaves no pit.
        """
        x, z = np.indices((_SIDE, _SIDE))
        finds, rim = self._resources[column], np.pad(ground, 1, constant_values=1000)
        lowest_beside = np.minimum.reduce([rim[:-2, 1:-1], rim[2:, 1:-1], rim[1:-1, :-2], rim[1:-1, 2:]])
        finds[0][(ground <= lowest_beside) & (finds[0] == RESOURCES.index("stone"))] = NOTHING
        first_solid = 1 + (~self._is_open[column[1:]]).argmax(axis=0)
        is_log = finds == RESOURCES.index("oak_log")
        top = np.maximum(_highest((finds != NOTHING) & ~is_log), 0)
        height = np.where(is_log[first_solid, x, z], first_solid, top)
        return finds[height, x, z], height


def _highest(matches: NDArray[np.bool_]) -> NDArray[np.int64]:
    """The greatest first index that is true in each column, or -1."""
    return np.where(matches.any(axis=0), len(matches) - 1 - matches[::-1].argmax(axis=0), -1)
