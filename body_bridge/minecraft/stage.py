"""What scenarios may do in Minecraft, through the operator's commands."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass

from body_bridge.body import Block, Body
from body_bridge.minecraft.players import MinecraftPlayer, PlayerTracker
from body_bridge.minecraft.supervisor import MinecraftSupervisor
from body_bridge.minecraft.surroundings import MinecraftSurroundings
from body_bridge.minecraft.text import player_name, sign_lines
from ledgers.errors import SetupError
from ledgers.items import FULL, add_goods, difference
from ledgers.space import Position

_GUEST_PREFIX = "fm_"
"""Put before names on a user's server. Offline mode knows players by name alone, so a bot could displace a person."""
_SEARCHES_M = (8, 48)


@dataclass(frozen=True)
class MinecraftStage:
    supervisor: MinecraftSupervisor
    tracker: PlayerTracker
    surroundings: MinecraftSurroundings
    body: Callable[[str], Body]
    set_sunrise: Callable[[float], None]

    def spawn(self, who: str, name: str, near: Position) -> None:
        players, supervisor = self.tracker.players, self.supervisor
        taken = (player.name for player in players.values())
        player = MinecraftPlayer(
            player_name(name, taken, "" if supervisor.server else _GUEST_PREFIX), self.free_ground(near)
        )
        supervisor.command("spawn", who=who, name=player.name, at=player.at)
        players[who] = player

    def free_ground(self, near: Position) -> Position:
        self.supervisor.command("survey", at=near)
        for range_m in _SEARCHES_M:
            if at := self.surroundings.free_ground(near, range_m):
                return at
        raise SetupError(
            f"There is no dry land within {range_m} m of x={near.x}, z={near.z} in this Minecraft world. "
            'Name a better place with --set "minecraft.origin=[X, Z]".'
        )

    def seat(self, who: str, at: Position) -> None:
        self.body(who).stop()
        self._command_for(who, "seat", at=self.free_ground(at))

    def kill(self, who: str) -> None:
        self._command_for(who, "kill")
        self.tracker.mark_dead(who)

    def give(self, who: str, goods: Mapping[str, int]) -> None:
        wanted = {_checked_name(item): count for item, count in goods.items() if count > 0}
        if (arrived := self._command_for(who, "give", goods=wanted)) is None:
            return
        add_goods(self.tracker.players[who].inventory, arrived)
        if lacking := difference(wanted, arrived):
            raise SetupError(
                f"{', '.join(lacking)} could not be given in full, since a Minecraft player carries only 36 stacks. "
                "Give less."
            )

    def take(self, who: str, goods: Mapping[str, int]) -> None:
        wanted = {_checked_name(item): count for item, count in goods.items() if count > 0}
        if taken := self._command_for(who, "take", goods=wanted):
            add_goods(self.tracker.players[who].inventory, taken, -1)

    def stock(self, at: Position, goods: Mapping[str, int]) -> None:
        raise SetupError("Chests cannot be stocked in Minecraft. Use the embedded world.")

    def set_vitals(self, who: str, health: int, food: int) -> None:
        is_bundled = self.supervisor.server is not None
        if not is_bundled and (health, food) != (FULL, FULL):
            raise SetupError("Minecraft has no command that sets health or food. Use the bundled server for this.")
        self._command_for(who, "setVitals", health=health, food=food, exactly=is_bundled)

    def set_block(self, at: Position, block: Block) -> None:
        state = _checked_name(block.name) + ("[age=7]" if block.ripe else "")
        self.supervisor.command("setBlock", at=at, state=state, lines=sign_lines(block.words) if block.words else [])

    def set_time(self, day_fraction: float) -> None:
        self.set_sunrise(day_fraction)
        self.supervisor.command("setTime", fraction=day_fraction % 1)

    def _command_for(self, who: str, cue: str, **fields: object) -> dict[str, int] | None:
        """Run a command on a player. Does nothing and returns None if the player is dead."""
        if self.tracker.players[who].gone:
            return None
        result: dict[str, int] | None = self.supervisor.command(cue, who=who, **fields)
        return result


def _checked_name(name: str) -> str:
    """The name goes into a server command, so it must hold nothing else."""
    if not re.fullmatch("[a-z0-9_]+", name):
        raise SetupError(f"{name!r} is not the name of a Minecraft item or block, such as oak_planks.")
    return name
