import subprocess
import sys
from pathlib import Path

import pytest

from ledgers.errors import SetupError
from ledgers.folders import whole_file, whole_folder

KILLED_WHILE_MOVING = """
import os, pathlib, sys
from ledgers.folders import whole_folder
rename = pathlib.Path.rename
pathlib.Path.rename = lambda path, to: os._exit(9) if path.name == "SHA256SUMS" else rename(path, to)
with whole_folder(pathlib.Path(sys.argv[1]), "the dataset") as draft:
    for name in ("SHA256SUMS", "a.csv", "z.csv"):
        (draft / name).touch()
"""


def names_in(folder):
    return sorted(path.name for path in folder.iterdir())


def test_a_new_folder_appears_only_at_the_end(tmp_path):
    with whole_folder(tmp_path / "out", "the run") as draft:
        (draft / "a").touch()
        assert not (tmp_path / "out").exists()
    assert (names_in(tmp_path), names_in(tmp_path / "out")) == (["out"], ["a"])


def test_the_working_directory_is_filled_and_not_replaced(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with whole_folder(Path(), "the run") as draft:
        (draft / "a").touch()
    assert names_in(Path()) == ["a"]


@pytest.mark.parametrize("name", ["new", "."])
def test_a_failure_leaves_nothing(tmp_path, name):
    with pytest.raises(KeyboardInterrupt), whole_folder(tmp_path / name, "the run") as draft:
        (draft / "a").touch()
        raise KeyboardInterrupt
    assert names_in(tmp_path) == []


def test_a_kill_while_files_are_moved_in_does_not_block_the_next_attempt(tmp_path):
    assert subprocess.run([sys.executable, "-c", KILLED_WHILE_MOVING, tmp_path], check=False).returncode == 9
    assert [name for name in names_in(tmp_path) if name[0] != "."] == ["a.csv", "z.csv"]
    with whole_folder(tmp_path, "the dataset") as draft:
        (draft / "b").touch()
    assert names_in(tmp_path) == ["b"]


def test_a_draft_that_is_being_written_is_left_alone(tmp_path):
    with whole_file(tmp_path / "a.csv") as first:
        first.write_text("a")
        with whole_file(tmp_path / "b.csv") as second:
            second.write_text("b")
        with pytest.raises(SetupError, match="being written by another process"), whole_file(tmp_path / "a.csv"):
            pass
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"a.csv": "a", "b.csv": "b"}


def test_a_file_that_appeared_meanwhile_is_not_overwritten(tmp_path):
    with pytest.raises(SetupError, match="already exists"), whole_file(tmp_path / "a.csv") as draft:
        draft.write_text("ours")
        (tmp_path / "a.csv").write_text("theirs")
    assert (tmp_path / "a.csv").read_text() == "theirs"
