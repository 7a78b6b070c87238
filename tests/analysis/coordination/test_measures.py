import itertools
import math
import statistics
from collections import Counter

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from analysis.stats.coordination import shuffles
from analysis.stats.coordination.measures import measure
from analysis.stats.coordination.panel import Panel, PanelBuilder, of_doings, of_moves
from tests.analysis.coordination import agents
from tests.analysis.coordination.agents import panel_of

EVIDENCE = ("complementarity", "synergy", "triplet_gain")


def measured(script, steps=20, size=10, seed=0, count=99):
    return measure(panel_of(script(np.random.default_rng(seed), steps, size)), seed, count)


@pytest.mark.parametrize("script", agents.INDEPENDENT)
def test_independent_agents_are_seldom_taken_to_coordinate_whatever_they_share(script):
    groups = [measured(script, size=6, seed=seed, count=19) for seed in range(30)]
    alarms = {name: sum(group[name].p <= 0.05 for group in groups) for name in EVIDENCE}
    assert max(alarms.values()) <= 5, alarms  # of 30 true nulls at 5%, more than five reject once in 300


@pytest.mark.parametrize(
    ("script", "size", "name"),
    [
        (agents.making_up, 10, "complementarity"),
        (agents.sharing_out_jobs, 10, "complementarity"),
        (agents.keeping_to_jobs, 10, "stable_differences"),
        (agents.interlocking, 3, "synergy"),
    ],
)
def test_scripted_agents_exceed_every_shuffle(script, size, name):
    found = measured(script, 100, size)[name]
    assert (found.p, found.excess > 0) == (0.01, True)


def test_one_null_alone_would_be_fooled_by_inertia_or_by_a_trend():
    inert, trending = measured(agents.drifting, 100)["synergy"], measured(agents.with_a_trend, 100)["redundancy"]
    assert (inert.nulls["identity"].p, inert.p > 0.05) == (0.01, True)
    assert (trending.nulls["time"].p, trending.nulls["identity"].p > 0.05, trending.p) == (0.01, True, None)


def test_complementarity_is_one_where_all_is_made_up_for_and_one_less_the_size_where_all_move_alike():
    assert measured(agents.making_up)["complementarity"].value == 1
    assert measured(agents.sharing_out_jobs)["complementarity"].value == 1
    assert measure(panel_of([[step % 3] * 4 for step in range(12)]), 1)["complementarity"].value == -3


def plain_joint(cases, *sizes):
    counts = Counter(cases)
    cells = {cell: counts[cell] + 0.5 for cell in itertools.product(*map(range, sizes))}
    return {cell: count / sum(cells.values()) for cell, count in cells.items()}


def plain_terms(joint, sources):
    """For each outcome, which is a cell's last entry, its probability times the sources' specific information."""
    pairs, alone, outcomes, terms = Counter(), Counter(), Counter(), Counter()
    for cell, share in joint.items():
        source = tuple(cell[index] for index in sources)
        pairs[source, cell[-1]] += share
        alone[source] += share
        outcomes[cell[-1]] += share
    for (source, outcome), share in pairs.items():
        terms[outcome] += share * math.log2(share / alone[source] / outcomes[outcome])
    return terms


def plain_information(joint, *sources):
    return sum(plain_terms(joint, sources).values())


def test_the_packed_counts_give_what_the_definitions_give_when_written_out():
    moves = agents.drifting_with_a_trend(np.random.default_rng(5), 71, 4)
    *own, group = [[int(x > statistics.median(row[:-1])) for x in row] for row in (*moves.T, moves.mean(axis=1))]
    synergies, redundancies, gains = [], [], []
    for a, b in itertools.combinations(own, 2):
        joint = plain_joint([(a[t], b[t], 2 * a[t + 1] + b[t + 1]) for t in range(70)], 2, 2, 4)
        redundancies.append(sum(min(plain_terms(joint, [each])[then] for each in (0, 1)) for then in range(4)))
        alone = plain_information(joint, 0) + plain_information(joint, 1)
        synergies.append(plain_information(joint, 0, 1) - alone + redundancies[-1])
    for three in itertools.combinations(own, 3):
        joint = plain_joint(zip(*three, group[1:], strict=False), 2, 2, 2, 2)
        best = max(plain_information(joint, *pair) for pair in itertools.combinations(range(3), 2))
        gains.append(plain_information(joint, 0, 1, 2) - best)
    whole, *parts = (plain_information(plain_joint(zip(x, group[1:], strict=False), 2, 2), 0) for x in (group, *own))
    found = measure(panel_of(moves), 1, count=1)
    assert [found[name].value for name in ("synergy", "redundancy", "triplet_gain", "emergence")] == pytest.approx(
        [*map(statistics.median, (synergies, redundancies, gains)), whole - sum(parts)], abs=1e-6
    )


