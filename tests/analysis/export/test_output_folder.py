import os

import pytest

import folkmoot


@pytest.mark.parametrize(("write", "more"), [(folkmoot.export, {"creators": "Lab"}), (folkmoot.trajectories, {})])
def test_the_folder_is_absent_until_it_is_whole(village, tmp_path, write, more):
    out, seen = tmp_path / "out", []
    write(village.folder, out=out, on_progress=lambda _: seen.append(out.exists()), **more)
    assert set(seen) == {False} and (out / "README.md").is_file() and list(tmp_path.iterdir()) == [out]


def test_samples_cannot_name_a_run_whose_name_is_not_utf_8(tmp_path):
    with pytest.raises(folkmoot.SetupError, match="is not UTF-8 text"):
        folkmoot.trajectories(tmp_path / os.fsdecode(b"run\xff"), out=tmp_path / "out")
