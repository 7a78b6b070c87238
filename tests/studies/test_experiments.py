"""Studies as experiments: their measures, a shared past, and hearsay over many runs."""

import json

import pytest
import tomlkit

import folkmoot
from ledgers.runfile.reader import RunReader
from tests.analysis.export.shelf import CREATOR
from tests.stubs import GEMINI
from tests.studies.study import PEOPLE, THEFT, TRUST, WORDS

RUMOUR = {"at": 100, "do": "tell", "who": "exiles", "label": "well", "words": WORDS, "news": THEFT}
DESIGN = {
    "seeds": 2,
    "branch_at": 90,
    "measures": ["reach.well", "codes.well", "interviews.trust"],
    "codes": {"well": {"pattern": "stole"}},
    "settings": {"villagers": 4, "duration": 300, "people": PEOPLE, "minds": "inline", "interventions": [RUMOUR]}
    | {"interviews": [TRUST | {"at": "end"}]},
    "conditions": {"usual": {}, "mute": {"talk": {"news_slot": False, "free_news_slot": False}}},
}


@pytest.fixture
def design(tmp_path):
    def write(**changes):
        (tmp_path / "study.toml").write_text(tomlkit.dumps(DESIGN | changes))
        return tmp_path / "study.toml"

    return write


def test_conditions_share_a_past_that_is_paid_for_once_and_are_coded_by_one_model(design, stub, tmp_path):
    codes = {"well": {"means": "The speaker tells of a theft."}}
    results = folkmoot.experiment(design(codes=codes), out=tmp_path / "x", model=GEMINI)
    usual, mute = (folkmoot.open_run(tmp_path / "x" / "runs" / name / "1") for name in ("usual", "mute"))
    assert list(usual.events(until=90)) == list(mute.events(until=90))
    assert RunReader(mute).spending().inherited_usd > 0
    assert not any(call.t < 90 and not call.inherited for call in RunReader(mute).calls())
    records = [json.loads(path.read_text()) for path in (tmp_path / "x" / "runs").glob("*/*.json")]
    assert sum(each["spent_usd"] + each["coding_usd"] for each in records) == pytest.approx(stub.account()["spent_usd"])
    values = {(run["condition"], run["seed"]): run["values"] for run in results.runs}
    stats = mute.stats()
    assert values["mute", 1] == {
        measure: stats[key][label] for measure in DESIGN["measures"] for key, label in [measure.split(".")]
    }
    assert stats["coders"] == {"well": f"model-labelled: {GEMINI}"}
    assert "Villagers reached, by time" in (tmp_path / "x" / "report.html").read_text()
    assert folkmoot.verify(folkmoot.export(results, out=tmp_path / "set", creators=CREATOR))["passed"]


def test_a_finished_experiment_can_be_coded_and_traced(design, cli, tmp_path):
    folkmoot.experiment(design(), out=tmp_path / "x")
    (tmp_path / "more.toml").write_text('[codes.greeting]\npattern = "Good"')
    assert cli("code", "x", "--codebook", "more.toml").status == 0
    rows = json.loads((tmp_path / "x" / "results.json").read_text())
    assert [(row["measure"], row["pairs"]) for row in rows][-1] == ("codes.greeting", 2)
    assert "Added after runs had finished: the measure codes.greeting" in (tmp_path / "x" / "report.html").read_text()
    reach = json.loads(cli("hearsay", "x", "--item", "well", "--json", "--out", "trees.csv").out)["reach"]
    assert {row["condition"]: row["reach"] for row in reach} == {
        "usual": rows[0]["control_mean"],
        "mute": rows[0]["mean"],
    }
    assert (tmp_path / "trees.csv").read_text(encoding="utf-8-sig").startswith("condition,seed,kind,item")
    assert "Labelled stories" in cli("hearsay", "x").out


@pytest.mark.parametrize(
    ("changes", "why"),
    [
        ({"measures": ["reach.wel"]}, 'Did you mean "well"'),
        ({"measures": ["codes.x"], "codes": {}}, "Nothing in the file gives it one"),
        ({"branch_at": 400}, "ends before it branches off"),
        ({"conditions": {"a": {}, "b": {"villagers": 5}}}, "shaped the past"),
        ({"branch_at": 200, "conditions": {"a": {}, "b": {"interventions": []}}}, "lies in the shared past"),
        (
            {"conditions": {"a": {}, "b": {"interventions": [RUMOUR | {"who": "Zed"}]}}},
            'in b, on seed 1: .*"Zed" is no',
        ),
        ({"codebooks": ["bargain"]}, 'Did you mean "bargains"'),
    ],
)
def test_a_study_that_cannot_be_made_is_refused_before_any_run(design, tmp_path, changes, why):
    with pytest.raises(folkmoot.SetupError, match=why):
        folkmoot.experiment(design(**changes), out=tmp_path / "x")
    assert not (tmp_path / "x").exists()
