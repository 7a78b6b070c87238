"""Modules that think before a villager acts."""

import sys
from collections import Counter
from types import SimpleNamespace

import pytest

import folkmoot
from brain.questions.base import QUESTIONS
from brain.strategies import modules
from folkmoot.strategies import PLANNING, Module
from ledgers.runfile.reader import RunReader
from tests.folkmoot.engine.rehearsal import LIVELY, Rehearsal
from tests.scene import SILENCE, Actor, Scene

BOTH = {"mind.strategy": "reflection_planning"}
BRAWL = {"villagers": 5, "duration": 100, "model": "random", "menu.attack_gate": "none", "senses.sight_m": 40}
ENTRY_POINTS = """
[folkmoot.strategies]
doubting = tests.brain.strategies.test_strategies:DOUBTING
nearby = sceptic:NEARBY
unwritten = unwritten:DOUBTING
missing = no_such_package:DOUBTING
impostor = json:loads
twins = tests.brain.strategies.test_strategies:TWINS
usurper = tests.brain.strategies.test_strategies:USURPER
"""
SCEPTIC = """
import os
from folkmoot.strategies import Module

def ask(turn):
    print("Let me see.")
    return os.environ["DOUBT"] if turn.number > 1 else "a first doubt."

NEARBY = (Module("doubt", "Your doubt", ask),)
"""
DOUBTING = (PLANNING, Module("doubt", "Your doubt", lambda turn: turn.words["planning"] if turn.number % 2 else None))
TWINS = (PLANNING, PLANNING)
USURPER = (Module("speak", "You say", lambda turn: "anything"),)


@pytest.fixture
def installed(tmp_path, monkeypatch):
    info = tmp_path / "site" / "sceptic-1.0.dist-info"
    info.mkdir(parents=True)
    (info / "METADATA").write_text("Metadata-Version: 2.1\nName: sceptic\nVersion: 1.0\n")
    (info / "entry_points.txt").write_text(ENTRY_POINTS)
    (info.parent / "sceptic.py").write_text(SCEPTIC)
    monkeypatch.syspath_prepend(info.parent)


@pytest.fixture
def scene(tmp_path, monkeypatch):
    """A villager's modules say what its `muses` holds under their names."""
    usual = Actor.answer

    def answer(actor, request, rng):
        if not request.serves:
            return usual(actor, request, rng)
        words = getattr(actor, "muses", {}).get(request.key.purpose, "Hm.")
        return words if words is SILENCE else {request.key.purpose: words}

    monkeypatch.setattr(Actor, "answer", answer)
    with Scene(tmp_path, mind__strategy="reflection_planning") as scene:
        yield scene


def test_a_reflection_reaches_the_plan_and_both_the_decision_of_that_villager_alone(scene):
    ada, bo = scene.villagers("Ada", "Bo")
    scene.villagers("Zed", east_m=45)
    ada.muses = {"reflection": "Waiting\nfed nobody.", "planning": "Find Zed, or v002."}
    decision, (reflection, planning) = ada.ponders(), (ada.requests(name)[-1] for name in ada.muses)
    assert "choice wait" in reflection.prompt and "Your steps from here: Hm." in reflection.prompt
    assert "Your latest reflection: Waiting fed nobody." in planning.prompt
    assert decision.prompt.endswith(
        "Your latest reflection: Waiting fed nobody.\nYour steps from here: Find Zed, or v002."
    )
    assert "Zed" not in bo.ponders().prompt
    scene.passes(10)
    assert scene.audit().passed


def test_a_module_that_gets_no_answer_is_logged_and_the_villager_still_acts(scene):
    (ada,) = scene.villagers("Ada")
    ada.muses = {"reflection": SILENCE}
    assert ada.does("scout", "north").result == "done"
    assert {event.data.call.purpose for event in scene.logged("unanswered")} == {"reflection"}
    assert "Your latest reflection" not in ada.requests("decide")[-1].prompt and scene.audit().passed


def test_a_death_in_the_middle_of_a_plan_closes_the_menu_and_no_decision_is_paid_for(scene):
    ada, bo = scene.villagers("Ada", "Bo")
    scene.until(lambda: len(ada.requests("planning")) == 2)
    scene.context.world.stage.kill(bo.id)
    scene.passes(10)
    assert [event.data.call[1:] for event in scene.logged("superseded", ada)] == [("planning", 2), ("decide", 2)]
    assert [request.key.ordinal for request in ada.requests("decide")] == [1, 3]
    assert ada.requests("planning")[-1].strong and scene.audit().passed


def test_the_audit_objects_to_a_plan_that_no_model_made(tmp_path, monkeypatch):
    monkeypatch.setattr("brain.strategies.runner.tidy", lambda words, characters: "Be good.")
    with pytest.warns(RuntimeWarning, match="breaches rule 2 of"):
        folkmoot.run(out=tmp_path, villagers=1, duration=10, settings=BOTH)


def test_modules_take_no_simulated_time():
    plain, thoughtful = (Rehearsal(villagers=1, **settings).lives(600) for settings in ({}, BOTH))
    decisions = [[(e.t, e.data.choice) for e in run.events if e.kind == "decided"] for run in (plain, thoughtful)]
    assert decisions[0] == decisions[1] and len(decisions[0]) > 10
    asked = Counter(request.key.purpose for request in thoughtful.requests)
    assert asked["planning"] == asked["decide"] == asked["reflection"] + 1


