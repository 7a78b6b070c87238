import shutil
import zipfile

import pytest

import folkmoot
from folkmoot import SetupError
from tests.analysis.export.shelf import CREATOR, contents, edit_json, forge


def zipped(folder, path, inside=""):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, content in contents(folder).items():
            archive.writestr(inside + name, content)
            archive.writestr(f"__MACOSX/{inside}._{name}", b"")
    return path


def test_a_dataset_reads_as_its_run_does_and_is_not_changed(village, copy, tmp_path):
    before, written = contents(copy), copy.stat().st_mtime_ns
    opened = folkmoot.open_run(copy)
    assert opened.folder == copy and opened.settings == village.settings and opened.status() == village.status()
    assert list(opened.events()) == list(village.events()) and list(opened.calls()) == list(village.calls())
    assert opened.stats(since="1m") == village.stats(since="1m") and opened.audit() == village.audit()
    assert (contents(copy), copy.stat().st_mtime_ns) == (before, written)


def test_the_commands_that_take_a_run_take_a_zip(village, bare, cli, tmp_path):
    archive = zipped(bare, tmp_path / "1234567.zip")
    for words in (["stats", "--json"], ["events"], ["status", "--json"]):
        assert cli(*words, archive)[:2] == (0, cli(*words, village.folder).out)
    assert cli("hearsay", archive).out.splitlines()[:-1] == cli("hearsay", village.folder).out.splitlines()[:-1] != []
    assert cli("report", archive).status == cli("verify", archive).status == 0
    assert [path.suffix for path in sorted(tmp_path.iterdir())] == [".zip", ".html"]


def test_it_opens_however_it_was_downloaded(village, dataset, tmp_path):
    nested = tmp_path / "upload"
    nested.mkdir()
    zipped(dataset, nested / "dataset.zip", "some/folder/")
    few = tmp_path / "few"
    few.mkdir()
    for name in ("folkmoot.json", "SHA256SUMS", "events.jsonl", "calls.jsonl", "attempts.jsonl"):
        shutil.copy(dataset / name, few)
    for place in (
        nested / "dataset.zip",
        zipped(nested, tmp_path / "files-archive"),
        few,
        dataset / "datapackage.json",
    ):
        assert folkmoot.open_run(place).status() == village.status()
    (few / "calls.jsonl").unlink()
    with pytest.raises(SetupError, match=r"lacks calls\.jsonl"):
        folkmoot.open_run(few)


def test_without_prompts_the_audit_claims_no_check_of_them(village, bare):
    whole, partial = village.audit().rules, folkmoot.open_run(bare).audit().rules
    assert (whole[2].verdict, partial[2].verdict, partial[2].checks) == ("held", "untested", 0)
    assert partial[5].checks < whole[5].checks and "prompts, which this dataset leaves out" in partial[5].unseen
    assert partial[0] == whole[0] and partial[13] == whole[13]
    assert all("prompt" not in call for call in folkmoot.open_run(bare).calls())


def test_it_replays_and_forks_even_without_prompts(village, bare, tmp_path):
    assert folkmoot.replay(bare) == folkmoot.replay(village)
    fork = folkmoot.fork(bare, at="2m", out=tmp_path / "fork")
    assert list(fork.calls()) == list(village.calls())


def test_what_cannot_work_says_so(bare, tmp_path):
    with pytest.raises(SetupError, match="folkmoot fork"):
        folkmoot.resume(bare, duration="1h")
    with pytest.raises(SetupError, match="has no prompts"):
        folkmoot.export(bare, out=tmp_path / "out", creators=CREATOR, prompts=True)
    with pytest.raises(SetupError, match="exported without --no-prompts"):
        folkmoot.trajectories(bare, out=tmp_path / "out")
    with pytest.raises(SetupError, match="is one run"):
        folkmoot.open_run(bare / "runs" / "a" / "1")


def test_a_download_that_broke_off_gives_no_figures(copy, tmp_path):
    archive = zipped(copy, tmp_path / "all.zip")
    assert folkmoot.open_run(copy).status()["events"]
    for place, file in ((copy, copy / "events.jsonl"), (archive, archive)):
        file.write_bytes(b"".join(file.read_bytes().splitlines(keepends=True)[:50]))
        with pytest.raises(SetupError, match="Download"):
            folkmoot.open_run(place)


@pytest.mark.parametrize(
    ("name", "change", "says"),
    [
        ("folkmoot.json", edit_json(lambda manifest: manifest.update(format=99)), "Upgrade Folkmoot"),
        ("folkmoot.json", lambda _: b"[]", "damaged"),
        ("events.jsonl", lambda text: text.replace(b'{"seq":3,', b'{"seq":"x",'), "events.jsonl, line 3: seq"),
        ("events.jsonl", lambda text: text.replace(b'{"seq":3,', b'{"seq":2,'), "damaged"),
        ("calls.jsonl", lambda text: text.replace(b'"digest":"', b'"digest":"z', 1), "damaged"),
        ("prompts.jsonl.xz", lambda text: text.replace(b"You are", b"You were", 1), "does not match its digest"),
        ("prompts.jsonl.xz", lambda text: text.partition(b"\n")[2], "call 1 is missing"),
    ],
)
def test_a_strangers_faulty_dataset_gets_a_clear_error(copy, name, change, says):
    forge(copy, name, change)
    with pytest.raises(SetupError, match=says):
        list(folkmoot.open_run(copy).calls())
