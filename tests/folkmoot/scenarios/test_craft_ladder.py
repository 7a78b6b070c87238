import pytest

import folkmoot
from folkmoot.scenarios.craft_ladder import engine as ladder
from ledgers.crafting import RECIPES
from tests.folkmoot.engine.rehearsal import Rehearsal


def climb(**settings):
    game = Rehearsal("craft-ladder", **settings)
    return game.lives(game.settings.duration)


def logged(game, kind):
    return [event.data for event in game.events if event.kind == kind]


def test_every_rung_is_reached_through_the_menu_and_scored(tmp_path):
    run = folkmoot.run("craft-ladder", out=tmp_path)
    assert [event["data"]["item"] for event in run.events(kind="rung_reached")] == run.settings["craft_ladder"]["rungs"]
    assert [event["data"]["score"] for event in run.events(kind="scored")] == [rungs / 7 for rungs in range(8)]
    assert (run.stats()["score"], [*run.events()][-1]["kind"]) == (1, "game_ended")
    assert run.audit().passed and folkmoot.replay(tmp_path)["identical"]


def test_an_island_that_would_have_no_iron_is_not_the_one_played_on():
    assert logged(climb(seed=42), "scored")[-1].score == 1


@pytest.mark.parametrize("item", RECIPES)
def test_any_item_with_a_recipe_can_be_a_first_rung(item):
    assert logged(climb(seed=2, **{"craft_ladder.rungs": [item]}), "scored")[-1].score == 1


def test_the_last_decision_counts_and_then_the_game_ends():
    game = climb(**{"craft_ladder.decisions": 2})
    assert [(rung.item, rung.decisions) for rung in logged(game, "rung_reached")] == [("crafting_table", 2)]
    assert len(logged(game, "offered")) == len(logged(game, "action_ended")) == 4
    left = [request.prompt.partition("this one included: ")[2][0] for request in game.requests[1:]]
    assert (left, game.events[-1].kind) == ([*"2121"], "game_ended")


def test_checkpoints_change_nothing():
    game = Rehearsal("craft-ladder")
    for instant in (2, 6, 30, 61, 200):
        game.lives(instant).builder.change(game.settings, {})
    assert game.lives(game.settings.duration).events == climb().events


def test_the_audit_objects_to_a_rung_that_was_not_earned(tmp_path, monkeypatch):
    monkeypatch.setattr(ladder, "_has", lambda context, who, item: True)
    with pytest.warns(RuntimeWarning, match="breaches rule 7 of"):
        folkmoot.run("craft-ladder", out=tmp_path)


@pytest.mark.parametrize(
    ("settings", "complaint"),
    [
        ({"villagers": 2}, "for one villager"),
        ({"craft_ladder.rungs": ["buckit"]}, 'Did you mean "bucket"'),
        ({"craft_ladder.rungs": ["bread", "bread"]}, "twice"),
        ({"craft_ladder.rungs": []}, "craft_ladder.rungs"),
    ],
)
def test_a_ladder_that_cannot_be_climbed_is_refused(tmp_path, settings, complaint):
    with pytest.raises(folkmoot.SetupError, match=complaint):
        folkmoot.run("craft-ladder", out=tmp_path, settings=settings)
