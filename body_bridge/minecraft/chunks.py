"""A copy of the land that the bots have seen, so that the senses never wait for Node."""

import base64
import zlib
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from body_bridge.body import Block
from ledgers.space import Position

RESOURCES = ("oak_log", "stone", "coal_ore", "iron_ore", "melon", "grass")
NOTHING, WET = -1, -1

_SIDE = 16
_SOILS = frozenset(
    {"grass_block", "dirt", "coarse_dirt", "podzol", "mycelium", "grass_path", "farmland", "sand", "red_sand", "gravel"}
    | {"clay", "sandstone", "terracotta", "snow_block", "granite", "diorite", "andesite", "bedrock"}
)
_ROCKS = frozenset({"stone", "coal_ore", "iron_ore"})
_LIQUIDS = frozenset({"water", "lava", "ice", "seagrass", "kelp"})
_AIRS = frozenset({"air", "cave_air", "void_air"})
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


class ChunkCache:
    """The blocks of every chunk seen so far. `MinecraftWorld` updates it, and `MinecraftSurroundings` reads it."""

    def __init__(self) -> None:
        self._chunks: dict[tuple[int, int], NDArray[np.uint16]] = {}
        """Block states, indexed [y, z, x]."""
        self._surfaces: dict[tuple[int, int], SurfaceGrids] = {}
        self._signs: dict[Position, str] = {}
        self._names: list[str] = []

    def set_block_names(self, blocks: list[tuple[str, int, int]]) -> None:
        """Each block's name, with the first and last of its states."""
        self._names = ["air" if name in _AIRS else name for name, first, last in blocks for _ in range(first, last + 1)]
        self._ripe_wheat = self._names.index("wheat") + _RIPE_AGE
        names = np.array(self._names)
        self._is_soil, self._is_rock, self._is_liquid, self._is_open, self._is_turf, self._is_field = (
            np.isin(names, list(kinds))
            for kinds in (_SOILS, _ROCKS, _LIQUIDS, ["air", "grass"], ["grass_block"], ["farmland"])
        )
        self._resources = np.array(
            [RESOURCES.index(name) if name in RESOURCES else NOTHING for name in self._names], np.int8
        )

    def apply(self, changes: list[tuple[str, list[int], Any]]) -> None:
        for kind, where, what in changes:
            if kind == "chunk":
                states = np.frombuffer(zlib.decompress(base64.b64decode(what)), np.uint16)
                self._store((where[0], where[1]), states.reshape(-1, _SIDE, _SIDE).copy())
            elif kind == "sign":
                self._signs[Position(*where)] = what
            else:
                self._set(Position(*where), what)

    def _store(self, key: tuple[int, int], states: NDArray[np.uint16]) -> None:
        self._chunks[key] = states
        self._surfaces.pop(key, None)

    def _set(self, at: Position, state: int) -> None:
        key = at.x >> 4, at.z >> 4
        if (states := self._chunks.get(key)) is None or at.y < 0:
            return
        if at.y >= len(states):
            states = np.pad(states, ((0, at.y + 1 - len(states)), (0, 0), (0, 0)))
        if state == 0:
            self._signs.pop(at, None)
        states[at.y, at.z & 15, at.x & 15] = state
        self._store(key, states)

    def block_at(self, at: Position) -> Block:
        states = self._chunks.get((at.x >> 4, at.z >> 4))
        state = int(states[at.y, at.z & 15, at.x & 15]) if states is not None and 0 <= at.y < len(states) else 0
        name = self._names[state]
        return Block(name, state == self._ripe_wheat, self._signs.get(at, "") if name.endswith("_sign") else "")

    def feet_y(self, x: int, z: int) -> int:
        surface = self._surface((x >> 4, z >> 4))
        return WET if surface is None else int(surface.feet[x & 15, z & 15])

    def window(self, middle: Position, half_width: int) -> SurfaceGrids:
        """A square of columns about a spot. ChunkCache that nobody has seen reads as water."""
        low_x, low_z = (middle.x - half_width) >> 4, (middle.z - half_width) >> 4
        span = (2 * half_width + 30) // _SIDE
        shape = span * _SIDE, span * _SIDE
        feet, find_y = np.full(shape, WET, np.int16), np.zeros(shape, np.int16)
        find, bare = np.full(shape, NOTHING, np.int8), np.zeros(shape, np.bool_)
        for i in range(span):
            for j in range(span):
                if part := self._surface((low_x + i, low_z + j)):
                    cells = np.s_[i * _SIDE : (i + 1) * _SIDE, j * _SIDE : (j + 1) * _SIDE]
                    feet[cells], find[cells], find_y[cells], bare[cells] = part.feet, part.find, part.find_y, part.bare
        x, z = (middle.x - half_width) & 15, (middle.z - half_width) & 15
        square = np.s_[x : x + 2 * half_width + 1, z : z + 2 * half_width + 1]
        return SurfaceGrids(feet[square], find[square], find_y[square], bare[square])

    def _surface(self, key: tuple[int, int]) -> SurfaceGrids | None:
        if key not in self._surfaces and key in self._chunks:
            self._surfaces[key] = self._compute_surface(self._chunks[key])
        return self._surfaces.get(key)

    def _compute_surface(self, chunk: NDArray[np.uint16]) -> SurfaceGrids:
        states = np.pad(chunk, ((0, _DIGGING_HEIGHT_M + 1), (0, 0), (0, 0))).transpose(0, 2, 1)
        x, z = np.indices((_SIDE, _SIDE))
        soil, rock, liquid = (_highest(kind[states]) for kind in (self._is_soil, self._is_rock, self._is_liquid))
        is_boulder = (rock - soil <= _BOULDER_M) & self._is_turf[states[soil, x, z]]
        ground = np.where(is_boulder, soil, np.maximum(soil, rock))
        dry = (ground > liquid) & (ground >= 0)

        # From the ground block itself upward. Bare rock is dug only where that leaves no pit to be trapped in.
        column = states[ground + np.arange(_DIGGING_HEIGHT_M + 1)[:, None, None], x, z]
        finds, rim = self._resources[column], np.pad(ground, 1, constant_values=255)
        lowest_beside = np.minimum.reduce([rim[:-2, 1:-1], rim[2:, 1:-1], rim[1:-1, :-2], rim[1:-1, 2:]])
        finds[0][ground <= lowest_beside] = NOTHING
        top = np.maximum(_highest(finds != NOTHING), 0)
        return SurfaceGrids(
            feet=np.where(dry, ground + 1, WET).astype(np.int16),
            find=np.where(dry, finds[top, x, z], NOTHING).astype(np.int8),
            find_y=(ground + top).astype(np.int16),
            bare=dry & self._is_open[column[1 : _HEADROOM_M + 1]].all(axis=0) & ~self._is_field[column[0]],
        )


def _highest(matches: NDArray[np.bool_]) -> NDArray[np.int64]:
    """The greatest first index that is true in each column, or -1."""
    return np.where(matches.any(axis=0), len(matches) - 1 - matches[::-1].argmax(axis=0), -1)
