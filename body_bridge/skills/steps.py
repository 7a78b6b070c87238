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
    """The nearest visible block or animal of a kind."""

    kind: str


@dataclass(frozen=True)
class Locate:
    """Where someone is, if in view. Fails as `asleep` for a sleeper, and still says where."""

    person: str


@dataclass(frozen=True)
class FindSite:
    """Level ground that nobody has claimed."""

    half_width: int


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
class Enter:
    """Walk into a house on purpose. Any other walk stops at the doorstep of a house that is not one's home."""

    house: Position


@dataclass(frozen=True)
class Pause:
    seconds: float


@dataclass(frozen=True)
class Converse:
    """Hail someone, and stay until the talk is over."""

    person: str
    purpose: TalkPurpose


@dataclass(frozen=True)
class Compose:
    """Ask the villager's own model for the words of a sign or an epitaph."""

    grave_of: str | None


Query: TypeAlias = Look | Find | Locate | FindSite | FindSpot | FindGround | FindCrossing | Inspect | ClaimSite
"""Steps that take no time."""
Step: TypeAlias = Primitive | Query | Enter | Pause | Converse | Compose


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


@dataclass(frozen=True)
class Ending:
    failure: str | None
