"""Notices, sent through the real Apprise to a server on loopback."""

import json
import logging
import os
import signal
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import psutil
import pytest

import folkmoot
from folkmoot.engine import launch
from folkmoot.engine.progress import OutageNews, Progress
from folkmoot.notify import Notifier
from tests.folkmoot.experiments.bench import PAID, ThreadWorker
from tests.stubs import GEMINI
from tests.stubs.fixtures import stub  # noqa: F401

SECRET = "hunter2-5d1e8c7a90b4"
SMALL = ("--villagers", 2, "--duration", "1m", "--minds", "inline")


@pytest.fixture
def inbox(monkeypatch):
    """A notification server. It keeps `notices`, answers with `status`, and hangs while `gate` is cleared."""
    monkeypatch.setattr("folkmoot.notify.SEND_SECONDS", 120)

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            notice = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            server.notices.append(notice | {"path": self.path})
            server.on_notice()
            server.gate.wait()
            self.send_response(server.status)
            self.end_headers()

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.notices, server.status, server.gate, server.on_notice = [], 200, threading.Event(), lambda: None
        server.url = f"json://127.0.0.1:{server.server_port}/{SECRET}"
        server.gate.set()
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        yield server
        server.gate.set()
        server.shutdown()


def test_every_url_hears_of_the_end(cli, inbox):
    assert cli("run", *SMALL, "--out", "r", "--notify", inbox.url, "--notify", f"{inbox.url}/2").status == 0
    assert sorted(notice["path"] for notice in inbox.notices) == [f"/{SECRET}", f"/{SECRET}/2"]
    notice = inbox.notices[0]
    assert (notice["title"], notice["type"]) == ("Folkmoot: r finished", "success")
    assert "Lived 1m, with 2 alive" in notice["message"] and "The audit passed." in notice["message"]


@pytest.mark.usefixtures("stub")
def test_a_pause_is_told_with_its_reason_and_command_and_the_url_is_kept_nowhere(cli, inbox, caplog):
    caplog.set_level(logging.DEBUG)
    arguments = []
    inbox.on_notice = lambda: arguments.extend(" ".join(child.cmdline()) for child in psutil.Process().children())
    status, out, err = cli("run", *SMALL, "--model", GEMINI, "--budget", 0, "--out", "r", "--notify", inbox.url)
    [notice] = inbox.notices
    assert (status, notice["title"], notice["type"]) == (3, "Folkmoot: r paused", "warning")
    assert "The budget of $0.00 is used up" in notice["message"]
    assert f" resume {Path('r').absolute()} --budget " in notice["message"]
    assert any("folkmoot.notify" in each for each in arguments)
    assert SECRET not in " ".join([out, err, caplog.text, notice["message"], *arguments])
    assert not any(SECRET.encode() in file.read_bytes() for file in Path().rglob("*") if file.is_file())


def test_the_environment_gives_the_url_to_resume_and_fork_but_not_to_minds(inbox, monkeypatch, tmp_path):
    run, environments = folkmoot.run(out=tmp_path / "r", villagers=1, duration=20), []
    monkeypatch.setenv("FOLKMOOT_NOTIFY", inbox.url)

    def look(_):
        children = psutil.Process().children()
        environments.extend(child.environ() for child in children if "run_module('brain'" in " ".join(child.cmdline()))

    folkmoot.resume(run, duration=40, minds="process", on_progress=look)
    folkmoot.fork(run, at=10, out=tmp_path / "f", settings={"minds": "inline"})
    folkmoot.resume(run, notify=[], minds="inline")
    assert [notice["title"] for notice in inbox.notices] == ["Folkmoot: r finished", "Folkmoot: f finished"]
    assert environments and SECRET not in str(environments)


def test_an_export_refuses_a_run_that_quotes_the_url(cli, monkeypatch):
    url = f"json://127.0.0.1:1/{SECRET}"
    folkmoot.run(out="r", villagers=1, duration=20, settings={"people": [{"values": f"my pager at {url}"}]})
    monkeypatch.setenv("FOLKMOOT_NOTIFY", f"json://127.0.0.1:2 {url}")
    status, _, err = cli("export", "r", "--out", "r.zip", "--creator", "Folkmoot")
    assert (status, "FOLKMOOT_NOTIFY" in err, SECRET in err, Path("r.zip").exists()) == (2, True, False, False)


@pytest.mark.parametrize("url", [SECRET, f"nosuchservice://{SECRET}", ""])
def test_a_malformed_url_is_refused_unshown_before_anything_is_spent(cli, stub, url):  # noqa: F811
    status, out, err = cli("run", *SMALL, "--model", GEMINI, "--notify", url)
    assert (status, out, stub.log, list(Path().iterdir())) == (2, "", [], [])
    assert "--notify: URL 1 of 1 is not one that Apprise can use" in err and SECRET not in err


def test_a_server_that_refuses_stops_nothing(cli, inbox, caplog):
    inbox.status = 500
    assert cli("run", *SMALL, "--notify", inbox.url).status == 0
    assert caplog.messages == ["A notice could not be sent. Check the URL and its server."]


