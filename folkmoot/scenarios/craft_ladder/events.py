"""The craft ladder."""

from ledgers.events.base import Percept, Record


class RungSet(Percept):
    """The actor is told what to make next. Cause: `run_began`, or the last `rung_reached`."""

    kind = "rung_set"
    item: str
    decisions: int
    """How many it has for that."""


class RungReached(Record):
    """The actor holds the item, or owns it as furniture. Cause: `rung_set`."""

    kind = "rung_reached"
    item: str
    decisions: int
    """How many it took."""
