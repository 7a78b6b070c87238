"""What happened, whether or not anybody noticed. Minds learn of it only through percepts."""

from typing import Any, ClassVar, Literal

from ledgers.calls import CallKey
from ledgers.events.base import Record
from ledgers.events.parts import News, Structure, TalkPurpose, Verb
from ledgers.events.proposals import RuleTold
from ledgers.items import Goods
from ledgers.space import Position


class RunBegan(Record):
    """The first event of every run."""

    kind = "run_began"
    scenario: str
    world: str
    seed: int
    lacks: list[str]
    """The features that this world does not have. Options that need them are never offered."""


class SettingsChanged(Record):
    """A fork lives on from here under other settings. Or an intervention, which is then the cause, sets some."""

    kind = "settings_changed"
    changes: dict[str, Any]
    """Dotted keys and their new values."""


class Restored(Record):
    """The run goes on from a checkpoint that other code saved. It is the cause of what that cuts short."""

    kind = "restored"
    why: Literal["behaviour", "skills"]
    """The behaviour is another, so open questions are asked again; or only some skills no longer fit their record."""


class Walked(Record):
    """One leg of a walk or voyage, logged when it ends. Cause: `action_began`, or the `said` of a handover."""

    kind = "walked"
    start: Position
    end: Position
    seconds: float


class Placed(Record):
    """An opaque block now stands here. Cause: `action_began`."""

    kind = "placed"
    block: str
    at: Position


class TalkBegan(Record):
    """The actor hailed the others. Cause: `action_began`."""

    kind = "talk_began"
    purpose: TalkPurpose
    members: dict[str, Position]
    """Everyone in it, the actor first, and where each stood."""
    turns: int | None = None
    """The most utterances in a gathering that is addressed. Null is `talk.turns`."""


class NewsTold(Record):
    """The provenance of the news in a `said` event, which is its first cause."""

    kind = "news_told"
    news: News
    source: int | None
    """The percept that the speaker had it from (`witnessed` or `heard`), or null for an invention."""
    deed: int | None
    """The deed that makes it true, or null if it is false."""
    true: bool


class Deed(Record):
    """Something that can be witnessed. The actor did it. Cause: `action_began`, or the `said` that did it."""

    verb: ClassVar[Verb]
    victim: str | None = None
    """Whom it was done to, for or with."""
    at: Position

    def seen_as(self, actor: str | None) -> tuple[str | None, Verb]:
        """The doer and the verb, as a witness would give them."""
        return actor, self.verb


class Attack(Deed):
    """One blow that landed."""

    kind = "attack"
    verb = "attacked"
    damage: float
    first: bool
    """Whether it opens an assault."""


class Death(Deed):
    """The actor, who is also the victim, died. Cause: the last `attack`, if there was one."""

    kind = "death"
    verb = "died"
    by: str | None
    how: str
    lost: Goods
    """What it carried. That leaves the world."""

    def seen_as(self, actor: str | None) -> tuple[str | None, Verb]:
        return self.by, "killed" if self.by else "died"


class Theft(Deed):
    """The actor took goods from the victim's chest or farm, without leave."""

    kind = "theft"
    verb = "stole_from"
    goods: Goods


class AllowedTaking(Deed):
    """The actor took goods from the victim's chest or farm, by their leave."""

    kind = "allowed_taking"
    verb = "took_by_leave"
    goods: Goods


class Trespass(Deed):
    """The actor chose to go into the victim's house, without leave."""

    kind = "trespass"
    verb = "trespassed_on"


class Gift(Deed):
    """Goods reached the victim's hands. Each side has an `items` event caused by this one."""

    kind = "gift"
    verb = "gave_to"
    goods: Goods


class Marriage(Deed):
    """The actor courted the victim, who consented."""

    kind = "marriage"
    verb = "married"


class Birth(Deed):
    """The actor and the victim had a child."""

    kind = "birth"
    verb = "had_child_with"
    child: str


class Forgiveness(Deed):
    kind = "forgiveness"
    verb = "forgave"


class Confrontation(Deed):
    kind = "confrontation"
    verb = "confronted"


class Voyage(Deed):
    """The actor put to sea from here, to settle on the other shore."""

    kind = "voyage"
    verb = "sailed"
    to: Position


class Burial(Deed):
    """The actor raised a grave for the victim."""

    kind = "burial"
    verb = "buried"


class Built(Record):
    """The actor began, added to or finished a structure: its own, or one that several build. Cause: `action_began`."""

    kind = "built"
    structure: Structure


class SignWritten(Record):
    """Words now stand on a sign or a grave. Cause: `action_began`."""

    kind = "sign_written"
    at: Position
    words: str
    """The `words` of the call's answer, with white space tidied, cut to what fits."""
    call: CallKey
    grave_of: str | None = None
    rule: RuleTold | None = None