def test_a_checkpoint_between_two_modules_changes_nothing():
    settings = {"model": "random", "mind.input": "both", **BOTH, **LIVELY, "villagers": 4}
    undisturbed, disturbed = Rehearsal(**settings).lives(120), Rehearsal(**settings)
    for module in [event for event in undisturbed.events if event.kind == "mused"][2::9]:
        disturbed.lives(module.t).builder.change(disturbed.settings, {})
    assert disturbed.lives(120).events == undisturbed.events
    sent = [{each.key: (each.prompt, each.picture) for each in run.requests} for run in (disturbed, undisturbed)]
    assert sent[0] == sent[1]


@pytest.mark.parametrize(
    ("preset", "settings", "acting", "left_alone"),
    [
        pytest.param(
            "werewolf", {"model": "random"}, {"ww_speak", "ww_vote", "ww_divine"}, set(), marks=pytest.mark.werewolf
        ),
        ("group-sum", {"mind.tom_order": 1, "villagers": 3, "duration": 40}, {"move"}, set()),
        ("village", {**BRAWL, "probes.every": 60, "probes.verbs": ["attacked"]}, {"decide"}, {"probe", "card"}),
    ],
)
def test_every_scenarios_acting_questions_and_no_others_go_through_it(tmp_path, preset, settings, acting, left_alone):
    run = folkmoot.run(preset, out=tmp_path, settings={**BOTH, "mind.input": "both", **settings})
    served = {event["data"]["serves"][1] for event in run.events(kind="mused")}
    sent = list(RunReader(tmp_path).prompts())
    assert served >= acting and {key.purpose for key, _ in sent} >= left_alone
    assert {key.purpose for key, words in sent if "Your steps" in words.prompt} <= {*served, "reflection", "planning"}
    assert served.isdisjoint({"probe", "predict", "speak", "card", "summary"})
    assert run.audit().passed and folkmoot.replay(tmp_path)["identical"]


def test_a_mind_in_a_process_thinks_the_same_and_a_fork_can_stop_it_in_mid_thought(tmp_path):
    settings = {**BOTH, "mind.input": "image"}
    folkmoot.run(out=tmp_path / "run", villagers=1, duration=90, minds="process", settings=settings)
    assert folkmoot.replay(tmp_path / "run")["identical"]
    fork = folkmoot.fork(
        tmp_path / "run", at=5, out=tmp_path / "fork", settings={"mind.strategy": "zeroshot", "minds": "inline"}
    )
    assert len(list(fork.events(kind="mused"))) == 1 and next(fork.events(kind="decided"))["t"] == 8
    assert fork.audit().passed and folkmoot.replay(fork)["identical"]


def test_a_strategy_from_another_package_may_sit_turns_out(installed):
    asked = Rehearsal(villagers=1, **{"seats.1.strategy": "doubting"}).lives(300).requests
    assert [request.key.purpose for request in asked[1:9]] == [
        *("planning", "doubt", "decide", "planning", "decide", "planning", "doubt", "decide")
    ]
    assert "Your doubt: " in asked[5].prompt


@pytest.mark.parametrize("minds", ["inline", "process"])
def test_a_strategy_on_a_scripts_own_path_may_print_and_a_bug_in_it_pauses_the_run(
    installed, tmp_path, monkeypatch, minds
):
    out = tmp_path / "run"
    with pytest.raises(folkmoot.RunPaused, match=r"""^The strategy module "doubt" failed \(KeyError: 'DOUBT'\)"""):
        folkmoot.run(out=out, villagers=1, duration=90, minds=minds, settings={"mind.strategy": "nearby"})
    monkeypatch.setenv("DOUBT", "another doubt.")
    run = folkmoot.resume(out, minds="inline")
    assert len(list(run.events(kind="mused"))) > 1 and folkmoot.replay(run)["identical"]


def test_a_strategy_that_only_the_engine_can_import_pauses_the_run_in_words(installed, tmp_path, monkeypatch, capfd):
    monkeypatch.setitem(sys.modules, "unwritten", SimpleNamespace(DOUBTING=DOUBTING))
    out = tmp_path / "run"
    with pytest.raises(folkmoot.RunPaused, match=r'"unwritten" cannot be loaded .* --minds inline'):
        folkmoot.run(out=out, villagers=1, duration=20, minds="process", settings={"mind.strategy": "unwritten"})
    assert "Traceback" not in capfd.readouterr().err
    assert folkmoot.resume(out, minds="inline").audit().passed


def test_no_module_can_take_the_name_of_a_question():
    for purpose in QUESTIONS:
        with pytest.raises(folkmoot.SetupError, match="cannot call a module"):
            modules._checked("mine", [Module(purpose, "Mine", lambda turn: None)])


@pytest.mark.parametrize(
    ("name", "complaint"),
    [
        ("reflektion", 'Did you mean "reflection"'),
        ("", "Choose from: zeroshot, .* doubting"),
        ("missing", "cannot be loaded"),
        ("impostor", "must be a tuple of Modules"),
        ("twins", 'cannot call a module "planning"'),
        ("usurper", 'cannot call a module "speak"'),
    ],
)
def test_what_cannot_work_is_found_out_first(installed, tmp_path, name, complaint):
    with pytest.raises(folkmoot.SetupError, match=complaint):
        folkmoot.run(out=tmp_path / "run", settings={"seats.32.strategy": name})
    assert not (tmp_path / "run").exists()
