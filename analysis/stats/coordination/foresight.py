"""How well players predicted each other's moves, and whether they did better after being wrong."""

import numpy as np

from analysis.stats.coordination import shuffles
from analysis.stats.coordination.information import Numbers
from analysis.stats.coordination.panel import Panel

FEWEST_PREDICTIONS = 5


def foresight(panel: Panel, count: int, seed: int) -> dict[str, Numbers]:
    """As it was, then for `count` shuffles of identities and as many of time. Those with too few cases are left out."""
    if panel.predictions is None:
        return {}
    predictions, moves = panel.predictions, panel.levels if panel.acts is None else panel.acts.astype(np.float64)
    scored = ~np.isnan(predictions) & panel.present
    followed = scored[..., :-1] & scored[..., 1:]

    def judge(predictions: Numbers, moves: Numbers) -> tuple[float, float, int]:
        out = np.abs(predictions - moves)
        right = 1 - (out / panel.span if panel.acts is None else np.sign(out))
        gains = np.diff(right)[followed & (right[..., :-1] < 1)]
        return right[scored].mean(), gains.sum() / max(1, len(gains)), len(gains)

    if scored.sum() < FEWEST_PREDICTIONS:
        return {}
    # Each player's predictions are dealt out among the others. Dealing out the moves would give it its own to predict.
    of_whom, about = predictions.swapaxes(0, 1).copy(), scored.swapaxes(0, 1).reshape(len(moves), -1)
    judged = [judge(predictions, moves)]
    for number in range(count):
        dealt = of_whom.take(shuffles.of_identities(about, 1, seed + 2 + number))
        judged.append(judge(dealt.reshape(of_whom.shape).swapaxes(0, 1), moves))
    judged += [judge(predictions, moves.take(turned)) for turned in shuffles.of_time(panel.present, count, seed + 1)]
    anticipation, correction, misses = np.array(judged).T
    return {"anticipation": anticipation} | ({"correction": correction} if misses[0] >= FEWEST_PREDICTIONS else {})
