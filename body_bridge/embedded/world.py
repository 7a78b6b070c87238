"""The embedded world behind the interfaces of `body.py`: `World`, `Body`, `Stage` and `Surroundings`."""

import heapq
import math
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass
from itertools import count, islice
from pathlib import Path
from typing import Any, get_args

from pydantic import TypeAdapter

from body_bridge.body import Animal, Block, BodyState, Feature, Happening, Primitive
from body_bridge.embedded import primitives
from body_bridge.embedded.bodies import EmbeddedBodyState
from body_bridge.embedded.land import PlacedBlock
from body_bridge.embedded.simulation import STARVATION_TICKET, EmbeddedSimulation, SavedEmbeddedWorld
from ledgers.items import add_goods
from ledgers.space import Position
from world_configs.settings import Settings

_SAVED = TypeAdapter(SavedEmbeddedWorld)


def open_world(
    settings: Settings, folder: Path, saved: dict[str, Any] | None, notice: Callable[[str], None]
) -> "EmbeddedWorld":
    return EmbeddedWorld(settings, _SAVED.validate_python(saved) if saved else SavedEmbeddedWorld())


class EmbeddedWorld(EmbeddedSimulation):
    """The default `World`. Its time jumps from one timer to the next, so it runs as fast as the computer allows.

    The engine gets it from `open_world` and calls `advance`. Skills, senses and scenarios use its bodies, surroundings
    and stage.
    """

    supports: frozenset[Feature] = frozenset(get_args(Feature))
    real_time = False

    def __init__(self, settings: Settings, saved: SavedEmbeddedWorld) -> None:
        super().__init__(settings, saved)
        self.origin = self.land.foot(*self.land.terrain.origin)
        self.stage, self.surroundings = EmbeddedStage(self), EmbeddedSurroundings(self)

    def body(self, who: str) -> "EmbeddedBody":
        return EmbeddedBody(self, who, self.bodies[who])

    def save(self) -> dict[str, Any]:
        self.clock.now = self.now
        saved = SavedEmbeddedWorld(self.clock, self.land.state(), self.herds.state, self.bodies, self.unreported)
        stored: dict[str, Any] = _SAVED.dump_python(saved, mode="json")
        return stored

    def close(self) -> None:
        """There are no processes or files to close."""

    def advance(self, until: float) -> list[Happening]:
        timers, regrowth = self.clock.timers, self.land.regrowth
        while not self.unreported:
            next_timer = timers[0][0] if timers else math.inf
            if regrowth and regrowth[0][0] <= min(next_timer, until):
                self.now, x, z = heapq.heappop(regrowth)
                self._regrow(x, z)
            elif next_timer <= until:
                self.now, ticket, who = heapq.heappop(timers)
                self._on_timer(who, ticket)
            else:
                self.now = max(self.now, until)
                break
        happenings, self.unreported = self.unreported, []
        return happenings

    def _on_timer(self, who: str, ticket: int) -> None:
        state = self.bodies[who]
        if ticket == STARVATION_TICKET:
            if self.hunger_kills and self.now >= state.starves_at(self.nature.hunger_interval):
                self.end_life(who, None, "starved")
        elif state.task and state.task.ticket == ticket:
            primitives.finish(self, who, state.task.primitive)

    def _regrow(self, x: int, z: int) -> None:
        at = self.land.foot(x, z)
        if self.index.near(at, 0, self.now) or self.land.name_at(at) == "crafting_table":
            heapq.heappush(self.land.regrowth, (self.now + 30, x, z))
        else:
            self.land.regrow(x, z)
            self.reroute_walkers(at)


@dataclass(slots=True)
class EmbeddedBody:
    world: EmbeddedSimulation
    who: str
    _state: EmbeddedBodyState

    def begin(self, primitive: Primitive) -> None:
        primitives.begin(self.world, self.who, primitive)

    def stop(self) -> None:
        primitives.stop(self.world, self.who)

    def say(self, words: str) -> None:
        """This world has no chat. The senses decide who hears the words."""

    def state(self) -> BodyState:
        state, now = self._state, self.world.now
        health, food = state.vitals(now, self.world.nature.hunger_interval)
        health_points = math.ceil(health) if state.alive else 0
        return BodyState(state.position(now), health_points, math.ceil(food), dict(state.inventory), state.alive)


