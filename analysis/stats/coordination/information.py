"""Information in tables of counts, in bits. A table's own axes come first, and any further axes hold more tables."""

import math
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

Numbers: TypeAlias = NDArray[np.float64]
_TINY = 1e-200


class Parts(NamedTuple):
    synergy: Numbers
    """What two sources tell of a target only together."""
    redundancy: Numbers
    """What either tells alone."""


def shares(counts: ArrayLike, axes: int, added: float = 0.0) -> Numbers:
    """A table of so many axes as probabilities, with `added` put into each cell first."""
    cells: Numbers = np.add(counts, added, dtype=np.float64)
    cells /= cells.sum(axis=tuple(range(axes)))
    return cells


def mutual_information(joint: Numbers) -> Numbers:
    """Of probabilities indexed [source, target]."""
    return np.asarray(_by_outcome(joint).sum(axis=0))


def decompose(joint: Numbers) -> Parts:
    """Williams and Beer's terms, of probabilities indexed [one source, the other, target]."""
    one, other = _by_outcome(joint.sum(axis=1)), _by_outcome(joint.sum(axis=0))
    together = mutual_information(joint.reshape(-1, *joint.shape[2:]))
    # The two sources' informations less the smaller, outcome by outcome, leave the larger.
    return Parts(together - np.maximum(one, other).sum(axis=0), np.minimum(one, other).sum(axis=0))


def _by_outcome(joint: Numbers) -> Numbers:
    """The source's specific information about each outcome of the target, times that outcome's probability."""
    expected = joint.sum(axis=1, keepdims=True) * joint.sum(axis=0)
    # An empty cell adds nothing, whatever finite number its logarithm is given.
    return np.asarray((joint * np.log2((joint + _TINY) / (expected + _TINY))).sum(axis=0))


def percentile(values: Numbers, share: float) -> Numbers:
    """Along the last axis, between neighbours. numpy's own take longer to import than all the measures to run."""
    ranked, place = np.sort(values), share * (values.shape[-1] - 1)
    low, high = ranked[..., math.floor(place)], ranked[..., math.ceil(place)]
    return np.asarray(low + (high - low) * (place % 1))
