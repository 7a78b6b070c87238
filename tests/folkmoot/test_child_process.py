"""What every child Python process can rely on."""

import signal
import subprocess
import sys

import pytest

from folkmoot.child_process import ChildProcess

ECHO = "print('ready', flush=True); print(input(), flush=True); input()"


def test_it_finds_our_packages_and_not_their_namesakes_in_the_working_folder(tmp_path, monkeypatch):
    (tmp_path / "ledgers.py").write_text("raise SystemExit")
    (tmp_path / "mine.py").write_text("print('mine')")
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    with ChildProcess("import ledgers.clock, mine", inherit_path=True) as child:
        assert child.read_line() == b"mine"


@pytest.mark.parametrize(("without_secrets", "seen"), [(True, b"None"), (False, b"k")])
def test_keys_are_withheld_when_asked(monkeypatch, without_secrets, seen):
    monkeypatch.setenv("GEMINI_API_KEY", "k")
    with ChildProcess("import os; print(os.getenv('GEMINI_API_KEY'))", without_secrets=without_secrets) as child:
        assert child.read_line() == seen


def test_it_outlives_ctrl_c_but_not_its_block():
    with ChildProcess(ECHO) as child:
        assert child.read_line() == b"ready"
        child.send_signal(signal.SIGINT)
        child.send_line(b"still here")
        assert child.read_line() == b"still here"
    assert child.returncode is not None


def test_it_ends_when_its_parent_is_killed():
    waits = "from folkmoot.child_process import *; print('ready', flush=True); wait_for_parent(); sys.exit('woken')"
    code = "from folkmoot.child_process import *; c = ChildProcess(sys.argv[1]); print(c.read_line()); input()"
    pipe = subprocess.PIPE
    with subprocess.Popen([sys.executable, "-uc", code, waits], stdin=pipe, stdout=pipe, stderr=pipe) as parent:
        assert b"ready" in parent.stdout.readline()
        parent.kill()
        # The child shares its parent's standard error, which closes only when both are gone.
        assert parent.communicate(timeout=60) == (b"", b"")
