import shutil

import pytest

import folkmoot


@pytest.mark.parametrize("given", ["study", "study/data", "study/data/events_obs2.jsonl", "study.zip", "speech"])
def test_a_later_study_is_told_from_the_first(tmp_path, given):
    (tmp_path / "study" / "data").mkdir(parents=True)
    (tmp_path / "study" / "data" / "events_obs2.jsonl").write_text("{}")
    (tmp_path / "speech").mkdir()
    (tmp_path / "speech" / "speech_timeline_obs2.txt").write_text("#")
    shutil.make_archive(str(tmp_path / "study"), "zip", tmp_path / "study")
    with pytest.raises(folkmoot.SetupError, match=r"Observation #2, .* That is not Observation #1"):
        folkmoot.import_will(tmp_path / given, out=tmp_path / "run")
    assert not (tmp_path / "run").exists()
