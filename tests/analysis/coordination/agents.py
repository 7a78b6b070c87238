"""Scripted groups whose dependence is known. Each gives its moves, indexed [step, agent]."""

import numpy as np

from analysis.stats.coordination.panel import of_moves


def panel_of(moves, predictions=None):
    """Predictions are indexed [step, who, of whom]."""
    turns = [dict(enumerate(row)) for row in np.asarray(moves).tolist()]
    if predictions is None:
        return of_moves(turns)
    expected = [
        {who: {whom: move for whom, move in enumerate(row) if whom != who} for who, row in enumerate(step)}
        for step in np.asarray(predictions).tolist()
    ]
    return of_moves(turns, expected)


def at_random(rng, steps, agents):
    return rng.integers(0, 51, (steps, agents))


def choosing_at_random(rng, steps, agents):
    return rng.choice(list("abcd"), (steps, agents))


def with_habits(rng, steps, agents):
    return rng.normal(size=(steps, agents)) + rng.normal(size=agents)


def drifting(rng, steps, agents):
    moves = rng.normal(size=(steps, agents))
    for step in range(1, steps):
        moves[step] = 0.7 * moves[step - 1] + 0.51**0.5 * moves[step]
    return moves


def with_a_trend(rng, steps, agents):
    return rng.normal(size=(steps, agents)) + np.linspace(1.5, -1.5, steps)[:, None]


def drifting_with_a_trend(rng, steps, agents):
    return drifting(rng, steps, agents) + np.linspace(1.5, -1.5, steps)[:, None]


def with_feedback(rng, steps, agents):
    """Each now and then nudges its own number against the sign of the last sum, and knows nothing else."""
    moves = rng.normal(size=(steps, agents))
    for step in range(1, steps):
        moves[step] = moves[step - 1] - np.sign(moves[step - 1].sum()) * (rng.random(agents) < 0.3)
    return moves


def making_up(rng, steps, agents):
    """Each second agent gives what its neighbour leaves of fifty."""
    moves = at_random(rng, steps, agents)
    moves[:, 1::2] = 50 - moves[:, 0:-1:2]
    return moves


def sharing_out_jobs(rng, steps, agents):
    """Every job is covered at every step, by whoever it falls to."""
    return np.array([rng.permutation(agents) for _ in range(steps)]).astype(str)


def keeping_to_jobs(rng, steps, agents):
    return np.where(rng.random((steps, agents)) < 0.8, np.arange(agents), rng.integers(0, agents)).astype(str)


def interlocking(rng, steps, agents):
    """In a ring, each next does what neither its own last move nor its neighbour's tells alone: their XOR."""
    moves = rng.integers(0, 2, (steps, agents))
    for step in range(1, steps):
        moves[step] = moves[step - 1] ^ np.roll(moves[step - 1], 1) ^ (rng.random(agents) < 0.1)
    return moves


INDEPENDENT = (at_random, choosing_at_random, with_habits, drifting, with_a_trend, drifting_with_a_trend, with_feedback)
