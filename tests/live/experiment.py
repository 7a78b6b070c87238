"""A small experiment on a real model, of at most 36 calls. `python -m tests.live.experiment`."""

import os
import signal
import subprocess
import sys
import tempfile
from pathlib import Path

import folkmoot
from analysis.experiments.folder import Experiment
from tests.live import servers


def checks(folder):
    runs = [folkmoot.open_run(each.folder) for each in Experiment(folder).trials() if each.condition == "smollm2"]
    calls = [call for run in runs for call in run.calls()]
    print(f"\n{len(calls)} calls, {sum(call['answer'] is None for call in calls)} unanswered")
    yield "every call went to the real model", {call["model"] for call in calls} == {f"ollama/{servers.MODEL}"}
    yield "every run replays", all(folkmoot.replay(run)["identical"] for run in runs)
    yield "the report names the model", servers.MODEL in Path(folder, "report.html").read_text(encoding="utf-8")


def main():
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that the server is stopped too
    with servers.ollama() as address:
        folder = tempfile.mkdtemp(prefix="experiment-", dir=servers.LIVE)
        words = ["experiment", Path(__file__).with_suffix(".toml"), "--out", os.path.relpath(folder), "--jobs", "1"]
        done = subprocess.run([sys.executable, "-m", "folkmoot", *words], env=os.environ | {"OLLAMA_HOST": address})
    if done.returncode:
        return done.returncode
    results = dict(checks(folder))
    print(*(f"{'ok' if holds else 'FAILED':7}{claim}" for claim, holds in results.items()), sep="\n")
    return not all(results.values())


if __name__ == "__main__":
    sys.exit(main())
