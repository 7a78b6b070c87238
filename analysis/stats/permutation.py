"""The paired permutation test of a mean difference, its interval, and Holm's correction.

If a condition does nothing, the two runs of a seed could as well have been swapped. Swapping those of some seeds
raises the mean difference exactly when these seeds' own mean difference is negative. So the means of the subsets of
seeds give the test of any shift at once, and the interval is the set of shifts that the test does not reject.
"""

import functools
import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

ALPHA = 0.05
MOST_EXACT = 20
"""Beyond this many pairs, swaps are drawn at random."""
SWAPS_DRAWN = 100_000
_ROUNDING = 1e-12


class PairedTest(NamedTuple):
    difference: float
    low: float | None
    """None, as is `high`, where the pairs are too few to reject any shift."""
    high: float | None
    p: float
    """Two-sided."""


def paired_test(treated: Sequence[float], control: Sequence[float]) -> PairedTest:
    differences = [float(one - other) for one, other in zip(treated, control, strict=True)]
    sums, sizes = _subsets(differences)
    swaps, means = len(sums), sums[sizes > 0] / sizes[sizes > 0]
    unswapped = swaps - len(means)
    noise = _ROUNDING * max(map(abs, (*treated, *control)))
    means[np.abs(means) <= noise] = 0  # 0.3 - 0.1 - 0.2 is a tie
    tail = unswapped + min(np.count_nonzero(means <= 0), np.count_nonzero(means >= 0))
    low = high = None
    if (outside := math.floor(ALPHA / 2 * swaps) - unswapped) >= 0:
        ends = [outside, len(means) - 1 - outside]
        low, high = map(float, np.partition(means, ends)[ends])
    mean = math.fsum(differences) / len(differences)
    return PairedTest(mean if abs(mean) > noise else 0.0, low, high, min(1.0, 2 * int(tail) / swaps))


def holm(ps: Sequence[float]) -> list[float]:
    adjusted, highest = [1.0] * len(ps), 0.0
    for rank, index in enumerate(sorted(range(len(ps)), key=ps.__getitem__)):
        highest = max(highest, (len(ps) - rank) * ps[index])
        adjusted[index] = min(1.0, highest)
    return adjusted


def pairs_needed(tests: int) -> int:
    """The fewest with which one test of a family can reject: the least p of n pairs is 2 / 2^n."""
    return math.ceil(math.log2(2 * tests / ALPHA))


def _subsets(values: list[float]) -> tuple[NDArray[np.float64], NDArray[np.int64]]:
    """The sum and the size of each subset. Values are added one at a time, so that every machine rounds alike."""
    count = 2 ** len(values) if len(values) <= MOST_EXACT else SWAPS_DRAWN
    sums, sizes = np.zeros(count), np.zeros(count, np.int64)
    for index, value in enumerate(values):
        if len(values) <= MOST_EXACT:
            half = 2**index
            sums[half : 2 * half], sizes[half : 2 * half] = sums[:half] + value, sizes[:half] + 1
        else:
            swapped = _drawn(index)
            sums += value * swapped
            sizes += swapped
    return sums, sizes


@functools.lru_cache(maxsize=100)
def _drawn(pair: int) -> NDArray[np.uint8]:
    """Whether a pair is swapped in each draw. The first draw swaps nothing: the data count among their permutations."""
    swapped = (np.random.PCG64(pair).random_raw(SWAPS_DRAWN) >> 63).astype(np.uint8)
    swapped[0] = 0
    return swapped
