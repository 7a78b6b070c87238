"""A run is killed at 20 random moments and resumed: `python -m benchmarks.kills [inline|process]`.

With minds as processes, one of them is also killed in each session.
"""

import os
import random
import subprocess
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

import psutil

from benchmarks.measuring import command, digest_of_events, measured, report
from ledgers.runfile.reader import RunReader
from tests.stubs import GEMINI
from tests.stubs.stub import Stub

_KILLS = 20


def kill_a_mind(engine, draws):
    with suppress(psutil.Error, IndexError):
        draws.choice([child for child in engine.children() if "'brain'" in child.cmdline()[-1]]).kill()
        return 1
    return 0


def main(minds="inline"):
    draws, in_flight, minds_killed = random.Random(1), 0, 0
    options = ("--villagers", 6, "--duration", "90m", "--model", GEMINI, "--budget", 100, "--minds", minds)
    with Stub(latency=0.005, jitter=0.01, keep_log=False) as stub, tempfile.TemporaryDirectory() as scratch:
        os.environ.update(stub.env)
        clean, run = Path(scratch, "clean"), Path(scratch, "run")
        measured(command("run", "--out", clean, *options, nature__deaths=False))
        calls = seen = stub.account()["attempts"]
        for moment in sorted(draws.sample(range(calls + 1, 2 * calls - 50), _KILLS)):
            arguments = (
                command("resume", run) if run.exists() else command("run", "--out", run, *options, nature__deaths=False)
            )
            with psutil.Popen(arguments, stderr=subprocess.DEVNULL) as engine:
                stub.wait_for_attempts((seen + moment) // 2 + 1)
                minds_killed += kill_a_mind(engine, draws)
                stub.wait_for_attempts(moment)
                engine.kill()
            seen = stub.account()["attempts"]
            in_flight += sum(call.state == "pending" for call in RunReader(run).calls())
        measured(command("resume", run))
        asked_again, is_same = stub.account()["attempts"] - 2 * calls, digest_of_events(run) == digest_of_events(clean)
    figures = {"calls": calls, "kills": _KILLS, "minds_killed": minds_killed, "in_flight": in_flight}
    targets = {"the same events": is_same, "only calls in flight were asked again": asked_again <= in_flight}
    report(figures | {"asked_again": asked_again}, targets)


if __name__ == "__main__":
    main(*sys.argv[1:])
