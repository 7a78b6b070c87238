"""One writer, any number of readers, and what a killed writer leaves."""

import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

import pytest

from ledgers.errors import SetupError
from ledgers.runfile.reader import RunReader
from ledgers.runfile.writer import RunWriter
from tests.ledgers.runfile.scribe import woke

PRELUDE = """
import sys
from ledgers.runfile.writer import RunWriter
from tests.ledgers.runfile.scribe import record_call, woke
"""
WAITS_TO_BE_KILLED = """
writer = RunWriter.create(sys.argv[1], {})
writer.append(woke(1))
writer.checkpoint(1.0, 1, b"state")
writer.append(woke(2))
record_call(writer, 1, cost_usd=0.25)
record_call(writer, 2, fault="in_flight", held_usd=0.5)
writer.calls.commit()
writer.append(woke(3))
print(flush=True)
sys.stdin.read()
"""
COMES_AND_GOES = """
RunWriter.create(sys.argv[1], {}).close()
print(flush=True)
for _ in range(25):
    with RunWriter.reopen(sys.argv[1]) as writer:
        for _ in range(4):
            for _ in range(50):
                writer.append(woke(writer.last_seq + 1))
            writer.flush()
"""
READS_WITHOUT_RIGHTS = """
import os, tempfile
from ledgers.runfile.reader import RunReader
with tempfile.TemporaryDirectory() as own:  # so that everything is imported while it still can be
    with RunWriter.create(own, {}) as writer:
        writer.append(woke(1))
    RunReader(own).last_event()
if os.getuid() == 0:
    os.setuid(65534)
try:
    print("event", RunReader(sys.argv[1]).last_event().seq, flush=True)
except Exception as error:
    print(error, flush=True)
"""


@contextmanager
def another_process(script, folder):
    command, pipe = [sys.executable, "-c", PRELUDE + script, folder], subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, cwd=Path(__file__).parents[3]) as process:
        try:
            process.said = process.stdout.readline().decode()
            assert process.said
            yield process
        finally:
            process.kill()


def test_a_second_writer_is_refused_and_the_first_goes_on(writer, reader, folder):
    with pytest.raises(SetupError, match="being written by another process"):
        RunWriter.reopen(folder)
    writer.append(woke(1))
    writer.flush()
    assert (reader.writer_alive, reader.last_event()) == (True, woke(1))


def test_a_killed_writer_frees_the_run_and_leaves_all_that_it_committed(folder):
    with another_process(WAITS_TO_BE_KILLED, folder):
        assert RunReader(folder).writer_alive
        with pytest.raises(SetupError, match="being written by another process"):
            RunWriter.reopen(folder)
    reader = RunReader(folder)
    assert (reader.writer_alive, list(reader.events())) == (False, [woke(1), woke(2)])
    with RunWriter.reopen(folder) as writer:
        assert (writer.last_seq, writer.last_checkpoint()) == (2, (1.0, 1, b"state"))
    spent = reader.spending()
    assert (spent.cost_usd, spent.held_usd, spent.faults) == (0.25, 0.5, {"interrupted": 1})


def test_a_reader_sees_whole_commits_while_writers_come_and_go(folder):
    with another_process(COMES_AND_GOES, folder) as process:
        reader, seen, writing = RunReader(folder), [], True
        while writing:
            writing = process.poll() is None
            reader.writer_alive  # noqa: B018  (asking must not keep a writer out)
            seen += [event.seq for event in reader.events(after_seq=len(seen))]
            assert len(seen) % 50 == 0
        assert process.returncode == 0
    assert seen == list(range(1, 5001))


@pytest.mark.skipif(sys.platform == "win32", reason="it needs POSIX permissions")
@pytest.mark.parametrize(
    ("left", "said"),
    [
        ("closed", "event 2"),
        ("killed", "event 2"),
        ("closed under a reader", "event 2"),
        ("killed, and copied without -shm", "Make the file and its folder readable and writable"),
    ],
)
def test_a_run_in_a_read_only_folder_is_read_whole_or_not_at_all(left, said):
    with tempfile.TemporaryDirectory() as name:  # pytest's own folders are closed to other users
        folder = Path(name)
        with another_process(WAITS_TO_BE_KILLED, folder):
            pass
        if left == "closed":
            RunWriter.reopen(folder).close()
        elif left == "closed under a reader":
            with RunWriter.reopen(folder) as writer, RunReader(folder):
                writer.close()
        if left.endswith(("-shm", "reader")):
            (folder / "run.db-shm").unlink(missing_ok=True)
        for path in (*folder.iterdir(), folder):
            path.chmod(0o555)
        with another_process(READS_WITHOUT_RIGHTS, folder) as process:
            assert said in process.said


def test_a_reader_that_dawdles_holds_no_writer_up(writer, reader, folder):
    for seq in range(1, 2502):
        writer.append(woke(seq))
    with reader:
        events = reader.events()
        assert next(events) == woke(1)
        writer.close()
        with RunWriter.reopen(folder) as again:
            again.append(woke(2502))
        assert [event.seq for event in events] == list(range(2, 2503))


def test_a_status_never_runs_ahead_of_the_log(writer, reader):
    writer.append(woke(1))
    assert reader.last_event() is None
    writer.set_meta("status", "finished")
    assert (reader.meta["status"], reader.last_event()) == ("finished", woke(1))


def test_a_run_is_never_overwritten(writer, folder):
    writer.append(woke(1))
    writer.close()
    with pytest.raises(SetupError, match=r"already holds a run.*folkmoot resume"):
        RunWriter.create(folder, {})
    assert RunReader(folder).last_event() == woke(1)


@pytest.mark.parametrize(
    ("out", "complaint"), [(".", "is not empty"), ("a.txt", "is a file"), ("a.txt/b", "Cannot make")]
)
def test_other_files_are_left_alone(tmp_path, out, complaint):
    (tmp_path / "a.txt").write_text("mine")
    with pytest.raises(SetupError, match=complaint):
        RunWriter.create(tmp_path / out, {})
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"a.txt": "mine"}


def test_a_run_killed_while_it_was_being_made_does_not_spoil_its_folder(folder):
    folder.mkdir()
    for name in ("run.db.new", "run.db.new-journal", "run.lock", ".DS_Store"):
        (folder / name).write_text("litter")
    RunWriter.create(folder, {"seed": 2}).close()
    assert RunReader(folder).meta["settings"] == {"seed": 2}
