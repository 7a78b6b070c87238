"""`three-lessons` three times over: undisturbed, killed and begun again, and on a Ray cluster that loses workers.

The three `results.json` must be the same. Runs are cut to 8 villagers for 45 minutes, about 2 CPU-seconds each.
`python -m benchmarks.experiment`.
"""

import argparse
import json
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import psutil

from benchmarks.measuring import command, report
from tests.folkmoot.experiments.loopback import busy_workers, two_nodes


def finished(folder):
    return sum(json.loads(path.read_bytes())["state"] == "finished" for path in folder.glob("runs/*/*.json"))


def session(words, folder, *blows):
    """Each blow is a number of finished runs, and what to do then. It returns whether it landed."""
    with psutil.Popen(
        [*words, "--out", folder], stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True
    ) as runner:
        for after, blow in blows:
            while not (finished(folder) >= after and blow(runner)):
                if runner.poll() is not None:
                    sys.exit(f"It ended too soon: {runner.stderr.read()}")
                time.sleep(0.3)
        said = runner.communicate()[1]
    return runner.returncode, said.count("goes on with another worker")


def kill(*processes):
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            process.kill()
    return bool(processes)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--villagers", default=8)
    parser.add_argument("--duration", default="45m")
    parser.add_argument("--seeds", type=int, default=10)
    given = parser.parse_args()
    words = command("experiment", "three-lessons", *(f"--{key}={value}" for key, value in vars(given).items()))
    runs, began = 6 * given.seeds, time.monotonic()
    with tempfile.TemporaryDirectory() as scratch:
        calm, killed, on_ray = folders = [Path(scratch, name) for name in ("calm", "killed", "ray")]
        endings = [session(words, calm)[0]]
        calm_s = round(time.monotonic() - began)
        session(words, killed, (runs // 4, kill))
        session(words, killed, (runs // 2, lambda runner: kill(*runner.children(recursive=True), runner)))
        endings.append(session(words, killed)[0])
        with two_nodes() as cluster:
            (node,) = cluster.worker_nodes
            one_worker = (runs // 4, lambda _: kill(*busy_workers(node)))
            whole_node = (runs // 2, lambda _: busy_workers(node) and not cluster.remove_node(node, False))
            ending, lost = session([*words, "--engine=ray"], on_ray, one_worker, whole_node)
        results = [(folder / "results.json").read_bytes() for folder in folders]
        each_run = [(folder / "runs.json").read_bytes() for folder in folders]
    report(
        {"runs": runs, "comparisons": len(json.loads(results[0])), "undisturbed_wall_s": calm_s, "runs_moved": lost},
        {
            "every command ends with 0": not any((*endings, ending)),
            "the same results after two kills": (results[0], each_run[0]) == (results[1], each_run[1]),
            "the same on Ray, with a worker and a node killed": (results[0], each_run[0]) == (results[2], each_run[2]),
            "a killed worker's run was moved": lost > 0,
        },
    )


if __name__ == "__main__":
    main()
