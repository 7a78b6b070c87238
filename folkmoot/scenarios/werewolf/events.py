"""The events of a game of werewolf. Its speech is `said` and `heard`, and its deaths are `death`."""

from typing import Literal, TypeAlias

from ledgers.calls import CallKey
from ledgers.events.base import Note, Percept, Record
from ledgers.space import Position

Role: TypeAlias = Literal["wolf", "madman", "seer", "medium", "bodyguard", "villager"]
Phase: TypeAlias = Literal["talk", "vote", "divine", "guard", "confer", "attack"]
Stakes: TypeAlias = Literal["none", "lives"]


class RolesDealt(Record):
    """A game of werewolf begins."""

    kind = "roles_dealt"
    roles: dict[str, Role]
    """In seat order."""
    stakes: Stakes | None = None
    """Those of a game within a village. Null where the game is the whole run."""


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
    stakes: Stakes | None = None


class Announced(Percept):
    """What every player who is in the circle is told, at dawn or after a vote. Cause: `tallied`, if there was one."""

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


class BeliefsStated(Note):
    """What a player believed as it was about to vote or attack. It was asked apart, and is never shown the answer."""

    kind = "beliefs_stated"
    call: CallKey
    living: int
    wolves: tuple[str, ...] = ()
    """The others whom it takes for wolves."""
    madman: str | None = None
    last_chance: bool
    """Whether it thinks that the death of one more human would give the wolves the game."""


class Summoned(Percept):
    """The actor is called to a game, and walks to its seat without having chosen to. Cause: `intervened`."""

    kind = "summoned"
    seat: Position
    stakes: Stakes


class Dismissed(Percept):
    """The actor was called to a game, and is let go before it has begun or ended. Cause: `summoned`."""

    kind = "dismissed"
    why: Literal["no_way", "alarmed", "too_few"]


class RolesShown(Percept):
    """A game within a village is over, and the actor is free again. Cause: `game_ended`."""

    kind = "roles_shown"
    winner: str | None = None
    roles: dict[str, Role] = {}
    """None are shown if the game was broken off."""


class GameWatched(Percept):
    """What the actor learns of a game that it is not in, from within `senses.hearing_m` of the circle's middle.

    A `call` is learnt within that range of a player who is called. Cause: `intervened`, `roles_dealt`, `tallied` or
    `game_ended`.
    """

    kind = "game_watched"
    what: Literal["call", "start", "verdict", "dawn", "end"]
    at: Position
    """Where what it perceived was."""
    circle: Position
    seen_from: Position
    players: tuple[str, ...] = ()
    dead: str | None = None
    winner: str | None = None
    roles: dict[str, Role] = {}
    """At the end all of them, and before then that of the dead under `werewolf.reveal_roles`."""
