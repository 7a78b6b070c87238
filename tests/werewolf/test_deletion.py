"""A scenario is its folder and its presets: without them, everything else still runs."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]
PROGRAM = """
import importlib, pathlib, folkmoot
assert pathlib.Path(folkmoot.__file__).parents[1] == pathlib.Path.cwd().resolve()
for module in ("cli.app", "viewer.app", "viewer.villager_page", "experiments.planning", "api.publishing"):
    importlib.import_module(f"folkmoot.{module}")
run = folkmoot.run(out="run", villagers=3, duration="5m", minds="inline")
assert run.stats()["decisions"] > 0 and "werewolf_days" not in run.stats() and run.audit().passed
folkmoot.report(run, out="report.html")
"""


def test_a_village_runs_and_is_reported_without_werewolf(tmp_path):
    left_out = shutil.ignore_patterns("werewolf", "werewolf*.toml", "node_modules")
    for package in ("folkmoot", "brain", "body_bridge", "analysis", "ledgers", "world_configs"):
        shutil.copytree(ROOT / package, tmp_path / package, ignore=left_out)
    environment = os.environ | {"PYTHONPATH": str(tmp_path.resolve())}
    done = subprocess.run([sys.executable, "-c", PROGRAM], cwd=tmp_path, env=environment, capture_output=True)
    assert done.returncode == 0, done.stderr.decode()
    page = (tmp_path / "report.html").read_text(encoding="utf-8")
    assert 'id="population"' in page and "werewolf" not in page.lower()
