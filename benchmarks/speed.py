"""The default run's time, memory and disk, and its replay and fork: `python -m benchmarks.speed`."""

import tempfile
from pathlib import Path

from benchmarks.measuring import acts_in, command, digest_of_events, disk_mb, measured, report


def main():
    with tempfile.TemporaryDirectory() as scratch:
        run, fork = Path(scratch, "run"), Path(scratch, "fork")
        figures = measured(command("run", "--out", run))
        figures |= {"acts": acts_in(run), "disk_mb": disk_mb(run)}
        figures["acts_per_cpu_s"] = round(figures["acts"] / figures["engine_cpu_s"])
        figures["acts_per_cpu_s_with_audit"] = round(figures["acts"] / figures["cpu_s"])
        print(figures, flush=True)
        # A replay that differs exits 1, which ends the benchmark.
        figures["replay"] = measured(command("replay", run))
        figures["fork"] = measured(command("fork", run, "--at", "3h", "--out", fork))
        is_same = digest_of_events(fork) == digest_of_events(run)
    targets = {
        "500 acts a CPU-second": figures["acts_per_cpu_s"] >= 500,
        "60 s": figures["wall_s"] <= 60,
        "350 MB of memory": figures["memory_mb"] <= 350,
        "100 MB of disk": figures["disk_mb"] <= 100,
        "a fork with no change equals its parent": is_same,
    }
    report(figures, targets)


if __name__ == "__main__":
    main()
