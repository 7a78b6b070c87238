import gzip
import json
import shutil
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import folkmoot
from analysis.importers import base
from tests.analysis.importers.hamlet import EVENTS, SPEECH, START, download

KEPT = Path(__file__).with_name("imported-will-1.db.gz")


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    folder = tmp_path_factory.mktemp("will")
    return folkmoot.import_will(download(folder / "study"), out=folder / "run")


def test_every_line_is_kept_and_is_the_cause_of_what_was_read_from_it(run):
    events = list(run.events())
    kept = [event["data"] for event in events if event["kind"] == "source_row"]
    for name, lines in (("events_longrun.jsonl", EVENTS), ("speech_timeline.txt", SPEECH)):
        assert [(row["line"], row["text"]) for row in kept if row["file"] == name] == list(enumerate(lines, start=1))
    assert all(event["cause"] for event in events[1:] if event["kind"] != "source_row")
    assert [event["t"] for event in events] == sorted(event["t"] for event in events)


def test_a_renamed_child_is_one_person_and_what_is_unknown_is_null(run):
    people = {row["villager"]: row for row in run.table("people")}
    facets = ("name", "sex", "mbti", "cooperation", "calm", "parents", "decisions", "killings")
    assert [people["vfff"][facet] for facet in facets] == ["山田ユキ", "female", None, None, None, "v5e4 v017", None, 0]
    assert [people["v5e4"][facet] for facet in facets] == ["山田ハナ", None, "INFJ", 1, 4, None, None, 1]
    assert (people["v017"]["died_how"], people["v017"]["killed_by"]) == ("mob:zombie", None)


def test_figures_are_counted_or_null_but_never_a_false_zero(run):
    stats = run.stats()
    counted = "people deaths killings trespass_killed visits_to_dead place_second_hand utterances utterances_template"
    assert [stats[key] for key in counted.split()] == [4, 2, 1, 1, 1, 1, 3, 1]
    untold = "seed decisions houses calls cost_usd actions_done requests_made news_second_hand agreements_kept"
    assert {stats[key] for key in untold.split()} == {None}
    assert (run.table("options"), run.table("epitaphs"), run.table("revenge")) == (None, None, [])
    assert "Monocola" in stats["source"] and "CC-BY-4.0" in stats["source"]


def test_a_template_is_marked_and_is_not_the_killers_next_words(run):
    assert [(row["words"][:2], row["template"]) for row in run.table("speech")] == [
        *(("ここ", False), ("よし", True), ("=1", False))
    ]
    assert run.table("speech")[0]["words"] == "ここは風の丘 | <b>いい</b>所だ"
    assert [(row["next_words"], row["seconds_later"]) for row in run.table("killings")] == [("=1+1", 5)]


