"""A villager with a model of its own."""

import json
import shutil
import sqlite3
from contextlib import closing

import pytest

import folkmoot
from folkmoot.engine.builder import minds_mode
from ledgers.runfile.reader import RunReader
from tests.stubs import GEMINI, OPENAI
from tests.stubs.fixtures import stub  # noqa: F401
from world_configs.loading import load_settings

SMALL = {"villagers": 3, "duration": "1m", "minds": "inline"}


def models_by_villager(folder, since=None):
    found = {}
    for call in RunReader(folder).calls(since=since):
        found.setdefault(call.key.villager, set()).add(call.model)
    return found


@pytest.fixture(scope="module")
def mixed(tmp_path_factory):
    return folkmoot.run(out=tmp_path_factory.mktemp("mixed"), settings={"seats.2.model": "random"}, **SMALL).folder


def test_only_the_seat_is_answered_by_its_model(mixed):
    assert models_by_villager(mixed) == {"v001": {"baseline"}, "v002": {"random"}, "v003": {"baseline"}}
    assert folkmoot.open_run(mixed).audit().passed and folkmoot.replay(mixed)["identical"]


def test_the_audit_objects_when_another_model_answered_for_a_seat(mixed, tmp_path):
    copy = shutil.copytree(mixed, tmp_path / "copy")
    with closing(sqlite3.connect(RunReader(copy).path)) as database, database:
        database.execute("update calls set model = 'baseline' where villager = 'v002'")
    assert [rule.number for rule in folkmoot.open_run(copy).audit().rules if rule.breaches] == [14]


def test_a_resume_may_change_a_seats_model_but_only_a_fork_its_strategy(mixed, tmp_path):
    copy = shutil.copytree(mixed, tmp_path / "copy")
    with pytest.raises(folkmoot.SetupError, match=r'"seats.2.strategy" cannot change'):
        folkmoot.resume(copy, duration="2m", settings={"seats.2.strategy": "planning"})
    run = folkmoot.resume(copy, duration="4m", settings={"seats.2.model": None, "seats.3.model": "random"})
    assert models_by_villager(copy, since=61) == {"v001": {"baseline"}, "v002": {"baseline"}, "v003": {"random"}}
    changes = {"seats.1.strategy": "planning", "seats.1.model": "random"}
    fork = folkmoot.fork(copy, at="90s", out=tmp_path / "fork", settings=changes)
    (changed,) = RunReader(fork.folder).events(["settings_changed"])
    assert changed.data.changes == {"seats.1.strategy": "planning"}
    assert all(each.audit().passed and folkmoot.replay(each.folder)["identical"] for each in (run, fork))


def test_a_seats_model_is_priced_by_its_own_table_and_held_to_the_budget(stub, tmp_path):  # noqa: F811
    settings = {"seats.1.model": OPENAI, f"models.{json.dumps(OPENAI)}.input_price": 7, "models.cheap.input_price": 1}
    with pytest.raises(folkmoot.RunPaused, match="budget"):
        folkmoot.run(out=tmp_path, budget=0.0001, settings=settings, **SMALL)
    assert not stub.log
    assert folkmoot.resume(tmp_path, budget=1).audit().passed
    assert {attempt.input_price for attempt in RunReader(tmp_path).attempts()} == {0, 7}


def test_a_seats_model_is_checked_before_the_run(monkeypatch, tmp_path):
    monkeypatch.delenv("GEMINI_API_KEY", raising=False)
    with pytest.raises(folkmoot.SetupError, match="GEMINI_API_KEY"):
        folkmoot.run(out=tmp_path / "run", settings={"seats.3.model": GEMINI}, **SMALL)
    assert not (tmp_path / "run").exists()


def test_one_real_model_gives_every_mind_a_process():
    modes = [minds_mode(load_settings("village", {"seats.1.model": spec})) for spec in ("random", GEMINI)]
    assert modes == ["inline", "process"]


@pytest.mark.parametrize("number", ["0", "4", "01", "Ada", "v001", "-1", "٣"])
def test_a_seat_is_a_founders_number(number):
    with pytest.raises(folkmoot.SetupError, match="a number from 1 to 3"):
        load_settings("village", {"villagers": 3, f"seats.{number}.model": "random"})
