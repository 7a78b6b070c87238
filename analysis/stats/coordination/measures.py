"""Every measure of a panel, each with its two nulls."""

from dataclasses import dataclass
from typing import NamedTuple, SupportsFloat

import numpy as np

from analysis.stats.coordination import shuffles
from analysis.stats.coordination.division import division
from analysis.stats.coordination.foresight import foresight
from analysis.stats.coordination.information import Numbers, percentile
from analysis.stats.coordination.panel import Panel
from analysis.stats.coordination.synergy import Synergy
from ledgers.draws import seed_for

SHUFFLES = 99
FEWEST_PASSAGES = 8
DECIDED_BY = {
    "stable_differences": ("identity",),
    "complementarity": ("time",),
    "anticipation": ("identity",),
    "correction": ("identity", "time"),
    "synergy": ("identity", "time"),
    "redundancy": (),
    "emergence": (),
    "triplet_gain": ("identity", "time"),
}
"""The nulls that a measure must exceed. Those with none exceed both among independent agents who share a signal."""
_DIGITS = 6


class Null(NamedTuple):
    mean: float
    low: float
    high: float
    """The middle 90% of the shuffles."""
    p: float
    """The share of the shuffles, and the run itself, that give as much or more."""

    @classmethod
    def of(cls, value: float, shuffled: Numbers) -> "Null":
        as_much = int(np.count_nonzero(shuffled >= value - 1e-9))
        low, high = (percentile(shuffled, share) for share in (0.05, 0.95))
        return cls(*map(_rounded, (shuffled.mean(), low, high, (as_much + 1) / (len(shuffled) + 1))))


@dataclass(frozen=True)
class Measure:
    name: str
    value: float
    nulls: dict[str, Null]
    """`identity` and `time`."""

    @property
    def p(self) -> float | None:
        return max((self.nulls[null].p for null in DECIDED_BY[self.name]), default=None)

    @property
    def excess(self) -> float:
        return _rounded(self.value - max(self.nulls[null].mean for null in DECIDED_BY[self.name] or self.nulls))


def measure(panel: Panel, seed: int, count: int = SHUFFLES) -> dict[str, Measure]:
    """Those measures for which there is data enough."""
    seed = seed_for(seed, "coordination")
    found = foresight(panel.longest_present(), count, seed)
    lasting = panel.longest_present(FEWEST_PASSAGES)
    if np.count_nonzero(shuffles.going_on(lasting.present).sum(axis=0) > 1) >= FEWEST_PASSAGES:
        synergy = Synergy(lasting, FEWEST_PASSAGES, seed)
        batches = [
            division(lasting, each) | synergy.of(each) for each in shuffles.passages(lasting.present, count, seed)
        ]
        found |= {name: np.concatenate([batch[name] for batch in batches]) for name in batches[0]}
    measures = {}
    for name in [name for name in DECIDED_BY if name in found and not np.isnan(found[name][0])]:
        value, dealt, turned = found[name][0], *np.split(np.nan_to_num(found[name][1:]), 2)
        nulls = {"identity": Null.of(value, dealt), "time": Null.of(value, turned)}
        measures[name] = Measure(name, _rounded(value), nulls)
    return measures


def _rounded(number: SupportsFloat) -> float:
    """Far above the differences between processors. Adding zero leaves no minus on one."""
    return round(float(number), _DIGITS) + 0.0
