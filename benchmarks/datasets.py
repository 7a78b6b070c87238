"""What a dataset takes to write, verify and open: `python -m benchmarks.datasets [RUN]`."""

import sys
import tempfile
from pathlib import Path

import folkmoot
from benchmarks.measuring import command, digest_of_events, disk_mb, measured, report


def main():
    with tempfile.TemporaryDirectory() as scratch:
        run = sys.argv[1] if sys.argv[1:] else Path(scratch, "run")
        if not sys.argv[1:]:
            measured(command("run", "--out", run))
        figures = {}
        for name, flags in (("without_prompts", ("--no-prompts",)), ("with_prompts", ())):
            dataset = Path(scratch, name)
            figures[name] = {
                "export": measured(command("export", run, "--out", dataset, "--creator", "Family, Given", *flags)),
                "verify": measured(command("verify", dataset)),
                "status": measured(command("status", dataset)),
                "files": len(list(dataset.iterdir())),
                "disk_mb": disk_mb(dataset),
            }
        targets = {
            "it fits Zenodo's 100 files": figures["with_prompts"]["files"] <= 100,
            "it is under 200 MB": figures["with_prompts"]["disk_mb"] < 200,
            "no file is empty": all(file.stat().st_size for file in dataset.iterdir()),
            "it passes the audit": folkmoot.open_run(dataset).audit().passed,
            "it gives the run's events": digest_of_events(dataset) == digest_of_events(run),
        }
        report(figures, targets)


if __name__ == "__main__":
    main()
