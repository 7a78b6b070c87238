"""From the figures of an arena's runs to its leaderboard."""

import statistics
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import astuple
from typing import NamedTuple

from analysis.experiments.abilities import profile
from analysis.experiments.bills import Bill, Bills
from analysis.experiments.plan import ExperimentPlan
from analysis.experiments.results import Figures, Row, rounded
from analysis.stats.ratings import RatedGame, ratings, score_interval
from analysis.unanswered import UnansweredShare

_WON = {"wolves": 1.0, "village": 0.0, None: 0.5}


class Duel(NamedTuple):
    game: str | None
    seed: int
    wolves: str
    village: str
    wolves_won: float


def duels_of(plan: ExperimentPlan, figures: Figures) -> Iterator[Duel]:
    """A game counts only with its mirror, in which the two swap sides on the same deal."""
    met = {(each.game, *each.players): each.name for each in plan.conditions if len(each.players) == 2}
    for (game, wolves, village), name in met.items():
        for seed in plan.seeds:
            if (name, seed) in figures and (met[game, village, wolves], seed) in figures:
                assert wolves and village
                yield Duel(game, seed, wolves, village, _WON[figures[name, seed]["winner"]])


def leaderboard_of(plan: ExperimentPlan, figures: Figures, bills: Bills) -> list[Row]:
    """What `leaderboard.json` holds: the entrants, the best first."""
    duels = list(duels_of(plan, figures))
    scores, rated = _scores(plan, figures, duels), _rated(plan, duels)
    scenarios = {each.game: each.settings["scenario"] for each in plan.conditions}
    rows = []
    for entrant in plan.entrants:
        own = {game: scores[entrant, game] for game in scenarios}
        owed = {game: bills.get((entrant, game), Bill()) for game in scenarios}
        whole = [seed for seed in plan.seeds if all(seed in by_seed for by_seed in own.values())]
        overall = [statistics.fmean(by_seed[seed] for by_seed in own.values()) for seed in whole]
        games = {game: _score([*own[game].values()]) | _bill(owed[game]) for game in scenarios}
        by_scenario: dict[str, list[float]] = defaultdict(list)
        for game, scenario in scenarios.items():
            by_scenario[scenario] += own[game].values()
        rows.append(
            {"entrant": entrant}
            | _score(overall)
            | rated[entrant]
            | _bill(*owed.values())
            | {"unanswered_share": _unanswered(*owed.values()).share}
            | {"scenarios": games}
            | {"abilities": profile({name: statistics.fmean(each) for name, each in by_scenario.items() if each})}
        )
    return sorted(rows, key=lambda row: (row["score"] is None, -(row["score"] or 0), -(row["rating"] or 0)))


def _scores(
    plan: ExperimentPlan, figures: Figures, duels: list[Duel]
) -> dict[tuple[str, str | None], dict[int, float]]:
    """By entrant and game, and then by seed. In werewolf it is the share of games won."""
    marks = defaultdict(list)
    for duel in duels:
        marks[duel.wolves, duel.game, duel.seed].append(duel.wolves_won)
        marks[duel.village, duel.game, duel.seed].append(1 - duel.wolves_won)
    for condition in (each for each in plan.conditions if len(each.players) == 1):
        for seed in plan.seeds:
            if (score := figures.get((condition.name, seed), {}).get("score")) is not None:
                marks[condition.players[0], condition.game, seed].append(score)
    scores: dict[tuple[str, str | None], dict[int, float]] = defaultdict(dict)
    for (entrant, game, seed), each in marks.items():
        scores[entrant, game][seed] = statistics.fmean(each)
    return scores


def _rated(plan: ExperimentPlan, duels: list[Duel]) -> dict[str, Row]:
    played = Counter(entrant for duel in duels for entrant in (duel.wolves, duel.village))
    index = {entrant: n for n, entrant in enumerate(sorted(played))}
    games = [RatedGame(duel.seed, index[duel.wolves], index[duel.village], duel.wolves_won) for duel in duels]
    found = dict(zip(index, ratings(len(index), games), strict=True)) if games else {}
    return {
        entrant: dict(zip(("rating", "rating_low", "rating_high"), found.get(entrant, [None] * 3), strict=True))
        | {
            "games": played[entrant],
            "wins_as_wolves": sum(duel.wolves == entrant and duel.wolves_won == 1 for duel in duels),
            "wins_as_village": sum(duel.village == entrant and duel.wolves_won == 0 for duel in duels),
        }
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
