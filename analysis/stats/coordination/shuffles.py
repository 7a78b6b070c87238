"""Seeded shuffles of a table indexed [villager, step], each as the flat index that every cell is taken from.

Only the cells that are `present` move, so nobody is shuffled to before its birth or after its death.
"""

import math
from collections.abc import Iterator
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ledgers.draws import seed_for

Mask: TypeAlias = NDArray[np.bool_]
Indices: TypeAlias = NDArray[np.intp]
_CELLS_AT_ONCE = 40_000
"""Small batches use the same memory again, and spare asking the system for more."""


def draws(seed: int, *shape: int) -> Indices:
    # Raw PCG64 output is the part of numpy.random that is promised never to change between versions.
    return (np.random.PCG64(seed).random_raw(math.prod(shape)) >> np.uint64(2)).astype(np.intp).reshape(shape)


def of_identities(present: Mask, count: int, seed: int) -> Indices:
    """Within each step, the villagers' states are dealt out anew among them."""
    villagers, steps = present.shape
    keys = draws(seed, count, steps, villagers)
    keys[:, ~present.T] = -1
    places = np.argsort(np.argsort(present, axis=0, kind="stable"), axis=0)  # the absent first, as in `keys`
    dealt = np.argsort(keys, axis=2)[:, np.arange(steps), places]
    return np.asarray(dealt * steps + np.arange(steps))


def of_time(present: Mask, count: int, seed: int) -> Indices:
    """Each villager's series is begun at a random point of its own, and wraps round."""
    lengths = np.maximum(1, present.sum(axis=1))
    starts = draws(seed, count, len(present)) % lengths
    places = (present.cumsum(axis=1) - 1 + starts[..., None]) % lengths[:, None]
    rows = np.arange(0, present.size, present.shape[1])[:, None]
    own = np.argsort(~present, axis=1, kind="stable") + rows  # those that are present first
    return np.asarray(np.where(present, own.take(places + rows), rows + np.arange(present.shape[1])))


class Passages(NamedTuple):
    """From each state to the next. `now` and `then` are flat indices, themselves indexed [shuffle, villager, step]."""

    present: Mask
    now: Indices
    then: Indices


def going_on(present: Mask) -> Mask:
    return present[:, :-1] & present[:, 1:]


def passages(present: Mask, count: int, seed: int) -> Iterator[Passages]:
    """As they were, then in `count` shuffles of identities, then in as many of time, a batch at a time.

    In time a state moves with its successor, or the wrap would be a passage that never was.
    """
    cells, lasting = np.arange(present.size).reshape(present.shape), going_on(present)
    yield Passages(lasting, cells[None, :, :-1], cells[None, :, 1:])
    size = max(1, _CELLS_AT_ONCE // present.size)
    batches = [(min(size, count - done), seed_for(seed, done)) for done in range(0, count, size)]
    for some, own_seed in batches:
        dealt = of_identities(present, some, own_seed)
        yield Passages(lasting, dealt[..., :-1], dealt[..., 1:])
    for some, own_seed in batches:
        turned = cells[:, :-1].take(of_time(lasting, some, own_seed + 1))
        yield Passages(lasting, turned, turned + 1)
