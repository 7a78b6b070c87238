"""The division of labour: whether villagers keep to parts of their own, and whether they make up for each other.

A state is a vector here: a level is its one entry, and an act is a 1 in that act's place.
"""

import numpy as np

from analysis.stats.coordination.information import Numbers
from analysis.stats.coordination.panel import Panel
from analysis.stats.coordination.shuffles import Indices, Mask, Passages

_NOTHING = 1e-9
_MOST_ACTS = 64
"""Any further ones count as one. It bounds the memory taken by a game whose every move is new."""


def division(panel: Panel, passages: Passages) -> dict[str, Numbers]:
    """For each shuffle. NaN where there is no variation to speak of."""
    present, (villagers, steps) = passages.present, passages.present.shape
    is_later = 2 * present.cumsum(axis=1) > present.sum(axis=1, keepdims=True)
    halves = np.stack([present & ~is_later, present & is_later], axis=1)
    if panel.acts is None:
        levels = panel.levels - panel.levels[panel.present].mean()
        levels /= np.abs(levels[panel.present]).max() or 1
        now, then = levels.take(passages.now) * present, levels.take(passages.then) * present
        group_now, group_then = now.sum(axis=1)[..., None], then.sum(axis=1)[..., None]
        by_half = np.einsum("svt,vht->svh", now, halves).reshape(len(now), -1, 1)
        singly = _total(np.square(then - now))
    else:
        acts = np.minimum(panel.acts, _MOST_ACTS) + 1
        kinds = int(acts.max()) + 1
        doing, to_do = acts.take(passages.now) * present, acts.take(passages.then) * present
        group_now, group_then = (_counted(each, kinds, np.arange(steps), steps) for each in (doing, to_do))
        by_half = _counted(doing, kinds, 2 * np.arange(villagers)[:, None] + is_later, 2 * villagers)
        singly = 2.0 * np.count_nonzero(doing != to_do, axis=(1, 2))
    found = _stability(by_half, group_now, halves.reshape(-1, steps)) if villagers > 2 else {}
    # Changes, not states: where feedback holds a sum steady, independent players' states come to offset each other.
    return found | {"complementarity": _ratio(singly - _total(np.square(group_then - group_now)), singly)}


def _stability(by_half: Numbers, by_step: Numbers, halves: Mask) -> dict[str, Numbers]:
    """From the sums of states over each half of each villager's steps, and over the group at each step."""
    expected = halves / np.maximum(1, halves.sum(axis=0)) @ by_step
    apart = (by_half - expected) / halves.sum(axis=1, keepdims=True)
    early, late = apart[:, 0::2], apart[:, 1::2]
    spread = np.sqrt(_total(early * early) * _total(late * late))
    return {"stable_differences": _ratio(_total(early * late), spread)}


def _counted(acts: Indices, kinds: int, groups: Indices, size: int) -> Numbers:
    """How often each act but the 0 of absence occurs, indexed [shuffle, group, act]."""
    cells = acts + groups * kinds
    cells += np.arange(len(acts))[:, None, None] * (size * kinds)
    counts = np.bincount(cells.ravel(), minlength=len(acts) * size * kinds)
    return counts.reshape(-1, size, kinds)[..., 1:].astype(np.float64)


def _total(tables: Numbers) -> Numbers:
    return np.asarray(tables.sum(axis=(1, 2)))


def _ratio(above: Numbers, below: Numbers) -> Numbers:
    return np.asarray(np.divide(above, below, out=np.full_like(above, np.nan), where=below > _NOTHING))
