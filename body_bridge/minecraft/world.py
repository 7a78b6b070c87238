"""Real Minecraft behind the `World` interface."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, get_args

from pydantic import TypeAdapter

from body_bridge.body import BodyState, Feature, Happening, Outcome, Primitive
from body_bridge.minecraft.bundled_server import Journal
from body_bridge.minecraft.chunks import ChunkCache
from body_bridge.minecraft.players import PlayerTracker, primitive_json
from body_bridge.minecraft.saved_land import saved_world
from body_bridge.minecraft.seen_land import SEEN_LAND, keep_seen
from body_bridge.minecraft.stage import MinecraftStage
from body_bridge.minecraft.supervisor import POLL_SECONDS, MinecraftSupervisor
from body_bridge.minecraft.surroundings import MinecraftSurroundings
from body_bridge.minecraft.text import OPERATOR, chat_lines
from body_bridge.terrain import terrain_for
from ledgers.errors import RunPaused, SetupError
from ledgers.space import Position
from world_configs.settings import Settings

MAX_VILLAGERS = 64
_FORMAT = 2
"""The bundled server upgrades the journal of format 1 as it starts."""
_DAY_TICKS = 24_000
_SKY_DRIFT, _SKY_CHECK_SECONDS = 0.01, 5


@dataclass
class SavedMinecraftWorld:
    """The world's part of a checkpoint. The names of its fields are stored."""

    format: int = _FORMAT
    now: float = 0.0
    sunrise: float = 0.0
    origin: Position | None = None
    cast: PlayerTracker = field(default_factory=PlayerTracker)
    journal: Journal = field(default_factory=list)
    """The bundled server's world. A user's own server keeps its own, and cannot be wound back."""


_SAVED = TypeAdapter(SavedMinecraftWorld)


def open_world(
    settings: Settings, folder: Path, saved: dict[str, Any] | None, notice: Callable[[str], None]
) -> "MinecraftWorld":
    check_villager_limit(settings)
    saved_world(settings)
    if saved and saved.get("format") not in (1, _FORMAT):
        raise SetupError("This run's Minecraft world was saved by a newer Folkmoot. Upgrade Folkmoot to resume it.")
    past = _SAVED.validate_python(saved | {"format": _FORMAT}) if saved else SavedMinecraftWorld()
    try:
        world = MinecraftWorld(settings, folder / "minecraft", past, notice)
    except OSError as error:
        raise SetupError(
            f"{folder / 'minecraft'} cannot be written ({error.strerror}). See that it has room."
        ) from None
    try:
        world.enter()
    except BaseException as error:
        world.close()
        if isinstance(error, RunPaused):
            raise SetupError(str(error)) from None
        raise
    version = "" if settings.server else f" {settings.minecraft.version}"
    notice(f"To watch, join {world.supervisor.address} with Minecraft Java Edition{version}.")
    if settings.server and (ignored := _ignored_settings(settings)):
        notice(f"Your server keeps its own rules, so these settings have no effect: {', '.join(ignored)}.")
    return world


def _ignored_settings(settings: Settings) -> list[str]:
    changed = [f"nature.{key}" for key in settings.nature.model_dump(exclude_defaults=True) if key != "day"]
    return changed + ["starvation_kills"] * settings.starvation_kills


def check_villager_limit(settings: Settings) -> None:
    if settings.villagers > MAX_VILLAGERS:
        raise SetupError(
            f"Minecraft takes at most {MAX_VILLAGERS} founders, not {settings.villagers}. "
            "Lower --villagers, or use the embedded world."
        )


