import json
import os
import re
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

import folkmoot
from ledgers.runfile.writer import RunWriter
from tests.analysis.chronicle import Chronicle

READERS = ["status", "events", "stats", "audit", "replay", "resume"]


def test_events_are_json_lines_with_six_keys(cli, hamlet):
    status, out, err = cli(
        "events", hamlet, "--villager", "さくら", "--kind", "decided, said", "--from", "5m", "--until", "10m"
    )
    events = [json.loads(line) for line in out.splitlines()]
    assert (status, err) == (0, "")
    assert {tuple(event) for event in events} == {("seq", "t", "kind", "actor", "cause", "data")}
    assert events == list(
        folkmoot.open_run(hamlet).events(villager="v001", kind=["decided", "said"], since=300, until=600)
    )


def test_words_cannot_steer_the_terminal_and_read_back_unchanged(cli):
    words = "a\x1b[2J\x9b31m\u2028\u202e[red]西\n"
    log = Chronicle("r", "Ada")
    log.says("Ada", words=words)
    folder = log.ends()
    line = cli("events", folder, "--kind", "said").out
    assert line.removesuffix("\n").isprintable()
    assert json.loads(line)["data"]["words"] == words
    assert all(line.isprintable() for line in cli("audit", folder).out.split("\n"))


def test_events_are_utf_8_in_any_locale_and_stop_quietly_when_the_pipe_closes(hamlet):
    environment = {**os.environ, "LC_ALL": "C", "PYTHONIOENCODING": "ascii"}
    command = [sys.executable, "-m", "folkmoot", "events", hamlet]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, env=environment) as process:
        beginning = process.stdout.read(2000)
        process.stdout.close()
        assert "さくら".encode() in beginning
        assert (process.stderr.read(), process.wait()) == (b"", 0)


def test_stats_prints_the_same_figures_for_scripts_and_people(cli, hamlet):
    figures = json.loads(cli("stats", hamlet, "--json", "--from", "5m").out)
    table = cli("stats", hamlet, "--from", "5m").out
    assert figures == folkmoot.open_run(hamlet).stats(since=300)
    assert re.search(rf"decisions +{figures['decisions']:,} ", table)
    assert re.search(rf"wait +{figures['options_offered']['wait']:,} +{figures['options_chosen']['wait']:,} ", table)


def test_stats_has_every_key_that_was_promised(cli, hamlet):
    promised = """sim_seconds agent_hours decisions calls calls_strong calls_failed tokens_in tokens_out cost_usd
        actions_done news_second_hand agreements_made agreements_kept agreements_broken winner utterances"""
    assert set(promised.split()) <= json.loads(cli("stats", hamlet, "--json").out).keys()


def test_audit_prints_each_verdict_and_the_offending_event(cli, hamlet):
    status, out, _ = cli("audit", hamlet)
    assert (status, len(re.findall(r"^ ?\d+  (?:held|untested) ", out, re.MULTILINE))) == (0, 14)
    assert "What a log cannot show" in out
    shutil.copytree(hamlet, "r")
    seq = next(folkmoot.open_run("r").events(kind="decided"))["seq"]
    with closing(sqlite3.connect("r/run.db")) as db, db:
        db.execute("UPDATE events SET data = json_set(data, '$.thought', 'Planted.') WHERE seq = ?", (seq,))
    status, out, _ = cli("audit", "r")
    assert status == 1
    assert re.search(rf" 2  BREACHED .*\n +event {seq}: .*\n.*Planted", out)
    status, out, _ = cli("audit", "r", "--json")
    assert (status, json.loads(out)["rules"][1]["examples"][0]["event"]["seq"]) == (1, seq)


def test_status_tells_a_living_writer_from_a_killed_one(cli, hamlet):
    shutil.copytree(hamlet, "r")
    with RunWriter.reopen("r") as writer:
        writer.set_meta("status", "running")
        status, out, _ = cli("status", "r")
        assert (status, out.splitlines()[0].split()) == (0, ["State", "running"])
    status, out, _ = cli("status", "r")
    assert status == 3
    assert "paused: Its process ended without pausing it" in out
    assert out.endswith("To go on: folkmoot resume r\n")


@pytest.mark.parametrize("command", ["status", "events", "stats", "audit"])
def test_a_run_that_has_logged_nothing_yet_can_be_read(cli, hamlet, command):
    with RunWriter.create("r", folkmoot.open_run(hamlet).settings):
        assert cli(command, "r").status == 0


@pytest.mark.parametrize("command", READERS)
@pytest.mark.parametrize("content", [None, b"", b"not a database" * 100])
def test_what_is_not_a_run_is_refused_in_a_line(cli, command, content):
    Path("r").mkdir()
    if content is not None:
        Path("r/run.db").write_bytes(content)
    status, out, err = cli(command, "r")
    assert (status, out, len(err.splitlines())) == (2, "", 1)


def test_settings_from_a_newer_version_are_refused_in_a_line(cli, hamlet):
    RunWriter.create("r", {**folkmoot.open_run(hamlet).settings, "world": "dragons"}).close()
    status, _, err = cli("stats", "r")
    assert status == 2
    assert "newer Folkmoot" in err
