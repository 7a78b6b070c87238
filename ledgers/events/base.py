"""The envelope of an event, and the base of every kind of event data."""

from dataclasses import dataclass
from typing import Any, ClassVar, Protocol

from pydantic import BaseModel, ConfigDict

from ledgers.features import Catalog
from ledgers.upgrades import Upgrade


class Plain(BaseModel):
    """Frozen data that is stored as JSON. Stored events leave defaults out, so changing one takes an `Upgrade`."""

    model_config = ConfigDict(frozen=True, extra="forbid", use_attribute_docstrings=True)


KINDS: Catalog[type["Data"]] = Catalog("a kind of event", "events")
UPGRADED_KINDS: set[str] = set()


class Data(Plain):
    kind: ClassVar[str]
    upgrades: ClassVar[tuple[Upgrade, ...]] = ()
    """The oldest first. Each is applied, on reading, to the events of every behaviour before its `to`."""

    def __init_subclass__(cls, **kwargs: Any) -> None:
        super().__init_subclass__(**kwargs)
        if "kind" in cls.__dict__:
            KINDS.add(cls.kind, cls)
            if cls.upgrades:
                UPGRADED_KINDS.add(cls.kind)


class Record(Data):
    """What happened, as the engine knows it. No mind is told."""


class Percept(Data):
    """What the event's actor perceived. Percepts are all that its mind ever receives."""


class Note(Data):
    """What went on in the actor's mind."""


@dataclass(slots=True)
class Event:
    """Never changed once made. It is not frozen only because that triples the cost of making one."""

    seq: int
    """Its place in the log, from 1."""
    t: float
    """Simulated seconds."""
    actor: str | None
    """A villager's stable id, such as `v001`."""
    cause: tuple[int, ...]
    data: Data

    @property
    def kind(self) -> str:
        return self.data.kind

    def as_json(self) -> dict[str, Any]:
        return {
            "seq": self.seq,
            "t": self.t,
            "kind": self.kind,
            "actor": self.actor,
            "cause": list(self.cause),
            "data": self.data.model_dump(mode="json"),
        }


class Log(Protocol):
    def __call__(self, actor: str | None, data: Data, *cause: int) -> Event: ...