class MinecraftWorld:
    """The `World` in which each villager is a bot on a Minecraft server.

    The engine gets it from `open_world` and calls `advance`, which polls the bots. Its time follows the wall clock, and
    stands still while Node or the server is down.
    """

    supports: frozenset[Feature] = frozenset(get_args(Feature))
    real_time = True

    def __init__(
        self, settings: Settings, folder: Path, saved: SavedMinecraftWorld, notice: Callable[[str], None]
    ) -> None:
        self._settings, self._saved = settings, saved
        self.now, self.tracker, self._land = saved.now, saved.cast, ChunkCache()
        seeded = None if settings.server or settings.minecraft.land else terrain_for(settings)
        self.surroundings = MinecraftSurroundings(self._land, self.tracker, self._day_fraction, seeded)
        self._seen_file = None if seeded else folder / SEEN_LAND
        self.supervisor = MinecraftSupervisor(settings, folder, saved.journal, self, notice)
        self.stage = MinecraftStage(self.supervisor, self.tracker, self.surroundings, self.body, self._set_sunrise)
        self._epoch: float | None = None
        self._polled = self._sky_checked = 0.0

    @property
    def origin(self) -> Position:
        assert self._saved.origin
        return self._saved.origin

    def enter(self) -> None:
        """Join the server, choose the origin of a new world, and set the time of day."""
        server = self.supervisor.command("open")
        if not server["isOperator"]:
            raise SetupError(
                f"{OPERATOR} is no operator on {self.supervisor.address}, so it cannot bring villagers in. "
                f"At the server's console, run: op {OPERATOR}"
            )
        self._land.set_block_names(server["blocks"])
        if self._saved.origin is None:
            x, z = self._settings.minecraft.origin or server["spawn"][::2]
            self._saved.origin = self.stage.free_ground(Position(x, 0, z))
        self.stage.set_time(self._day_fraction())

    def body(self, who: str) -> "MinecraftBody":
        return MinecraftBody(self, who)

    def apply(self, settings: Settings) -> None:
        """A server keeps the rules that it was started with."""

    def advance(self, until: float) -> list[Happening]:
        if self._epoch is None:
            self._epoch = time.monotonic() - self.supervisor.lost_seconds - self.now
        while True:
            if self.supervisor.has_orders or time.monotonic() - self._polled >= POLL_SECONDS:
                self.supervisor.exchange()
                self._polled = time.monotonic()
            wall = time.monotonic() - self.supervisor.lost_seconds - self._epoch
            self.now = max(self.now, min(round(wall, 2), until))
            if self.tracker.unreported or self.now >= until:
                return self.tracker.pop_happenings()
            time.sleep(max(0.0, min(POLL_SECONDS, until - wall)))

    def save(self) -> dict[str, Any]:
        server = self.supervisor.server
        self._saved.now, self._saved.journal = self.now, server.journal() if server else []
        if self._seen_file:
            keep_seen(self._seen_file, self._land.take_new_surfaces())
        stored: dict[str, Any] = _SAVED.dump_python(self._saved, mode="json")
        return stored

    def close(self) -> None:
        self.supervisor.close()

    def apply_update(self, update: dict[str, Any]) -> None:
        self._land.apply(update["land"])
        self.tracker.apply_update(update)
        if (ticks := update.get("timeOfDay")) is not None and self.now > self._sky_checked + _SKY_CHECK_SECONDS:
            self._sky_checked = self.now
            self._sync_time_of_day(ticks / _DAY_TICKS)

    def restore_orders(self) -> list[dict[str, Any]]:
        return self.tracker.restore_orders(self.now)

    def _set_sunrise(self, day_fraction: float) -> None:
        self._saved.sunrise = self.now - day_fraction * self._settings.nature.day

    def _day_fraction(self) -> float:
        return (self.now - self._saved.sunrise) / self._settings.nature.day % 1

    def _sync_time_of_day(self, shown: float) -> None:
        """Set the server's time to the run's. Its day may have another length, and goes on during an outage."""
        if abs((shown - self._day_fraction() + 0.5) % 1 - 0.5) > _SKY_DRIFT:
            self.supervisor.order("cue", cue="setTime", fraction=self._day_fraction())


@dataclass(frozen=True)
class MinecraftBody:
    world: MinecraftWorld
    who: str

    def begin(self, primitive: Primitive) -> None:
        player = self.world.tracker.players[self.who]
        assert player.primitive is None, "a body runs one primitive at a time"
        player.primitive, player.began = primitive, self.world.now
        if player.gone:
            self.world.tracker.end(Outcome(self.who, "stopped"), {})
        else:
            self.world.supervisor.order("begin", who=self.who, primitive=primitive_json(primitive))

    def stop(self) -> None:
        player = self.world.tracker.players[self.who]
        if player.primitive is not None:
            player.stopping = True
            self.world.supervisor.order("stop", who=self.who)

    def say(self, words: str) -> None:
        if not self.world.tracker.players[self.who].gone:
            for line in chat_lines(words):
                self.world.supervisor.order("say", who=self.who, line=line)

    def state(self) -> BodyState:
        player = self.world.tracker.players[self.who]
        health = max(1, player.health) if player.alive else 0
        return BodyState(player.at, health, player.food, dict(player.inventory), player.alive)
