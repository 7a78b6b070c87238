"""From the figures of an arena's runs to its leaderboard."""

import itertools
import statistics
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import astuple
from typing import NamedTuple, TypeAlias

from analysis.experiments.abilities import profile
from analysis.experiments.bills import Bill, Bills
from analysis.experiments.plan import ExperimentPlan
from analysis.experiments.results import Figures, Row, rounded
from analysis.profiles import all_sides
from analysis.stats.permutation import ALPHA, holm, paired_test
from analysis.stats.ratings import RatedGame, ratings, score_interval
from analysis.unanswered import UnansweredShare

_Scores: TypeAlias = dict[tuple[str, str | None], dict[int, float]]


class Duel(NamedTuple):
    """One game between two entrants. `players` is in the order of `sides`."""

    game: str | None
    seed: int
    sides: tuple[str, ...]
    players: tuple[str, ...]
    winner: str | None

    def points(self) -> Iterator[tuple[str, str, float]]:
        """Each player, its side, and 1 for a win, 0 for a loss or a half for a draw."""
        for player, side in zip(self.players, self.sides, strict=True):
            yield player, side, float(side == self.winner) if self.winner else 0.5


def duels_of(plan: ExperimentPlan, figures: Figures) -> Iterator[Duel]:
    """A game counts only with its mirror, in which the two swap sides on the same deal."""
    met = {(each.game, tuple(each.players)): each for each in plan.conditions if len(each.players) == 2}
    for (game, players), condition in met.items():
        for seed in plan.seeds:
            if (condition.name, seed) in figures and (met[game, players[::-1]].name, seed) in figures:
                yield Duel(game, seed, condition.profile.sides, players, figures[condition.name, seed]["winner"])


def leaderboard_of(plan: ExperimentPlan, figures: Figures, bills: Bills) -> list[Row]:
    """What `leaderboard.json` holds: the entrants, the best first."""
    duels = list(duels_of(plan, figures))
    scores, rated = _scores(plan, figures, duels), _rated(plan, duels)
    scenarios = {each.game: each.settings["scenario"] for each in plan.conditions}
    rows = []
    for entrant in plan.entrants:
        own = {game: scores[entrant, game] for game in scenarios}
        owed = {game: bills.get((entrant, game), Bill()) for game in scenarios}
        games = {game: _score([*own[game].values()]) | _bill(owed[game]) for game in scenarios}
        by_scenario: dict[str, list[float]] = defaultdict(list)
        for game, scenario in scenarios.items():
            by_scenario[scenario] += own[game].values()
        rows.append(
            {"entrant": entrant}
            | _score([*_overall(plan, scores, entrant).values()])
            | rated[entrant]
            | _bill(*owed.values())
            | {"unanswered_share": _unanswered(*owed.values()).share}
            | {"scenarios": games}
            | {"abilities": profile({name: statistics.fmean(each) for name, each in by_scenario.items() if each})}
        )
    return sorted(rows, key=lambda row: (row["score"] is None, -(row["score"] or 0), -(row["rating"] or 0)))


def too_close(plan: ExperimentPlan, figures: Figures) -> list[tuple[str, str]]:
    """The pairs of entrants whose overall scores a paired test over seeds does not tell apart, the better one first.

    The scores decide who is next to whom, so Holm's correction is over all pairs and not only over neighbours.
    """
    scores = _scores(plan, figures, list(duels_of(plan, figures)))
    overall = {entrant: own for entrant in plan.entrants if (own := _overall(plan, scores, entrant))}
    ranked = sorted(overall, key=lambda entrant: -statistics.fmean(overall[entrant].values()))
    pairs = list(itertools.combinations(ranked, 2))
    ps = holm([_p_between(overall[one], overall[other]) for one, other in pairs])
    return [pair for pair, p in zip(pairs, ps, strict=True) if p > ALPHA]


def _p_between(one: dict[int, float], other: dict[int, float]) -> float:
    seeds = [seed for seed in one if seed in other]
    return paired_test([one[seed] for seed in seeds], [other[seed] for seed in seeds]).p if seeds else 1.0


def _overall(plan: ExperimentPlan, scores: _Scores, entrant: str) -> dict[int, float]:
    """By seed, the mean over the games, for the seeds on which the entrant has a score in all of them."""
    own = [scores[entrant, game] for game in dict.fromkeys(each.game for each in plan.conditions)]
    whole = [seed for seed in plan.seeds if all(seed in by_seed for by_seed in own)]
    return {seed: statistics.fmean(by_seed[seed] for by_seed in own) for seed in whole}


def _scores(plan: ExperimentPlan, figures: Figures, duels: list[Duel]) -> _Scores:
    """By entrant and game, and then by seed. In a game with sides it is the share of games won."""
    marks = defaultdict(list)
    for duel in duels:
        for player, _, points in duel.points():
            marks[player, duel.game, duel.seed].append(points)
    for condition in (each for each in plan.conditions if len(each.players) == 1):
        for seed in plan.seeds:
            if (score := figures.get((condition.name, seed), {}).get("score")) is not None:
                marks[condition.players[0], condition.game, seed].append(score)
    scores: _Scores = defaultdict(dict)
    for (entrant, game, seed), each in marks.items():
        scores[entrant, game][seed] = statistics.fmean(each)
    return scores


def _rated(plan: ExperimentPlan, duels: list[Duel]) -> dict[str, Row]:
    played = Counter(entrant for duel in duels for entrant in duel.players)
    wins = Counter((player, side) for duel in duels for player, side, points in duel.points() if points == 1)
    index = {entrant: n for n, entrant in enumerate(sorted(played))}
    games = [
        RatedGame(duel.seed, index[duel.players[0]], index[duel.players[1]], next(duel.points())[2]) for duel in duels
    ]
    found = dict(zip(index, ratings(len(index), games), strict=True)) if games else {}
    return {
        entrant: dict(zip(("rating", "rating_low", "rating_high"), found.get(entrant, [None] * 3), strict=True))
        | {"games": played[entrant]}
        | {f"wins_as_{side}": wins[entrant, side] for side in all_sides()}
        for entrant in plan.entrants
    }


def _score(values: list[float]) -> Row:
    score, low, high = (statistics.fmean(values), *score_interval(values)) if values else (None, None, None)
    return rounded({"score": score, "low": low, "high": high, "seeds": len(values)})


def _unanswered(*bills: Bill) -> UnansweredShare:
    return UnansweredShare(sum(bill.calls for bill in bills), sum(bill.unanswered for bill in bills))


def _bill(*bills: Bill) -> Row:
    cost_usd, answers, invalid, *_ = map(sum, zip(*map(astuple, bills), strict=True))
    return rounded({"cost_usd": cost_usd, "answers": answers, "invalid_rate": invalid / answers if answers else None})
