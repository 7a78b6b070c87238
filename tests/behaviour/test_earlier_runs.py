"""What the first release stored, under a Folkmoot that has changed. The kept files are never made again."""

import gzip
import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

import folkmoot
from analysis.audit.agency import ActionsAreChosen
from analysis.corrections import CORRECTIONS, Correction
from analysis.metrics.count import MetricPass
from body_bridge.skills.base import SKILLS
from body_bridge.skills.steps import Look
from brain import menu
from brain.prompts.asking import MenuWording
from folkmoot.engine.checkpoint import unpack
from folkmoot.engine.session import fork_times
from ledgers import behaviour
from ledgers.errors import SetupError
from ledgers.runfile.reader import RunReader
from ledgers.runfile.writer import RunWriter
from tests.folkmoot.viewer.onlooking import Client
from tests.stubs import Stub

TESTS = Path(__file__).parents[1]
KEPT = {
    "finished": TESTS / "behaviour/kept/finished.db.gz",
    "paused": TESTS / "ledgers/runfile/kept/format-1.db.gz",
    "game": TESTS / "werewolf/kept/format-1.db.gz",
    "imported": TESTS / "analysis/importers/imported-will-1.db.gz",
}
DATASET = TESTS / "analysis/export/kept/format-1.zip"
LIVED = ["finished", "paused", pytest.param("game", marks=pytest.mark.werewolf)]
CREATORS = ["A. Tester"]


def unpacked(name, folder):
    folder.mkdir()
    (folder / "run.db").write_bytes(gzip.decompress(KEPT[name].read_bytes()))
    return folkmoot.open_run(folder)


def add_a_look(monkeypatch):
    def looking_first(script):
        def changed(context):
            yield Look()
            yield from script(context)

        return changed

    for name, skill in list(SKILLS.items()):
        monkeypatch.setitem(SKILLS.all(), name, skill._replace(script=looking_first(skill.script)))


def raise_behaviour(monkeypatch):
    monkeypatch.setattr(behaviour, "BEHAVIOUR", behaviour.BEHAVIOUR + 1)


@pytest.fixture
def changed(monkeypatch):
    """A later behaviour, with other skills, another shuffle and other wording."""
    raise_behaviour(monkeypatch)
    add_a_look(monkeypatch)
    shuffled = menu.shuffled
    monkeypatch.setattr(menu, "shuffled", lambda choices, seed, call: shuffled(choices, seed + 1, call))
    monkeypatch.setattr(MenuWording, "heading", "You may:")


def breaches(run):
    return [(rule.number, rule.examples) for rule in run.audit().rules if rule.breaches]


def cut_short(run):
    """The events that the last `restored` caused."""
    events = list(run.events())
    restored = [event["seq"] for event in events if event["kind"] == "restored"][-1]
    return [event for event in events if restored in event["cause"]]


@pytest.mark.parametrize("name", [*LIVED, "imported"])
def test_a_released_run_reads_the_same_and_exports(name, tmp_path, request):
    run = unpacked(name, tmp_path / "run")
    figures, events = run.stats(), list(run.events())
    request.getfixturevalue("changed")
    assert (run.stats(), list(run.events()), breaches(run)) == (figures, events, [])
    dataset = folkmoot.export(run, out=tmp_path / "dataset", creators=CREATORS)
    assert folkmoot.verify(dataset)["failures"] == []
    page, readme = folkmoot.report(run).read_text("utf-8"), (dataset / "README.md").read_text("utf-8")
    for text in (page, readme, json.dumps(run.status())):
        assert ("(commit 898a54b), behaviour 1" in text) == (name != "imported")


