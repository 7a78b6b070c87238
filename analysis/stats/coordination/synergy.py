"""What states tell of the next step together that they do not tell apart.

A series of yes and no is packed 64 steps to a word, so a cell of a table is counted by `and` and a count of bits.
"""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from analysis.stats.coordination import shuffles
from analysis.stats.coordination.information import Numbers, decompose, mutual_information, percentile, shares
from analysis.stats.coordination.panel import Panel
from analysis.stats.coordination.shuffles import Indices, Mask, Passages

_Bits: TypeAlias = NDArray[np.uint64]
ADDED = 0.5
MOST_PAIRS, MOST_TRIPLETS = 300, 60
"""Of more, the seed draws so many."""


class Synergy:
    def __init__(self, panel: Panel, fewest_passages: int, seed: int) -> None:
        self._levels = panel.levels
        pairs, triplets = _groups(shuffles.going_on(panel.present), fewest_passages)
        varying = sum(np.ptp(levels[row]) > 0 for levels, row in zip(panel.levels, panel.present, strict=True))
        self._pairs = _some(pairs, MOST_PAIRS if varying > 1 else 0, seed)
        self._triplets = _some(triplets, MOST_TRIPLETS, seed)

    def of(self, passages: Passages) -> dict[str, Numbers]:
        """For each shuffle. A measure is left out if too few villagers vary, or share enough passages."""
        if not len(self._pairs):
            return {}
        present, now, then = passages.present, self._levels.take(passages.now), self._levels.take(passages.then)
        living = present.sum(axis=0, keepdims=True)
        means = ((each * present).sum(axis=1, keepdims=True) / np.maximum(1, living) for each in (now, then))
        mean_now, mean_then = (each.round(9) for each in means)  # the order of adding must not break ties
        (own_now, own_then), (group_now, group_then) = (
            _binned(now, then, present),
            _binned(mean_now, mean_then, living > 0),
        )
        whole, parts = (
            mutual_information(shares(_counts(each, group_then), 2, ADDED)) for each in (group_now, own_now)
        )
        found = _of_pairs(own_now, own_then, self._pairs) | {"emergence": whole[:, 0] - parts.sum(axis=1)}
        if len(self._triplets):
            found["triplet_gain"] = _of_triplets(own_now, group_then, self._triplets)
        return found


def _some(groups: Indices, most: int, seed: int) -> Indices:
    return np.asarray(groups[np.argsort(shuffles.draws(seed, len(groups)))[:most]])


def _groups(present: Mask, fewest_passages: int) -> tuple[Indices, Indices]:
    """The pairs and the triplets that share so many passages."""
    bits, ordered = _packed(present), np.triu(np.ones((len(present),) * 2, np.bool_), 1)
    of_two = bits[:, :, None] & bits[:, None]
    two, three = (
        np.bitwise_count(each).sum(axis=0) >= fewest_passages
        for each in (of_two, of_two[..., None] & bits[:, None, None])
    )
    return np.argwhere(two & ordered), np.argwhere(three & ordered[:, :, None] & ordered)


def _binned(now: Numbers, then: Numbers, present: Mask) -> tuple[_Bits, _Bits]:
    """Cut at each row's median, whose ties go to the side that leaves the bins more even. Indexed [bin, word, ...]."""
    lengths, known = present.sum(axis=1), np.where(present, now, np.inf)
    known.sort(axis=2)
    cut = known[:, np.arange(len(present)), np.maximum(0, lengths - 1) // 2, None]
    below, up_to = np.count_nonzero(known < cut, axis=2), np.count_nonzero(known <= cut, axis=2)
    ties_go_up = np.abs(2 * below - lengths) < np.abs(2 * up_to - lengths)
    cut = np.where(ties_go_up[..., None], np.nextafter(cut, -np.inf), cut)
    there = _packed(present)[:, None]
    high_now, high_then = _packed(now > cut), _packed(then > cut)
    return np.stack([~high_now, high_now]) & there, np.stack([~high_then, high_then]) & there


def _packed(series: Mask) -> _Bits:
    """The last axis, of steps, becomes a first axis of words."""
    padded = np.zeros((*series.shape[:-1], -(-series.shape[-1] // 64) * 64), dtype=np.bool_)
    padded[..., : series.shape[-1]] = series
    return np.ascontiguousarray(np.moveaxis(np.packbits(padded, axis=-1).view(np.uint64), -1, 0))


def _both(one: _Bits, other: _Bits) -> _Bits:
    """The joint state of two series."""
    joint = one[:, None] & other[None]
    return joint.reshape(-1, *joint.shape[2:])


def _counts(states: _Bits, outcomes: _Bits) -> NDArray[np.uint16]:
    return np.asarray(np.bitwise_count(states[:, None] & outcomes[None]).sum(axis=2, dtype=np.uint16))


def _of_pairs(now: _Bits, then: _Bits, pairs: Indices) -> dict[str, Numbers]:
    steps = _both(now, then)
    counts = _counts(steps.take(pairs[:, 0], axis=3), steps.take(pairs[:, 1], axis=3))
    # From [one now, one then, other now, other then] to [one now, other now, both then].
    counts = counts.reshape(2, 2, 2, 2, -1, len(pairs)).swapaxes(1, 2).reshape(2, 2, 4, -1, len(pairs))
    return {name: percentile(term, 0.5) for name, term in decompose(shares(counts, 3, ADDED))._asdict().items()}


def _of_triplets(now: _Bits, group_then: _Bits, triplets: Indices) -> Numbers:
    first, second, third = (now.take(members, axis=3) for members in triplets.T)
    joint = shares(_counts(_both(_both(first, second), third), group_then), 2, ADDED)
    by_member = joint.reshape(2, 2, 2, *joint.shape[1:])
    of_pairs = [mutual_information(by_member.sum(axis=left).reshape(4, *joint.shape[1:])) for left in range(3)]
    return percentile(mutual_information(joint) - np.max(of_pairs, axis=0), 0.5)