def test_a_server_that_hangs_is_given_up(cli, inbox, caplog, monkeypatch):
    monkeypatch.setattr("folkmoot.notify.SEND_SECONDS", 3)
    inbox.gate.clear()
    assert cli("run", *SMALL, "--notify", inbox.url).status == 0
    assert "could not be sent" in caplog.text
    assert not any("folkmoot.notify" in " ".join(child.cmdline()) for child in psutil.Process().children())


@pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")
def test_a_closed_terminal_is_told_as_a_pause(inbox, tmp_path):
    window, terminal = os.openpty()
    words = ["run", "--villagers", "4", "--duration", "100h", "--set", "nature.deaths=false", "--out", tmp_path / "r"]
    with subprocess.Popen(
        [sys.executable, "-m", "folkmoot", *words, "--notify", inbox.url],
        stderr=terminal,
        env=os.environ | {"TERM": "xterm"},
        preexec_fn=lambda: signal.signal(signal.SIGHUP, signal.SIG_DFL),  # under nohup it would be ignored
    ) as run:
        os.close(terminal)
        shown = b""
        while b"% |" not in shown:
            shown += os.read(window, 1000)
        os.close(window)
        run.send_signal(signal.SIGHUP)
    assert (run.returncode, [notice["title"] for notice in inbox.notices]) == (3, ["Folkmoot: r paused"])


def test_a_crash_is_told_without_its_words(inbox, monkeypatch, tmp_path):
    def crash(*_):
        raise ZeroDivisionError("a key")

    monkeypatch.setattr(launch, "launch", crash)
    with pytest.raises(ZeroDivisionError):
        folkmoot.run(out=tmp_path / "r", notify=inbox.url)
    [notice] = inbox.notices
    assert (notice["type"], notice["message"].splitlines()[0]) == ("failure", "It crashed with ZeroDivisionError.")


def test_a_run_with_too_many_calls_unanswered_is_told_as_failed(cli, inbox, stub):  # noqa: F811
    stub.fault_share, stub.faults = 1, ["blocked"]
    unpaused = ("--set", "gateway.pause_on_unanswered=false")
    assert cli("run", *SMALL, "--model", GEMINI, *unpaused, "--out", "r", "--notify", inbox.url).status == 1
    [notice] = inbox.notices
    assert (notice["title"], notice["type"]) == ("Folkmoot: r failed", "failure")
    assert "more than a tenth" in notice["message"]


def test_an_outage_is_told_once_for_each_model_and_a_servers_words_stay_text(inbox, tmp_path, monkeypatch):
    monkeypatch.setattr("folkmoot.notify._ORDER_SECONDS", 120)
    down = OutageNews("a", False, "a is down (@everyone <!here> \x1b[2J)")
    news = (down, down, OutageNews("b", True, "b had a hiccup"), OutageNews("a", True, "a answers again."))
    with Notifier(inbox.url, tmp_path) as notifier:
        notifier.listening(None)(Progress(0, 1, 1, 1, 0, 0, outages=news))
    assert [notice["message"].splitlines()[0] for notice in inbox.notices] == [
        "a is down (@\u200beveryone <\u200b!here>  [2J)",
        "a answers again.",
    ]


@pytest.mark.parametrize("words", [("run", *SMALL, "--model", GEMINI), ("experiment", "mine.toml", "--budget", 100)])
def test_a_long_outage_is_told_while_it_lasts(cli, inbox, stub, monkeypatch, words):  # noqa: F811
    monkeypatch.setattr("brain.models.dispatcher._LONG_OUTAGE_SECONDS", 0.05)
    monkeypatch.setattr("folkmoot.notify._ORDER_SECONDS", 120)
    monkeypatch.setattr("folkmoot.experiments.workers.pool.LocalWorker", ThreadWorker)
    Path("mine.toml").write_text(PAID)
    stub.fault_share, stub.faults = 1, ["rate_limit"]
    inbox.on_notice = lambda: setattr(stub, "fault_share", 0)
    quick = ("--set", "gateway.longest_retry=0.2", "--set", "gateway.patience=3m")
    assert cli(*words, *quick, "--out", "r", "--notify", inbox.url).status == 0
    titles = [notice["title"].removeprefix("Folkmoot: r ") for notice in inbox.notices]
    assert (titles[:2], titles[-1]) == (["is waiting", "goes on"], "finished")
    assert "HTTP 429" in inbox.notices[0]["message"]


def test_an_experiment_tells_of_its_pause_and_its_end(cli, inbox, stub):  # noqa: F811
    Path("mine.toml").write_text(PAID)
    assert cli("experiment", "mine.toml", "--out", "x", "--budget", 0, "--notify", inbox.url).status == 3
    assert folkmoot.experiment("x", budget=100, jobs=1, notify=inbox.url).is_sound
    paused, finished = inbox.notices
    assert f" experiment {Path('x').absolute()} --budget " in paused["message"]
    assert (finished["title"], finished["message"][:21]) == ("Folkmoot: x finished", "4 of 4 runs finished.")


def test_ray_which_records_command_lines_is_not_shown_the_url(cli, monkeypatch):
    monkeypatch.setattr("folkmoot.experiments.session.conduct", lambda *_: pytest.fail("It began."))
    status, _, err = cli("arena", "baseline", "random", "--engine", "ray", "--notify", f"json://127.0.0.1:1/{SECRET}")
    assert (status, "FOLKMOOT_NOTIFY" in err, SECRET in err) == (2, True, False)
