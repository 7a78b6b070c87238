"""Both games as stored runs."""

import pytest

import folkmoot
from brain.models import baseline
from tests.analysis.forgery import Forgery
from tests.folkmoot.games.conftest import SMALL
from tests.folkmoot.games.table import Table

both = pytest.mark.parametrize("name", SMALL)


@both
def test_a_game_passes_the_audit_and_replays(games, name):
    assert games[name].audit().passed
    assert folkmoot.replay(games[name])["identical"]


@both
def test_a_game_saved_and_restored_every_few_seconds_goes_the_same_way(name):
    undisturbed, disturbed = Table(name, **SMALL[name]).lives(42), Table(name, **SMALL[name])
    for instant in range(0, 42, 3):
        disturbed.lives(instant).builder.change(disturbed.settings, {})
    assert len(undisturbed.of("game_turn")) > 1
    assert disturbed.lives(42).events == undisturbed.events
    assert {each.key: each for each in disturbed.requests} == {each.key: each for each in undisturbed.requests}


def test_a_player_who_thinks_of_an_id_may_be_shown_its_own_thought(tmp_path, monkeypatch):
    answer = baseline.answer
    monkeypatch.setattr(baseline, "answer", lambda *asked: answer(*asked) | {"thought": "Call me v001."})
    run = folkmoot.run("group-sum", out=tmp_path, settings={"group_sum.turns": 1})
    assert any("Call me v001." in call["prompt"] for call in run.calls())
    assert run.audit().passed


def test_minds_in_processes_of_their_own_play_the_same_game(tmp_path):
    given = {"villagers": 2, "model": "random", "mind.tom_order": 1}
    apart, inline = (
        folkmoot.run("tokens", out=tmp_path / way, minds=way, settings=given) for way in ("process", "inline")
    )
    assert list(apart.events()) == list(inline.events())


def test_a_game_goes_on_when_a_player_dies_while_thinking():
    table = Table("group-sum", villagers=3, **{"group_sum.turns": 2}).lives(1)
    table.builder.engine.context.world.stage.kill("v002")
    assert [list(turn.moves) for turn in table.plays().of("game_turn")] == [["v001", "v003"]] * 2


def with_facts(forgery, event, **facts):
    return forgery.change_part(event, "facts", **facts)


def a_sighting(forgery):
    return forgery.first("game_told", where=lambda event: event["data"]["audience"])


def a_finding(forgery):
    return forgery.first("game_told", where=lambda event: event["data"]["facts"] == {"found": True})


FORGERIES = {
    "the move is not the one": ("group-sum", 1, lambda f: f.change(f.first("game_move"), choice=99)),
    "the predictions are not": (
        "group-sum",
        1,
        lambda f: f.change_part(f.first("game_predicted"), "expected", v002=99),
    ),
    "the moves played are not": ("group-sum", 1, lambda f: f.change_part(f.first("game_turn"), "moves", v001=99)),
    "it leads to another chest": ("tokens", 1, lambda f: f.change_part(f.first("decided"), "intent", at=[0, 0, 0])),
    "the words are not those": ("group-sum", 2, lambda f: f.change(f.first("game_move"), thought="I never said so.")),
    "did not have them in view": ("tokens", 5, lambda f: f.change(a_sighting(f), audience=["v009"])),
    "was told otherwise": ("tokens", 6, lambda f: f.change(f.first("game_explained"), rules="Take chest 1.")),
    "add up to something else": ("group-sum", 7, lambda f: f.change_part(f.first("game_turn"), "state", error=999)),
    "the verdict is untrue": ("group-sum", 7, lambda f: with_facts(f, f.first("game_told"), verdict="right")),
    "others than these took": ("tokens", 7, lambda f: f.change_part(f.first("game_turn"), "state", collected={})),
    "that was not the move": ("tokens", 7, lambda f: with_facts(f, a_sighting(f), choice="take: chest 9")),
    "found otherwise": ("tokens", 7, lambda f: with_facts(f, a_finding(f), found=False)),
    "had no open question": ("group-sum", 10, lambda f: f.erase(f.first("game_asked"))),
    "before all had answered": ("group-sum", 10, lambda f: f.erase(f.first("game_move"))),
    "was never closed": ("group-sum", 10, lambda f: f.erase(f.first("game_move"))),
}


@pytest.mark.parametrize("why", FORGERIES)
def test_the_audit_finds_a_game_that_was_tampered_with(games, tmp_path, why):
    name, rule, tamper = FORGERIES[why]
    forgery = Forgery(games[name].folder, list(games[name].events()), tmp_path / "forged")
    tamper(forgery)
    breaches = folkmoot.open_run(forgery.folder).audit().rules[rule - 1].examples
    assert any(why in breach.why for breach in breaches)
