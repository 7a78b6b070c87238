"""A figure that the settings fix is marked wherever it is shown, and compared with nothing."""

import json
import shutil

import pytest

import folkmoot
from analysis.experiments.folder import Experiment
from tests.analysis.export.shelf import CREATOR, lines
from tests.analysis.report.page import report_of
from tests.folkmoot.cli.conftest import cli  # noqa: F401

CAUSE = "killings_with_prior_cause"
GATED = {CAUSE, "killings_with_cause_before_blows"}
STUDY = f"""
preset = "will-1"
seeds = 2
reference = "will-1"
measures = ["{CAUSE}", "decisions"]
[settings]
villagers = 2
duration = 30
[conditions.open]
menu.attack_gate = "none"
[conditions.gated]
"""


@pytest.mark.parametrize(
    ("settings", "fixed"),
    [
        ({}, GATED),
        ({"menu.attack_gate": "none"}, set()),
        ({"menu.attack_affinity": 0}, set()),
        ({"family.births": False}, {*GATED, "births"}),
        ({"family.fond_affinity": 61}, {*GATED, "births", "marriages"}),
    ],
)
def test_the_settings_say_which_figures_are_fixed(chronicle, settings, fixed):
    assert folkmoot.open_run(chronicle("Ada", **settings).ends(60)).stats()["fixed_by_settings"].keys() == fixed


def test_a_fork_that_lifts_the_gate_frees_the_figure(tmp_path):
    run = folkmoot.run(out=tmp_path / "run", villagers=2, duration=30)
    fork = folkmoot.fork(run, at=30, out=tmp_path / "fork", settings={"menu.attack_gate": "none", "duration": 60})
    assert (run.stats()["fixed_by_settings"].keys(), fork.stats()["fixed_by_settings"]) == (GATED, {})


@pytest.mark.parametrize("gate", ["grudge", "none"])
def test_stats_the_report_and_a_dataset_mark_it(chronicle, cli, tmp_path, gate):  # noqa: F811
    log = chronicle("Ada", "Bo", **{"menu.attack_gate": gate})
    log.sees("Ada", "Bo", "trespassed_on", "Ada")
    log.dies("Bo", by="Ada")
    run, is_fixed = folkmoot.open_run(log.ends(60)), gate == "grudge"
    line = next(each for each in cli("stats", run.folder).out.splitlines() if each.startswith(f"  {CAUSE}"))
    assert ("Fixed by the settings" in line) == is_fixed
    page = report_of(run)
    assert ["fixed by the settings" in page[each] for each in ("killings", "figures")] == [is_fixed] * 2
    assert ("Killings with a prior cause" in page["will"]) != is_fixed
    dataset = folkmoot.export(run, out=tmp_path / "set", creators=CREATOR)
    assert (f"`{CAUSE}`" in (dataset / "README.md").read_text(encoding="utf-8")) == is_fixed
    marked = {row["figure"] for row in lines(dataset / "figures.jsonl") if row["fixed_by_settings"]}
    assert marked == (GATED if is_fixed else set())


@pytest.fixture(scope="module")
def study(tmp_path_factory):
    path = tmp_path_factory.mktemp("study") / "gate.toml"
    path.write_text(STUDY)
    return folkmoot.experiment(path, out=path.with_name("out"), jobs=1)


def test_an_experiment_compares_it_with_neither_a_control_nor_the_original(study, tmp_path):
    fixed, free = study.rows
    assert (fixed["pairs"], fixed["difference"], fixed["p"], "fixed_by_settings" in fixed) == (0, None, None, True)
    assert (free["pairs"], "fixed_by_settings" in free) == (2, False)
    rows = {row["condition"]: row for row in study.summary if row["measure"] == CAUSE}
    assert rows["gated"]["reference"] is None and rows["gated"]["fixed_by_settings"]
    assert rows["open"]["reference"] and "fixed_by_settings" not in rows["open"]
    assert any(each.startswith(f"{CAUSE} is fixed by the settings in gated,") for each in study.warnings)
    assert "fixed by the settings</span> in gated" in (study.folder / "report.html").read_text(encoding="utf-8")
    assert folkmoot.verify(folkmoot.export(study.folder, out=tmp_path, creators=CREATOR))["failures"] == []


def test_an_experiment_from_before_the_mark_gets_it_from_its_plan(study, tmp_path):
    folder = shutil.copytree(study.folder, tmp_path / "old")
    for path in folder.glob("runs/*/*.json"):
        record = json.loads(path.read_bytes())
        del record["figures"]["fixed_by_settings"]
        path.write_text(json.dumps(record))
    fixed = {each.condition: set(each.record.figures["fixed_by_settings"]) for each in Experiment(folder).trials()}
    assert fixed == {"open": set(), "gated": GATED}
