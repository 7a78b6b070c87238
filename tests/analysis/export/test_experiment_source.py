import json
import shutil
from pathlib import Path

import frictionless
import pytest

import folkmoot
from folkmoot import SetupError
from tests.analysis.export.shelf import CREATOR, contents, edit_json, forge, lines

EXPERIMENT = Path(__file__).parents[1] / "experiments" / "kept"


@pytest.fixture(scope="module")
def study(tmp_path_factory):
    return folkmoot.export(EXPERIMENT, out=tmp_path_factory.mktemp("study"), creators=CREATOR, prompts=True)


def test_an_experiments_runs_share_flat_tables_and_each_opens_by_its_name(study):
    runs = lines(study / "runs.jsonl")
    assert [run["run"] for run in runs] == [f"runs/{name}/{seed}" for seed in (1, 2) for name in ("rules", "by-chance")]
    events = lines(study / "events.jsonl")
    for name in (runs[0]["run"], runs[-1]["run"]):
        original, opened = folkmoot.open_run(EXPERIMENT / name), folkmoot.open_run(study / name)
        assert list(opened.calls()) == list(original.calls()) and opened.stats() == original.stats()
        assert [each for each in events if each["run"] == name] == [{"run": name} | each for each in original.events()]
    assert frictionless.validate(str(study / "datapackage.json")).valid
    with pytest.raises(SetupError, match=r"experiment of 4 runs\. Name one"):
        folkmoot.open_run(study)


def test_its_results_are_the_experiments_and_verify_recomputes_them(study, tmp_path):
    results = json.loads((study / "results.json").read_bytes())
    shares = {"unanswered_share": 0, "control_unanswered_share": 0}
    assert results == [row | shares for row in json.loads((EXPERIMENT / "results.json").read_bytes())]
    assert (study / "report.html").is_file()
    copy = shutil.copytree(study, tmp_path / "copy")
    forge(copy, "results.json", edit_json(lambda rows: rows[0].update(p=0.001)))
    forge(copy, "figures.json", edit_json(lambda figures: figures["runs/rules/2"].update(people=99)))
    assert [failure.partition(", but")[0] for failure in folkmoot.verify(copy)["failures"]] == [
        "figures.json for runs/rules/2 gives people as 99",
        "results.json, row 1, has p 0.001",
    ]


def test_its_dataset_exports_again_and_teaches_as_it_does(study, tmp_path):
    again = folkmoot.export(study, out=tmp_path / "again", creators=CREATOR, prompts=True)
    assert contents(again) == contents(study)
    taught = [folkmoot.trajectories(each, out=tmp_path / each.name, top=1) for each in (study, EXPERIMENT)]
    assert taught[0] == taught[1] and taught[0]["samples"]["validation"]


@pytest.mark.werewolf
def test_an_arenas_leaderboard_is_recomputed_too(tmp_path):
    arena = folkmoot.arena(["baseline", "random"], scenarios="werewolf", seeds=1, jobs=1, out=tmp_path / "arena")
    out = folkmoot.export(arena, out=tmp_path / "out", creators=CREATOR)
    for name in ("leaderboard.json", "leaderboard.html"):
        assert (out / name).read_bytes() == (arena.folder / name).read_bytes()
    forge(out, "leaderboard.json", edit_json(lambda rows: rows[0].update(answers=1)))
    (failure,) = folkmoot.verify(out)["failures"]
    assert failure.startswith("leaderboard.json, row 1, has answers 1")


def test_a_failed_run_is_listed_without_its_reason(tmp_path):
    folder = shutil.copytree(EXPERIMENT, tmp_path / "experiment")
    (folder / "runs/rules/2/run.db").write_bytes(b"damaged")
    (folder / "runs/rules/2.json").write_text(json.dumps({"state": "failed", "reason": "hidden-away.example is down"}))
    record = folder / "runs/rules/1.json"
    record.write_bytes(edit_json(lambda noted: noted["figures"].update(turns=99))(record.read_bytes()))
    with pytest.warns(RuntimeWarning) as cautions:
        out = folkmoot.export(folder, out=tmp_path / "out", creators=CREATOR)
    unfinished, recounted = (str(each.message) for each in cautions)
    assert "1 of the planned runs did not finish" in unfinished and "turns came out otherwise" in recounted
    assert [run["state"] for run in lines(out / "runs.jsonl")].count("failed") == 1
    assert json.loads((out / "results.json").read_bytes())[0]["left_out"] == [2]
    assert not any(b"hidden-away" in content for content in contents(out).values()) and folkmoot.verify(out)["passed"]
