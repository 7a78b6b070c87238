"""What villagers perceive. The actor of each event is the one who perceived it."""

from typing import Literal

from ledgers.calls import CallKey
from ledgers.events.base import Percept
from ledgers.events.parts import Intent, Offer, Persona, Sex, Sighting, Slots, Structure, TalkPurpose, Verb
from ledgers.events.proposals import RuleTold
from ledgers.items import Goods
from ledgers.space import Position


class Arrived(Percept):
    """A villager's first event. Cause: `run_began`, its `birth`, or the `intervened` that brought it."""

    kind = "arrived"
    persona: Persona
    at: Position
    parents: tuple[str, ...] = ()
    child: bool = False


class GrewUp(Percept):
    kind = "grew_up"


class Acquainted(Percept):
    """The actor learnt someone's name. It comes before any other percept that mentions them."""

    kind = "acquainted"
    who: str
    name: str
    sex: Sex
    kin: str | None = None
    """What they are to the actor, if too close to marry: `parent`, `child`, `sibling` or `relative`."""


class Looked(Percept):
    """What has changed since the actor last looked. Null means no change. Sight reaches `senses.sight_m`."""

    kind = "looked"
    at: Position
    health: int | None = None
    food: int | None = None
    night: bool | None = None
    people: tuple[Sighting, ...] = ()
    """Those who came into view, moved, or took up something else."""
    children: tuple[str, ...] = ()
    """Which of `people` are children."""
    gone: tuple[str, ...] = ()
    """Those no longer in view, for whatever reason."""
    structures: tuple[Structure, ...] = ()
    finds: dict[str, Position | None] | None = None
    """The nearest of each kind of block or animal within `senses.search_m`; null for a kind with none left there."""


class Witnessed(Percept):
    """The actor saw a deed within `senses.witness_m`, did it, or felt it done. Cause: the deed."""

    kind = "witnessed"
    verb: Verb
    doer: str | None
    victim: str | None
    at: Position
    seen_from: Position
    goods: Goods | None = None
    child: str | None = None
    urgent: bool = False
    """It interrupts the actor at once: the first blow of an assault on it, or a death."""


class Items(Percept):
    """The actor's inventory changed. Cause: the action, gift, arrival or intervention that changed it."""

    kind = "items"
    change: Goods
    why: Literal[
        "given",
        "dug",
        "placed",
        "crafted",
        "smelted",
        "ate",
        "used",
        "hunted",
        "chest",
        "gift",
        "found",
        "intervention",
        "staged",
    ]


class ChestSeen(Percept):
    """What a chest held when the actor closed it."""

    kind = "chest_seen"
    at: Position
    contents: Goods


class SignRead(Percept):
    """The actor read a sign within `senses.read_m`. Cause: `sign_written`."""

    kind = "sign_read"
    at: Position
    seen_from: Position
    words: str
    grave_of: str | None = None
    author: str | None = None
    """Null where signs are unsigned, which is without `talk.rule_slot`."""
    rule: RuleTold | None = None


class FellAsleep(Percept):
    kind = "fell_asleep"
    in_bed: bool


class Woke(Percept):
    kind = "woke"


class ActionBegan(Percept):
    """Cause: `decided`, whose intent it repeats."""

    kind = "action_began"
    intent: Intent
    at: Position


class ActionEnded(Percept):
    """The one ending of an action. Its first cause is `action_began`; a second is what interrupted it."""

    kind = "action_ended"
    intent: Intent
    result: Literal["done", "failed", "interrupted", "died"]
    reason: str | None = None
    """A code such as `not_found`."""
    seconds: float


class JoinedTalk(Percept):
    """The actor's own action waits until it leaves. Cause: `talk_began`."""

    kind = "joined_talk"
    talk: int
    purpose: TalkPurpose
    members: tuple[str, ...]
    """The starter first, then the one it turned to, then the others."""


class LeftTalk(Percept):
    kind = "left_talk"
    talk: int
    reason: Literal["over", "chose", "interrupted", "died"]


class CompanyLeft(Percept):
    """Another left the actor's conversation, which goes on. Cause: their `left_talk`."""

    kind = "company_left"
    who: str


class Said(Percept):
    """The actor spoke. Its first cause is `talk_began`."""

    kind = "said"
    talk: int
    words: str
    """The `words` of the call's answer, with white space tidied, cut to `talk.max_characters`."""
    call: CallKey
    at: Position
    to: tuple[str, ...]
    slots: Slots = Slots()
    template: bool = False
    """Only in an imported run: the other simulator wrote these words, not a model."""
    in_game: Literal["aloud", "whispered"] | None = None
    """It is a turn in a game within a village. A whisper reaches only those in `to`."""


class Heard(Percept):
    """The actor heard words within `senses.hearing_m`. Cause: `said`, whose words and slots it repeats."""

    kind = "heard"
    speaker: str
    words: str
    at: Position
    heard_from: Position
    overheard: bool = False
    slots: Slots = Slots()
    in_game: Literal["aloud", "whispered"] | None = None


class Agreed(Percept):
    """An offer was accepted. Each party gets one. Causes: the `said` that offered and the `said` that accepted."""

    kind = "agreed"
    agreement: int
    """The `said` event that made the offer."""
    proposer: str
    offer: Offer
    deadline: float


class Deadline(Percept):
    """An agreement's time is up. Cause: the actor's `agreed`."""

    kind = "deadline"
    agreement: int
    tried: tuple[str, ...] = ()
    """The parties whose latest delivery under it set out and did not arrive."""


class Eased(Percept):
    """A party freed the other from what it owes, or gave more time. Causes: `said`, the actor's `agreed`."""

    kind = "eased"
    agreement: int
    by: str
    seconds: float | None = None
    """How much later the deadline now is. Null for a release."""
    ends: bool = False
    """The release ends the agreement for both."""


class HandoverFailed(Percept):
    """Goods that the actor was to hand over in a talk did not arrive. Cause: the `said` that called for it."""

    kind = "handover_failed"
    to: str
    goods: Goods
    reason: str


class WorkDone(Percept):
    """A stint of promised work is over. Both parties get one, wherever they are. Cause: the worker's `action_began`."""

    kind = "work_done"
    by: str
    to: str
    work: str
    completes: bool = False
    """The house is finished, so no more work on it is owed."""


class Knocked(Percept):
    """Someone who is looking for the actor knocked at the house that it is in. Cause: their `action_began`."""

    kind = "knocked"
    who: str
    at: Position
    """The doorstep."""
