# ruff: noqa: F811
from collections import Counter
from pathlib import Path

import pytest

import folkmoot
from analysis.experiments.leaderboard import leaderboard_of
from folkmoot.experiments.options import ExperimentOptions
from folkmoot.experiments.planning import propose_arena
from folkmoot.scenarios.werewolf.rules import side_of
from tests.folkmoot.experiments.bench import read
from tests.folkmoot.experiments.conftest import cli, plain_stub, stub, threads  # noqa: F401
from world_configs.loading import as_overrides

pytestmark = pytest.mark.usefixtures("threads")


def planned(entrants, games, seeds, **settings):
    return propose_arena(entrants, games, "x", ExperimentOptions.of(as_overrides(settings), seeds)).plan


def test_baseline_beats_random_with_intervals_apart(cli):
    assert cli("arena", "random", "baseline", "--scenario", "werewolf", "--seeds", 15, "--out", "x").status == 0
    best, worst = read("x/leaderboard.json")
    assert (best["entrant"], best["games"]) == ("baseline", 30)
    assert best["rating_low"] > worst["rating_high"]
    assert best["score"] == pytest.approx((best["wins_as_wolves"] + best["wins_as_village"]) / 30)
    assert "model-labelled" in Path("x/leaderboard.html").read_text(encoding="utf-8")


@pytest.mark.parametrize(("game", "seats"), [("werewolf", 5), ("werewolf-9", 9)])
def test_every_entrant_has_every_role_in_every_seat_equally_often(game, seats):
    plan, had = planned(["baseline", "random+planning"], [game], seats), Counter()
    for condition in plan.conditions:
        for settings in map(condition.settings_for, plan.seeds):
            for seat, role in enumerate(settings.werewolf.deal, start=1):
                own = settings.seats[str(seat)]
                assert condition.players[side_of(role) == "village"].startswith(own.model)
                had[own.model, own.strategy, seat, role] += 1
    roles = Counter(settings.werewolf.deal)
    entrants = (("baseline", "zeroshot"), ("random", "planning"))
    assert had == {(*who, n + 1, role): roles[role] for who in entrants for n in range(seats) for role in roles}


def test_a_limit_on_replies_holds_for_both_sides():
    plan = planned(["ollama/a", "ollama/b"], ["werewolf"], 1, models={"cheap": {"max_output_tokens": 99}})
    assert [plan.conditions[0].settings["models"][spec]["max_output_tokens"] for spec in plan.entrants] == [99, 99]


def test_cost_and_invalid_answers_go_to_the_seat_that_made_them(stub):
    stub.script = ["invalid_json", "rate_limit", None, "wrong_shape"]
    settings = {"minds": "inline", "models": {"ollama/pebble": {"input_price": 100, "output_price": 100}}}
    results = folkmoot.arena(
        ["baseline", "ollama/pebble"], scenarios=["werewolf", "tokens"], out="x", seeds=1, budget=100, settings=settings
    )
    rows = {row["entrant"]: row for row in results.rows}
    paid, answers = rows["ollama/pebble"], len(stub.log) - 1
    assert (paid["answers"], paid["invalid_rate"]) == (answers, pytest.approx(2 / answers))
    assert paid["cost_usd"] == pytest.approx(stub.account()["spent_usd"])
    assert (rows["baseline"]["cost_usd"], rows["baseline"]["invalid_rate"]) == (0, 0)
    assert paid["score"] == pytest.approx(sum(each["score"] for each in paid["scenarios"].values()) / 2)


def test_all_the_scored_scenarios_are_played_by_default():
    results = folkmoot.arena(["baseline", "baseline+planning"], out="x", seeds=1, settings={"group_sum.turns": 2})
    scores = {game: each["score"] for game, each in results.rows[0]["scenarios"].items()}
    assert list(scores) == ["werewolf", "craft-ladder", "tokens", "group-sum", "sally-anne"]
    assert all(0 <= value <= 1 for value in (*scores.values(), *results.rows[0]["abilities"].values()))


def test_a_game_without_its_mirror_does_not_count():
    plan = planned(["baseline", "random"], ["werewolf"], 2)
    one, other = (condition.name for condition in plan.conditions)
    figures = {(one, 1): {"winner": "wolves"}, (other, 1): {"winner": None}, (other, 2): {"winner": "wolves"}}
    assert [(row["entrant"], row["games"], row["score"]) for row in leaderboard_of(plan, figures, {})] == [
        ("baseline", 2, 0.75),
        ("random", 2, 0.25),
    ]


def test_one_entrant_is_too_few(cli):
    status, _, err = cli("arena", "baseline", "--out", "x")
    assert (status, "head to head" in err, Path("x").exists()) == (2, True, False)
