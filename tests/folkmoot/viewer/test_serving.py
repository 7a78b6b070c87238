"""The server: what it refuses, what it leaves alone, and how it follows a run that changes."""

import os
import re
import shutil
import signal
import socket
import sqlite3
import subprocess
import sys
from contextlib import closing

import httpx
import pytest

import folkmoot
from brain.models.gateway import Gateway
from folkmoot.engine.session import RunSession
from folkmoot.viewer import serving
from folkmoot.viewer.headway import PaceEstimate
from folkmoot.viewer.watched_run import WatchedRun
from ledgers.runfile.writer import RunWriter
from tests.brain.models.conftest import nobody_home  # noqa: F401
from tests.brain.models.office import question, settings_for
from tests.folkmoot.cli.conftest import cli  # noqa: F401
from tests.folkmoot.viewer.onlooking import Client
from tests.scene import Scene
from tests.stubs import OPENAI, Stub
from tests.stubs.fixtures import stub  # noqa: F401
from world_configs.loading import load_settings


@pytest.mark.parametrize("host", ["village.example", "localhost.village.example", "127.0.0.1.example:8642", ""])
@pytest.mark.parametrize("path", ["/", "/api/run"])
def test_a_foreign_host_is_refused(feud, host, path):
    client = Client(feud.folder)
    assert client.get(path, headers={"Host": "localhost:9000"}).status_code == 200
    assert client.get(path, headers={"Host": host}).status_code == 400


def test_only_the_pages_own_files_are_served_and_nothing_can_be_sent(feud):
    client, run_file = Client(feud.folder), str(feud.folder / "run.db")
    outside = ["/%2e%2e/app.py", "/..%2fapp.py", "/map/%2e%2e/%2e%2e/app.py", "/..%5capp.py", "/run.db", "/docs"]
    outside += [run_file, "/%2f" + run_file[1:], "/%2e%2e" * 20 + run_file, "/openapi.json", "/%00"]
    assert {client.get(path).status_code for path in outside} == {404}
    assert [client.post(path).status_code for path in ("/", "/api/run")] == [404, 405]
    assert "default-src 'none'" in client.get("/main.js").headers["Content-Security-Policy"]


@pytest.mark.parametrize(
    "path",
    [
        "reel?number=-1",
        "feed?t=nan&topics=deeds",
        f"why?seq={2**70}",
        "villager?who=v999&t=5",
        "call?who=v001&purpose=decide&ordinal=9999",
    ],
)
def test_a_senseless_question_gets_a_refusal(feud, path):
    assert Client(feud.folder).get(f"/api/{path}").status_code in (409, 422)


def test_watching_leaves_the_run_as_it_was(hamlet):
    before = {path.name: path.read_bytes() for path in hamlet.folder.iterdir()}
    client = Client(hamlet.folder)
    client.ask("villager", who="v001", t=600), client.ask("standing"), client.ask("hearsay")
    assert {path.name: path.read_bytes() for path in hamlet.folder.iterdir()} == before


def test_a_run_with_no_events_yet_is_running_and_then_paused(tmp_path):
    with RunWriter.create(tmp_path, load_settings("village", {}).model_dump(mode="json")):
        client = Client(tmp_path)
        assert (client.run["state"], client.ask("reel", number=0)["people"], client.whole_feed()) == ("running", {}, [])
    assert client.ask("run")["state"] == "paused"


def test_a_growing_log_is_read_on_and_one_that_is_cut_back_is_read_anew(tmp_path):
    with Scene(tmp_path) as scene:
        ada, bo = scene.villagers("Ada", "Bo")
        scene._writer.flush()
        client = Client(tmp_path)
        ada.kills(bo)
    assert client.ask("run")["edition"] == client.run["edition"]
    assert [mark["text"] for mark in client.ask("chronicle")["marks"]] == ["Ada killed Bo"]
    assert client.ask("feed", t=0, topics="deeds", search="killed")["found"] == 1
    with RunWriter.reopen(tmp_path) as writer:
        writer.truncate_after(client.run["events"])
    assert client.ask("run")["edition"] != client.run["edition"]
    assert client.ask("chronicle")["marks"] == []
    assert client.ask("feed", t=0, topics="deeds", search="killed")["found"] == 0


def test_a_finished_run_that_is_resumed_is_followed(tmp_path):
    folkmoot.run(out=tmp_path, villagers=2, duration="2m")
    client = Client(tmp_path)
    folkmoot.resume(tmp_path, duration="4m", model="random")
    run = client.ask("run")
    assert (run["end"], run["state"], run["models"]) == (240, "finished", ["baseline", "random"])
    assert client.ask("villager", who="v001", t=240)["decision"]["t"] > 120


@pytest.mark.werewolf
def test_a_dataset_without_prompts_is_shown_and_says_that_it_has_none(game, tmp_path):
    folkmoot.export(game, out=tmp_path / "set", creators=["Family, Given"], prompts=False)
    client = Client(tmp_path / "set")
    call = client.ask("call", who="v001", purpose="ww_speak", ordinal=1)
    assert client.ask("chronicle") == Client(game.folder).ask("chronicle")
    assert (call["prompt"], bool(call["answer"])) == (None, True)


def test_the_run_is_read_before_the_page_asks(feud):
    watched = WatchedRun(feud.folder)
    watched.begin_warm_up()
    watched.wait_for_warm_up()
    assert watched.index.read == len(feud.events)


def test_a_damaged_event_is_named(feud, tmp_path):
    copy = shutil.copytree(feud.folder, tmp_path / "copy")
    with closing(sqlite3.connect(copy / "run.db")) as file, file:
        file.execute("UPDATE events SET data = '{' WHERE kind = 'walked'")
    assert "is damaged" in Client(copy).get("/api/reel?number=0").json()["detail"]


