"""How long it takes to interview one villager of the default run, and to code its speech by pattern.

`python -m benchmarks.studies [DEFAULT_RUN]` lives the run first unless it is given one. It works on a copy.
"""

import shutil
import sys
import tempfile
from pathlib import Path

import folkmoot
from benchmarks.measuring import command, measured, report

_MOMENTS = ("10m", "2h50m", "5h59m")


def main():
    with tempfile.TemporaryDirectory() as scratch:
        run, codebook = Path(scratch, "run"), Path(scratch, "codebook.toml")
        shutil.copytree(sys.argv[1], run) if sys.argv[1:] else measured(command("run", "--out", run))
        dead = {event["actor"] for event in folkmoot.open_run(run).events(kind="death")}
        who = next(
            event["actor"] for event in folkmoot.open_run(run).events(kind="arrived") if event["actor"] not in dead
        )
        interviews = {
            at: measured(command("interview", run, "Whom do you trust?", "--who", who, "--at", at))["wall_s"]
            for at in _MOMENTS
        }
        codebook.write_text("[codes.theft]\npattern = 'stole|theft'\n", encoding="utf-8")
        coding = measured(command("code", run, "--codebook", codebook))["wall_s"]
    targets = {"an interview: under 5 s": max(interviews.values()) < 5, "coding by pattern: under 3 s": coding < 3}
    report({"interview_s": interviews, "code_s": coding}, targets)


if __name__ == "__main__":
    main()
