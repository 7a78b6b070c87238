import pytest

from brain.prompts.memory import TheoryWording
from folkmoot.engine.scenario import scenario_named
from ledgers.errors import SetupError
from tests.folkmoot.games.table import Table
from world_configs.loading import load_settings


def going_to(*turns):
    """For each turn, the chest of each villager by its number."""
    return lambda who, turn: (chest := turns[turn - 1][int(who[1:]) - 1]) and f"take: chest {chest}"


def test_three_who_part_ways_each_take_a_token_from_a_real_chest_in_one_turn():
    table = Table("tokens", going_to((1, 2, 3))).plays()
    context = table.builder.engine.context
    assert [context.world.body(who).state().inventory for who in context.lives] == [{"emerald": 1}] * 3
    assert len(table.of("walked")) == 3
    assert table.figures() == {"turns": 1, "completion": 1, "duplication": 0, "revisits": 0, "sum_error": None}
    assert [each.score for each in table.of("scored")] == [1, 1, 1]


def test_a_chest_yields_one_token_and_whoever_has_it_moves_no_more():
    table = Table("tokens", going_to((1, 1, 2), (2, 2, 2), (3, 3, 3))).plays()
    assert [len(turn.moves) for turn in table.of("game_turn")] == [3, 1, 1]
    assert table.figures() == {"turns": 3, "completion": 1, "duplication": 0.2, "revisits": 0.2, "sum_error": None}
    assert table.of("scored")[0].score == pytest.approx((1 + 1 + 0.8) / 3)


def test_a_group_that_keeps_to_one_chest_fails_after_ten_turns():
    table = Table("tokens", going_to(*[(1, 1, 1)] * 10)).plays()
    assert (table.figures()["completion"], table.figures()["turns"], len(table.of("game_ended"))) == (0, 10, 1)
    assert table.of("scored")[0].score == pytest.approx(1 / 3)


def test_no_seat_always_wins_a_dead_heat():
    tables = [Table("tokens", going_to((1, 1, 1)), seed=seed, **{"tokens.turns": 1}).plays() for seed in range(10)]
    takers = {event.actor for table in tables for event in table.events if event.kind == "items"}
    assert takers == {"v001", "v002", "v003"}


def test_nobody_learns_of_a_move_before_making_its_own():
    one, other = (Table("tokens", going_to(moves), **{"tokens.turns": 1}).plays() for moves in ((1, 2, 3), (2, 2, 3)))
    assert [(each.prompt, each.facts) for each in one.requests if each.key.villager == "v003"] == [
        (each.prompt, each.facts) for each in other.requests if each.key.villager == "v003"
    ]


def test_nobody_sets_out_without_an_answer():
    table = Table("tokens", going_to((1, None, 3), (0, 2, 0))).plays()
    assert [list(turn.moves) for turn in table.of("game_turn")] == [["v001", "v003"], ["v002"]]
    assert len(table.of("action_began", "v002")) == len(table.of("game_predicted", "v002")) == 1


@pytest.mark.parametrize("order", [1, 2])
def test_theory_of_mind_changes_nothing_that_is_perceived_and_only_adds_its_lines_to_a_prompt(order):
    script = going_to((1, 1, 1), (2, 2, 2), (3, 3, 3))
    without, keen = (Table("tokens", script, **{"mind.tom_order": each}).plays() for each in (0, order))
    assert without.of("game_told") == keen.of("game_told")
    for plain, told in zip(without.asked("move"), keen.asked("move"), strict=True):
        kept = [line for line in told.prompt.split("\n") if line != TheoryWording.heading and "believed by" not in line]
        assert (plain.system, plain.schema, plain.prompt) == (told.system, told.schema, "\n".join(kept))
    assert "chest 2 has been opened: believed by" in keen.asked("move")[-1].prompt
    assert ("in the mind of" in keen.of("game_move")[-1].beliefs[0]) == (order == 2)


def test_a_move_out_of_sight_is_not_seen_and_order_one_knows_who_missed_it():
    given = {"villagers": 4, "senses.sight_m": 3, "mind.tom_order": 1, "tokens.turns": 2}
    table = Table("tokens", going_to((1, 1, 3, 3), (2, 2, 4, 4)), **given).plays()
    names = [each.persona.name for each in table.of("arrived")]
    facts = next(each.facts for each in table.asked("move")[4:] if each.key.villager in ("v001", "v002"))
    assert {told["mover"] for told in facts["told"] if "mover" in told} == set(names[:2])
    believers = [name for name, held in facts["beliefs"]["chest 1 has been opened"].items() if held["believes"]]
    assert believers == [name for name in names[:2] if name != facts["name"]]


def test_baselines_beliefs_about_others_favour_no_chest_even_where_some_moves_are_missed():
    given = {"villagers": 6, "senses.sight_m": 5, "seed": 3}
    without, keen = (Table("tokens", **given, **{"mind.tom_order": order}).plays() for order in (0, 2))
    assert len(without.of("game_turn")) > 2
    assert without.of("game_turn") == keen.of("game_turn")
    assert without.of("game_predicted") != keen.of("game_predicted")


@pytest.mark.parametrize("villagers", [2, 5, 12])
def test_baseline_never_goes_to_a_chest_that_it_saw_opened(villagers):
    figures = Table("tokens", villagers=villagers, seed=3).plays().figures()
    assert (figures["completion"], figures["revisits"]) == (1, 0)


@pytest.mark.parametrize(
    ("given", "complaint"),
    [({"villagers": 1}, "2 to 12 players"), ({"villagers": 13}, "not 13"), ({"world": "minecraft"}, "embedded")],
)
def test_what_cannot_be_staged_is_refused(given, complaint):
    with pytest.raises(SetupError, match=complaint):
        scenario_named("tokens").check(load_settings("tokens", given))
