"""A run with too many calls unanswered never passes for a result: alone, in an experiment, or in a dataset."""

import html
import json
import shlex
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

import folkmoot
from analysis.experiments.folder import Experiment
from folkmoot.experiments.workers.jobs import JobOutcome
from tests.analysis.export.shelf import CREATOR, lines
from tests.folkmoot.experiments.bench import PAID, read

pytestmark = pytest.mark.usefixtures("threads")
RELEASED_DATASET = Path(__file__).with_name("unanswered-dataset-1.zip")
"""Written by the first release: one seed of `DESIGN`, in which the model gave no valid answer."""
DESIGN = """
preset = "tokens"
seeds = 6
measures = ["score"]
[settings]
minds = "inline"
[conditions.rules]
[conditions.model]
model = "ollama/pebble"
"""
NO_PAUSE = {"gateway.pause_on_unanswered": False}
SMALL = {"minds": "inline", "villagers": 2, "group_sum.least_target": 100, "group_sum.predictions": False} | NO_PAUSE


def flags(settings):
    return [f"--set={key}={json.dumps(value)}" for key, value in settings.items()]


def text(*path):
    return html.unescape(Path(*path).read_text(encoding="utf-8"))


@pytest.fixture
def broken(stub):
    stub.fault_share, stub.faults = 1, ["invalid_json"]
    return stub


def test_a_model_that_never_answers_is_no_finding(cli, design, broken):
    status, out, _ = cli("experiment", design(DESIGN), "--out", "x", *flags(NO_PAUSE))
    (row,) = read("x/results.json")
    assert (status, row["p"], row["mean"], row["left_out"]) == (1, None, None, [1, 2, 3, 4, 5, 6])
    assert (row["unanswered_share"], row["control_unanswered_share"]) == (1, 0)
    summary = [(each["runs"], each["failed"], each["unanswered_share"]) for each in read("x/summary.json")]
    assert summary == [(6, 0, 0), (0, 6, 1)]
    runs = {(run["state"], run["unanswered_share"], run["values"]["score"]) for run in read("x/runs.json")[1::2]}
    assert runs == {("failed", 1, None)}
    page = text("x/report.html")
    assert "Differences found" not in page and "6 of 12 runs failed" in page
    assert all("Not a result: 6 runs of model" in each and "not JSON" in each for each in (out, page))


def test_by_default_it_pauses_the_experiment_and_the_printed_command_is_accepted(cli, design, broken):
    status, _, err = cli("experiment", design(DESIGN), "--out", "x", "--jobs", 1)
    assert (status, "begin again with a new --out" in err, read("x/results.json")[0]["pairs"]) == (3, True, 0)
    words, broken.fault_share = shlex.split(err.rpartition("To go on: ")[2]), 0
    assert cli(*words[words.index("experiment") :]).status in (0, 1)
    assert [run["state"] for run in read("x/runs.json")[2:]] == ["finished"] * 10


def test_going_on_pays_nothing_until_the_runs_folder_is_removed(cli, design, broken):
    prices = {"models.cheap.input_price": 100, "models.cheap.output_price": 100, "models.cheap.max_output_tokens": 200}
    assert cli("experiment", design(DESIGN), "--out=x", "--seeds=1", "--budget=99", *flags(NO_PAUSE | prices))[0] == 1
    asked, spent, broken.fault_share = len(broken.log), read("x/runs.json")[1]["spent_usd"], 0
    assert (cli("experiment", "x", "--budget=0").status, len(broken.log)) == (1, asked)
    shutil.rmtree("x/runs/model/1")
    assert cli("experiment", "x", "--budget=99").status == 0
    run = read("x/runs.json")[1]
    assert (run["state"], run["unanswered_share"], run["lost_usd"]) == ("finished", 0, spent) and spent > 0


@pytest.mark.parametrize("has_its_file", [True, False])
def test_an_experiment_stored_by_the_first_release_is_judged_when_opened(cli, design, broken, has_its_file):
    cli("experiment", design(DESIGN), "--out", "x", "--seeds", 1, *flags(NO_PAUSE))
    record = Path("x/runs/model/1.json")
    as_released = {key: value for key, value in read(record).items() if key != "calls"}
    record.write_text(json.dumps(as_released | {"state": "finished", "reason": None}))
    if not has_its_file:
        shutil.rmtree("x/runs/model/1")
    assert [trial.record.state for trial in Experiment("x").trials()] == ["finished", "failed"]
    assert (cli("experiment", "x").status, read("x/results.json")[0]["pairs"]) == (1, 0)


def test_an_experiments_dataset_leaves_the_run_out_and_says_why(cli, design, broken):
    cli("experiment", design(DESIGN), "--out", "x", "--seeds", 1, *flags(NO_PAUSE))
    for source, out in (("x", "data"), ("data", "again")):
        with pytest.warns(RuntimeWarning, match="Not a result"):
            folder = folkmoot.export(source, out=out, creators=CREATOR)
        runs = [(run["state"], run["unanswered_share"], run["not_a_result"]) for run in lines(folder / "runs.jsonl")]
        assert runs == [("finished", 0, False), ("failed", 1, True)]
        assert read(folder, "results.json") == read("x/results.json") and folkmoot.verify(folder)["passed"]
        assert "Not a result" in text(folder, "README.md") and "not JSON" in text(folder, "report.html")


