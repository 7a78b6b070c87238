from dataclasses import replace

import pytest

import folkmoot
from brain.prompts.memory import TheoryWording
from brain.questions.base import QUESTIONS
from folkmoot.scenarios.sally_anne import engine as sally_anne
from tests.analysis.forgery import Forgery
from tests.folkmoot.engine.rehearsal import Rehearsal

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")  # a failed audit
THREE_ORDERS = {"villagers": 5, "seats.2.tom_order": 1, "seats.3.tom_order": 2, "sally_anne.distractions": 3}
PLAIN = {"sally_anne.variant": "plain"}


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    return folkmoot.run("sally-anne", out=tmp_path_factory.mktemp("sally-anne") / "run", settings=THREE_ORDERS)


def scores(**settings):
    events = Rehearsal("sally-anne", **settings).lives(7200).events
    return [event.data.score for event in events if event.kind == "scored"]


def test_order_0_fails_the_false_belief_order_1_passes_it_and_only_order_2_the_second_order_one(run):
    rows = run.table("sally_anne")
    wrong = {
        (row["tom_order"], row["variant"], row["false_belief"], row["question"]) for row in rows if not row["right"]
    }
    assert len(rows) == 3 * 6 * 3
    assert wrong == {
        (0, "plain", True, "belief"),
        (0, "long", True, "belief"),
        (0, "second-order", True, "belief"),
        (1, "second-order", True, "belief"),
    }
    assert [event["data"]["score"] for event in run.events(kind="scored")] == pytest.approx([3 / 6, 5 / 6, 1])
    figures = {"false_belief": 2 / 3, "false_belief_second_order": 1 / 3, "true_belief": 1, "sally_anne_score": 7 / 9}
    assert {key: run.stats()[key] for key in figures} == pytest.approx(figures, abs=1e-5)


def test_every_order_is_shown_the_whole_scene_in_the_same_words(run):
    first, _, third = (next(run.calls(villager=who))["prompt"].splitlines() for who in ("v001", "v002", "v003"))
    assert [line.split()[2:4] for line in first[2:-2]] == [
        ["came", "into"],
        ["came", "into"],
        ["put", "the"],
        ["went", "out"],
        ["took", "the"],
        ["put", "the"],
        ["came", "into"],
    ]
    assert [*third[: third.index(TheoryWording.heading)], third[-2]] == first[:-1]


def test_it_replays_and_the_report_shows_each_trial(run, tmp_path):
    assert folkmoot.replay(run)["identical"]
    folkmoot.report(run, out=tmp_path / "report.html")
    assert (tmp_path / "report.html").read_text(encoding="utf-8").count("(wrong: it is") == 4


def test_always_naming_the_first_chest_fails_the_control(monkeypatch):
    honest = QUESTIONS["chest"].baseline

    def first_chest(facts, asked, rng):
        return {"chest": facts["put_in"][0]} if facts["question"] == "belief" else honest(facts, asked, rng)

    monkeypatch.setitem(QUESTIONS.all(), "chest", replace(QUESTIONS["chest"], baseline=first_chest))
    assert scores(**PLAIN) == [0.5]


def test_with_every_belief_flipped_order_1_fails_both_trials():
    assert scores(**PLAIN, **{"mind.tom_order": 1, "mind.tom_flip_rate": 1}) == [0]


def test_it_survives_checkpoints_and_probes():
    settings = {"sally_anne.variant": "second-order", "mind.tom_order": 2}
    plain, disturbed = (Rehearsal("sally-anne", **settings, **more) for more in ({}, {"probes.every": 60}))
    for instant in range(3, 150, 11):
        disturbed.lives(instant + 0.5).builder.change(disturbed.settings, {})
    assert disturbed.lives(900).events == plain.lives(900).events
    assert plain.events[-1].kind == "game_ended"


def test_it_runs_with_minds_as_processes_and_a_random_model(tmp_path):
    settings = {**PLAIN, "mind.tom_order": 2}
    run = folkmoot.run("sally-anne", out=tmp_path / "run", model="random", minds="process", settings=settings)
    assert run.stats()["calls"] == len(run.table("sally_anne")) == 6
    assert run.stats()["false_belief_second_order"] is None


def test_a_step_that_goes_wrong_stops_the_test(monkeypatch):
    monkeypatch.setattr(sally_anne, "_WINGS_M", 45)  # out at sea
    with pytest.raises(folkmoot.SetupError, match='could not carry out the step "go"'):
        scores(**PLAIN)


@pytest.mark.parametrize(
    ("settings", "fix"),
    [({"villagers": 2}, "--villagers from 3 to 12"), ({"senses.witness_m": 60}, "senses.witness_m from 12 to 32")],
)
def test_a_stage_that_cannot_work_is_refused(tmp_path, settings, fix):
    with pytest.raises(folkmoot.SetupError, match=fix):
        folkmoot.run("sally-anne", out=tmp_path / "run", settings=settings)


def test_the_audit_catches_each_way_of_rigging_it(run, tmp_path):
    log = Forgery(run.folder, list(run.events()), tmp_path / "forged")
    posed, named = log.first("posed"), log.first("chest_named")
    log.change(log.first("directed"), actor="v001")
    log.change(named, chest="south")
    log.change(posed, right="south")
    log.change(log.first("watched", actor="v001"), seen_from=[0, 64, 0])
    moved = log.first("onlookers", after=log.first("directed", step="go"))
    log.change(moved, people={"v004": [0, 64, 0]})
    log.change(log.first("onlookers", after=posed), actor="v001")
    log.change_part(log.first("handled", after=posed), "handling", put=None, took="diamond")
    whys = {
        (each.number, breach.why) for each in folkmoot.open_run(log.folder).audit().rules for breach in each.examples
    }
    assert whys >= {
        (1, "a script moved someone who is not a stooge"),
        (2, "it is not the recorded answer"),
        (5, "the chest could not be seen from there"),
        (5, "it or one of its onlookers perceived no such thing"),
        (6, "its order is 0"),
        (7, "what the stooges watched calls for another answer"),
        (7, "the chest was not handled as it was watched"),
        (13, "its inventory did not change so"),
        (13, "the chest did not hold that"),
    }
