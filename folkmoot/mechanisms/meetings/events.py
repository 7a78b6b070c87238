"""What became of a meeting."""

from ledgers.events.base import Record
from ledgers.events.proposals import Meeting

PRESENT_M = 12
"""Someone awake and this near the place is at the meeting."""


class MeetingHeld(Record):
    """A meeting's time is over, whoever came. Cause: the `said` that proposed it."""

    kind = "meeting_held"
    meeting: int
    """That `said`."""
    terms: Meeting
    knew: tuple[str, ...]
    """The proposer, and all who had heard of it by its end, in the order of hearing."""
    accepted: tuple[str, ...] = ()
    """Those who said that they would come."""
    came: dict[str, float] = {}
    """Those who were there while they knew of it, and when each was first."""
    together: int = 0
    """The most of those who were there at once."""
    passers_by: tuple[str, ...] = ()
    """Others who were there."""