def test_those_who_know_who_does_what_anticipate_and_those_who_avoid_their_own_move_do_not():
    rng = np.random.default_rng(1)
    moves = rng.integers(0, 3, (40, 4))
    knowing = measure(panel_of(moves.astype(str), np.repeat(moves[:, None], 4, axis=1).astype(str)), 1)
    assert (knowing["anticipation"].value, knowing["anticipation"].p, "correction" in knowing) == (1, 0.01, False)
    shunning = (moves[:, :, None] + rng.integers(1, 3, (40, 4, 4))) % 3
    assert measure(panel_of(moves.astype(str), shunning.astype(str)), 1)["anticipation"].p > 0.05


def test_those_who_learn_from_a_miss_correct_and_those_who_guess_do_not():
    rng = np.random.default_rng(2)
    moves = np.repeat(rng.integers(0, 5, (10, 4)), 4, axis=0).astype(str)
    learning = measure(panel_of(moves, np.repeat(np.roll(moves, 1, axis=0)[:, None], 4, axis=1)), 1)["correction"]
    assert (learning.value, learning.p) == (1, 0.01)
    assert measure(panel_of(moves, rng.integers(0, 5, (40, 4, 4)).astype(str)), 1)["correction"].p > 0.05


def test_a_predicted_number_is_right_in_proportion_to_the_range_allowed():
    panel = of_moves([{"a": 10, "b": 30}] * 3, [{"a": {"b": 20}, "b": {"a": 10}}] * 3, span=50)
    assert measure(panel, 1)["anticipation"].value == 0.9


@pytest.mark.parametrize(
    "moves",
    [[], [{}] * 20, [{"a": step} for step in range(20)], [{"a": 1, "b": 1, "c": 1}] * 20, [{"a": 1, "b": 2}] * 8],
    ids=["no-turn", "no-move", "alone", "all-alike", "brief"],
)
def test_too_little_data_gives_no_measure(moves):
    assert measure(of_moves(moves), 1) == {}


def test_the_same_seed_gives_the_same_nulls_and_another_gives_others():
    panel = panel_of(agents.at_random(np.random.default_rng(0), 20, 4))
    assert measure(panel, 1) == measure(panel, 1) != measure(panel, 2)


@settings(max_examples=25, deadline=None)
@given(st.integers(0, 2**32), st.integers(1, 6), st.integers(2, 70), st.floats(0.3, 1), st.booleans())
def test_with_any_gaps_shuffles_move_only_what_is_there_and_measures_are_finite(seed, size, steps, share, by_act):
    rng = np.random.default_rng(seed)
    present, cells = rng.random((size, steps)) < share, np.arange(size * steps).reshape(size, steps)
    for axis, shuffle in enumerate((shuffles.of_identities, shuffles.of_time)):
        (sources,) = shuffle(present, 1, seed)
        assert (present.take(sources) == present).all()
        assert (np.sort(sources, axis=axis) == cells).all()
    levels = rng.integers(0, 3, present.shape)
    panel = Panel(
        present, levels.astype(float), levels if by_act else None, rng.integers(0, 3, (size, size, steps)) * 1.0
    )
    for each in measure(panel, seed, count=3).values():
        assert np.isfinite([each.value, *each.nulls["identity"], *each.nulls["time"]]).all()


def test_a_villager_has_a_state_only_in_the_steps_that_it_lived_through():
    elder = PanelBuilder(0, 25, [(1, "hunt"), (9, "eat")], [2, 12, 19])
    child = PanelBuilder(5, math.inf, [(31, "eat")], [])
    panel = of_doings([elder, child], 0, 10, 4)
    assert panel.present.tolist() == [[True, True, False, False], [False, True, True, True]]
    assert panel.levels[0].tolist() == [1, 2, 0, 0]
    eat, talk, nothing = panel.acts[0, :3]
    assert len({eat, talk, nothing}) == 3
    assert panel.acts[1].tolist() == [nothing, nothing, nothing, eat]
