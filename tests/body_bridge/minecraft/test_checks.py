"""What a user is told when Node or a server will not do, by `doctor` and by a run alike."""

import json
import os
import socket
import socketserver
import sys
import threading
from contextlib import contextmanager

import pytest

from body_bridge.minecraft import node_install
from body_bridge.minecraft.checks import check_minecraft
from body_bridge.minecraft.world import open_world
from ledgers.errors import SetupError
from world_configs.settings import Settings

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="the stand-in programs are shell scripts")
ENCRYPTION_REQUEST, SET_COMPRESSION = b"\x01\x00", b"\x03\x80\x02"


def program(folder, name, script):
    path = folder / name
    path.write_text(f"#!/bin/sh\n{script}\n")
    path.chmod(0o755)
    return str(path)


@pytest.fixture
def node(tmp_path):
    program(tmp_path, "npm", "exit 1")
    return program(tmp_path, "node", "echo v22.1.0")


def framed(body):
    return bytes([len(body) & 0x7F | 0x80, len(body) >> 7]) + body


def status(name="Paper 1.21.8", protocol=772, most=100):
    said = {"version": {"name": name, "protocol": protocol}, "players": {"max": most, "online": 1}, "motd": "§a村" * 50}
    return framed(b"\0" + framed(json.dumps(said).encode()))


@contextmanager
def server(status_answer, login_answer=SET_COMPRESSION):
    class Answer(socketserver.StreamRequestHandler):
        def handle(self):
            handshake, _ = (self.rfile.read(self.rfile.read(1)[0]) for _ in range(2))
            self.wfile.write(status_answer if handshake[-1] == 1 else framed(login_answer))

    with socketserver.TCPServer(("127.0.0.1", 0), Answer) as listener:
        threading.Thread(target=listener.serve_forever, args=(0.01,)).start()
        try:
            yield f"127.0.0.1:{listener.server_address[1]}"
        finally:
            listener.shutdown()


def complaint(tmp_path, node, port=0, **changes):
    """The one thing that `doctor` finds wrong, which a run must refuse in the same words."""
    settings = Settings(world="minecraft", minecraft={"node": node, "port": port}, **changes)
    [words] = [words for good, words in check_minecraft(settings) if not good]
    with pytest.raises(SetupError) as refusal:
        open_world(settings, tmp_path / "run", None, print)
    assert str(refusal.value) == words
    return words


def test_a_missing_node_is_named_with_its_fix(tmp_path):
    assert "was not found. Install Node.js 22" in complaint(tmp_path, str(tmp_path / "nowhere"))


@pytest.mark.parametrize(("says", "words"), [("v18.19.0", "18.19.0, which is too old"), ("Python 3", "is not Node.js")])
def test_an_unfit_node_is_refused(tmp_path, says, words):
    assert words in complaint(tmp_path, program(tmp_path, "node", f"echo {says}"))


def test_a_refused_connection_is_named(tmp_path, node):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        assert "was refused" in complaint(tmp_path, node, server=f"127.0.0.1:{deaf.getsockname()[1]}")


@pytest.mark.parametrize(
    ("answers", "words"),
    [
        ([status(), ENCRYPTION_REQUEST], "Set online-mode=false"),
        ([status("1.16.5", 754)], '"1.16.5", which is too old'),
        ([status("27.1", 790)], "newer than the bots know. Use Minecraft 1.20.4 to 26.1."),
        ([status(most=20)], "room for 19 more players, and this run needs 33"),
        ([b"HTTP/1.1 400 Bad Request\r\n\r\n"], "did not answer like a Minecraft"),
        ([framed(b"\0" + framed(b"[]"))], "did not answer like a Minecraft"),
        ([b""], "did not answer like a Minecraft"),
    ],
    ids=["online", "old", "new", "full", "web", "nonsense", "silent"],
)
def test_an_unfit_server_is_refused(tmp_path, node, answers, words):
    with server(*answers) as address:
        assert words in complaint(tmp_path, node, server=address)


def test_a_fit_server_passes(node):
    with server(status()) as address:
        findings = check_minecraft(Settings(world="minecraft", server=address, minecraft={"node": node}))
    assert [good for good, _ in findings] == [True, True]
    assert "Paper 1.21.8" in findings[1][1]


def test_a_port_in_use_is_named(tmp_path, node, monkeypatch):
    monkeypatch.setattr(node_install, "is_installed", lambda folder: True)
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "--set minecraft.port=N" in complaint(tmp_path, node, port=taken.getsockname()[1])


@pytest.mark.parametrize(("own", "words"), [(True, "died, after 5 restarts"), (False, "server did not start")])
def test_a_node_that_keeps_dying_is_given_up_on(tmp_path, monkeypatch, own, words):
    monkeypatch.setattr(node_install, "is_installed", lambda folder: True)
    minecraft = {"node": program(tmp_path, "node", "echo v22.1.0; sleep 0.2"), "port": 0}
    with server(status()) as address, pytest.raises(SetupError, match=f"{words}.* Its output is in .*log"):
        open_world(
            Settings(world="minecraft", server=address if own else None, minecraft=minecraft), tmp_path, None, print
        )


def test_too_many_founders_are_refused(tmp_path, node):
    assert "at most 64 founders, not 65" in complaint(tmp_path, node, villagers=65)


@pytest.fixture
def unpacked(tmp_path, monkeypatch):
    """The Node half as a wheel has it, with no packages beside it."""
    source = tmp_path / "source"
    source.mkdir()
    for name in ("common", "crew", "server", "package.json", "package-lock.json"):
        (source / name).symlink_to(node_install.SOURCE / name)
    monkeypatch.setattr(node_install, "SOURCE", source)
    monkeypatch.setenv("FOLKMOOT_CACHE", str(tmp_path / "cache"))


def test_a_failed_install_says_why_and_is_tried_again_once(tmp_path, node, unpacked):
    program(tmp_path, "npm", "echo npm error code ENOTFOUND; exit 1")
    with pytest.raises(SetupError, match=r"ENOTFOUND.*Check the network"):
        node_install.install(node_install.find_node(node), print)

    program(tmp_path, "npm", 'echo "$@" >>asked; mkdir node_modules; touch node_modules/.package-lock.json')
    notices = []
    scripts, again = (node_install.install(node_install.find_node(node), notices.append) for _ in range(2))
    assert scripts == again
    assert scripts.is_relative_to(os.environ["FOLKMOOT_CACHE"])
    assert (scripts / "crew" / "index.js").exists()
    assert (scripts / "common" / "names.js").exists()
    assert (scripts.parent / "asked").read_text().startswith("ci --omit=dev --ignore-scripts")
    assert len(notices) == 1


def test_the_lock_file_pins_every_package_and_names_no_address():
    packages = json.loads((node_install.SOURCE / "package-lock.json").read_text())["packages"]
    assert all("integrity" in package and "resolved" not in package for name, package in packages.items() if name)
