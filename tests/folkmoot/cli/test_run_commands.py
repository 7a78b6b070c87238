import json
import shlex
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

import folkmoot
from analysis.audit.menus import FairMenus
from tests.stubs import GEMINI
from tests.stubs.fixtures import stub  # noqa: F401

SMALL = ("--villagers", 3, "--duration", "5m")


def test_a_run_reports_on_one_stream_and_sums_up_on_the_other(cli):
    status, out, err = cli("run", "will-1", *SMALL, "--seed", 7, "--set", "talk.turns=3")
    (folder,) = Path("runs").glob("will-1-*")
    run = folkmoot.open_run(folder)
    assert status == 0
    assert "100% | 5m of 5m | day 1 | 3 living" in err
    assert "Lived 5m with baseline, seed 7." in out
    assert f"decisions {run.stats()['decisions']} (" in out
    assert "passed: no breach" in out
    assert "Agreements" not in out
    assert (run.settings["talk"]["turns"], run.settings["language"]) == (3, "ja")
    assert [path.name for path in folder.iterdir()] == ["run.db"]


def test_what_it_says_to_try_next_works(cli, monkeypatch):
    monkeypatch.setattr("uvicorn.Server.run", lambda *_: None)  # or `watch` would wait for Ctrl-C
    out = cli("run", *SMALL, "--out", "my first run").out
    tries = [shlex.split(line, comments=True)[1:] for line in out.split("Try next:\n")[1].splitlines()]
    statuses = {words[0]: cli(*words).status for words in tries}
    assert statuses.keys() >= {"stats", "watch", "doctor"}
    assert set(statuses.values()) == {0}


def test_two_runs_in_one_second_get_a_folder_each(cli):
    assert [cli("run", "--villagers", 1, "--duration", 1).status for _ in range(2)] == [0, 0]
    assert len(list(Path("runs").iterdir())) == 2


def test_a_run_that_fails_its_audit_says_so_and_exits_with_1(cli, monkeypatch):
    monkeypatch.setattr(FairMenus, "on_offered", lambda rule, event, _: rule.require(False, event, "planted"))
    monkeypatch.setattr("folkmoot.api.background_review.WORTH_IT_SECONDS", float("inf"))
    status, out, _ = cli("run", *SMALL)
    assert status == 1
    assert "FAILED: breaches of rule 4" in out


@pytest.mark.parametrize(
    ("words", "said"),
    [
        (["vilage"], 'Did you mean "village"?'),
        (["--villagers", "many"], '--villagers: "villagers" must be a whole number'),
        (["--duration", "6 hours"], "Write it like 6h"),
        (["--set", "talk.new_slot=true"], 'Did you mean "talk.news_slot"?'),
        (["--model", "gemeni/x"], 'Did you mean "gemini/x"?'),
        (["--model", "gemini/gemini-3.1-flash-lite"], "GEMINI_API_KEY"),
        (["--budget", "-1"], "at least 0"),
        (["--world", "moon"], '"embedded" or "minecraft"'),
        (["--minds", "many"], '"inline" or "process"'),
        (["--server", "localhost:25565"], "--world minecraft"),
    ],
)
def test_bad_input_gets_one_line_and_leaves_nothing_behind(cli, monkeypatch, words, said):
    for variable in ("GEMINI_API_KEY", "GOOGLE_API_KEY"):
        monkeypatch.delenv(variable, raising=False)
    status, out, err = cli("run", *words)
    assert (status, out, len(err.splitlines())) == (2, "", 1)
    assert said in err
    assert list(Path().iterdir()) == []


def test_out_never_overwrites(cli):
    Path("mine").mkdir()
    Path("mine/notes.txt").write_text("keep")
    status, _, err = cli("run", *SMALL, "--out", "mine")
    assert (status, [path.name for path in Path("mine").iterdir()]) == (2, ["notes.txt"])
    assert "not empty" in err


@pytest.mark.usefixtures("stub")
def test_a_spent_budget_pauses_the_run_and_resume_finishes_it(cli):
    status, out, err = cli("run", *SMALL, "--model", GEMINI, "--minds", "inline", "--budget", 0.006, "--out", "r")
    assert (status, out) == (3, "")
    assert err.endswith("To go on: folkmoot resume r --budget 1\n")
    status, out, _ = cli("status", "r", "--json")
    paused = json.loads(out)
    assert (status, paused["state"], paused["budget"]) == (3, "paused", 0.006)
    assert "budget of $0.0060 is used up" in paused["reason"]
    assert 0 < paused["spent_usd"] <= 0.006
    status, out, _ = cli("resume", "r", "--budget", 1, "--set", "gateway.patience=1m")
    assert status == 0
    assert f"Lived 5m with {GEMINI}" in out
    assert cli("status", "r").status == 0


def test_a_dry_run_asks_no_model_and_writes_nothing(cli, stub):  # noqa: F811
    status, out, _ = cli("run", *SMALL, "--model", GEMINI, "--budget", 0.001, "--dry-run")
    assert (status, stub.log, list(Path().iterdir())) == (0, [], [])
    assert "would pause at the budget of $0.0010" in out


def test_the_plan_names_every_model_that_will_be_asked(cli):
    out = cli("run", "tokens", "--set", "seats.2.model=random", "--dry-run").out
    assert "with baseline and random in seat 2:" in out


def test_resume_lengthens_a_run_and_may_replace_its_model(cli, hamlet):
    shutil.copytree(hamlet, "r")
    assert cli("resume", "r", "--duration", "25m", "--model", "random").status == 0
    stats = folkmoot.open_run("r").stats()
    assert (stats["sim_seconds"], stats["model"]) == (1500, "baseline, random")


def test_resume_leaves_the_rules_of_the_village_to_fork(cli, hamlet):
    shutil.copytree(hamlet, "r")
    status, _, err = cli("resume", "r", "--set", "talk.news_slot=false")
    assert status == 2
    assert "folkmoot fork" in err


def test_a_fork_shares_the_past_and_lives_under_other_settings(cli, hamlet):
    assert cli("fork", hamlet, "--at", "10m", "--out", "f", "--set", "talk.news_slot=false").status == 0
    parent, fork = folkmoot.open_run(hamlet), folkmoot.open_run("f")
    assert list(fork.events(until="10m")) == list(parent.events(until="10m"))
    assert [run.stats(since="10m")["news_second_hand"] is None for run in (parent, fork)] == [False, True]


def test_replay_confirms_a_log_or_shows_the_first_difference(cli, hamlet):
    assert cli("replay", hamlet)[:2] == (
        0,
        f"The replay is identical to the log: {folkmoot.open_run(hamlet).status()['events']:,} events.\n",
    )
    shutil.copytree(hamlet, "r")
    with closing(sqlite3.connect("r/run.db")) as db, db:
        db.execute("UPDATE events SET t = t + 1 WHERE seq = 200")
    status, out, _ = cli("replay", "r")
    assert status == 1
    assert [line.split(":")[0] for line in out.splitlines()[1:]] == ["  recorded", "  replayed"]
    assert json.loads(cli("replay", "r", "--json").out)["recorded"]["seq"] == 200
