"""The pages of an experiment and of an arena claim no more than their runs can show."""

import re

import pytest

from analysis.experiments import pages
from analysis.experiments.leaderboard import leaderboard_of
from analysis.experiments.plan import REFERENCE_EDITION, Condition, ExperimentPlan
from analysis.experiments.results import results_of, summary_of
from analysis.metrics.count import FIGURES
from tests.analysis.report.page import Page
from world_configs.loading import load_settings

ASKED = {"at": "end", "label": "heard", "question": "Did <b>Bo</b> steal?", "choices": ["yes", "no"]}


def plan_of(seeds, measures=("killings",), **more):
    settings = load_settings("village", {"interviews": [ASKED]}).model_dump(mode="json")
    conditions = [
        Condition(name="usual", settings=settings),
        Condition(name="other", control="usual", settings=settings),
    ]
    return ExperimentPlan(name="x", seeds=list(range(seeds)), conditions=conditions, measures=list(measures), **more)


def html_of(plan, figures_in):
    names = [each.name for each in plan.conditions]
    figures = {(name, seed): figures_in(name, seed) for name in names for seed in plan.seeds}
    health = {name: {"failed": 0, "unanswered_share": 0} for name in names}
    return pages.report(plan, figures, results_of(plan, figures), [], health, [])


def text_of(plan, figures_in=lambda name, seed: {}):
    return Page(html_of(plan, figures_in).replace("<section>", ""))["top"]


@pytest.mark.parametrize(
    ("seeds", "effect", "opening"),
    [
        (5, 100, "This experiment cannot say: it has too few seeds"),
        (6, 100, "Of 1 comparison, 1 differs from the control"),
        (6, 0, "No difference from the control reached the 5% level, in 1 comparison. That does not show"),
    ],
)
def test_the_opening_tells_too_few_seeds_from_no_difference(seeds, effect, opening):
    text = text_of(plan_of(seeds), lambda name, seed: {"killings": seed + effect * (name == "other")})
    assert f"Does other differ from usual in “Killings”? {opening}" in text


def test_seeds_that_cannot_tell_count_as_missing_for_that_measure():
    text = text_of(plan_of(6, ["killings", "births"]), lambda _, seed: {"killings": 1, "births": seed or None})
    assert "1 of the comparisons had too few seeds" in text


def test_the_question_the_headings_and_the_terms_are_in_words():
    plan = plan_of(2, ["news_told_false/agent_hours", "interviews.heard"], question="Do <i>lies</i> spread?")
    assert re.findall("<h3>(.*)</h3>", html_of(plan, lambda *_: {})) == [
        "False news told per hour lived",
        "Mean answer in the interview (heard)",
    ]
    text = text_of(plan)
    assert "Do <i>lies</i> spread? No comparison could be made." in text
    assert "The question: “Did <b>Bo</b> steal?” Shown is the share who answered “yes”." in text
    assert "Terms Slot A field of a model's answer" in text


def test_no_figure_is_defined_by_pointing_at_another():
    pointing = re.compile(r"^(Those|The same|As |Of the rest)|\b(that share|those (shuffles|nulls|questions)|as in `)")
    assert [each.key for each in FIGURES if pointing.search(each.rule)] == []


def test_the_original_s_0_is_for_news_of_killings_only():
    measures = ["news_second_hand", "killing_news_second_hand"]
    old, new = (plan_of(1, measures, reference="will-1", reference_edition=n) for n in (1, REFERENCE_EDITION))
    assert [row["reference"] for row in summary_of(new, {})] == [None, None, 0, 0]
    assert summary_of(old, {})[0]["reference"] == 0  # as its dataset has it, which must still verify
    table = text_of(old).partition("The original is")[2].partition("The study also reports")[0]
    assert "Killings learnt of at second hand" in table and "News learnt" not in table


@pytest.mark.parametrize(
    ("seeds", "gap", "unsure"),
    [(3, 0.2, ["b, c", "a, c", "a, b"]), (8, 0, ["b", "a", ""]), (8, 0.2, None)],
)
def test_a_leaderboard_says_which_entrants_it_cannot_tell_apart(seeds, gap, unsure):
    settings, scores = load_settings("tokens").model_dump(mode="json"), {"a": 0.6 + gap, "b": 0.6, "c": 0.1}
    conditions = [Condition(name=name, game="tokens", players=[name], settings=settings) for name in scores]
    plan = ExperimentPlan(name="arena", seeds=list(range(seeds)), conditions=conditions, entrants=[*scores])
    figures = {(name, seed): {"score": score} for name, score in scores.items() for seed in plan.seeds}
    page = Page(pages.leaderboard(plan, figures, leaderboard_of(plan, figures, {}), [], []))
    assert ("may be chance" in page["top"]) == bool(unsure) != ("is above those below it" in page["top"])
    if unsure:
        assert [page.rows_of(name)[0][2] for name in scores] == unsure
