"""The values that several kinds of event share."""

from typing import Literal, NamedTuple, TypeAlias

from ledgers.events.base import Plain
from ledgers.items import Goods
from ledgers.space import Position

Sex: TypeAlias = Literal["female", "male"]
Axis: TypeAlias = Literal[
    "hunger", "sleep", "safety", "shelter", "boredom", "stagnation", "loneliness", "crowding", "unfairness"
]
Verb: TypeAlias = Literal[
    "attacked",
    "killed",
    "died",
    "stole_from",
    "trespassed_on",
    "gave_to",
    "married",
    "had_child_with",
    "forgave",
    "confronted",
    "sailed",
    "buried",
]
Moment: TypeAlias = Literal["chance_to_attack", "just_hit", "saw_death", "emigration"]
"""The turning points that go to the strong model."""
TalkPurpose: TypeAlias = Literal["talk", "court", "confront", "forgive", "have_child"]
StructureKind: TypeAlias = Literal["house", "farm", "chest", "furnace", "bed", "torch", "sign", "grave"]


class Persona(Plain):
    name: str
    """Unique among all who ever live in a run."""
    sex: Sex | None
    """Null only in imported runs."""
    mbti: str
    trait: str
    cooperation: int
    calm: int
    ambition: int


class Structure(Plain):
    what: StructureKind
    at: Position
    """The block itself, or the middle of a house or farm."""
    owner: str
    finished: bool = True


class Sighting(NamedTuple):
    who: str
    at: Position
    doing: str
    """`talking`, `asleep`, `idle`, the option if it is plain work, or else `busy`: an intention cannot be seen."""
    tools: int
    """How many tools it carries: what others can see of its wealth, beside its buildings."""


class Intent(Plain):
    """A chosen option with its target, as the chooser believes things to be."""

    option: str
    person: str | None = None
    at: Position | None = None
    house: Position | None = None
    """The middle of a house that it takes the chooser into, back to, or to the door of."""
    item: str | None = None
    """An item, block, animal or heading."""
    goods: Goods | None = None


class Goal(Plain):
    """To get `count` more of an item than now, or to build `count` of a structure."""

    what: str
    count: int


class News(Plain):
    doer: str
    verb: Verb
    victim: str


class Asking(Plain):
    """A request that someone carry out an option. Nothing compels them."""

    person: str
    option: str


class Offer(Plain):
    """The speaker proposes to hand `partner` the goods in `gives`, for those in `gets`."""

    partner: str
    gives: Goods
    gets: Goods
    within_seconds: float


class Claim(Plain):
    """What a player of a game of hidden roles says of another. It may be false."""

    basis: Literal["divination", "medium", "suspicion"]
    person: str
    wolf: bool


class Slots(Plain):
    """The structured part of an utterance."""

    place_name: str | None = None
    """A name for the map cell where the speaker stands. It occurs in the words."""
    request: Asking | None = None
    news: News | None = None
    offer: Offer | None = None
    accepts: int | None = None
    """The `said` event whose offer the speaker accepts."""
    consent: bool | None = None
    """The answer to a courtship, or to the wish for a child."""
    coming_out: str | None = None
    """In a game of hidden roles, the one that the speaker declares to be its own."""
    claims: tuple[Claim, ...] = ()