@pytest.mark.parametrize("name", [*LIVED, "imported"])
def test_a_released_run_can_be_watched(name, tmp_path, changed):
    run = unpacked(name, tmp_path / "run")
    client, end = Client(run.folder), run.status()["t"]
    feed, people = client.whole_feed(), client.ask("chronicle")["people"]
    assert feed and client.ask("why", seq=feed[0]["seq"]) and client.ask("reel", number=0)
    assert len(people) == run.stats()["people"]
    described = [who for who in people if client.ask("villager", who=who, t=end)["facts"]]
    assert described == (["v5e4", "vfff"] if name == "imported" else list(people))  # its source describes only two
    assert ("The run is of behaviour 1" in " ".join(client.ask("standing")["changes"])) == (name != "imported")


@pytest.mark.parametrize("name", LIVED)
def test_a_released_run_with_a_setting_that_has_gone_reads_resumes_and_forks(name, tmp_path, changed):
    run = unpacked(name, tmp_path / "run")
    figures, at = run.stats(), RunReader(run.folder).checkpoint_times()[-1]
    with closing(sqlite3.connect(run.folder / "run.db")) as database, database:
        gone = "json_set(value, '$.talk.whispers', json('true'), '$.weather', 'fair')"
        assert database.execute(f"UPDATE meta SET value = {gone} WHERE key = 'settings'").rowcount == 1
    run = folkmoot.open_run(run.folder)
    assert run.stats() == figures and Client(run.folder).whole_feed() and folkmoot.report(run).exists()
    assert folkmoot.verify(folkmoot.export(run, out=tmp_path / "dataset", creators=CREATORS))["passed"]
    fork = folkmoot.fork(run, at=at, out=tmp_path / "fork", settings={"model": "random", "duration": at + 60})
    assert breaches(fork) == breaches(folkmoot.resume(run, model="baseline", duration=at + 60)) == []


@pytest.mark.parametrize("name", LIVED)
def test_a_released_run_resumes_and_the_change_is_shown(name, tmp_path, changed):
    run = unpacked(name, tmp_path / "run")
    with pytest.raises(SetupError, match=r"Folkmoot 0.1.0 \(commit 898a54b\), with behaviour 1.*That version can"):
        folkmoot.replay(run)
    past = list(run.events())
    folkmoot.resume(run, model="baseline", duration=run.status()["t"] + 300)
    status = run.status()
    assert list(run.events())[: len(past)] == past and breaches(run) == []
    assert [(each["seq"], each["behaviour"]) for each in status["stretches"]] == [
        (1, 1),
        (len(past) + 1, behaviour.BEHAVIOUR),
    ]
    assert "behaviour 1 gave way" in status["changes"][0] and "reworded" in status["changes"][1]
    assert "behaviour 1 gave way" in folkmoot.report(run).read_text("utf-8")
    with pytest.raises(SetupError, match="No version can replay all of it"):
        folkmoot.replay(run)


@pytest.mark.parametrize("name", LIVED)
def test_a_released_run_forks_where_it_kept_a_checkpoint(name, tmp_path, changed):
    run = unpacked(name, tmp_path / "run")
    at = RunReader(run.folder).checkpoint_times()[-1]
    with pytest.raises(SetupError, match=f"--at {at:g}"):
        folkmoot.fork(run, at=at - 1, out=tmp_path / "fork", settings={"model": "random"})
    assert not (tmp_path / "fork").exists()
    changes = {"model": "random", "duration": at + 200, "talk.news_slot": False}
    fork = folkmoot.fork(run, at=at, out=tmp_path / "fork", settings=changes)
    past, events = list(run.events()), list(fork.events())
    assert events[: len(past)] == past != events and breaches(fork) == []
    assert fork.status()["spent_usd"] == 0
    assert [each["began_by"] for each in fork.status()["stretches"]] == ["start", "fork"]
    assert folkmoot.verify(folkmoot.export(fork, out=tmp_path / "set", creators=CREATORS, prompts=True))["passed"]


def test_resuming_a_finished_run_with_no_time_left_changes_no_event(tmp_path, changed):
    run = unpacked("finished", tmp_path / "run")
    past = list(run.events())
    assert list(folkmoot.resume(run).events()) == past and run.status()["state"] == "finished"


