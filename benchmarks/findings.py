"""How long `stats`, `hearsay` and `report` take on the default run, and on one ten times as long.

`python -m benchmarks.findings [DEFAULT_RUN LONG_RUN]` lives the two runs first unless it is given them.
"""

import sys
import tempfile
from pathlib import Path

from benchmarks.measuring import command, measured, report

_LIMITS_S = {"stats --json": 3, "stats": 3, "report": 10}


def timed_report(run):
    with tempfile.TemporaryDirectory() as scratch:
        page = Path(scratch, "report.html")
        return measured(command("report", run, "--out", page)) | {"page_mb": round(page.stat().st_size / 1e6, 2)}


def once(run):
    counts = {words: measured(command(*words.split(), run)) for words in ("stats --json", "stats", "hearsay")}
    return counts | {"report": timed_report(run)}


def timed(run, times):
    """Each job's median round, with all its wall times."""
    rounds = [once(run) for _ in range(times)]
    ranked = {job: sorted((each[job] for each in rounds), key=lambda each: each["wall_s"]) for job in rounds[0]}
    return {job: each[times // 2] | {"all_s": [one["wall_s"] for one in each]} for job, each in ranked.items()}


def main():
    with tempfile.TemporaryDirectory() as scratch:
        runs = sys.argv[1:] or [Path(scratch, duration) for duration in ("6h", "60h")]
        for run in () if sys.argv[1:] else runs:
            measured(command("run", "--out", run, "--duration", run.name))
        default, long = timed(runs[0], 5), timed(runs[1], 1) if runs[1:] else None
    targets = {}
    for job, limit in _LIMITS_S.items():
        targets[f"{job}: under {limit} s"] = default[job]["wall_s"] < limit
        if long:
            targets[f"{job}: 12 times that for the long run"] = long[job]["wall_s"] <= 12 * default[job]["wall_s"]
    report({"default": default, "long": long}, targets)


if __name__ == "__main__":
    main()
