"""Bradley-Terry ratings on the Elo scale: 400 points more are odds of ten to one."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from analysis.stats.permutation import ALPHA

MIDDLE = 1500
DRAWS = 2000
_POINTS = 400 / math.log(10)
_PRIOR_WINS = 0.5
"""Every two entrants begin with a drawn game between them, which keeps an unbeaten one's rating finite."""
_MOST_STEPS = 200


class RatedGame(NamedTuple):
    seed: int
    one: int
    """An entrant's index, as is `other`."""
    other: int
    won: float
    """1 if `one` won, 0 if it lost, and 0.5 for a game without a winner."""


class Rating(NamedTuple):
    rating: float
    low: float
    high: float


def ratings(entrants: int, games: Sequence[RatedGame], draws: int = DRAWS) -> list[Rating]:
    """They average 1500. The intervals come from a Bayesian bootstrap over seeds, since a seed's games share a deal.

    Each draw gives every seed a random weight, and the drawn games too. Resampling would give an unbeaten entrant the
    same rating in every draw, and so an interval of no width.
    """
    seeds = {seed: index for index, seed in enumerate(sorted({game.seed for game in games}))}
    wins = np.zeros((len(seeds), entrants, entrants))
    for seed, one, other, won in games:
        wins[seeds[seed], one, other] += won
        wins[seeds[seed], other, one] += 1 - won
    pairs, chance = 1 - np.eye(entrants), np.random.default_rng(0)
    fitted = _fit(wins.sum(axis=0, keepdims=True) + _PRIOR_WINS * pairs)[0]
    # The unit that is weighed is a seed, which is two games. With a prior of one game, intervals come out too narrow.
    priors = 2 * np.maximum(1e-9, chance.gamma(_PRIOR_WINS, size=(draws, entrants, entrants))) * pairs
    drawn = _fit(np.tensordot(chance.exponential(size=(draws, len(seeds))), wins, axes=1) + priors)
    ends = np.quantile(drawn, [ALPHA / 2, 1 - ALPHA / 2], axis=0)
    return [Rating(*(round(MIDDLE + _POINTS * float(x), 1) for x in row)) for row in zip(fitted, *ends, strict=True)]


def score_interval(scores: Sequence[float], draws: int = DRAWS) -> tuple[float, float]:
    """For the mean of scores from 0 to 1, by the same bootstrap with half a seed added at each end of the scale.

    For wins and losses that is Jeffreys' interval. Ten wins then do not pass for certainty.
    """
    weights = np.random.default_rng(0).gamma([*[1] * len(scores), 0.5, 0.5], size=(draws, len(scores) + 2))
    low, high = np.quantile(weights @ [*scores, 0, 1] / weights.sum(axis=1), [ALPHA / 2, 1 - ALPHA / 2])
    mean = sum(scores) / len(scores)
    return min(float(low), mean), max(float(high), mean)


def _fit(wins: NDArray[np.float64]) -> NDArray[np.float64]:
    """The most likely log strengths for each table of who beat whom, by Newton's method in short steps."""
    played, strengths = wins + wins.swapaxes(1, 2), np.zeros(wins.shape[:2])
    for _ in range(_MOST_STEPS):
        chances = 1 / (1 + np.exp(strengths[:, None, :] - strengths[:, :, None]))
        slope, weights = (wins - played * chances).sum(axis=2), played * chances * (1 - chances)
        curvature = np.eye(wins.shape[1]) * weights.sum(axis=2, keepdims=True) - weights
        step = np.linalg.solve(curvature + 1, slope[..., None])[..., 0]  # the 1 holds their mean at 0
        longest = np.abs(step).max(axis=1, keepdims=True)
        strengths += step / np.maximum(1, 2 * longest)
        if longest.max() < 1e-6:
            break
    return strengths
