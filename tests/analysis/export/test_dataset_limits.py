import zipfile

import pytest

import folkmoot


def test_a_small_zip_with_a_huge_list_of_checksums_is_refused(tmp_path, cli):
    with zipfile.ZipFile(tmp_path / "small.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("folkmoot.json", "{}")
        archive.writestr("SHA256SUMS", "\n" * 1_000_001)
    for command in ("verify", "stats"):
        status, _, error = cli(command, tmp_path / "small.zip")
        assert status == 2 and "SHA256SUMS is over 1 MB" in error


@pytest.mark.parametrize("name", ["folkmoot.json", "datapackage.json", "figures.json"])
def test_json_that_would_fill_the_memory_is_refused(copy, name):
    (copy / name).write_bytes(b"[" + b"{}," * 1_300_000 + b"{}]")
    with pytest.raises(folkmoot.SetupError, match=f"{name} holds millions of values"):
        folkmoot.verify(copy)


@pytest.mark.parametrize("name", ["events.jsonl", "events.csv"])
def test_a_huge_line_is_refused(copy, name):
    (copy / name).write_bytes(b"first\n" + b"," * 16_000_000)
    with pytest.raises(folkmoot.SetupError, match=f"{name} has a line of over 16 MB"):
        folkmoot.verify(copy)


def test_blank_lines_are_refused_at_the_first(copy):
    (copy / "events.jsonl").write_bytes(b"\n" * 1000)
    with pytest.raises(folkmoot.SetupError, match=r"events\.jsonl has a line that is not a row"):
        folkmoot.open_run(copy).stats()