def test_a_released_dataset_verifies_and_notes_a_corrected_figure(tmp_path, changed, monkeypatch):
    assert folkmoot.verify(DATASET)["failures"] == [] and breaches(folkmoot.open_run(DATASET)) == []
    with pytest.raises(SetupError, match="898a54b"):
        folkmoot.replay(DATASET)
    with pytest.raises(SetupError, match="no checkpoint"):
        folkmoot.fork(DATASET, at=60, out=tmp_path / "fork")
    figures = MetricPass.figures
    monkeypatch.setattr(MetricPass, "figures", lambda self: figures(self) | {"people": 99})
    assert not folkmoot.verify(DATASET)["passed"]
    corrections = [*CORRECTIONS, Correction("Guests count.", figures=("people",))]
    for module in ("verify", "dataset"):
        monkeypatch.setattr(f"analysis.export.{module}.CORRECTIONS", corrections)
    found = folkmoot.verify(DATASET)
    assert found["passed"] and "people was 4, and is now 99." in found["notes"]
    newer = folkmoot.export(DATASET, out=tmp_path / "newer", creators=CREATORS)
    monkeypatch.setattr(MetricPass, "figures", figures)
    assert not folkmoot.verify(newer)["passed"]  # it was exported after the correction, which is no excuse


def test_a_released_experiment_that_was_paused_goes_on_and_says_that_it_mixes_behaviours(
    tmp_path, changed, monkeypatch
):
    shutil.unpack_archive(TESTS / "behaviour/kept/paused-experiment.zip", tmp_path / "x")
    # Workers are processes of their own, which start with this file.
    (tmp_path / "sitecustomize.py").write_text(
        f"import sys; sys.path.append({str(TESTS.parent)!r})\n"
        f"from ledgers import behaviour; behaviour.BEHAVIOUR = {behaviour.BEHAVIOUR}\n"
    )
    monkeypatch.syspath_prepend(tmp_path)
    with Stub() as stub:
        for name, value in (stub.env | {"PYTHONPATH": str(tmp_path)}).items():
            monkeypatch.setenv(name, value)
        results = folkmoot.experiment(tmp_path / "x", budget=5)
    assert results.is_sound
    assert any(f"mix behaviours 1 and {behaviour.BEHAVIOUR}" in warning for warning in results.warnings)


def test_a_check_is_untested_in_a_stretch_older_than_itself(tmp_path, changed, monkeypatch):
    monkeypatch.setattr(ActionsAreChosen, "since", behaviour.BEHAVIOUR)
    monkeypatch.setattr(ActionsAreChosen, "on_offered", lambda rule, event, _: rule.require(0, event, "no"), False)
    run = unpacked("finished", tmp_path / "run")
    verdict, last = run.audit().rules[0], run.status()["events"]
    assert verdict.verdict == "untested" and f"since behaviour {behaviour.BEHAVIOUR}" in verdict.unseen
    verdict = folkmoot.resume(run, duration="5m").audit().rules[0]
    assert verdict.breaches == sum(event["seq"] > last for event in run.events(kind="offered")) > 0


@pytest.mark.parametrize("strategy", ["zeroshot", "reflection_planning"])
def test_after_a_kill_no_answer_of_the_earlier_behaviour_is_used(strategy, tmp_path, monkeypatch, request):
    settings = {"mind.strategy": strategy}
    run = folkmoot.run(out=tmp_path, villagers=8, duration="5m", model="random", settings=settings)
    kept = map(RunReader(tmp_path).checkpoint, RunReader(tmp_path).checkpoint_times())
    checkpoint = next(each for each in kept if unpack(each.state).open_keys)  # one with a question under way
    with RunWriter.reopen(tmp_path) as writer:
        writer.truncate_after(checkpoint.seq)
        writer.set_meta("status", "running")
    before = {call.id for call in RunReader(tmp_path).calls() if call.t > checkpoint.t}
    request.getfixturevalue("changed")
    assert breaches(folkmoot.resume(run)) == []
    superseded = [event for event in cut_short(run) if event["kind"] == "superseded"]
    calls = [call for call in RunReader(tmp_path).calls() if not call.replaced]
    assert superseded and before and not {call.id for call in calls if call.key.purpose == "decide"} & before
    for event in superseded:
        who, purpose, ordinal = event["data"]["call"]
        if purpose in ("decide", "speak"):
            assert any(call.key == (who, purpose, ordinal + 1) for call in calls)


