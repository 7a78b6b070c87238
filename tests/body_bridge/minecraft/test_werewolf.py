"""Werewolf in Minecraft, on the bundled server."""

import pytest

import folkmoot

pytestmark = pytest.mark.minecraft


@pytest.mark.werewolf
def test_baseline_plays_a_whole_game(tmp_path):
    settings = {"think_time": 0.5, "werewolf.rounds": 1, "minecraft.port": 0}
    run = folkmoot.run("werewolf", out=tmp_path / "run", world="minecraft", minds="inline", settings=settings)
    assert run.stats()["winner"] in ("village", "wolves")
    assert {event["data"]["how"] for event in run.events(kind="death")} <= {"executed", "attacked"}
    assert run.audit().passed


@pytest.mark.werewolf
def test_villagers_walk_to_the_circle_and_play(tmp_path):
    people = [{"start_at": [4 * seat - 8, 6]} for seat in range(5)]
    game = {"at": 3, "do": "werewolf", "players": 4}
    settings = {"think_time": 0.5, "werewolf.rounds": 1, "minecraft.port": 0, "people": people, "interventions": [game]}
    run = folkmoot.run(
        "werewolf-village",
        out=tmp_path / "run",
        world="minecraft",
        minds="inline",
        villagers=5,
        duration=35,
        settings=settings,
    )
    assert run.stats()["winner"] in ("village", "wolves") and not list(run.events(kind="death"))
    assert run.audit().passed
