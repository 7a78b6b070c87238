"""The small interface that both worlds implement: primitives, bodies, the stage, and raw surroundings.

Nothing here decides what a villager knows. Worlds answer truthfully, even through walls; the senses filter that.
"""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, Protocol, TypeAlias

from ledgers.buildings import SIGN_CHARACTERS as SIGN_CHARACTERS
from ledgers.items import Goods
from ledgers.space import Position
from world_configs.settings import Settings

Feature: TypeAlias = Literal["animals", "boats", "crops", "furnaces", "beds"]
Reason: TypeAlias = Literal[
    "stopped",  # by `Body.stop`, or by death
    "no_path",
    "too_far",
    "gone",  # the block, animal or person is not there
    "obstructed",
    "lacks_items",
    "lacks_tool",
    "not_hungry",
    "not_received",
    "stuck",  # it took too long, or the connection was lost
]


@dataclass(frozen=True)
class Walk:
    """Walk until at most `within` metres from `to`, whose y is only a hint.

    Doors on the way are opened and closed again. It never builds, and cuts only leaves and ground that are in its way.
    With `within` 0 it ends on that very block.
    With `boat` it rows over water, and needs an `oak_boat`, which is used up on landing.
    """

    to: Position
    within: float = 1.5
    run: bool = False
    boat: bool = False


@dataclass(frozen=True)
class Dig:
    """Break `block` with the best tool carried, and end holding what it dropped. Another block there is `gone`."""

    at: Position
    block: str


@dataclass(frozen=True)
class Place:
    """Put an item down as a block. It succeeds, using nothing, if that block is already there.

    A door also fills the block above, and closes a wall that runs east to west. A bed also fills the block to its
    north. `wheat_seeds` go in the block above farmland, and become `wheat`.
    """

    at: Position
    item: str


@dataclass(frozen=True)
class Craft:
    """Run a recipe of `ledgers.crafting` some times, at a placed crafting table if it needs one."""

    item: str
    times: int = 1
    table: Position | None = None


@dataclass(frozen=True)
class Smelt:
    """Load a furnace, wait, and take the product. If stopped, it takes back what is not yet smelted."""

    furnace: Position
    item: str
    count: int
    fuel: str


@dataclass(frozen=True)
class Eat:
    item: str


@dataclass(frozen=True)
class Use:
    """Use an item on a block: a hoe on the ground makes farmland."""

    at: Position
    item: str


@dataclass(frozen=True)
class Toss:
    """Throw goods to a villager within reach. It succeeds only once they are in the other's inventory."""

    to: str
    goods: Goods


@dataclass(frozen=True)
class Hit:
    """One blow at a villager or animal, with `weapon` or a fist. Killing an animal ends holding its drops."""

    target: str
    weapon: str | None = None


@dataclass(frozen=True)
class Open:
    """Open a chest, put in and take out as much of these goods as there is, and close it."""

    at: Position
    put: Goods = field(default_factory=dict)
    take: Goods = field(default_factory=dict)


@dataclass(frozen=True)
class Write:
    """Put down a carried `oak_sign` and write on it."""

    at: Position
    words: str


@dataclass(frozen=True)
class Sleep:
    """Lie still for a time, in the bed if one is given and will have the sleeper."""

    seconds: float
    bed: Position | None = None


Primitive: TypeAlias = Walk | Dig | Place | Craft | Smelt | Eat | Use | Toss | Hit | Open | Write | Sleep


@dataclass(slots=True)
class Outcome:
    """How a primitive ended; each has exactly one. `Body.state` already shows its effects."""

    who: str
    failure: Reason | None = None
    contents: Goods | None = None
    """After `Open`: what the chest now holds."""
    killed: bool = False
    """After `Hit` on an animal: whether it died."""


@dataclass(frozen=True)
class Hurt:
    """A villager was struck by another. It comes before the `Died` and the `Outcome` of that blow."""

    who: str
    by: str
    damage: float


@dataclass(frozen=True)
class Died:
    """A villager died, and is gone for good with all that it carried. Its primitive then ends as `stopped`."""

    who: str
    by: str | None
    how: Literal["killed", "starved", "staged", "accident"]


Happening: TypeAlias = Outcome | Hurt | Died


@dataclass(slots=True)
class BodyState:
    """A snapshot of a body, from `Body.state`."""

    at: Position
    health: int
    food: int
    inventory: Goods
    alive: bool = True


@dataclass(frozen=True)
class Block:
    name: str
    """Minecraft's name; `air` for none."""
    ripe: bool = False
    words: str = ""


