"""Each body's state, and an index of bodies by place."""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from body_bridge.tagging import StoredPrimitive
from ledgers.items import FULL, TOOLS, Goods, add_goods
from ledgers.space import Position

_SECONDS_PER_HEALTH_POINT = 4.0
"""Minecraft's pace of both healing and starving."""
_WELL_FED_ABOVE = 17
_TILE_M = 16


@dataclass
class RunningPrimitive:
    """The primitive that a body is carrying out. For a walk, `way` holds every block of the path."""

    primitive: StoredPrimitive
    began: float
    ends: float
    ticket: int
    """Matches the timer that ends it, so that the timer of a stopped primitive is ignored."""
    way: list[Position] = field(default_factory=list)


@dataclass
class EmbeddedBodyState:
    """One body, as it is saved. Its position, food and health are computed from the time, so nothing needs a tick."""

    at: Position
    measured: float
    """When `health` and `food` had these values."""
    health: float = FULL
    food: float = FULL
    alive: bool = True
    inventory: Goods = field(default_factory=dict)
    wear: Goods = field(default_factory=dict)
    task: RunningPrimitive | None = None

    def position(self, now: float) -> Position:
        task = self.task
        if task is None or not task.way:
            return self.at
        return task.way[self.steps_taken(now)]

    def steps_taken(self, now: float) -> int:
        task = self.task
        assert task is not None
        last = len(task.way) - 1
        return last if now >= task.ends else int(last * (now - task.began) / (task.ends - task.began))

    def vitals(self, now: float, hunger_interval: float) -> tuple[float, float]:
        """Health and food at this time. Starving takes health down to 1 only; `starves_at` gives the time of death."""
        elapsed = now - self.measured
        healing = min(elapsed, max(0.0, (self.food - _WELL_FED_ABOVE) * hunger_interval))
        starving = max(0.0, elapsed - self.food * hunger_interval)
        healed = min(FULL, self.health + healing / _SECONDS_PER_HEALTH_POINT)
        health = max(min(1.0, healed), healed - starving / _SECONDS_PER_HEALTH_POINT)
        return health, max(0.0, self.food - elapsed / hunger_interval)

    def measure(self, now: float, hunger_interval: float) -> None:
        self.health, self.food = self.vitals(now, hunger_interval)
        self.measured = now

    def starves_at(self, hunger_interval: float) -> float:
        empty = self.measured + self.food * hunger_interval
        return round(empty + math.ceil(self.vitals(empty, hunger_interval)[0]) * _SECONDS_PER_HEALTH_POINT, 2)

    def wear_out(self, tool: str | None) -> None:
        if tool in TOOLS:
            add_goods(self.wear, {tool: 1})
            if self.wear[tool] >= TOOLS[tool].uses:
                del self.wear[tool]
                add_goods(self.inventory, {tool: -1})


class BodyIndex:
    """Finds the living bodies near a spot.

    A walker is listed under every tile of its path, so `update` is needed only when a walk begins or ends, or when a
    body is added, moved or killed.
    """

    def __init__(self, bodies: dict[str, EmbeddedBodyState]) -> None:
        self._bodies = bodies
        self._tiles: dict[tuple[int, int], set[str]] = defaultdict(set)
        self._tiles_of: dict[str, set[tuple[int, int]]] = {}
        for who in bodies:
            self.update(who)

    def update(self, who: str) -> None:
        state = self._bodies[who]
        spots: Sequence[Position] = state.task.way if state.task and state.task.way else (state.at,)
        tiles = {(at[0] // _TILE_M, at[2] // _TILE_M) for at in spots} if state.alive else set()
        before = self._tiles_of.get(who, set())
        for tile in before - tiles:
            self._tiles[tile].discard(who)
        for tile in tiles - before:
            self._tiles[tile].add(who)
        self._tiles_of[who] = tiles

    def passing(self, at: Position) -> list[str]:
        """The bodies that are in this spot's tile, or whose path crosses it."""
        return sorted(self._tiles.get((at.x // _TILE_M, at.z // _TILE_M), ()))

    def near(self, at: Position, range_m: float, now: float) -> list[tuple[str, Position]]:
        around: set[str] = set()
        tiles_z = range(int(at.z - range_m) // _TILE_M, int(at.z + range_m) // _TILE_M + 1)
        for x in range(int(at.x - range_m) // _TILE_M, int(at.x + range_m) // _TILE_M + 1):
            for z in tiles_z:
                around.update(self._tiles.get((x, z), ()))
        placed = [(who, self._bodies[who].position(now)) for who in sorted(around)]
        return [pair for pair in placed if at.distance_to(pair[1]) <= range_m]
