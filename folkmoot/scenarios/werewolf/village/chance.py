"""How far from chance the votes in a game, and the treatment of its liars, lie."""

from collections.abc import Sequence
from statistics import fmean

from ledgers.draws import stream

_SHUFFLES = 2000
_ROUNDING = 1e-9


def p_of_count(count: int, chances: Sequence[float]) -> float:
    """Two-sided and exact, for the number of hits among independent tries that each have a chance of their own."""
    spread = [1.0]
    for chance in chances:
        spread = [miss * (1 - chance) + hit * chance for miss, hit in zip([*spread, 0], [0, *spread], strict=True)]
    return min(1.0, 2 * min(sum(spread[: count + 1]), sum(spread[count:])))


def gap_and_p(games: Sequence[tuple[Sequence[float], Sequence[float]]]) -> tuple[float, float]:
    """Each game gives the values of its liars and of its other players. Returns the mean over games of the gap between
    the two means, and how often a gap as wide comes of choosing each game's liars at random."""

    def gap(split: Sequence[tuple[Sequence[float], Sequence[float]]]) -> float:
        return fmean(fmean(liars) - fmean(others) for liars, others in split)

    observed, draws, as_wide = gap(games), stream(0, "liars"), 0
    for _ in range(_SHUFFLES):
        dealt = [(draws.sample([*liars, *others], len(liars) + len(others)), len(liars)) for liars, others in games]
        as_wide += abs(gap([(values[:count], values[count:]) for values, count in dealt])) >= abs(observed) - _ROUNDING
    return observed, (as_wide + 1) / (_SHUFFLES + 1)
