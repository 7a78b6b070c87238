"""Python's copy of each bot's state, kept current by the updates from the bots' Node process.

Inventories change only when `pop_happenings` returns an outcome, one at a time, so that each change has one cause.
"""

from dataclasses import dataclass, field, replace
from typing import Any

from pydantic import TypeAdapter

from body_bridge.body import Animal, Died, Happening, Hurt, Outcome, Primitive, Sleep, Write
from body_bridge.minecraft.text import sign_lines
from body_bridge.tagging import StoredPrimitive
from ledgers.items import FULL, Goods, add_goods
from ledgers.space import Position

_PRIMITIVE: TypeAdapter[Primitive] = TypeAdapter(StoredPrimitive)


@dataclass
class MinecraftPlayer:
    name: str
    at: Position
    health: int = FULL
    food: int = FULL
    inventory: Goods = field(default_factory=dict)
    alive: bool = True
    gone: bool = False
    """It has died in the game. `alive` stays true until the engine has been given the death."""
    primitive: StoredPrimitive | None = None
    began: float = 0.0
    stopping: bool = False


@dataclass
class PendingHappening:
    """One outcome, injury or death that the engine has yet to be given, with its changes to each inventory."""

    outcome: Outcome | None = None
    hurt: Hurt | None = None
    died: Died | None = None
    changes: dict[str, Goods] = field(default_factory=dict)


@dataclass
class PlayerTracker:
    """Every villager's player, and the happenings that wait for the engine.

    `MinecraftWorld` feeds it updates and saves it, so the names of its fields, and of theirs, are stored.
    """

    players: dict[str, MinecraftPlayer] = field(default_factory=dict)
    unreported: list[PendingHappening] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.animals: list[Animal] = []

    def apply_update(self, update: dict[str, Any]) -> None:
        for who, (at, health, food) in update["bodies"].items():
            if (player := self.players.get(who)) and not player.gone:
                player.at, player.health, player.food = Position(*at), health, food
        if "animals" in update:
            self.animals = [Animal(name, kind, Position(*at)) for name, kind, at in update["animals"]]
        for report in update["reports"]:
            match report:
                case {"kind": "outcome", "who": who}:
                    outcome = Outcome(who, report.get("failure"), report.get("contents"), report.get("killed", False))
                    self.end(outcome, report["changes"])
                case {"kind": "hurt", "who": who}:
                    self.unreported.append(PendingHappening(hurt=Hurt(who, report["by"], report["damage"])))
                case {"kind": "died", "who": who}:
                    self.players[who].gone = True
                    self.unreported.append(PendingHappening(died=Died(who, report["by"], report["how"])))
                    # End its primitive here: if Node restarts before reporting the outcome, a dead bot never rejoins.
                    self.end(Outcome(who, "stopped"), {})

    def end(self, outcome: Outcome, changes: dict[str, Goods]) -> None:
        player = self.players[outcome.who]
        if player.primitive is not None:
            player.primitive, player.stopping = None, False
            self.unreported.append(PendingHappening(outcome=outcome, changes=changes))

    def pop_happenings(self) -> list[Happening]:
        """Remove and return the pending happenings, up to and including the next outcome."""
        happenings: list[Happening] = []
        while self.unreported and not (happenings and isinstance(happenings[-1], Outcome)):
            entry = self.unreported.pop(0)
            for who, change in entry.changes.items():
                if self.players[who].alive:
                    add_goods(self.players[who].inventory, change)
            if entry.died:
                self.mark_dead(entry.died.who)
            happenings += filter(None, (entry.outcome, entry.hurt, entry.died))
        return happenings

    def mark_dead(self, who: str) -> None:
        player = self.players[who]
        player.alive, player.health, player.inventory = False, 0, {}

    def restore_orders(self, now: float) -> list[dict[str, Any]]:
        """What a restarted Node process needs to bring back each living bot and go on with its primitive."""
        living = []
        for who, player in self.players.items():
            if player.gone:
                continue
            inventory, primitive = dict(player.inventory), player.primitive
            for entry in self.unreported:
                add_goods(inventory, entry.changes.get(who, {}))
            if isinstance(primitive, Sleep):
                primitive = replace(primitive, seconds=max(0.0, player.began + primitive.seconds - now))
            body = {"who": who, "name": player.name, "health": player.health, "food": player.food}
            doing = {"primitive": primitive and primitive_json(primitive), "stopping": player.stopping}
            living.append({**body, **doing, "inventory": inventory})
        return living


def primitive_json(primitive: Primitive) -> list[Any]:
    """A primitive in the form that the bots take."""
    name, fields = _PRIMITIVE.dump_python(primitive, mode="json")
    return [
        name,
        {"at": primitive.at, "lines": sign_lines(primitive.words)} if isinstance(primitive, Write) else fields,
    ]
