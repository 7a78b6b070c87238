"""The deaths that a villager knows of, or believes in."""

from dataclasses import dataclass, field
from typing import Literal

from ledgers.space import Position


@dataclass(slots=True)
class Loss:
    who: str
    by: str | None
    at: Position | None
    """Where it happened, if that was seen."""
    how: Literal["seen", "told", "grave"]
    t: float
    source: int
    """The percept that it was learnt from."""
    buried: bool = False


@dataclass
class GriefLedger:
    losses: dict[str, Loss] = field(default_factory=dict)

    def learn(self, loss: Loss) -> None:
        """The first account stands, though a later one may tell of a grave."""
        self.losses.setdefault(loss.who, loss).buried |= loss.buried

    def see_alive(self, who: str) -> None:
        self.losses.pop(who, None)
