"""What Zenodo and a stranger need of a dataset: no empty file, the prompts, named columns and the methods."""

import csv
import hashlib
import zipfile
from typing import get_args

import pytest

import folkmoot
from ledgers.events.parts import Axis
from tests.analysis.export.shelf import CREATOR, KEPT, forge, lines
from tests.analysis.export.test_experiment_source import EXPERIMENT

STUDY = """
seeds = 1
measures = ["folk", "gifts_by_group.hill", "theft_attempts"]
[settings]
villagers = 2
duration = "20s"
people = [{ name = "Ada", group = "hill" }]
[conditions.control]
[conditions.famine]
interventions = [{ at = "10s", do = "remove", what = "food", lasts = "1m" }]
"""


def methods_of(dataset):
    return (dataset / "METHODS.md").read_text(encoding="utf-8").replace("\\", "")


def test_a_table_without_rows_has_its_columns_and_no_empty_file(dataset):
    assert [file.name for file in dataset.iterdir() if not file.stat().st_size] == []
    assert sorted(file.name for file in dataset.glob("epitaphs.*")) == ["epitaphs.csv", "epitaphs.parquet"]


def test_rows_cannot_be_slipped_into_a_table_that_has_none(copy):
    heads = (copy / "epitaphs.csv").read_bytes()
    forge(copy, "epitaphs.csv", lambda text: text + b"1" + b"," * heads.count(b",") + b"\r\n")
    assert "epitaphs.csv has 1 rows, but the log gives 0." in folkmoot.verify(copy)["failures"]


def test_a_dataset_of_format_1_verifies_without_the_empty_files_that_zenodo_refused(tmp_path):
    with zipfile.ZipFile(KEPT / "format-1.zip") as kept:
        kept.extractall(tmp_path, [each for each in kept.infolist() if each.file_size])
    found = folkmoot.verify(tmp_path)
    assert found["passed"] and any("It was empty" in note for note in found["notes"])


def test_prompts_are_included_by_default_and_compressed(village, dataset, bare):
    assert sorted(file.name for file in dataset.glob("prompts.*")) == ["prompts.jsonl.xz", "prompts.parquet"]
    assert [row["prompt"] for row in lines(dataset / "prompts.jsonl.xz")] == [it["prompt"] for it in village.calls()]
    assert list(bare.glob("prompts.*")) == []
    assert "The prompts were left out" in methods_of(bare) and "left out" not in methods_of(dataset)[:20_000]


def test_discontent_has_a_column_for_each_kind(village, dataset):
    with (dataset / "discontent.csv").open(encoding="utf-8-sig") as file:
        rows = list(csv.DictReader(file))
    menus = list(village.events(kind="offered"))
    assert [[int(row[axis]) for axis in get_args(Axis)] for row in rows] == [it["data"]["discontent"] for it in menus]
    assert rows[0]["chosen"] in [label.partition(":")[0] for label in menus[0]["data"]["menu"]]


def test_the_methods_follow_the_odd_protocol_and_tell_what_a_fork_changed(village, tmp_path):
    told = {"at": "2m", "do": "tell", "who": "all", "words": "# <b>Wolves</b> | ahead"}
    changes = {"talk.overhearing": False, "duration": "150s", "interventions": [told]}
    fork = folkmoot.fork(village, at="1m", out=tmp_path / "fork", settings=changes)
    dataset = folkmoot.export(fork, out=tmp_path / "set", creators=CREATOR)
    text = methods_of(dataset)
    heads = [line[4:] for line in text.splitlines() if line.startswith("### ")]
    assert [head[:9] for head in heads[:7]] == [
        "1. Purpos", "2. Entiti", "3. Proces", "4. Design", "5. Initia", "6. Input ", "7. Submod",
    ]  # fmt: skip
    [change] = (line for line in text.splitlines() if line.startswith("At 1m it changed:"))
    assert "talk.overhearing = false" in change
    assert "tell: at 2m, who" in text and "<b>" not in (dataset / "METHODS.md").read_text(encoding="utf-8").replace(
        "\\<", ""
    )
    assert f"Of {fork.stats()['calls']} calls, 0 (0%) got no valid answer" in text
    assert "baseline follows fixed rules" in text and "wall clock" not in text
    assert fork.status()["made_by"][0] in text and "| `actions.meaning.address` |" in text


@pytest.mark.filterwarnings("ignore::RuntimeWarning")
def test_an_experiments_methods_give_its_conditions_and_each_run_finds_its_own_prompts(tmp_path):
    dataset = folkmoot.export(EXPERIMENT, out=tmp_path, creators=CREATOR)
    assert "| Condition | Control |" in methods_of(dataset) and "Too few seeds" in methods_of(dataset)
    rows = lines(dataset / "prompts.jsonl.xz")
    last = rows[-1]["run"]
    sent = [call["prompt"] for call in folkmoot.open_run(dataset / last).calls()]
    assert last != rows[0]["run"] and sent == [row["prompt"] for row in rows if row["run"] == last]


@pytest.mark.filterwarnings("ignore::RuntimeWarning")
def test_a_study_of_groups_is_measured_described_and_audited_whole(cli, tmp_path):
    (tmp_path / "mine.py").write_text(
        "from folkmoot.plugins import Plugin\nplugin = Plugin()\nplugin.measure('folk')(lambda run: 2)\n"
    )
    (tmp_path / "study.toml").write_text(STUDY)
    assert cli("experiment", "study.toml", "--plugin", "mine.py", "--out", "study").status == 0
    dataset = folkmoot.export("study", out="set", creators=CREATOR)
    text = methods_of(dataset)
    assert "Plugins: mine (digest" in text and "Plugins measured folk" in text
    assert 'group = "hill"' in text and 'remove: at 10s, what ["food"], lasts 1m' in text
    assert "Nobody can starve" in text
    assert "Taken on trust, since plugins measured them: folk." in folkmoot.verify(dataset)["notes"]
    assert [row["group"] for row in lines(dataset / "people.jsonl")[:2]] == ["hill", None]
    assert lines(dataset / "runs.jsonl")[0]["code"][0][:12] != hashlib.sha256().hexdigest()[:12]
    for given in ("study", "set"):
        audited = cli("audit", given)
        assert (audited.status, audited.out.count(": passed")) == (0, 2)
