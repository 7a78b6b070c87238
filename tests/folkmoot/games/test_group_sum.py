import pytest

from folkmoot.engine.scenario import scenario_named
from folkmoot.scenarios.group_sum.prompts import GroupSumWording
from ledgers.errors import SetupError
from tests.folkmoot.games.table import Table
from world_configs.loading import load_settings

SEVENTY = {"group_sum.least_target": 70, "group_sum.most_target": 70}


def test_the_group_hears_too_high_and_too_low_and_wins_on_the_target():
    table = Table("group-sum", lambda who, turn: (9, 5, 7)[turn - 1], **SEVENTY).plays()
    assert [told.facts["verdict"] for told in table.of("game_told", "v004")] == ["high", "low", "right"]
    assert table.figures() == {"turns": 3, "completion": 1, "duplication": None, "revisits": None, "sum_error": 0}
    assert [each.score for each in table.of("scored")] == [1] * 10


def test_a_group_that_never_hits_loses_after_twenty_turns():
    table = Table("group-sum", lambda who, turn: 0, **{"group_sum.predictions": False}).plays()
    assert (table.figures()["turns"], table.figures()["completion"], table.of("scored")[0].score) == (20, 0, 0)
    assert 51 <= table.figures()["sum_error"] <= 100
    assert {each.key.purpose for each in table.requests} == {"move"}


def test_a_guess_that_never_came_adds_nothing_and_nobody_guesses_in_its_place():
    table = Table("group-sum", lambda who, turn: None if who == "v002" else 7, **SEVENTY, **{"group_sum.turns": 1})
    (turn,) = table.plays().of("game_turn")
    assert ("v002" in turn.moves, turn.state["error"]) == (False, -7)


def test_a_player_is_sent_nothing_of_the_target_or_of_the_others_guesses():
    def sent(target, others):
        given = {"group_sum.least_target": target, "group_sum.most_target": target, "group_sum.turns": 3}
        table = Table("group-sum", lambda who, turn: 20 if who == "v001" else others, **given).plays()
        return [each for each in table.requests if each.key.villager == "v001"]

    assert sent(60, 30) == sent(90, 45)


def test_the_conditions_differ_only_by_the_persona_and_by_one_sentence():
    plain, persona, considerate = (
        Table("group-sum", **{"group_sum.condition": condition, "group_sum.turns": 2}).plays().asked("move")
        for condition in ("plain", "persona", "considerate")
    )
    assert len(plain) == 20
    for bare, dressed, prompted in zip(plain, persona, considerate, strict=True):
        assert (bare.schema, bare.strong) == (dressed.schema, dressed.strong) == (prompted.schema, prompted.strong)
        assert (
            bare.prompt
            == dressed.prompt
            == prompted.prompt.replace(f"\n{GroupSumWording.consider}", "")
            != prompted.prompt
        )
        assert dressed.system == prompted.system
        assert ("Values:" in dressed.system, "Values:" in bare.system, "cooperation" in bare.system) == (1, 0, 0)


def test_being_asked_for_predictions_changes_no_question_of_a_move():
    asked, spared = (
        Table("group-sum", **{"group_sum.predictions": on, "group_sum.turns": 3}).plays() for on in (True, False)
    )
    assert asked.asked("move") == spared.asked("move")
    assert [len(each.expected) for each in asked.of("game_predicted")] == [9] * 30


@pytest.mark.parametrize(
    ("given", "complaint"),
    [
        ({"group_sum.least_target": 101}, "is above"),
        ({"group_sum.most_guess": 9}, "can add up to 90"),
        ({"villagers": 41}, "2 to 40 players"),
        ({"senses.hearing_m": 5}, "to 8 or more"),
    ],
)
def test_a_game_that_cannot_be_won_or_heard_is_refused(given, complaint):
    with pytest.raises(SetupError, match=complaint):
        scenario_named("group-sum").check(load_settings("group-sum", given))
