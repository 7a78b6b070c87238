"""Sixteen villagers live a day on a saved world: `python -m benchmarks.natural_land WORLD`."""

import argparse
import tempfile
from pathlib import Path

from benchmarks.measuring import report
from benchmarks.minecraft import measure, targets

_LEAST_WOOD_SUCCESS = 0.9


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("world")
    parser.add_argument("--origin", type=int, nargs=2, metavar=("X", "Z"))
    parser.add_argument("--duration", default="20m")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--out", help="keep the run in this folder")
    given = parser.parse_args()
    settings = {"minecraft.land": given.world} | ({"minecraft.origin": given.origin} if given.origin else {})
    with tempfile.TemporaryDirectory() as scratch:
        out = given.out or Path(scratch, "run")
        figures = measure(out, villagers=16, duration=given.duration, seed=given.seed, settings=settings)
    wood = {f"{_LEAST_WOOD_SUCCESS:.0%} of attempts at wood succeed": figures["wood_success"] >= _LEAST_WOOD_SUCCESS}
    report(figures, targets(figures) | wood)


if __name__ == "__main__":
    main()