@dataclass(frozen=True)
class EmbeddedStage:
    world: EmbeddedSimulation

    def spawn(self, who: str, name: str, near: Position) -> None:
        self.world.bodies[who] = EmbeddedBodyState(self._free_ground(near), self.world.now)
        self.world.index.update(who)
        self.world.change_vitals(who)

    def _free_ground(self, near: Position) -> Position:
        for ring in count():
            span = range(-ring, ring + 1)
            for dx, dz in ((dx, dz) for dx in span for dz in span if ring in (abs(dx), abs(dz))):
                if self.world.land.is_open(near.x + dx, near.z + dz):
                    return self.world.land.foot(near.x + dx, near.z + dz)
        raise AssertionError

    def seat(self, who: str, at: Position) -> None:
        primitives.stop(self.world, who)
        self.world.bodies[who].at = self._free_ground(at)
        self.world.index.update(who)

    def kill(self, who: str) -> None:
        self.world.end_life(who, None, "staged")

    def give(self, who: str, goods: Mapping[str, int]) -> None:
        add_goods(self.world.bodies[who].inventory, goods)

    def take(self, who: str, goods: Mapping[str, int]) -> None:
        add_goods(self.world.bodies[who].inventory, goods, -1)

    def stock(self, at: Position, goods: Mapping[str, int]) -> None:
        add_goods(self.world.land.pieces[at].contents, goods)

    def set_vitals(self, who: str, health: int, food: int) -> None:
        state = self.world.bodies[who]
        state.health, state.food, state.measured = health, food, self.world.now
        self.world.change_vitals(who)

    def set_block(self, at: Position, block: Block) -> None:
        world = self.world
        if block.name != "air":
            world.build(PlacedBlock(at, block.name, world.now - world.nature.crop_growth * block.ripe, block.words))
        elif world.land.name_at(at) != "air":
            world.land.remove(at, world.now + world.nature.regrowth)

    def set_time(self, day_fraction: float) -> None:
        self.world.clock.sunrise = self.world.now - day_fraction * self.world.nature.day


@dataclass(frozen=True)
class EmbeddedSurroundings:
    world: EmbeddedSimulation

    def position_of(self, who: str) -> Position:
        return self.world.bodies[who].position(self.world.now)

    def people_near(self, at: Position, range_m: float) -> list[tuple[str, Position]]:
        return self.world.index.near(at, range_m, self.world.now)

    def animals_near(self, at: Position, range_m: float) -> list[Animal]:
        return self.world.herds.near(at, range_m, self.world.now)

    def find(self, block: str, near: Position, range_m: float, limit: int) -> list[Position]:
        land = self.world.land
        return list(islice(land.growing(block, near, range_m, land.covers_around(near, range_m)), limit))

    def nearest_each(self, blocks: Collection[str], near: Position, range_m: float) -> dict[str, Position]:
        land = self.world.land
        around = land.covers_around(near, range_m)
        return {block: at for block in blocks if (at := next(land.growing(block, near, range_m, around), None))}

    def block_at(self, at: Position) -> Block:
        return self.world.block_at(at)

    def ground_at(self, x: int, z: int) -> Position | None:
        return self.world.land.foot(x, z) if self.world.land.is_dry(x, z) else None

    def level_sites(self, near: Position, half_width: int, range_m: float) -> Iterator[Position]:
        return self.world.land.level_sites(near, half_width, range_m)

    building_sites = level_sites

    def are_parted_by_sea(self, one: Position, other: Position) -> bool:
        return self.world.land.terrain.are_parted(one, other)

    def is_clear(self, a: Position, b: Position) -> bool:
        """Hills are broad and gentle, so it is enough to check the ground halfway between the two spots."""
        return self.world.land.foot((a.x + b.x) // 2, (a.z + b.z) // 2).y <= (a.y + b.y) / 2 + 1.5

    def crossing(self, near: Position) -> tuple[Position, Position] | None:
        land = self.world.land
        strait, middle = land.terrain.strait_x, land.terrain.origin[1]
        z = min(max(near.z, middle // 2), middle + middle // 2)
        west, east = (next(x for x in count(strait, step) if land.is_open(x, z)) for step in (-1, 1))
        shores = land.foot(west, z), land.foot(east, z)
        return shores if near.x < strait else shores[::-1]

    def day_fraction(self) -> float:
        return (self.world.now - self.world.clock.sunrise) / self.world.nature.day % 1