@pytest.mark.parametrize("change", ["a step more", "gone", "raises", "none"])
def test_a_skill_that_no_longer_fits_ends_as_interrupted(change, tmp_path, monkeypatch):
    run = folkmoot.run(out=tmp_path, villagers=8, duration=50)
    under_way = {event["actor"]: event for event in run.events(kind=["action_began", "action_ended"])}
    under_way = {who: event for who, event in under_way.items() if event["kind"] == "action_began"}
    option = next(iter(under_way.values()))["data"]["intent"]["option"]
    with monkeypatch.context() as patch:
        if change == "a step more":
            add_a_look(patch)
        elif change != "none":
            under_way = {who: each for who, each in under_way.items() if each["data"]["intent"]["option"] == option}
            if change == "gone":
                patch.delitem(SKILLS.all(), option)
            else:
                patch.setitem(SKILLS.all(), option, SKILLS[option]._replace(script=lambda context: 1 / 0))
        folkmoot.resume(run, duration=50.001)
    assert breaches(folkmoot.resume(run, duration=120)) == []
    if change == "none":
        assert folkmoot.replay(run)["identical"]
        return
    ended = {event["actor"]: event["data"].get("result") for event in cut_short(run) if event["kind"] == "action_ended"}
    assert ended == dict.fromkeys(under_way, "interrupted")
    assert {event["actor"] for event in run.events(kind="decided") if event["t"] > 50} >= set(under_way)
    with pytest.raises(SetupError, match="At 50 s it went on from a checkpoint of other code"):
        folkmoot.replay(run)


def test_a_run_keeps_checkpoints_spread_over_it_and_a_later_behaviour_forks_there(tmp_path, monkeypatch):
    run = folkmoot.run(out=tmp_path / "run", villagers=4, duration="6m")
    assert RunReader(run.folder).checkpoint_times() == [60, 120, 180, 240, 300, 360]
    assert all(len(fork_times(duration)) <= 5 for duration in (0.5, 361, 21600, 1e9))
    raise_behaviour(monkeypatch)
    fork = folkmoot.fork(run, at="2m", out=tmp_path / "fork")
    past = [event for event in run.events() if event["t"] <= 120]
    assert list(fork.events())[: len(past)] == past and breaches(fork) == []
    # Past the change of behaviour it can be forked anywhere, since that part can be lived again.
    again = folkmoot.fork(fork, at=200, out=tmp_path / "again")
    assert list(again.events()) == list(fork.events()) and breaches(again) == []


def test_new_wording_alone_is_recorded_once_and_stops_a_replay(tmp_path, monkeypatch):
    run = folkmoot.resume(folkmoot.run(out=tmp_path, villagers=3, duration=60), duration=90)
    monkeypatch.setattr(MenuWording, "heading", "You may:")
    folkmoot.resume(run, duration=120)
    meta = RunReader(tmp_path).meta
    assert (len(meta["stretches"]), len(meta["wordings"]), breaches(run)) == (3, 2, [])
    assert run.status()["changes"] == ["At 1m30s, the prompts were reworded (menu.heading)."]
    with pytest.raises(SetupError, match=r"another wording of prompts\.menu\.heading"):
        folkmoot.replay(run)