@dataclass(frozen=True)
class Animal:
    id: str
    kind: str
    at: Position


class Body(Protocol):
    """One villager's body, from `World.body`. Skills act through it, one primitive at a time. No method waits."""

    def begin(self, primitive: Primitive) -> None:
        """Start a primitive. Exactly one `Outcome` follows from `World.advance`, even for an impossible one."""

    def stop(self) -> None:
        """End the running primitive early. Its outcome is `stopped` unless it finished first."""

    def say(self, words: str) -> None:
        """Speak aloud, whatever else the body is doing. The senses decide who hears."""

    def state(self) -> BodyState: ...


class Stage(Protocol):
    """Direct changes to the world, for scenarios and the engine. Each takes effect before its method returns."""

    def spawn(self, who: str, name: str, near: Position) -> None:
        """Bring a new body, with nothing in its hands, to free ground at or beside this spot."""

    def seat(self, who: str, at: Position) -> None: ...

    def kill(self, who: str) -> None:
        """Kill a villager. `World.advance` then returns its `Died`."""

    def give(self, who: str, goods: Mapping[str, int]) -> None: ...

    def take(self, who: str, goods: Mapping[str, int]) -> None:
        """Take away goods that the villager carries."""

    def stock(self, at: Position, goods: Mapping[str, int]) -> None:
        """Add goods to the chest that stands here."""

    def set_vitals(self, who: str, health: int, food: int) -> None: ...

    def set_block(self, at: Position, block: Block) -> None: ...

    def set_time(self, day_fraction: float) -> None:
        """Set the time of day, where 0 is sunrise."""


class Surroundings(Protocol):
    """Queries about the world, for the senses. None waits: in Minecraft they use what the bots last reported."""

    def position_of(self, who: str) -> Position: ...

    def people_near(self, at: Position, range_m: float) -> list[tuple[str, Position]]:
        """The living villagers in range, in order of id."""

    def animals_near(self, at: Position, range_m: float) -> list[Animal]:
        """The animals in range, nearest first."""

    def find(self, block: str, near: Position, range_m: float, limit: int) -> list[Position]:
        """Blocks of a kind that can be dug from the ground, nearest first. Of a column, only the one to dig next."""

    def nearest_each(self, blocks: Collection[str], near: Position, range_m: float) -> dict[str, Position]:
        """The first that `find` would give for each kind that has one."""

    def block_at(self, at: Position) -> Block: ...

    def ground_at(self, x: int, z: int) -> Position | None:
        """Where feet would be on the natural ground there; None over water, or if it is not known."""

    def level_sites(self, near: Position, half_width: int, range_m: float) -> Iterator[Position]:
        """The middles (at foot level) of flat squares with nothing but grass on them, nearest first."""

    def building_sites(self, near: Position, half_width: int, range_m: float) -> Iterator[Position]:
        """The same, with those that can be made flat inside their rim by digging `IN_THE_WAY` down to this level."""

    def is_clear(self, a: Position, b: Position) -> bool:
        """Whether no natural ground hides one spot from the other. Trees and rocks do not count."""

    def crossing(self, near: Position) -> tuple[Position, Position] | None:
        """A beach on this land and a landing on the other shore, with open water between; None without boats."""

    def are_parted_by_sea(self, one: Position, other: Position) -> bool: ...

    def day_fraction(self) -> float:
        """From 0 at sunrise to 1."""


class World(Protocol):
    """Where the bodies live. Each world's `open_world` makes one, and the engine advances, saves and closes it."""

    @property
    def supports(self) -> frozenset[Feature]: ...

    @property
    def real_time(self) -> bool:
        """Whether its time passes by the wall clock."""

    @property
    def now(self) -> float:
        """Seconds since the run began. A real-time clock starts at the first `advance`, and never goes back."""

    @property
    def origin(self) -> Position:
        """The middle of the home island, at foot level."""

    @property
    def stage(self) -> Stage: ...

    @property
    def surroundings(self) -> Surroundings: ...

    def body(self, who: str) -> Body: ...

    def apply(self, settings: Settings) -> None:
        """Go on under other rules of nature, as far as this world can change them while it runs."""

    def advance(self, until: float) -> list[Happening]:
        """Let time pass up to the next happenings, or to `until` if there are none before, and return them.

        Raises `RunPaused` if the world is lost and cannot be brought back.
        """

    def save(self) -> dict[str, Any]:
        """JSON from which `open_world` restores the world. Each running primitive then still ends exactly once."""

    def close(self) -> None:
        """End every process that the world started."""
