import json
import shutil

import pytest

import folkmoot


@pytest.fixture(scope="module")
def shelf(tmp_path_factory):
    folder = tmp_path_factory.mktemp("shelf")
    folkmoot.run(out=folder / "short", villagers=2, duration="1m")
    folkmoot.run(out=folder / "study" / "deaf", villagers=2, duration="2m", settings={"talk.overhearing": False})
    (folder / "broken").mkdir()
    (folder / "broken" / "run.db").write_text("not a database")
    return folder


def test_runs_lists_what_lies_in_and_below_a_folder_and_one_bad_run_hides_no_other(cli, shelf):
    status, out, _ = cli("runs", shelf, "--json")
    found = [(row["run"], row["state"], row["model"], row["t"], row["spent_usd"]) for row in json.loads(out)]
    assert status == 0 and found == [
        (str(shelf / "broken"), "unreadable", None, None, None),
        (str(shelf / "short"), "finished", "baseline", 60, 0),
        (str(shelf / "study" / "deaf"), "finished", "baseline", 120, 0),
    ]
    assert cli("runs", shelf).out.splitlines()[2].split()[1:] == ["finished", "village", "baseline", "1m", "$0.00"]


def test_runs_looks_in_runs_by_default(cli, shelf, tmp_path):
    missing = cli("runs")
    assert missing.status == 2 and "There is no folder runs" in missing.err
    shutil.copytree(shelf / "short", tmp_path / "runs" / "mine")
    assert "mine" in cli("runs").out


def test_compare_gives_the_settings_that_differ_and_then_the_figures(cli, shelf):
    runs = shelf / "short", shelf / "study" / "deaf"
    found = json.loads(cli("compare", *runs, "--json").out)
    assert found["settings"] == {"duration": [60, 120], "talk.overhearing": [True, False]}
    assert found["figures"]["decisions"] == [folkmoot.open_run(run).stats()["decisions"] for run in runs]
    text = cli("compare", *runs).out
    assert text.index("talk.overhearing") < text.index("decisions") < text.index("The runs differ in length")
    assert "No setting differs" in cli("compare", runs[0], runs[0]).out


def test_compare_takes_two_runs(cli, shelf):
    alone = cli("compare", shelf / "short")
    assert alone.status == 2 and "two runs or more" in alone.err
