"""The events of a game of werewolf. Its speech is `said` and `heard`, and its deaths are `death`."""

from typing import Literal, TypeAlias

from ledgers.calls import CallKey
from ledgers.events.base import Note, Percept, Record

Role: TypeAlias = Literal["wolf", "madman", "seer", "medium", "bodyguard", "villager"]
Phase: TypeAlias = Literal["talk", "vote", "divine", "guard", "confer", "attack"]


class RolesDealt(Record):
    """A game of werewolf begins."""

    kind = "roles_dealt"
    roles: dict[str, Role]
    """In seat order."""


class PhaseBegan(Record):
    """Some players are to speak or to choose. A night belongs to the day before it, so the first is that of day 0."""

    kind = "phase_began"
    day: int
    phase: Phase


class Pointed(Record):
    """The actor chose whom to vote for, divine, guard or attack. Causes: `phase_began` and `deliberated`."""

    kind = "pointed"
    day: int
    phase: Phase
    target: str


class Abstained(Record):
    """The actor gave no valid answer, and loses its turn. Causes: `phase_began` and `unanswered`."""

    kind = "abstained"
    day: int
    phase: Phase


class Tallied(Record):
    """What came of a vote, or of the wolves' choices. Causes: each `pointed`."""

    kind = "tallied"
    day: int
    phase: Phase
    counts: dict[str, int]
    chosen: str | None
    by_lot: bool = False
    guarded: bool = False


class CameOut(Record):
    """The actor declared a role to be its own. Cause: the `said` by which the others learn of it."""

    kind = "came_out"
    role: Role
    true: bool


class RoleLearnt(Percept):
    """What a player is told as the game begins. Cause: `roles_dealt`."""

    kind = "role_learnt"
    role: Role
    seats: tuple[str, ...]
    mix: dict[Role, int]
    """How many there are of each role."""
    allies: dict[str, Role] = {}


class Announced(Percept):
    """What every living player is told, at dawn or after a vote. Cause: `tallied`, if there was one."""

    kind = "announced"
    day: int
    what: Literal["dawn", "verdict"]
    dead: str | None = None
    role: Role | None = None
    """That of the dead, under `werewolf.reveal_roles`."""
    counts: dict[str, int] = {}
    ballots: dict[str, str] = {}
    """Who voted for whom, under `werewolf.public_votes`."""


class SecretLearnt(Percept):
    """A seer's or a medium's result, or whom the wolves attacked. Cause: `pointed` or `tallied`."""

    kind = "secret_learnt"
    day: int
    how: Literal["divination", "medium", "attack"]
    who: str
    wolf: bool


class Deliberated(Note):
    """A player's private thought on its turn, and its choice if the turn was one."""

    kind = "deliberated"
    call: CallKey
    thought: str
    options: tuple[str, ...] = ()
    """Ids, in the order shown."""
    target: str | None = None
