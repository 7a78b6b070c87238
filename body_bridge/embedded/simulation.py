"""The embedded world's state, and the changes to it that primitives and scenarios share."""

import heapq
from dataclasses import dataclass, field
from typing import Literal

from body_bridge import terrain
from body_bridge.body import Block, Died, Hurt, Outcome, Primitive, Reason, Walk
from body_bridge.embedded import routes
from body_bridge.embedded.bodies import BodyIndex, EmbeddedBodyState, RunningPrimitive
from body_bridge.embedded.herds import Herds, SavedHerds
from body_bridge.embedded.land import EmbeddedLand, PlacedBlock, SavedLand
from ledgers.draws import chance
from ledgers.items import FULL
from ledgers.space import Position
from world_configs.settings import Settings

_WALK_M_S, _RUN_M_S, _ROW_M_S = 4.317, 5.612, 8.0
STARVATION_TICKET = 0
"""The ticket of a timer that checks for death by hunger. The tickets of primitives count from 1."""


@dataclass
class EmbeddedClock:
    now: float = 0.0
    sunrise: float = 0.0
    tickets: int = 0
    timers: list[tuple[float, int, str]] = field(default_factory=list)
    """A heap of the time, ticket and body of each timer."""


@dataclass
class SavedEmbeddedWorld:
    """The world's part of a checkpoint. The names of its fields, and of theirs, are stored."""

    clock: EmbeddedClock = field(default_factory=EmbeddedClock)
    land: SavedLand = field(default_factory=SavedLand)
    herds: SavedHerds = field(default_factory=SavedHerds)
    bodies: dict[str, EmbeddedBodyState] = field(default_factory=dict)
    unreported: list[Hurt | Died | Outcome] = field(default_factory=list)


class EmbeddedSimulation:
    """The land, animals, bodies and timers of one embedded world.

    `EmbeddedWorld` extends it with the `World` interface. The rules in `primitives.py` and the stage change it.
    """

    def __init__(self, settings: Settings, saved: SavedEmbeddedWorld) -> None:
        self._seed = settings.seed
        self.clock, self.now = saved.clock, saved.clock.now
        self.land = EmbeddedLand(terrain.terrain_for(settings), saved.land)
        self.herds = Herds(self.land, settings.seed, saved.herds)
        self.bodies, self.index = saved.bodies, BodyIndex(saved.bodies)
        self.unreported = saved.unreported
        self.apply(settings)

    def apply(self, settings: Settings) -> None:
        self.nature = settings.nature
        self.hunger_kills = settings.starvation_kills and self.nature.deaths
        for who in self.bodies:
            self._watch_for_starvation(who)

    def block_at(self, at: Position) -> Block:
        return self.land.block_at(at, self.now - self.nature.crop_growth)

    def start_walk(self, who: str, state: EmbeddedBodyState, walk: Walk) -> None:
        if walk.boat and not state.inventory.get("oak_boat"):
            return self.end_task(who, "lacks_items")
        if walk.boat:
            way, speed = routes.sea_route(self.land, state.at, walk.to), _ROW_M_S
        else:
            way, speed = routes.route(self.land, state.at, walk.to, walk.within), _RUN_M_S if walk.run else _WALK_M_S
        if way is None:
            return self.end_task(who, "no_path")
        self.schedule(who, walk, routes.length_m(way) / speed, way)
        return self.index.update(who)

    def schedule(self, who: str, primitive: Primitive, seconds: float, way: list[Position]) -> None:
        self.clock.tickets += 1
        ends = max(self.now, round(self.now + seconds, 2))
        self.bodies[who].task = RunningPrimitive(primitive, self.now, ends, self.clock.tickets, way)
        heapq.heappush(self.clock.timers, (ends, self.clock.tickets, who))

    def end_task(self, who: str, failure: Reason | None) -> None:
        state = self.bodies[who]
        state.at, state.task = state.position(self.now), None
        self.index.update(who)
        self.unreported.append(Outcome(who, failure))

    def build(self, placed: PlacedBlock) -> None:
        self.land.put(placed)
        self.reroute_walkers(placed.at)

    def reroute_walkers(self, at: Position) -> None:
        """If this spot has become blocked, find a new path for everyone who was going to cross it."""
        if self.land.is_open(at.x, at.z):
            return
        foot = self.land.foot(at.x, at.z)
        for who in self.index.passing(at):
            state = self.bodies[who]
            walk = state.task.primitive if state.task else None
            if state.task and isinstance(walk, Walk) and foot in state.task.way[state.steps_taken(self.now) + 1 :]:
                state.at, state.task = state.position(self.now), None
                self.start_walk(who, state, walk)

    def luck(self, who: str) -> float:
        """A draw from [0, 1) for what a dug block or a killed animal drops."""
        return chance(self._seed, "drops", who, self.now)

    def change_vitals(self, who: str, health: float = 0, food: float = 0) -> None:
        """Add to a body's health and food, and set its starvation timer again."""
        state = self.bodies[who]
        state.measure(self.now, self.nature.hunger_interval)
        state.health = max(state.health + health, 0 if self.nature.deaths else 1)
        state.food = min(FULL, state.food + food)
        self._watch_for_starvation(who)

    def _watch_for_starvation(self, who: str) -> None:
        if self.hunger_kills:
            due = self.bodies[who].starves_at(self.nature.hunger_interval)
            heapq.heappush(self.clock.timers, (max(due, self.now), STARVATION_TICKET, who))

    def strike(self, who: str, by: str, damage: float) -> None:
        self.change_vitals(who, health=-damage)
        self.unreported.append(Hurt(who, by, damage))
        if self.bodies[who].health <= 0:
            self.end_life(who, by, "killed")

    def end_life(self, who: str, by: str | None, how: Literal["killed", "starved", "staged"]) -> None:
        state = self.bodies[who]
        if state.alive:
            state.alive, state.inventory = False, {}
            self.unreported.append(Died(who, by, how))
            if state.task:
                self.end_task(who, "stopped")
            self.index.update(who)
