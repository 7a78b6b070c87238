"""Pausing, killing, resuming, replaying and forking whole runs."""

import json
import os
import signal
import sqlite3
import subprocess
import sys
import time
from contextlib import closing, suppress

import psutil
import pytest

import folkmoot
from folkmoot.engine import mind_processes, session
from ledgers.runfile.reader import RunReader
from tests.folkmoot.engine.rehearsal import LIVELY
from tests.stubs import GEMINI, GEMINI_STRONG
from tests.stubs.fixtures import stub  # noqa: F401

SMALL = LIVELY | {"villagers": 4, "duration": 400, "minds": "inline"}
posix_only = pytest.mark.skipif(os.name != "posix", reason="sends POSIX signals")


def log_of(run):
    return list(folkmoot.open_run(run).events())


def command(*arguments, **settings):
    sets = [f"--set={key}={json.dumps(value)}" for key, value in settings.items() if not isinstance(value, dict)]
    return [sys.executable, "-m", "folkmoot", *map(str, arguments), *sets]


def minds():
    return [child for child in psutil.Process().children() if "brain" in " ".join(child.cmdline())]


def minds_once_started(engine, count):
    childs = []
    while len(childs) < count:
        assert engine.poll() is None
        time.sleep(0.02)
        with suppress(psutil.Error, IndexError):
            childs = [each for each in psutil.Process(engine.pid).children() if "'brain'" in each.cmdline()[-1]]
    return childs


@pytest.fixture(scope="module")
def undisturbed(tmp_path_factory):
    return folkmoot.run(out=tmp_path_factory.mktemp("undisturbed"), settings=SMALL)


@pytest.fixture
def every_step(monkeypatch):
    """Progress is reported between any two steps."""
    monkeypatch.setattr(session, "_REPORT_SECONDS", 0)


def at(t, act):
    """A progress callback that does something once, at that simulated time."""
    due = [act]
    return lambda progress: progress.t >= t and due and due.pop()()


def test_the_same_seed_gives_the_same_bytes_whatever_the_hash_seed(tmp_path):
    def events(name, seed):
        environment = os.environ | {"PYTHONHASHSEED": name}
        run = command("run", "--out", tmp_path / name, "--seed", seed, "--model", "random", **SMALL)
        subprocess.run(run, env=environment, check=True, capture_output=True)
        return subprocess.run(command("events", tmp_path / name), check=True, capture_output=True).stdout

    assert events("1", seed=1) == events("2", seed=1) != events("3", seed=2)


@pytest.mark.usefixtures("every_step")
def test_ctrl_c_pauses_and_resuming_gives_the_undisturbed_log(tmp_path, undisturbed):
    with pytest.raises(folkmoot.RunPaused):
        folkmoot.run(out=tmp_path, settings=SMALL, on_progress=at(150, lambda: signal.raise_signal(signal.SIGINT)))
    assert folkmoot.open_run(tmp_path).status()["state"] == "paused"
    assert folkmoot.replay(tmp_path)["why"] is None
    assert log_of(folkmoot.resume(tmp_path)) == log_of(undisturbed)


def test_a_lengthened_run_equals_one_that_was_that_long_from_the_start(tmp_path, undisturbed):
    folkmoot.run(out=tmp_path, settings=SMALL | {"duration": 123.4567})
    assert log_of(folkmoot.resume(tmp_path, duration=400)) == log_of(undisturbed)
    assert "duration = 400" in RunReader(tmp_path).notices()[-1].text
    with pytest.raises(folkmoot.SetupError, match="longer"):
        folkmoot.resume(tmp_path, duration=100)


