"""What the senses share: who lives here, what stands here, and the gate."""

import itertools
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import cast

from body_bridge.body import Surroundings, World
from body_bridge.senses.claims import Claims
from body_bridge.senses.scarcity import Removal, ScarceSurroundings
from ledgers.events.base import Log
from ledgers.events.parts import Sex, Sighting, Structure
from ledgers.events.percepts import Acquainted
from ledgers.items import Goods
from ledgers.leave import LeaveLedger
from ledgers.names import NameFinder
from ledgers.sight import Pose, Walls, can_perceive
from ledgers.space import Position
from world_configs.settings import Settings


@dataclass
class LastLook:
    """What a villager was last told, so that only changes need be logged."""

    at: Position | None = None
    health: int | None = None
    food: int | None = None
    night: bool | None = None
    people: dict[str, Sighting] = field(default_factory=dict)
    finds: dict[str, Position] = field(default_factory=dict)
    surveyed: tuple[Position, float] | None = None
    """Where and when it last looked for finds."""
    latest_claim: int = 0
    noticed: set[int] = field(default_factory=set)
    """The `built` and `sign_written` events whose results it has seen."""


@dataclass
class Resident:
    name: str
    sex: Sex
    parents: tuple[str, ...] = ()
    child: bool = False
    spouse: str | None = None
    alive: bool = True
    awake: bool = True
    doing: str = "idle"
    inventory: Goods = field(default_factory=dict)
    """The sum of its `items` events."""
    acquaintances: set[str] = field(default_factory=set)
    last_blows: dict[str, tuple[float, int]] = field(default_factory=dict)
    """When each attacker last hit it, and that `attack` event."""
    view: LastLook = field(default_factory=LastLook)
    doom: tuple[str, int] | None = None
    """How a scenario is putting it to death, and the event that decided so."""
    leave: LeaveLedger = field(default_factory=LeaveLedger)
    """What it has been allowed to use."""
    guest_of: str | None = None
    """Whose leave its latest decision made use of."""
    group: str | None = None
    staged_killer: str | None = None
    """Who will be seen to kill it, when a staged killing is its doom."""


@dataclass
class PerceptionState:
    residents: dict[str, Resident] = field(default_factory=dict)
    claims: Claims = field(default_factory=Claims)
    walls: Walls = field(default_factory=Walls)
    removals: list[Removal] = field(default_factory=list)


class PerceptionContext:
    """What the senses work with. The engine makes one for a run, and passes it to the functions of this package."""

    def __init__(self, world: World, settings: Settings, log: Log, state: PerceptionState) -> None:
        self.world, self.log, self._removals = world, log, state.removals
        self.residents, self.claims, self.walls = state.residents, state.claims, state.walls
        self._names, self._names_entered = NameFinder(), 0
        self.settings = settings
        self.has_theorists = bool(settings.mind.tom_order) or any(seat.tom_order for seat in settings.seats.values())
        self.remove()

    def remove(self, *removals: Removal) -> None:
        """Add to the removals that are in force."""
        self._removals[:] = [each for each in (*self._removals, *removals) if each.until > self.world.now]
        scarce = cast(Surroundings, ScarceSurroundings(self.world, self._removals))
        self.around = scarce if self._removals else self.world.surroundings

    def is_across_the_sea(self, one: Position, other: Position) -> bool:
        return self.around.are_parted_by_sea(one, other)

    def perceives(self, who: str, standing: Position, spot: Position, range_m: float) -> bool:
        """The gate. Hills hide things too, in either world."""
        resident = self.residents[who]
        pose = Pose(standing, resident.alive, resident.awake)
        return can_perceive(pose, spot, self.walls, range_m) and self.around.is_clear(standing, spot)

    def in_view(self, who: str, other: str, range_m: float) -> Position | None:
        if not self.residents[other].alive:
            return None
        at = self.around.position_of(other)
        return at if self.perceives(who, self.around.position_of(who), at, range_m) else None

    def introduce(self, who: str, others: Iterable[str | None]) -> None:
        known = self.residents[who].acquaintances
        for other in others:
            if other and other != who and other not in known:
                known.add(other)
                them = self.residents[other]
                self.log(who, Acquainted(who=other, name=them.name, sex=them.sex, kin=self._kinship(who, other)))

    def _kinship(self, who: str, other: str) -> str | None:
        mine, theirs = self.residents[who].parents, self.residents[other].parents
        if other in mine:
            return "parent"
        if who in theirs:
            return "child"
        if set(mine) & set(theirs):
            return "sibling"
        return "relative" if self._line(who) & self._line(other) else None

    def _line(self, who: str) -> set[str]:
        parents = self.residents[who].parents
        return {who, *parents, *(elder for parent in parents for elder in self.residents[parent].parents)}

    def shares_with(self, who: str, owner: str) -> bool:
        """One's own things, a spouse's and a parent's can be used without wrong."""
        resident = self.residents[who]
        return owner in (who, resident.spouse, *resident.parents)

    def is_at_home(self, who: str, house: Structure) -> bool:
        return any(self.shares_with(who, owner) for owner in house.owners)

    def has_leave(self, who: str, owner: str, thing: str) -> bool:
        """Leave to use a chest lets one into the house in which it may stand."""
        guest, things = self.residents[who], ("house", "chest") if thing == "house" else (thing,)
        return guest.guest_of == owner or any(guest.leave.allows(who, owner, each, self.world.now) for each in things)

    def named_in(self, words: str) -> list[str]:
        """Those whose names occur in the words."""
        for who, them in itertools.islice(self.residents.items(), self._names_entered, None):
            self._names.enter(who, them.name)
        self._names_entered = len(self.residents)
        return sorted(self._names.named_in(words))

    def named_by(self, speaker: str, words: str) -> list[str]:
        """Those of the speaker's acquaintances whose names occur in its words."""
        return [who for who in self.named_in(words) if who in self.residents[speaker].acquaintances]
