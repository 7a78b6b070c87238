"""Stored settings and events keep their meaning when a setting or a field is removed, renamed or re-defaulted."""

import pytest

import folkmoot
from ledgers import behaviour
from ledgers.errors import SetupError
from ledgers.events import base
from ledgers.events.percepts import ActionEnded
from ledgers.upgrades import Upgrade
from tests.behaviour.test_earlier_runs import breaches, raise_behaviour, unpacked
from world_configs import stored, upgrades
from world_configs.loading import Override, load_settings
from world_configs.stored import read_back, with_changes


@pytest.fixture
def old():
    return load_settings("village", {"people": [{"name": "Ada"}]}).model_dump(mode="json")


def test_an_upgrade_renames_removes_and_fills_only_settings_of_an_earlier_format(old, monkeypatch):
    step = Upgrade(
        to=upgrades.settings_format() + 1,
        renamed={"talk.rounds": "talk.turns", "people.called": "people.name"},
        removed=("talk.whispers",),
        filled={"talk.news_slot": False},
    )
    for module in (upgrades, stored):
        monkeypatch.setattr(module, "UPGRADES", [*module.UPGRADES, step])
    del old["talk"]["turns"], old["talk"]["news_slot"]
    old["talk"] |= {"rounds": 3, "whispers": True}
    old["people"] = [{"called": "Bo"}]
    settings = read_back(old)
    assert (settings.talk.turns, settings.talk.news_slot, settings.people[0].name) == (3, False, "Bo")
    assert read_back({"settings_format": step.to}).talk.news_slot
    assert read_back(settings.model_dump(mode="json")) == settings
    assert with_changes(settings, {"talk.rounds": 5, "talk.whispers": False}).talk.turns == 5


def test_what_is_not_installed_is_tolerated_in_stored_settings_but_not_from_a_user(old):
    prompts = {"chess": {"ask": "Move."}, "menu": {"gone": "x", "heading": "Pick:"}}
    settings = read_back(old | {"chess": {"clock": 5}, "prompts": prompts, "plugins": ["absent"]})
    assert settings.prompts == {"chess": {"ask": "Move."}, "menu": {"heading": "Pick:"}}
    changes = {"chess.clock": 9, "prompts.chess": {"ask": "Go."}, "prompts.menu": {"heading": "Or:", "gone": "y"}}
    assert with_changes(settings, changes).prompts == {"chess": {"ask": "Go."}, "menu": {"heading": "Or:"}}
    assert with_changes(settings, [Override("duration", 5, "--duration")]).prompts == settings.prompts
    with pytest.raises(SetupError, match="chess"):
        with_changes(settings, [Override("chess.clock", 9, "--set")])


def test_settings_of_a_later_format_are_refused(old):
    with pytest.raises(SetupError, match="Upgrade Folkmoot"):
        read_back(old | {"settings_format": upgrades.settings_format() + 1})


def test_an_events_upgrade_applies_to_the_earlier_stretch_alone(tmp_path, monkeypatch):
    run = unpacked("finished", tmp_path / "run")
    last = run.status()["events"]
    raise_behaviour(monkeypatch)
    folkmoot.resume(run, duration="6m")
    monkeypatch.setattr(ActionEnded, "upgrades", (Upgrade(behaviour.BEHAVIOUR, filled={"reason": "old default"}),))
    monkeypatch.setattr("ledgers.runfile.reader.UPGRADED_KINDS", {*base.UPGRADED_KINDS, "action_ended"})
    done = [event for event in run.events(kind="action_ended") if event["data"]["result"] == "done"]
    done = [event for event in done if event["data"]["reason"] != "talk_over"]
    assert {(event["seq"] <= last, event["data"]["reason"]) for event in done} == {(True, "old default"), (False, None)}
    assert breaches(run) == []