@posix_only
def test_a_run_killed_again_and_again_ends_the_same_and_pays_only_for_calls_in_flight(tmp_path, stub):  # noqa: F811
    settings = {key: value for key, value in SMALL.items() if not isinstance(value, dict)} | {"model": GEMINI}
    clean = folkmoot.run(out=tmp_path / "clean", settings=settings)
    calls, in_flight = stub.account()["attempts"], 0
    for kill in range(1, 4):
        arguments = (
            command("resume", tmp_path / "run") if kill > 1 else command("run", "--out", tmp_path / "run", **settings)
        )
        with subprocess.Popen(arguments, stderr=subprocess.DEVNULL) as process:
            stub.wait_for_attempts(calls + calls * kill // 5)
            process.kill()
        in_flight += sum(call.state == "pending" for call in RunReader(tmp_path / "run").calls())
    assert log_of(folkmoot.resume(tmp_path / "run")) == log_of(clean)
    assert stub.account()["attempts"] <= 2 * calls + in_flight
    assert folkmoot.open_run(tmp_path / "run").audit().passed


@posix_only
def test_a_run_whose_disk_fills_pauses_and_resumes_to_the_undisturbed_log(tmp_path):
    import resource

    def leave_little_room():
        resource.setrlimit(resource.RLIMIT_FSIZE, (400_000, 400_000))

    settings = {"villagers": 6, "duration": 900}
    arguments = command("run", "--out", tmp_path / "run", **settings)
    stopped = subprocess.run(arguments, preexec_fn=leave_little_room, capture_output=True, text=True, check=False)
    assert (stopped.returncode, "Traceback" in stopped.stderr) == (3, False)
    assert log_of(folkmoot.resume(tmp_path / "run")) == log_of(folkmoot.run(out=tmp_path / "roomy", settings=settings))


def test_a_retired_model_is_replaced_and_the_past_stands(tmp_path, stub):  # noqa: F811
    before = log_of(folkmoot.run(out=tmp_path, settings=SMALL | {"model": GEMINI, "duration": 100}))
    del stub.prices[GEMINI.partition("/")[2]]
    run = folkmoot.resume(tmp_path, duration=200, model=GEMINI_STRONG)
    assert log_of(run)[: len(before)] == before
    assert RunReader(run).models() == [GEMINI, GEMINI_STRONG]
    assert run.audit().passed
    assert folkmoot.replay(run)["why"] is None


@posix_only
@pytest.mark.usefixtures("every_step")
def test_minds_in_processes_that_die_or_hang_give_the_same_log_and_none_is_left(tmp_path, undisturbed, monkeypatch):
    def harm(progress):
        if harms and progress.t >= 400 - 100 * len(harms):
            monkeypatch.setattr(mind_processes, "_CHECKS_UNTIL_HUNG", 3 if len(harms) == 1 else 30)
            for mind in minds()[: 1 if len(harms) == 1 else 2]:
                mind.send_signal(harms[0])
            harms.pop(0)
        elif any("hung" in line for line in progress.notable):
            monkeypatch.setattr(mind_processes, "_CHECKS_UNTIL_HUNG", 30)

    harms = [signal.SIGKILL, signal.SIGKILL, signal.SIGSTOP]
    monkeypatch.setattr(mind_processes, "_LINES_BETWEEN_SAVES", 40)
    run = folkmoot.run(out=tmp_path, settings=SMALL | {"minds": "process"}, on_progress=harm)
    assert log_of(run) == log_of(undisturbed)
    assert sum("started again" in notice.text for notice in RunReader(run).notices()) >= 3
    assert minds() == []


@posix_only
def test_minds_do_not_outlive_an_engine_that_is_killed_and_never_see_a_key(tmp_path):
    arguments = command("run", "--out", tmp_path, "--villagers", 2, "--duration", "100h", "--minds", "process")
    with subprocess.Popen(arguments, stderr=subprocess.DEVNULL, env=os.environ | {"GEMINI_API_KEY": "k"}) as engine:
        childs = minds_once_started(engine, 2)
        keys = [child.environ().get("GEMINI_API_KEY") for child in childs]
        engine.kill()
    for child in childs:
        with suppress(psutil.NoSuchProcess):
            for _ in range(600):
                if child.status() != psutil.STATUS_ZOMBIE:
                    time.sleep(0.1)
            assert child.status() == psutil.STATUS_ZOMBIE
    assert keys == [None, None]


@posix_only
def test_a_terminals_ctrl_c_while_minds_are_starting_pauses_quietly(tmp_path):
    arguments = command("run", "--out", tmp_path, "--villagers", 3, "--duration", "100h", "--minds", "process")
    with subprocess.Popen(arguments, stderr=subprocess.PIPE, text=True, start_new_session=True) as engine:
        minds_once_started(engine, 3)
        os.killpg(engine.pid, signal.SIGINT)
        told = engine.communicate()[1]
    assert (engine.returncode, "Traceback" in told, "started again" in told) == (3, False, False)


def test_a_replay_confirms_the_log_without_asking_a_model(tmp_path, stub):  # noqa: F811
    run = folkmoot.run(out=tmp_path, settings=SMALL | {"model": GEMINI, "duration": 100})
    asked = stub.account()["attempts"]
    replay = folkmoot.replay(run)
    assert (replay["why"], replay["events"], stub.account()["attempts"]) == (None, len(log_of(run)), asked)


@pytest.mark.parametrize(
    ("tampering", "why"),
    [
        ("UPDATE events SET t = t + 1 WHERE seq = 200", "Event 200 differs"),
        ("DELETE FROM events WHERE seq > 200", "replay goes on"),
        ("DELETE FROM calls WHERE id = 30", "no recorded answer"),
    ],
)
def test_a_replay_shows_the_first_difference_and_no_fork_claims_such_a_past(tmp_path, tampering, why):
    run = folkmoot.run(out=tmp_path / "run", settings=SMALL)
    with closing(sqlite3.connect(RunReader(run).path)) as database, database:
        database.execute(tampering)
    assert why in folkmoot.replay(run)["why"]
    if "differs" in why:
        with pytest.raises(folkmoot.SetupError, match="event 200 differs"):
            folkmoot.fork(run, at=300, out=tmp_path / "fork")


def test_a_fork_with_no_change_equals_its_parent(tmp_path, undisturbed):
    assert log_of(folkmoot.fork(undisturbed, at=150, out=tmp_path)) == log_of(undisturbed)


def test_a_fork_shares_the_past_lives_another_future_and_can_itself_be_forked_and_replayed(tmp_path):
    parent = folkmoot.run(out=tmp_path / "parent", settings=SMALL | {"villagers": 8})
    changes = {"talk.place_slot": False, "talk.agreement_slot": False, "talk.turns": 2, "memory.summaries": 1}
    child = folkmoot.fork(parent, at=150, out=tmp_path / "child", settings=changes)
    (changed,) = child.events(kind="settings_changed")
    assert changed["data"]["changes"] == changes
    assert log_of(child)[: changed["seq"] - 1] == list(parent.events(until=150))
    for run, slot_is_on in ((parent, True), (child, False)):
        later = [call.key for call in RunReader(run).calls(purpose="speak", since=150.001)]
        assert {"place" in RunReader(run).prompt(key).schema["properties"] for key in later} == {slot_is_on}
    grandchild = folkmoot.fork(child, at=300, out=tmp_path / "grandchild", settings={"model": "random"})
    assert list(grandchild.events(until=300)) == list(child.events(until=300))
    assert log_of(grandchild) != log_of(child)
    for run in (child, grandchild):
        assert (folkmoot.replay(run)["why"], run.audit().passed) == (None, True)


@pytest.mark.usefixtures("every_step")
@pytest.mark.parametrize("stopped_at", [50, 250])
def test_a_fork_that_is_stopped_before_or_after_it_branches_off_resumes(tmp_path, undisturbed, stopped_at):
    whole = folkmoot.fork(undisturbed, at=150, out=tmp_path / "whole", settings={"model": "random"})
    stop = at(stopped_at, lambda: signal.raise_signal(signal.SIGINT))
    with pytest.raises(folkmoot.RunPaused):
        folkmoot.fork(undisturbed, at=150, out=tmp_path / "fork", settings={"model": "random"}, on_progress=stop)
    assert log_of(folkmoot.resume(tmp_path / "fork")) == log_of(whole)


@pytest.mark.parametrize(("asked", "fix"), [({"at": 401}, "earlier"), ({"at": 1, "settings": {"seed": 2}}, "seed")])
def test_an_impossible_fork_is_refused_and_leaves_nothing(tmp_path, undisturbed, asked, fix):
    with pytest.raises(folkmoot.SetupError, match=fix):
        folkmoot.fork(undisturbed, out=tmp_path / "fork", **asked)
    assert not (tmp_path / "fork").exists()


def test_an_estimate_is_close_to_the_run(tmp_path):
    settings = {"villagers": 14, "duration": 1500, "nature.day": 120}
    estimate, spent = folkmoot.estimate(settings=settings), folkmoot.run(out=tmp_path, settings=settings).stats()
    assert 0.7 < estimate["calls"] / spent["calls"] < 1.6
    assert 0.7 < estimate["tokens_in"] / spent["tokens_in"] < 1.6
