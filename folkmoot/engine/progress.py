"""The progress reports that a run sends to `on_progress`."""

from dataclasses import dataclass
from typing import NamedTuple


class OutageNews(NamedTuple):
    """A model has been failing for about ten minutes, or answers again after an outage of any length."""

    model: str
    is_over: bool
    text: str


@dataclass(frozen=True)
class Progress:
    """A snapshot of a running simulation. The run's session makes a few each second, for `on_progress`."""

    t: float
    duration: float
    day: int
    living: int
    calls: int
    cost_usd: float
    notable: tuple[str, ...] = ()
    """Deaths, weddings, births, voyages and notices since the last report. They hold villagers' names: plain text."""
    outages: tuple[OutageNews, ...] = ()
    """Those of the notices that tell of a long outage, or of the end of an outage."""
