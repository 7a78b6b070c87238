"""The values that several kinds of event share."""

from typing import Literal, NamedTuple, TypeAlias

from ledgers.events.base import Plain
from ledgers.events.proposals import FreeNews, Handover, JointCall, Meeting, RuleTold, YesOrNo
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
    "took_by_leave",
]
Moment: TypeAlias = Literal["chance_to_attack", "just_hit", "saw_death", "emigration"]
"""The turning points that go to the strong model."""
TalkPurpose: TypeAlias = Literal["talk", "court", "confront", "forgive", "have_child", "address"]
Property: TypeAlias = Literal["house", "chest", "farm"]
Stance: TypeAlias = Literal["asserts", "doubts", "denies"]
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
    sharers: tuple[str, ...] = ()
    """Those who helped to raise a house that was proposed for all its builders. It is theirs as much as the owner's."""
    laid: int | None = None
    """The planks in a house that several build, when one of them last stopped."""
    call: int | None = None
    """The `said` that asked others to build it."""

    @property
    def owners(self) -> tuple[str, ...]:
        return (self.owner, *self.sharers)


CALLED_TO_PLAY, AT_PLAY = "on the way to a game", "playing a game"
"""How a villager looks while an intervention has it take part in a game."""


class Sighting(NamedTuple):
    who: str
    at: Position
    doing: str
    """`talking`, `asleep`, `idle`, `on the way to a game`, `playing a game`, the option if it is plain work, or else
    `busy`: an intention cannot be seen."""
    tools: int
    """How many tools it carries: what others can see of its wealth, beside its buildings."""


_PLAIN_WORK = {
    "build_my_house": "build_house",
    "build_our_house": "build_house",
    "house_work": "build_house",
    "guard_work": "guard",
    "put_in_chest": "store",
    "use_furnace_of": "smelt",
}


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
    about: int | None = None
    """The `said` that proposed the meeting or the joint work."""
    work: str | None = None
    """The kind of joint or promised work."""
    until: float | None = None
    """The time up to which it waits."""

    @property
    def plain_work(self) -> str:
        """What it is, whether it is done alone, with others or for another: `join` on a hunt is `hunt`."""
        work = self.work or self.option
        return _PLAIN_WORK.get(work, work)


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
    """The speaker proposes to hand `partner` the goods in `gives`, for those in `gets`.

    Either may count stints of work, under the names in `ledgers.agreements.WORK`.
    """

    partner: str
    gives: Goods
    gets: Goods
    within_seconds: float


class Dispute(Plain):
    """News that the speaker doubts or denies. It does not spread the news."""

    news: News
    stance: Literal["doubts", "denies"]


class Easing(Plain):
    """The speaker frees `partner` from what it owes under these agreements, or gives it `seconds` more."""

    partner: str
    agreements: tuple[int, ...]
    ended: tuple[int, ...] = ()
    """Those that a release ends for both, because the speaker has had nothing under them or owes nothing."""
    seconds: float | None = None


class Invitation(Plain):
    """Leave for the guests to use these things of the speaker's household."""

    guests: tuple[str, ...]
    owners: tuple[str, ...]
    """The speaker first."""
    things: tuple[Property, ...]
    places: tuple[Structure, ...] = ()
    """Where those things stand, which the guests learn."""
    seconds: float | None = None
    """How long it lasts. Null is until it is withdrawn."""


class Claim(Plain):
    """What a player of a game of hidden roles says of another. It may be false."""

    basis: Literal["divination", "medium", "suspicion"]
    person: str
    wolf: bool


class Slots(Plain):
    """The structured part of an utterance."""

    place_name: str | None = None
    """A name for the map cell of `place_at`. It occurs in the words."""
    place_at: Position | None = None
    """Where the speaker says that the place lies. Null is where it stands."""
    request: Asking | None = None
    news: News | None = None
    """What the speaker asserts."""
    offer: Offer | None = None
    accepts: int | None = None
    """The `said` event whose offer the speaker accepts."""
    consent: bool | None = None
    """The answer to a courtship, or to the wish for a child."""
    coming_out: str | None = None
    """In a game of hidden roles, the one that the speaker declares to be its own."""
    claims: tuple[Claim, ...] = ()
    disputes: Dispute | None = None
    invites: Invitation | None = None
    withdraws: Invitation | None = None
    releases: Easing | None = None
    extends: Easing | None = None
    meeting: Meeting | None = None
    attends: YesOrNo | None = None
    joint: JointCall | None = None
    hands: Handover | None = None
    free_news: FreeNews | None = None
    rule: RuleTold | None = None
    stance: YesOrNo | None = None

    def people(self) -> list[str]:
        """Everyone whom it mentions."""
        news = self.disputes.news if self.disputes else self.news
        people = [news.doer, news.victim] if news else []
        people += [self.request.person] if self.request else []
        people += [each.partner for each in (self.offer, self.releases, self.extends) if each]
        for terms in filter(None, (self.invites, self.withdraws)):
            people += [*terms.guests, *terms.owners, *(who for place in terms.places for who in place.owners)]
        others = [self.joint and self.joint.person, self.hands and self.hands.to]
        others += [self.meeting.proposer, self.meeting.house_of] if self.meeting else []
        others += [self.rule.proposer, self.rule.leader] if self.rule else []
        return people + [who for who in others if isinstance(who, str)]
