"""Interventions in Minecraft, on the bundled server."""

import pytest

import folkmoot

pytestmark = pytest.mark.minecraft


def test_each_kind_of_intervention_works(tmp_path):
    interventions = [
        {"at": 1, "do": "give", "who": "v001", "goods": {"coal": 5}},
        {"at": 2, "do": "take", "who": "v001", "goods": {"coal": 2}},
        {"at": 2, "do": "arrive", "person": {"name": "Di"}},
        {"at": 3, "do": "tell", "who": "all", "words": "Rain is coming."},
        {"at": 3, "do": "remove", "what": "food", "lasts": 60},
        {"at": 4, "do": "set", "settings": {"talk.turns": 2}},
        {"at": 7, "do": "stage", "who": "Di", "deed": {"who": "v001", "did": "killed", "whom": "v002"}},
    ]
    settings = {"think_time": 0.5, "minecraft.port": 0, "interventions": interventions}
    run = folkmoot.run(
        out=tmp_path / "run", world="minecraft", minds="inline", villagers=2, duration=15, settings=settings
    )
    assert run.stats()["interventions_done"] == 7
    changes = [each["data"]["change"] for each in run.events(kind="items") if "coal" in each["data"]["change"]]
    assert changes == [{"coal": 5}, {"coal": -2}]
    seen = {(each["actor"], each["data"]["doer"]) for each in run.events(kind="witnessed", text="killed")}
    assert seen == {("v001", "v001"), ("v003", "v001")}
    assert run.audit().passed
