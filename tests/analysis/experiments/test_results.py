import pytest

from analysis.experiments.measures import flaw_in, value_of
from analysis.experiments.results import results_of
from analysis.metrics.count import FIGURES
from tests.analysis.experiments.simulated import plan_of

FIGURES_OF_A_RUN = {
    "killings": 3,
    "agent_hours": 6.0,
    "births": 0,
    "news_second_hand": None,
    "winner": "wolves",
    "actions_done": {"give": 12},
    "coordination_p": {"synergy": 0.2},
}


@pytest.mark.parametrize(
    ("measure", "value"),
    [
        ("killings", 3),
        ("killings / agent_hours", 0.5),
        ("births/killings", 0),
        ("killings/births", None),
        ("news_second_hand", None),
        ("killings/news_second_hand", None),
        ("actions_done.give/agent_hours", 2),
        ("actions_done.court", 0),
        ("coordination_p.synergy", 0.2),
        ("coordination_p.emergence", None),
        pytest.param("winner.wolves", 1, marks=pytest.mark.werewolf),
        pytest.param("winner.village", 0, marks=pytest.mark.werewolf),
    ],
)
def test_a_measure_is_one_number_or_null(measure, value):
    assert flaw_in(measure, {}) is None
    assert value_of(measure, FIGURES_OF_A_RUN) == value


def test_every_figure_can_be_measured_or_says_why_not():
    flaws = {figure.key: flaw_in(figure.key, {}) for figure in FIGURES}
    assert {flaw.split()[-1] for flaw in flaws.values() if flaw and "entries" not in flaw} == {"number.", "plots."}
    assert (flaws["score"], flaws["utterances"], flaws["model"]) == (None, None, '"model" is not a number.')


def test_runs_pair_by_seed_and_those_left_out_are_named():
    figures = {("control", seed): {"killings": 100 * seed} for seed in range(9)}
    figures |= {("a", seed): {"killings": 100 * seed + 2} for seed in range(1, 10)}
    figures |= {("b", seed): {"killings": None} for seed in range(10)}
    figures["a", 4] = {"killings": None}
    a, b = results_of(plan_of("ab", 10), figures)
    assert (a["difference"], a["low"], a["high"], a["pairs"], a["left_out"]) == (2, 2, 2, 7, [0, 4, 9])
    assert a["p"] == a["p_raw"] == 2 / 2**7
    assert (b["difference"], b["p"], b["pairs"], b["left_out"]) == (None, None, 0, list(range(10)))


def test_holm_corrects_within_a_measure_and_not_across():
    figures = {
        (name, seed): {"killings": name == "a", "births": name != "control"}
        for name in ("control", *"abc")
        for seed in range(8)
    }
    rows = results_of(plan_of("abc", 8, ["killings", "births"]), figures)
    assert [row["p"] * 2**7 for row in rows] == [3, 2**7, 2**7, 3, 3, 3]
