import io
import json
import random

import pyarrow.parquet as pq
import pytest

import folkmoot
from analysis.export import contents
from analysis.metrics.count import FIGURES
from ledgers import behaviour
from ledgers.runfile.archive import FORMAT
from tests.analysis.export.keep import what_it_says
from tests.analysis.export.shelf import KEPT, edit_json, forge


def without_a_row(content):
    out = io.BytesIO()
    pq.write_table(pq.read_table(io.BytesIO(content)).slice(1), out)
    return out.getvalue()


def test_a_true_dataset_verifies_also_as_zenodo_gives_it_back(village, copy, cli):
    (copy / ".zenodo.json").unlink()
    (copy / "paper.pdf").touch()
    status, out, _ = cli("verify", copy, "--json")
    found = json.loads(out)
    assert (status, found["failures"], found["figures"]) == (0, [], len(FIGURES))
    assert found["prompts"] == village.stats()["calls"] and len(found["notes"]) == 2


def test_one_changed_byte_in_any_file_is_caught(copy):
    rng, paths = random.Random(1), [path for path in copy.iterdir() if path.name != "SHA256SUMS"]
    for path in paths:
        content = bytearray(path.read_bytes() or b" ")
        content[rng.randrange(len(content))] ^= 1
        path.write_bytes(content)
    failures = folkmoot.verify(copy)["failures"]
    assert {f"{path.name} does not match its checksum." for path in paths} <= set(failures)


@pytest.mark.parametrize(("place", "says"), [(64, "line 1 of SHA256SUMS is garbled"), (70, ".zenndo.json is missing")])
def test_so_is_one_in_the_list_of_checksums(copy, cli, place, says):
    content = bytearray((copy / "SHA256SUMS").read_bytes())
    content[place] ^= 1
    (copy / "SHA256SUMS").write_bytes(content)
    status, out, _ = cli("verify", copy)
    assert status == 1 and says in out


@pytest.mark.parametrize(
    ("name", "change", "says"),
    [
        ("figures.json", edit_json(lambda figures: figures.update(people=4)), "people as 4, but the log gives 3"),
        ("figures.json", edit_json(lambda figures: figures.update(magic=1)), "magic, which this Folkmoot cannot"),
        ("figures.json", edit_json(lambda figures: figures.pop("people")), "do not list the same figures"),
        ("attempts.jsonl", lambda text: text.replace(b'"cost_usd":0.0', b'"cost_usd":0.5', 1), "cost_usd as 0.0"),
        ("people.jsonl", lambda text: text.replace("さくら".encode(), b"Ada"), 'row 1, has name "Ada"'),
        ("options.jsonl", lambda text: text.partition(b"\n")[2], "rows, but the log gives"),
        ("positions.csv", lambda text: text.replace(b"\n1,", b"\n7,"), "positions.csv, row 1"),
        ("events.csv", lambda text: text.replace(b"v001", b"v002", 1), "events.csv differs from events.jsonl"),
        ("events.parquet", without_a_row, "events.parquet differs from events.jsonl in row 1"),
        ("prompts.jsonl.xz", lambda text: text.replace(b"You are", b"You were", 1), "does not match its digest"),
        ("datapackage.json", lambda text: text.replace(b'"speech.csv"', b'"figures.json"'), "leaves out speech.csv"),
        ("datapackage.json", edit_json(lambda package: package["resources"][0].update(path="../x.csv")), "outside"),
    ],
)
def test_a_forgery_is_caught_although_its_checksums_are_right(copy, name, change, says):
    forge(copy, name, change)
    found = folkmoot.verify(copy)
    assert not found["passed"] and says in " ".join(found["failures"])
    assert not any("match its checksum" in failure for failure in found["failures"])


def test_a_figure_that_a_later_version_adds_is_not_missed(dataset, monkeypatch):
    work_out = contents.derive_tables

    def later(*arguments):
        worked = work_out(*arguments)
        return contents.DerivedTables(worked.figures | {"new": 1}, worked.tables | {"newer": [[1]]})

    monkeypatch.setattr(contents, "derive_tables", later)
    assert folkmoot.verify(dataset)["passed"]


@pytest.mark.parametrize("number", range(1, FORMAT + 1))
def test_a_kept_dataset_of_each_format_verifies_and_reads(number, tmp_path):
    kept = KEPT / f"format-{number}.zip"
    assert folkmoot.verify(kept)["failures"] == []
    said = json.loads(kept.with_suffix(".json").read_bytes())
    replayed = said.pop("replay", None)
    assert what_it_says(kept, tmp_path) == said
    if replayed and behaviour.BEHAVIOUR == 1:  # a later one refuses, which tests/behaviour checks
        assert folkmoot.replay(kept) == replayed


def test_what_is_no_dataset_is_bad_input_rather_than_a_failed_check(village, copy, cli):
    forge(copy, "folkmoot.json", edit_json(lambda manifest: manifest.update(format=FORMAT + 1)))
    for given in (village.folder, "nowhere", copy / "README.md", copy):
        assert cli("verify", given).status == 2
