"""What a researcher did to a village or asked of it, and what villagers perceived of that."""

from typing import Any

from ledgers.calls import CallKey
from ledgers.events.base import Percept, Record
from ledgers.events.parts import News, Verb
from ledgers.events.records import Deed
from ledgers.items import Goods
from ledgers.space import Position


class Intervened(Record):
    """An intervention of the settings fell due. It has no actor, and is the cause of all that it does."""

    kind = "intervened"
    number: int
    """Its place in `interventions`, from 1."""
    do: str
    label: str
    who: tuple[str, ...] = ()
    """Those whom it reached."""
    missed: dict[str, str] = {}
    """By id or name, those whom it could not reach, with why."""
    done: bool = True
    """False if it was missed altogether."""
    words: str | None = None
    news: News | None = None
    """What was told as news, or staged."""
    true: bool | None = None
    """Whether news that was told had happened."""
    terms: dict[str, Any] = {}
    """The rest of its settings, such as its goods."""


class Briefed(Percept):
    """What the settings give a villager of its past. Cause: `arrived`."""

    kind = "briefed"
    story: str = ""
    group: str = ""
    fellows: tuple[str, ...] = ()
    """The others of its group."""
    affinity: dict[str, int] = {}


class Informed(Percept):
    """The actor was told something by nobody in the village, awake or asleep. Cause: `intervened`."""

    kind = "informed"
    words: str
    at: Position
    news: News | None = None


class Moved(Record):
    """The actor was put in its place for a staged deed. Cause: `intervened`."""

    kind = "moved"
    at: Position


class Staged(Deed):
    """A deed that nobody chose. It has no actor, and no figure counts it as a villager's. Cause: `intervened`."""

    kind = "staged"
    doer: str
    """Who is seen to do it."""
    did: Verb
    goods: Goods | None = None

    def seen_as(self, actor: str | None) -> tuple[str | None, Verb]:
        return self.doer, self.did


class Interviewed(Record):
    """A question was put to the actor from outside the world. Its answer is the call's, and no mind learns of it."""

    kind = "interviewed"
    call: CallKey
    label: str
    question: str
    choices: tuple[str, ...] | None = None
    scale: tuple[int, int] | None = None
