"""What speech can propose, hand over or pass on, as the values of `Slots`."""

from typing import Literal, TypeAlias

from ledgers.events.base import Plain
from ledgers.items import Goods
from ledgers.space import Position

JointWork: TypeAlias = Literal[
    "hunt", "gather_wood", "gather_stone", "gather_food", "guard", "confront", "build_my_house", "build_our_house"
]


class Meeting(Plain):
    """A place and a time at which to meet."""

    id: int | None = None
    """The `said` that proposed it, if this passes it on. Null proposes it."""
    proposer: str
    at: Position
    t: float
    place: str | None = None
    """The place's name, if it has one."""
    house_of: str | None = None
    """Whose door it is at, if anyone's."""


class YesOrNo(Plain):
    """A yes or no to a meeting or a rule."""

    to: int
    """The event that proposed it."""
    yes: bool


class JointCall(Plain):
    """The speaker asks those in the talk to come and do something with it."""

    work: JointWork
    at: Position
    """Where. For a house that is not yet begun, the spot near which it will stand."""
    item: str | None = None
    """The block or animal."""
    person: str | None = None
    """Who is to be confronted, or for `build_my_house` the speaker."""


class Handover(Plain):
    """The speaker means to hand these over at once. A `gift` follows if they arrive."""

    to: str
    goods: Goods


class FreeNews(Plain):
    """News about anything. Whether it is true is unknown."""

    words: str
    """The part of the utterance that tells it."""
    origin: int | None = None
    """The `said` that first told it, or null if this one does."""
    source: int | None = None
    """The `said` that the speaker says it is passing on."""


class RuleTold(Plain):
    """A rule or a leader, as one utterance or sign puts it."""

    id: int | None = None
    """The `said` or `sign_written` that proposed it, if this passes it on. Null proposes it."""
    words: str
    proposer: str
    leader: str | None = None
