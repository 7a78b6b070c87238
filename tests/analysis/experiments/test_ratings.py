import math
import random

import pytest

from analysis.experiments.abilities import profile
from analysis.stats.ratings import RatedGame, ratings, score_interval
from tests.analysis.experiments.simulated import rated

PLANTED = (1750, 1550, 1450, 1250)


def test_planted_strengths_are_recovered():
    found = rated(PLANTED, 500, random.Random(1), draws=200)
    assert [each.rating for each in found] == pytest.approx(PLANTED, abs=20)


def test_intervals_cover_the_truth_about_as_often_as_they_claim():
    chance = random.Random(2)
    found = [pair for _ in range(50) for pair in zip(rated(PLANTED, 20, chance, draws=300), PLANTED, strict=True)]
    assert 0.88 <= sum(each.low <= truth <= each.high for each, truth in found) / len(found) < 1


@pytest.mark.parametrize("truth", [0.5, 0.9, 0.95])
def test_the_interval_of_ten_wins_and_losses_covers_the_truth(truth):
    intervals = [score_interval([1] * wins + [0] * (10 - wins)) for wins in range(11)]
    chances = [math.comb(10, wins) * truth**wins * (1 - truth) ** (10 - wins) for wins in range(11)]
    assert sum(chance for chance, (low, high) in zip(chances, intervals, strict=True) if low <= truth <= high) > 0.9
    assert intervals[10] == pytest.approx((0.783, 1), abs=0.02)


def test_400_points_are_ten_to_one():
    games = [RatedGame(n, 0, 1, won) for n, won in enumerate([1] * 9 + [0.5])]  # and the drawn game that all begin with
    assert [each.rating for each in ratings(2, games)] == [1700, 1300]


def test_an_unbeaten_entrant_stays_finite_and_uncertain():
    games = [RatedGame(seed, one, other, 1) for seed in range(50) for one, other in ((0, 1), (0, 2), (1, 2))]
    best, middling, worst = ratings(3, games)
    assert all(map(math.isfinite, (*best, *worst)))
    assert best.high - 100 > best.rating > best.low > middling.rating > worst.high


def test_one_win_proves_nothing():
    winner, loser = ratings(2, [RatedGame(1, 0, 1, 1)])
    assert winner.low < 1500 < loser.high


def test_a_profile_weighs_scores_by_demand():
    found = profile({"group-sum": 1.0, "craft-ladder": 0.0, "acme": 0.5})
    assert (found["odds"], found["error handling"], found["rule following"]) == (0.666667, 0.5, 0.25)
    assert profile({"acme": 0.5})["odds"] is None
