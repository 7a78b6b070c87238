"""A village lives a day in Minecraft. `python -m benchmarks.minecraft` prints JSON, and exits 1 on a miss."""

import argparse
import tempfile
from collections import Counter
from pathlib import Path

import folkmoot
from benchmarks.measuring import report
from benchmarks.minecraft_meter import MinecraftMeter
from ledgers.runfile.reader import RunReader

_LEAST_SUCCESS = 0.85
_MOST_NODE_MB = 2000


def measure(out, **options):
    """Takes the options of `folkmoot.run`."""
    settings = {"minecraft.port": 0, **options.pop("settings", {})}
    with MinecraftMeter() as meter:
        run = folkmoot.run(out=out, world="minecraft", settings=settings, on_progress=meter.on_progress, **options)
    return what_happened(run) | meter.figures()


def what_happened(run):
    reader = RunReader(run)
    endings = [event.data for event in reader.events(kinds=["action_ended"])]
    results = Counter(ending.result for ending in endings)
    failures = Counter(f"{it.intent.option} {it.reason}" for it in endings if it.result == "failed")
    wood = Counter(it.result for it in endings if it.intent.option == "gather_wood")
    deaths = Counter(event.data.how for event in reader.events(kinds=["death"]))
    structures = [event.data.structure for event in reader.events(kinds=["built"])]
    return {
        "dropped": [it.text for it in reader.notices() if "restarted" in it.text or "out of the game" in it.text],
        "actions": dict(results),
        "success": round(results["done"] / (results["done"] + results["failed"]), 3),
        "wood": dict(wood),
        "wood_success": round(wood["done"] / max(1, wood["done"] + wood["failed"]), 3),
        "deaths": dict(deaths),
        "failures": dict(failures.most_common()),
        "houses": sum(structure.what == "house" and structure.finished for structure in structures),
        "audit_passed": run.audit().passed,
    }


def targets(figures):
    return {
        "none dropped": not figures["dropped"],
        "none killed by accident": "accident" not in figures["deaths"],
        f"{_LEAST_SUCCESS:.0%} of uninterrupted actions succeed": figures["success"] >= _LEAST_SUCCESS,
        "houses get built": figures["houses"] > 0,
        f"Node and the server stay under {_MOST_NODE_MB} MB": figures["peak_mb_node"] < _MOST_NODE_MB,
        "the audit passes": figures["audit_passed"],
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--villagers", type=int, default=32)
    parser.add_argument("--duration", default="20m")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--minds", choices=("inline", "process"))
    parser.add_argument("--out", help="keep the run in this folder")
    options = vars(parser.parse_args())
    with tempfile.TemporaryDirectory() as scratch:
        figures = measure(options.pop("out") or Path(scratch, "run"), **options)
    report(figures, targets(figures))


if __name__ == "__main__":
    main()
