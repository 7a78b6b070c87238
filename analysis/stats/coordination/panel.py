"""Who was in what state at each step: all that the measures know of a run."""

import json
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from analysis.stats.coordination.information import Numbers
from analysis.stats.coordination.shuffles import Indices, Mask, going_on

MOST_VILLAGERS = 40


@dataclass(frozen=True)
class Panel:
    """Arrays are indexed [villager, step]."""

    present: Mask
    levels: Numbers
    """The state as a quantity."""
    acts: Indices | None = None
    """The state as one of several things to do. None if it is only a quantity."""
    predictions: Numbers | None = None
    """Indexed [who predicted, of whom, step]: an act, or else a level. NaN for none."""
    span: float = 1.0
    """The furthest that a predicted level can be out."""

    def longest_present(self, fewest_passages: int = 0) -> "Panel":
        lengths = going_on(self.present).sum(axis=1)
        longest = np.argsort(-lengths, kind="stable")[:MOST_VILLAGERS]
        rows = np.sort(longest[lengths[longest] >= fewest_passages])
        acts = None if self.acts is None else self.acts[rows]
        predictions = None if self.predictions is None else self.predictions[np.ix_(rows, rows)]
        return Panel(self.present[rows], self.levels[rows], acts, predictions, self.span)


def of_moves(
    moves: Sequence[Mapping[str, Any]],
    predictions: Sequence[Mapping[str, Mapping[str, Any]]] = (),
    span: float | None = None,
) -> Panel:
    """From each turn's moves by player, and its predictions by who made them and of whom."""
    rows = {who: row for row, who in enumerate(sorted({who for turn in moves for who in turn}))}
    made = {(rows[who], step): move for step, turn in enumerate(moves) for who, move in turn.items()}
    guessed = {
        (rows[who], rows[whom], step): move
        for step, turn in enumerate(predictions)
        for who, expected in turn.items()
        for whom, move in expected.items()
        if who in rows and whom in rows
    }
    values = [*made.values(), *guessed.values()]
    is_quantity = all(type(value) in (int, float) for value in values)
    if not is_quantity:
        often = Counter(map(_spelt, made.values()))
        ranked = sorted(set(map(_spelt, values)), key=lambda text: (-often[text], text))
        ranks = {text: rank for rank, text in enumerate(ranked)}
        values = [ranks[_spelt(value)] for value in values]
    levels = _filled((len(rows), len(moves)), list(made), values[: len(made)])
    expected = _filled((len(rows), *levels.shape), list(guessed), values[len(made) :]) if guessed else None
    present, levels = ~np.isnan(levels), np.nan_to_num(levels)
    span = span or (max(values, default=0) - min(values, default=0)) or 1.0
    return Panel(present, levels, None if is_quantity else levels.astype(np.intp), expected, span)


def _spelt(move: Any) -> str:
    return json.dumps(move, sort_keys=True)


def _filled(shape: tuple[int, ...], cells: Sequence[tuple[int, ...]], values: Sequence[float]) -> Numbers:
    table = np.full(shape, np.nan)
    if cells:
        table[tuple(zip(*cells, strict=True))] = values
    return table


@dataclass(frozen=True)
class PanelBuilder:
    """What one villager did, and when."""

    arrived: float
    died: float
    acts: Sequence[tuple[float, str]]
    spoke: Sequence[float]


def of_doings(villagers: Sequence[PanelBuilder], since: float, step_seconds: float, steps: int) -> Panel:
    """A level is how often the villager spoke. An act is the last that it began, or else talk, or else nothing."""
    edges = since + step_seconds * np.arange(steps + 1)
    present, levels = np.zeros((len(villagers), steps), np.bool_), np.zeros((len(villagers), steps))
    for row, each in enumerate(villagers):
        present[row] = (each.arrived <= edges[:-1]) & (edges[1:] <= each.died)
        levels[row] = np.diff(np.searchsorted(each.spoke, edges))
    acts, codes = (levels > 0).astype(np.intp), {"": 0, "talk": 1}
    for row, each in enumerate(villagers):
        begun = np.searchsorted([t for t, _ in each.acts], edges)
        for step in np.flatnonzero(np.diff(begun)).tolist():
            acts[row, step] = codes.setdefault(each.acts[begun[step + 1] - 1][1], len(codes))
    return Panel(present, levels, acts)