def test_the_time_left_follows_the_recent_pace():
    pace = PaceEstimate()
    assert pace.seconds_left(0, 100, 1000) is None
    assert pace.seconds_left(10, 200, 1000) == 80
    assert pace.seconds_left(20, 150, 1000) is None  # cut back by a resume
    assert [pace.seconds_left(now, now + 130, 1000) for now in (100, 200, 300)][-1] == 570


def test_a_run_whose_clock_stands_still_is_stalled_and_has_no_time_left():
    pace = PaceEstimate()
    pace.seconds_left(0, 100, 1000), pace.seconds_left(10, 200, 1000)
    assert (pace.seconds_left(20, 200, 1000), pace.stalled_seconds) == (160, None)
    assert (pace.seconds_left(50, 200, 1000), pace.stalled_seconds) == (None, 40)
    assert (pace.seconds_left(60, 400, 1000), pace.stalled_seconds) == (120, None)


def test_an_outage_is_told_until_the_model_answers_again(nobody_home, tmp_path):  # noqa: F811
    settings, port = settings_for(OPENAI), nobody_home.getsockname()[1]
    with RunWriter.create(tmp_path, settings.model_dump(mode="json")) as writer, Gateway(settings, writer) as gateway:
        gateway.submit(question(), 0)
        while not gateway.notices():
            gateway.result(question().key, timeout=0.01)
        client = Client(tmp_path)
        (outage,) = client.run["outages"]
        assert outage.startswith(f"Waiting for {OPENAI} (cannot reach")
        nobody_home.close()
        with Stub(port=port) as back:
            back.script = ["wrong_shape"]
            gateway.result(question().key)
        assert client.ask("run")["outages"] == []
        first, *_, last = client.ask("call", who="v001", purpose="decide", ordinal=1)["faults"]
    assert (first["text"], first["reply"]) == ("Attempt 1 got no reply: unreachable", None)
    assert last["text"].endswith("was refused: the reply does not fit the schema")
    assert last["detail"] and last["reply"].startswith("{")


@pytest.fixture
def stays(cli, monkeypatch):  # noqa: F811
    """Runs a command with `--watch` as if at a terminal. Gives its status, and what a viewer that stayed then told."""

    def run(*words):
        told = []
        monkeypatch.setattr("folkmoot.cli.run_commands._is_at_a_terminal", lambda: True)
        monkeypatch.setattr(
            serving.ViewerProcess,
            "wait",
            lambda viewer: told.append(httpx.get(f"{viewer.address}api/standing", timeout=60, trust_env=False).json()),
        )
        status, _, err = cli(*words, "--watch")
        assert err.count("To go on: ") == 1
        return status, told

    return run


def test_the_viewer_of_run_watch_outlives_a_pause_for_the_budget(stays, stub, tmp_path):  # noqa: F811
    status, (told,) = stays("run", "--villagers", 2, "--model", OPENAI, "--budget", 0.01, "--out", tmp_path / "run")
    assert (status, told["state"], "budget" in told["reason"]) == (3, "paused", True)


def test_ctrl_c_ends_the_viewer_with_the_run(stays, tmp_path, monkeypatch):
    monkeypatch.setattr(RunSession, "_run_to_the_end", lambda *_: signal.default_int_handler(signal.SIGINT, None))
    assert stays("run", "--villagers", 2, "--out", tmp_path / "run") == (3, [])


def test_a_taken_port_is_refused_if_it_was_asked_for_and_avoided_if_not(cli, feud, monkeypatch):  # noqa: F811
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        status, _, err = cli("watch", feud.folder, "--port", port)
        assert (status, f"Cannot listen on port {port}" in err) == (2, True)
        monkeypatch.setattr(serving, "USUAL_PORT", port)
        with serving.listen(None) as other:
            assert other.getsockname()[0] == "127.0.0.1"
            assert other.getsockname()[1] != port


def test_a_folder_that_is_no_run_is_refused_before_an_address_is_given(cli):  # noqa: F811
    status, out, err = cli("watch", "nowhere", "--port", 0)
    assert (status, out, "is not a run" in err) == (2, "", True)


@pytest.mark.skipif(os.name == "nt", reason="needs a pseudo-terminal")
def test_at_a_terminal_run_watch_shows_the_run_and_outlives_it_without_changing_it(tmp_path):
    import pty

    import psutil

    words = ["--villagers", "2", "--duration", "3m"]
    ours, theirs = pty.openpty()
    command = [sys.executable, "-m", "folkmoot", "run", *words, "--out", tmp_path / "seen", "--watch"]
    no_desktop = {name: value for name, value in os.environ.items() if not name.endswith("DISPLAY")}
    options = {"stdin": theirs, "stdout": theirs, "stderr": subprocess.PIPE, "text": True}
    with psutil.Popen(command, env=no_desktop | {"BROWSER": "true"}, **options) as process:
        try:
            stays = next(line for line in process.stderr if line.startswith("The viewer stays"))
            address = re.search(r"http://\S+", stays)[0]
            assert httpx.get(f"{address}api/run", timeout=60, trust_env=False).json()["state"] == "finished"
            (viewer,) = process.children()
            viewer.kill()
            assert process.wait(60) == 0
        finally:
            os.close(ours), os.close(theirs)
            if process.poll() is None:
                process.kill()
    unseen = folkmoot.run(out=tmp_path / "unseen", villagers=2, duration="3m")
    assert list(folkmoot.open_run(tmp_path / "seen").events()) == list(unseen.events())
