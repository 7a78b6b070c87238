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
