"""The one gate that every sighting and hearing passes."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from ledgers.space import Position

_TILE_M = 8


class Pose(NamedTuple):
    at: Position
    alive: bool
    awake: bool


@dataclass
class Walls:
    """The opaque blocks that villagers have placed: a fold over `placed` events."""

    blocks: list[Position] = field(default_factory=list)

    def __post_init__(self) -> None:
        self._solid = set(self.blocks)
        self._tiles = {(at.x // _TILE_M, at.z // _TILE_M) for at in self.blocks}

    def add(self, at: Position) -> None:
        if at not in self._solid:
            self.blocks.append(at)
            self._solid.add(at)
            self._tiles.add((at.x // _TILE_M, at.z // _TILE_M))

    def is_clear(self, a: Position, b: Position) -> bool:
        """Whether no wall crosses the line between eyes above `a` and above `b`. It is the same both ways."""
        if b < a:
            a, b = b, a
        low_z, high_z = (a.z, b.z) if a.z < b.z else (b.z, a.z)
        for x in range(a.x // _TILE_M, b.x // _TILE_M + 1):
            for z in range(low_z // _TILE_M, high_z // _TILE_M + 1):
                if (x, z) in self._tiles:
                    return self._solid.isdisjoint(_between_eyes(a, b))
        return True


def _between_eyes(a: Position, b: Position) -> Iterator[tuple[int, int, int]]:
    """The blocks on the line, without its ends. Each touches the last, so a closed shell cannot be slipped through."""
    dx, dy, dz = b.x - a.x, b.y - a.y, b.z - a.z
    steps = max(abs(dx), abs(dy), abs(dz))
    x, y, z, twice = a.x, a.y + 1, a.z, 2 * steps
    for step in range(2, twice, 2):
        yield x + (dx * step + steps) // twice, y + (dy * step + steps) // twice, z + (dz * step + steps) // twice


def can_perceive(observer: Pose, spot: Position, walls: Walls, range_m: float) -> bool:
    """Alive, awake, in range and not blocked."""
    return (
        observer.alive
        and observer.awake
        and observer.at.distance_to(spot) <= range_m
        and walls.is_clear(observer.at, spot)
    )
