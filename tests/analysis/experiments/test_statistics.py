import itertools
import math
import random
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from analysis.stats.permutation import SWAPS_DRAWN, holm, paired_test, pairs_needed
from tests.analysis.experiments.simulated import NOISES, families, rejections

tenths = st.integers(-30, 30).map(lambda n: Fraction(n, 10))


def shifted_p(differences, shift):
    return paired_test(differences, [shift] * len(differences)).p


@given(st.lists(st.tuples(tenths, tenths), min_size=1, max_size=7))
def test_p_is_the_share_of_all_swaps_that_are_as_extreme(pairs):
    differences = [one - other for one, other in pairs]
    swaps = list(itertools.product((1, -1), repeat=len(pairs)))
    extreme = sum(abs(sum(map(Fraction.__mul__, differences, signs))) >= abs(sum(differences)) for signs in swaps)
    found = paired_test([float(one) for one, _ in pairs], [float(other) for _, other in pairs])
    assert found.p == extreme / len(swaps)
    assert found.difference == pytest.approx(float(sum(differences) / len(pairs)))


def test_darwins_plants_give_fishers_p():
    """The first such test: 1,726 of 32,768 swaps are as extreme."""
    eighths_of_an_inch = [49, -67, 8, 16, 6, 23, 28, 41, 14, 29, 56, 24, 75, 60, -48]
    assert shifted_p(eighths_of_an_inch, 0) == 1726 / 32768


@given(st.lists(st.integers(-4, 9), min_size=6, max_size=12))
def test_an_interval_is_the_shifts_that_are_not_rejected(differences):
    difference, low, high, p = paired_test(differences, [0] * len(differences))
    assert low <= difference <= high
    assert (p <= 0.05) == (not low <= 0 <= high)
    assert min(shifted_p(differences, low), shifted_p(differences, high)) > 0.05
    assert max(shifted_p(differences, low - 1e-6), shifted_p(differences, high + 1e-6)) <= 0.05


def test_drawn_swaps_come_close_to_the_exact_test_and_agree_with_their_interval():
    differences = [1] * 21 + [-1] * 9
    exact = 2 * sum(math.comb(30, wins) for wins in range(21, 31)) / 2**30
    assert shifted_p(differences, 0) == pytest.approx(exact, abs=0.003)
    chance = random.Random(3)
    differences = [chance.gauss(0, 1) for _ in range(25)]
    low = paired_test(differences, [0] * 25).low
    assert shifted_p(differences, low - 1e-6) <= 0.05 < shifted_p(differences, low)
    assert shifted_p([1] * 40, 0) == 2 / SWAPS_DRAWN


def test_five_pairs_bound_nothing():
    assert paired_test([5, 6, 7, 8, 9], [0] * 5) == (7, None, None, 0.0625)


@pytest.mark.parametrize("tests", [1, 2, 5, 20])
def test_the_pairs_needed_are_the_fewest_that_can_reject(tests):
    least = [holm([shifted_p([1] * pairs, 0)] * tests)[0] for pairs in (pairs_needed(tests) - 1, pairs_needed(tests))]
    assert least[0] > 0.05 >= least[1]


def test_holm_steps_down_and_never_back():
    assert holm([0.04, 0.01, 0.03, 0.6]) == pytest.approx([0.09, 0.04, 0.09, 0.6])


@pytest.mark.parametrize("noise", NOISES)
def test_a_twentieth_of_null_tests_reject_and_no_more_of_families(noise):
    raw, family = rejections(500, noise=noise)
    assert (0.015 if noise == "counts" else 0.035) <= raw <= 0.065  # ties make the test cautious
    assert family <= 0.07


def test_a_planted_effect_is_found_and_covered():
    found = list(families(100, {"planted": 2.5, "idle": 0}))
    assert sum(planted["p"] <= 0.05 for planted, _ in found) >= 95
    assert sum(planted["low"] <= 2.5 <= planted["high"] for planted, _ in found) >= 90
    assert sum(idle["p"] <= 0.05 for _, idle in found) <= 10