@pytest.mark.parametrize("go_on", [folkmoot.resume, folkmoot.replay, lambda run: folkmoot.fork(run, at=10)])
def test_an_imported_run_cannot_be_lived_on(run, go_on, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(folkmoot.SetupError, match="imported from Project Will"):
        go_on(run)
    assert not list(tmp_path.iterdir())


def zipped(folder):
    return Path(shutil.make_archive(f"{folder}-download", "zip", folder.parent, folder.name))


def zipped_twice(folder):
    (folder.parent / "outer").mkdir()
    zipped(folder).rename(folder.parent / "outer" / "study.zip")
    return zipped(folder.parent / "outer")


@pytest.mark.parametrize(
    ("given_as", "saved"),
    [
        (zipped, {}),
        (zipped_twice, {}),
        (lambda folder: folder.parent, {"newline": "\r\n"}),
        (lambda folder: folder / "data", {"encoding": "utf-8-sig"}),
        (lambda folder: folder / "data" / "events_longrun.jsonl", {"encoding": "utf-16"}),
    ],
)
def test_a_download_is_read_however_it_was_saved(run, tmp_path, given_as, saved):
    again = folkmoot.import_will(given_as(download(tmp_path / "study", **saved)), out=tmp_path / "run")
    assert list(again.events()) == list(run.events())


@pytest.mark.parametrize(
    ("file", "line", "why"),
    [
        ("events", '{"who": "山田', "not JSON"),
        ("events", "[1]", "no kind"),
        ("events", '{"e": "scout", "epoch": "soon"}', "no time"),
        ("events", f'{{"e": "scout", "epoch": {START // 10}}}', "far from"),
        ("events", f'{{"e": "scout", "epoch": {START}}}', '"who" is missing'),
        ("events", EVENTS[4].replace('"1,-3"', '"north"'), '"grid" is "north"'),
        ("events", EVENTS[12].replace("5e4", "5e"), '"by" is'),
        ("events", EVENTS[0].replace('"a"', '"z"'), "tag #5e4 of line 1"),
        ("events", '{"e": "scout", "epoch": 1700000000}', "in seconds"),
        ("speech", "T+00:00:09 | 00:00", "not of the form"),
        ("speech", SPEECH[1].replace("#017", ""), '"to" is'),
    ],
)
def test_a_damaged_line_is_reported_with_its_number_and_nothing_is_written(tmp_path, file, line, why):
    lines = {"events": list(EVENTS), "speech": list(SPEECH)}
    lines[file][2:2] = ["", line]
    with pytest.raises(folkmoot.SetupError, match=f"^{file}_.*, line 4: .*{why}"):
        folkmoot.import_will(download(tmp_path / "study", **lines), out=tmp_path / "run")
    assert not (tmp_path / "run").exists()


def test_a_file_cut_inside_a_character_is_reported_with_the_line(tmp_path):
    file = download(tmp_path) / "data" / "speech_timeline.txt"
    file.write_bytes(file.read_bytes().partition("達".encode())[0] + "達".encode()[:1])
    with pytest.raises(folkmoot.SetupError, match=r"speech_timeline\.txt, line 3"):
        folkmoot.import_will(tmp_path, out=tmp_path / "run")


@pytest.mark.parametrize("file", ["events", "speech"])
def test_one_empty_log_is_pointed_out(tmp_path, file):
    run = folkmoot.import_will(download(tmp_path / "study", **{file: []}), out=tmp_path / "run")
    empty = [notice["text"] for notice in run.status()["notices"] if "has no rows" in notice["text"]]
    assert [text.partition("_")[0] for text in empty] == [file]


@pytest.mark.parametrize(
    ("content", "why"),
    [
        (b"\n" * 20_000_001, "is over 20 MB"),
        (b"\r" * 200_001, "is over 200,000 lines"),
        (b'{"e":"x","epoch":1}\n' * 200_001, "is over 200,000 lines"),
        (b"[" * 100_001, "line 1: it is over 100,000 characters"),
        (b"[" * 100_000, "line 1: it is not JSON"),
    ],
    ids=["bytes", "blank", "rows", "long", "deep"],
)
def test_a_small_zip_of_too_much_is_refused(tmp_path, content, why):
    (download(tmp_path / "study") / "data" / "events_longrun.jsonl").write_bytes(content)
    with pytest.raises(folkmoot.SetupError, match=why):
        folkmoot.import_will(zipped(tmp_path / "study"), out=tmp_path / "run")


def test_a_killed_import_leaves_no_run_and_the_next_one_clears_up(run, tmp_path):
    study, out = download(tmp_path / "study"), tmp_path / "runs" / "will"
    dying = (
        "import os, sys, folkmoot; from analysis.importers.base import ImportWriter;"
        "ImportWriter.say = lambda *_: os._exit(9); folkmoot.import_will(sys.argv[1], out=sys.argv[2])"
    )
    assert subprocess.run([sys.executable, "-c", dying, study, out], check=False).returncode == 9
    (draft,) = out.parent.rglob("run.db")
    assert not out.exists()
    with pytest.raises(folkmoot.SetupError, match="Give the folder that a run was written to"):
        folkmoot.open_run(tmp_path)
    with pytest.raises(folkmoot.SetupError, match="cut short"):
        folkmoot.open_run(draft.parent).stats()
    assert list(folkmoot.import_will(study, out=out).events()) == list(run.events())
    assert list(out.parent.iterdir()) == [out]


def test_a_half_import_of_an_earlier_version_is_neither_counted_nor_exported(run, tmp_path):
    half = Path(shutil.copytree(run.folder, tmp_path / "half"))
    with closing(sqlite3.connect(half / "run.db")) as connection, connection:
        connection.execute("UPDATE meta SET value = ? WHERE key = 'status'", ['"running"'])
    with pytest.raises(folkmoot.SetupError, match="cut short"):
        folkmoot.open_run(half).stats()
    with pytest.raises(folkmoot.SetupError, match="cut short"):
        folkmoot.export(half, out=tmp_path / "dataset", creators="Lab")


def test_what_is_not_the_study_is_refused(tmp_path, monkeypatch):
    (tmp_path / "notes.zip").write_text("not a zip")
    for twin in "ab":
        download(tmp_path / "twins" / twin)
    download(tmp_path / "empty", [], SPEECH[:1])
    download(tmp_path / "mute", None)
    refusals = {
        "nowhere": "There is no",
        "notes.zip": "as a zip",
        "twins": "both",
        "empty": "empty",
        "mute": "holds no",
    }
    for name, why in refusals.items():
        with pytest.raises(folkmoot.SetupError, match=why):
            folkmoot.import_will(tmp_path / name, out=tmp_path / "run")
    monkeypatch.setattr(base, "MOST_BYTES", 100)
    with pytest.raises(folkmoot.SetupError, match="the most that can be imported"):
        folkmoot.import_will(zipped(tmp_path / "twins" / "a"), out=tmp_path / "run")


def test_an_import_never_overwrites(run, tmp_path):
    before = list(run.events())
    with pytest.raises(folkmoot.SetupError, match="already holds a run"):
        folkmoot.import_will(download(tmp_path), out=run.folder)
    assert list(run.events()) == before


def test_a_slice_says_what_it_lacks(tmp_path):
    run = folkmoot.import_will(download(tmp_path / "study", EVENTS[4:], None), out=tmp_path / "run")
    assert [run.stats()[key] for key in ("utterances", "people", "deaths", "place_names")] == [None, 1, 2, 1]
    assert (run.stats()["deed_mentions"], run.stats()["killing_mentions"], run.table("mentions")) == (None, None, None)
    unknown, mute, strangers = (notice["text"] for notice in run.status()["notices"])
    assert ('line 11: rows of the unknown kind "eclipse"' in unknown, "no speech" in mute, "name 3" in strangers) == (
        True,
    ) * 3


_ANY = st.sampled_from([None, True, -1, 1.5, 10**30, "", "#", "x#abc", "mob:x#abc", "speech", [], [1, 2, 3], [{}], {}])


@given(st.integers(0, len(EVENTS) - 1), st.integers(0, 6), _ANY)
def test_any_value_in_any_field_is_imported_or_refused_by_line(line, field, value):
    row = json.loads(EVENTS[line])
    row[list(row)[field % len(row)]] = value
    with tempfile.TemporaryDirectory() as folder:
        study = download(Path(folder, "study"), [*EVENTS[:line], json.dumps(row), *EVENTS[line + 1 :]])
        try:
            run = folkmoot.import_will(study, out=Path(folder, "run"))
        except folkmoot.SetupError as error:
            assert "events_longrun.jsonl, line " in str(error)
        else:
            assert len(run.tables()["speech"]) == 3


def test_a_run_imported_by_the_first_importer_still_reads_the_same(run, tmp_path):
    (tmp_path / "run.db").write_bytes(gzip.decompress(KEPT.read_bytes()))
    kept = folkmoot.open_run(tmp_path)
    assert (kept.stats(), kept.tables()) == (run.stats(), run.tables())
