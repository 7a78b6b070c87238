import itertools

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from analysis.stats.coordination.information import decompose, mutual_information, shares


def table_of(cases):
    counts = np.zeros((2, 2, 4))
    for case in cases:
        counts[case] += 1
    return shares(counts, 3)


BITS = list(itertools.product((0, 1), repeat=2))


@pytest.mark.parametrize(
    ("cases", "synergy", "redundancy"),
    [
        ([(a, b, a ^ b) for a, b in BITS], 1, 0),
        ([(a, b, a & b) for a, b in BITS], 0.5, 0.311278),
        ([(a, a, a) for a in (0, 1)], 0, 1),
        ([(a, b, a) for a, b in BITS], 0, 0),
        ([(a, b, 2 * a + b) for a, b in BITS], 1, 1),
    ],
    ids=["xor", "and", "identical", "one-alone", "both-copied"],
)
def test_the_gates_have_their_known_synergy_and_redundancy(cases, synergy, redundancy):
    assert decompose(table_of(cases)) == pytest.approx((synergy, redundancy), abs=5e-7)


@settings(max_examples=30)
@given(st.lists(st.integers(0, 9), min_size=16, max_size=16).filter(any), st.sampled_from([0, 0.5]))
def test_no_term_is_negative_and_the_four_add_up_to_the_whole(counts, added):
    joint = shares(np.reshape(counts, (2, 2, 4)), 3, added)
    synergy, redundancy = decompose(joint)
    unique = [mutual_information(joint.sum(axis=other)) - redundancy for other in (0, 1)]
    assert min(synergy, redundancy, *unique) > -1e-12
    assert synergy + redundancy + sum(unique) == pytest.approx(mutual_information(joint.reshape(4, 4)))
