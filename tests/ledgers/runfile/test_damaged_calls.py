"""A run with one damaged call is refused with the cause, by everything that would reuse the call."""

import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

import folkmoot

DAMAGE = {
    "not JSON": ("answer = '{\"choice'", "not a JSON object"),
    "not an object": ("answer = '[1]'", "not a JSON object"),
    "missing": ("answer = NULL", "not a JSON object"),
    "a number": ("answer = 7", "not a JSON object"),
    "nested": (f"answer = '{'[' * 100_000}'", "not a JSON object"),
    "not UTF-8": ("answer = CAST(x'7bff' AS TEXT)", "decode"),
    "unknown state": ("state = 'answ'", "does not go with its state"),
    "misfit": ("answer = json_set(answer, '$.choice', 'fly')", "does not fit its schema"),
    "request": ("request = x'ffff00'", "decompressing"),
    "request cut short": ("request = substr(request, 1, 20)", "does not match its digest"),
    "digest": ("digest = x'00'", "does not match its digest"),
}


@pytest.fixture(scope="module")
def whole(tmp_path_factory):
    return folkmoot.run(out=tmp_path_factory.mktemp("whole"), villagers=3, duration="1m").folder


def damaged_copy(whole, folder, change):
    """Without its checkpoints, so that a resume needs every answer."""
    shutil.copytree(whole, folder)
    with closing(sqlite3.connect(folder / "run.db")) as connection, connection:
        connection.execute(f"UPDATE calls SET {change} WHERE id = (SELECT min(id) FROM calls WHERE purpose = 'decide')")
        connection.execute("DELETE FROM checkpoints")
    return folder


@pytest.mark.parametrize("damage", DAMAGE)
def test_replay_fork_and_resume_name_the_damage(whole, tmp_path, damage):
    change, cause = DAMAGE[damage]
    folder = damaged_copy(whole, tmp_path / "run", change)
    with pytest.raises(folkmoot.SetupError, match=f"is damaged.*{cause}"):
        folkmoot.replay(folder)
    with pytest.raises(folkmoot.SetupError, match=f"is damaged.*{cause}"):
        folkmoot.fork(folder, at="30s", out=tmp_path / "fork")
    with pytest.raises(folkmoot.SetupError, match=f"is damaged.*{cause}"):
        folkmoot.resume(folder, duration="2m")


def test_the_command_exits_with_2(whole, tmp_path):
    folder = damaged_copy(whole, tmp_path / "run", DAMAGE["misfit"][0])
    done = subprocess.run([sys.executable, "-m", "folkmoot", "replay", folder], capture_output=True, text=True)
    assert done.returncode == 2 and "does not fit its schema" in done.stderr and "Traceback" not in done.stderr