def test_a_released_dataset_verifies_as_published_and_is_judged_when_exported_again():
    assert folkmoot.verify(RELEASED_DATASET)["passed"]
    with pytest.warns(RuntimeWarning, match="Not a result"):
        folder = folkmoot.export(RELEASED_DATASET, out="data", creators=CREATOR)
    assert (read(folder, "results.json")[0]["pairs"], folkmoot.verify(folder)["passed"]) == (0, True)


def test_an_arena_scores_a_model_that_never_answers(cli, broken):
    game = ["--scenario=group-sum", "--set=group_sum.turns=8", "--minds=inline"]
    assert cli("arena", "ollama/pebble", "baseline", *game, "--seeds=1", "--out=x").status == 0
    (row,) = [each for each in read("x/leaderboard.json") if each["entrant"] == "ollama/pebble"]
    assert (row["seeds"], row["score"], row["unanswered_share"], row["answers"] > 100) == (1, 0, 1, True)
    plan = read("x/experiment.json")
    for condition in plan["conditions"]:  # as the first release stored it
        del condition["settings"]["gateway"]["pause_on_unanswered"]
    Path("x/experiment.json").write_text(json.dumps(plan))
    assert [each["seeds"] for each in folkmoot.arena("x", seeds=2).rows] == [2, 2]
    assert folkmoot.verify(folkmoot.export("x", out="data", creators=CREATOR))["passed"]


def test_a_single_run_says_so_everywhere(cli, stub):
    stub.script = ["blocked"] * 4
    status, out, _ = cli("run", "group-sum", "--model=ollama/pebble", "--out=r", *flags(SMALL | {"group_sum.turns": 5}))
    run = folkmoot.open_run("r")
    share = sum(call["answer"] is None for call in run.calls()) / 10
    assert (status, share > 0.1) == (1, True)
    assert [(each["unanswered_share"], each["is_result"]) for each in (run.stats(), run.status())] == [
        (share, False)
    ] * 2
    for said in (out, cli("status", "r").out, cli("stats", "r").out, cli("stats", "r", "--table=people").out):
        assert f"NOT A RESULT: {share * 10:.0f} of 10 calls got no valid answer" in said
    assert "Not a result." in text(folkmoot.report(run))
    with pytest.warns(RuntimeWarning, match="not a result"):
        folder = folkmoot.export(run, out="data", creators=CREATOR)
    assert f"| Calls unanswered | {share:.0%} |" in text(folder, "README.md")
    assert "not a result" in text(folder, ".zenodo.json") and folkmoot.verify(folder)["passed"]


def test_python_warns_of_one_broken_seat_among_many(broken):
    seat = {"villagers": 12, "seats.1.model": "ollama/pebble", "group_sum.turns": 3}
    with pytest.warns(RuntimeWarning, match="not a result.* 3 of 3 calls to ollama/pebble"):
        figures = folkmoot.run("group-sum", out="r", settings=SMALL | seat).stats()
    assert (figures["unanswered_share"], figures["is_result"]) == (pytest.approx(1 / 12), False)


def test_the_versions_served_and_the_adaptations_are_shown(cli):
    run = folkmoot.run("tokens", out="r")
    with closing(sqlite3.connect("r/run.db")) as database, database:
        database.execute("UPDATE attempts SET served = '/srv/private/v2.gguf', adapted = 'no seed; no schema'")
    attempts = run.stats()["calls"]
    assert run.status()["served"] == {"baseline": {"/srv/private/v2.gguf": attempts}}
    assert {(call["served"], *call["adapted"]) for call in run.calls()} == {
        ("/srv/private/v2.gguf", "no seed", "no schema")
    }
    folder = folkmoot.export(run, out="data", creators=CREATOR)
    published = [text(folkmoot.report(run)), text(folder, "README.md")]
    for said in (cli("status", "r").out, *published):
        assert f"v2.gguf ({attempts} attempts)" in said and f"no seed ({attempts} attempts)" in said
    assert not any("/srv/private" in each for each in (*published, text(folder, "attempts.jsonl")))


@pytest.mark.parametrize("budget", [0, 0.001, 0.3])
def test_the_command_after_a_budget_pause_gets_further(cli, design, stub, budget):
    status, _, err = cli("experiment", design(PAID), "--out", "x", "--budget", budget)
    words, asked = shlex.split(err.rpartition("To go on: ")[2]), len(stub.log)
    cli(*words[words.index("experiment") :])
    assert (status, len(stub.log) > asked) == (3, True)


def test_a_pause_asks_only_for_changes_that_an_experiment_allows(design, threads, monkeypatch):
    needs = {"minds": "inline", "settings": {"models.cheap.max_output_tokens": 900, "gateway.patience": 60}}
    monkeypatch.setattr(threads, "carry_out", lambda *_: JobOutcome("paused", "Cut off.", needs=needs))
    with pytest.raises(folkmoot.RunPaused, match="begin again with a new --out") as pause:
        folkmoot.experiment(design(DESIGN.replace("ollama/pebble", "random")), out="x")
    assert pause.value.needs == {"settings": {"minds": "inline", "gateway.patience": 60}}
    with pytest.raises(folkmoot.RunPaused):  # and not refused
        folkmoot.experiment("x", **pause.value.needs)
