"""What a skill can ask for besides a primitive, and the report that answers every step."""

from dataclasses import dataclass
from typing import TypeAlias

from body_bridge.body import Block, BodyState, Primitive
from ledgers.events.parts import StructureKind, TalkPurpose
from ledgers.items import Goods
from ledgers.space import Position


@dataclass(frozen=True)
class Look:
    """Let the senses tell the mind what has changed."""


@dataclass(frozen=True)
class Find:
    """The nearest visible block or animal of a kind. With none, and from within a house, `beyond` is its doorstep."""

    kind: str
    rather_not: tuple[tuple[int, int], ...] = ()
    """The x and z of columns to take only if no other is in view."""


@dataclass(frozen=True)
class Locate:
    """Where someone is, if in view. Fails as `asleep` for a sleeper, and still says where."""

    person: str


@dataclass(frozen=True)
class CallOut:
    """Where someone alive and on the same land is, in view or not, with the house that they are in as `beyond`.

    Only a delivery may ask this. No percept follows from it.
    """

    person: str


@dataclass(frozen=True)
class FindDoor:
    """The house close by that someone is inside, as `at`. Fails as `no_leave` or as `unfinished`."""

    person: str | None
    """None for the villager itself."""


@dataclass(frozen=True)
class Knock:
    """At the door of the house that someone is in. It takes a moment, and a sleeper hears nothing."""

    person: str


@dataclass(frozen=True)
class TimeOfDay:
    """Answered in `day_fraction`."""


@dataclass(frozen=True)
class FindSite:
    """Level ground that nobody has claimed."""

    half_width: int
    empty: bool = False
    """Prefer a site on which nobody else stands."""


@dataclass(frozen=True)
class FindSpot:
    """A free block close by. A lasting one is clear of all buildings."""

    lasting: bool


@dataclass(frozen=True)
class FindGround:
    """The furthest open ground on the line to a spot, short of any water."""

    towards: Position


@dataclass(frozen=True)
class FindCrossing:
    """A beach, as `at`, and the landing opposite, as `beyond`."""


@dataclass(frozen=True)
class Inspect:
    at: Position


@dataclass(frozen=True)
class ClaimSite:
    """Begin or finish a house or farm."""

    what: StructureKind
    at: Position
    finished: bool


@dataclass(frozen=True)
class FindHouse:
    """The house that several are to build, if it is begun. Fails as `already_built`, and still says where."""

    owner: str | None
    """Null for the villager itself."""
    near: Position
    call: int | None
    is_shared: bool


@dataclass(frozen=True)
class ClaimJointly:
    """Begin such a house, or record how far it has got. With `is_shared`, it becomes the builder's too."""

    owner: str | None
    at: Position
    call: int | None
    is_shared: bool
    laid: int = 0
    finished: bool = False


@dataclass(frozen=True)
class ReportWork:
    """A stint of the work that was promised to someone is over."""

    person: str
    work: str
    completes: bool = False


@dataclass(frozen=True)
class Enter:
    """Walk into a house on purpose. Any other walk stops at the doorstep of a house that is not one's home."""

    house: Position
    on_errand: bool = False
    """It only follows someone in, by leave or to hand them what it owes, which is no trespass."""


@dataclass(frozen=True)
class MakeRoom:
    """Have others step off these spots. If anyone is on them, it takes a moment and fails as `obstructed`."""

    spots: tuple[Position, ...]


@dataclass(frozen=True)
class Rouse:
    """Wake a sleeper, who soon sleeps on. It takes a moment."""

    person: str


@dataclass(frozen=True)
class Watch:
    """From here on the action also ends with hunger, with a deadline, and with what is chosen below."""

    company: bool = False
    """Someone coming into view."""
    gifts: bool = True


@dataclass(frozen=True)
class Pause:
    seconds: float


@dataclass(frozen=True)
class Converse:
    """Hail someone, and stay until the talk is over."""

    person: str | None
    """Null addresses all who are in earshot."""
    purpose: TalkPurpose


@dataclass(frozen=True)
class Compose:
    """Ask the villager's own model for the words of a sign or an epitaph."""

    grave_of: str | None


Query: TypeAlias = (
    Look
    | Find
    | Locate
    | CallOut
    | FindDoor
    | TimeOfDay
    | FindSite
    | FindSpot
    | FindGround
    | FindCrossing
    | Inspect
    | ClaimSite
    | FindHouse
    | ClaimJointly
    | ReportWork
)
"""Steps that the senses answer, in no time."""
Step: TypeAlias = Primitive | Query | Enter | MakeRoom | Rouse | Knock | Watch | Pause | Converse | Compose


@dataclass(slots=True)
class Report:
    t: float
    me: BodyState
    failure: str | None = None
    at: Position | None = None
    beyond: Position | None = None
    animal: str | None = None
    block: Block | None = None
    contents: Goods | None = None
    words: str | None = None
    killed: bool = False
    day_fraction: float = 0.0


@dataclass(frozen=True)
class Ending:
    failure: str | None
