"""What goes on in a mind. The actor is its villager."""

from typing import Literal, TypeAlias

from ledgers.calls import CallKey
from ledgers.events.base import Note
from ledgers.events.parts import Goal, Intent, Moment

Wrong: TypeAlias = Literal["trespass", "theft", "attack", "attack_seen", "killing_seen", "broken_agreement"]
WhyUnspoken: TypeAlias = Literal[
    "people_not_named",
    "unknown_name",
    "goods_not_named",
    "work_not_named",
    "name_not_said",
    "repeats",
    "not_in_words",
    "way_unknown",
    "not_carried",
    "too_late",
]


class Card(Note):
    """The villager's character in its model's words, except where the settings fixed it."""

    kind = "card"
    values: str
    taboo: str
    manner: str
    flaw: str
    virtue: str
    weights: dict[str, float]
    """By axis of discontent. A player in a game is asked for none."""
    call: CallKey | None
    """Null if the settings fixed all of it."""


class Offered(Note):
    """A menu went to the model. One `decided`, `superseded` or `unanswered` with the same call follows."""

    kind = "offered"
    call: CallKey
    menu: tuple[str, ...]
    """Labels in the order shown: `option`, or `option: target`. See `ledgers.labels` for the shuffle."""
    discontent: tuple[int, ...]
    """The nine axes from 0 to 100, after weighting: hunger, sleep, safety, shelter, boredom, stagnation, loneliness,
    crowding and unfairness. Then any that plugins add. The table `discontent` has them as columns."""
    moment: Moment | None = None


class Decided(Note):
    """Its first cause is `offered`; others are the percepts behind a grudge, grief or agreement with its target."""

    kind = "decided"
    call: CallKey
    choice: str
    """The `choice` of the call's answer."""
    intent: Intent
    thought: str
    goal: Goal | None = None
    role: str | None = None
    plan: str | None = None
    """A new plan, which stands until the next."""


class Superseded(Note):
    """Something happened before the answer took effect. The call is still billed and recorded."""

    kind = "superseded"
    call: CallKey


class Unanswered(Note):
    """The model gave no valid answer, even when asked again. Nothing answers in its place."""

    kind = "unanswered"
    call: CallKey


class Unspoken(Note):
    """A slot was filled, and does not count. The `said` that follows lacks it, so nobody hears it."""

    kind = "unspoken"
    call: CallKey
    slot: str
    """Its key in the call's answer."""
    why: WhyUnspoken


class GoalReached(Note):
    kind = "goal_reached"
    goal: Goal


class GrudgeFormed(Note):
    """Cause: the percept of the wrong."""

    kind = "grudge"
    against: str
    wrong: Wrong
    until: float


class AgreementSettled(Note):
    """How an agreement ended in one party's ledger. A party who never learnt of the other's death says `broken`."""

    kind = "agreement_settled"
    agreement: int
    outcome: Literal["kept", "broken", "void", "released"]
    defaulters: tuple[str, ...] = ()
    tried: tuple[str, ...] = ()
    """Those of the defaulters who had set out to deliver, and could not."""


class Summary(Note):
    """The night's summary of a day."""

    kind = "summary"
    day: int
    words: str
    call: CallKey
    note: str | None = None
    """The standing note, as rewritten. Null leaves it as it was."""
    views: dict[str, str] = {}
    """Its view of each of these people, in place of any earlier one."""
    plan: str | None = None
    """A new plan, as in `decided`."""


class Forgot(Note):
    """Entries left a bounded memory."""

    kind = "forgot"
    store: Literal["day", "summaries", "signs", "episodes", "news", "places", "theory", "views", "free_news", "rules"]
    why: Literal["summarised", "full"]
    sources: tuple[int, ...]
    """The first event of each entry dropped; for `summaries`, the days, and for `views`, the days of writing."""


class Mused(Note):
    """A module of the villager's strategy had its say. The purpose of its call is the module's name."""

    kind = "mused"
    call: CallKey
    serves: CallKey
    """The acting question that it comes before. If that is superseded first, it is never sent."""
    words: str
    """The call's answer, with white space tidied, cut to length. Empty if the call was `unanswered`."""
