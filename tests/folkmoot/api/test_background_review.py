"""The process that reviews a log during its run changes no result, and does not outlive the run."""

import subprocess
import sys

import psutil
import pytest

import folkmoot
from folkmoot.api import background_review
from folkmoot.api.review import Review
from folkmoot.engine.launch import launch
from folkmoot.engine.progress import Progress
from ledgers.runfile.writer import RunWriter
from tests.stubs import GEMINI
from tests.stubs.fixtures import stub  # noqa: F401
from world_configs.loading import load_settings


@pytest.fixture(autouse=True)
def at_once(monkeypatch):
    monkeypatch.setattr(background_review, "WORTH_IT_SECONDS", 0)


def followers_of(process, folder):
    return [child for child in process.children() if str(folder) in child.as_dict(["cmdline"], ())["cmdline"]]


@pytest.mark.usefixtures("stub")
@pytest.mark.parametrize(("model", "duration"), [("baseline", "1h"), (GEMINI, "10m")])
def test_it_finds_what_a_review_afterwards_finds(tmp_path, monkeypatch, model, duration):
    monkeypatch.setattr(background_review, "review", None)  # so that this process cannot stand in
    settings = load_settings(overrides={"villagers": 8, "duration": duration, "model": model, "minds": "inline"})
    with background_review.BackgroundReview(tmp_path, None) as following:
        launch(settings, tmp_path, following.on_progress)
        review = following.review()
    run = folkmoot.open_run(tmp_path)
    assert review == Review(run.audit(), run.stats())
    assert [path.name for path in tmp_path.iterdir()] == ["run.db"]


def test_if_it_dies_the_log_is_reviewed_all_the_same(tmp_path):
    with background_review.BackgroundReview(tmp_path, None) as following:
        launch(load_settings(overrides={"villagers": 3, "duration": "5m"}), tmp_path, following.on_progress)
        (child,) = followers_of(psutil.Process(), tmp_path)
        child.kill()
        assert following.review().audit == folkmoot.open_run(tmp_path).audit()


def test_it_is_gone_when_a_run_pauses(tmp_path):
    RunWriter.create(tmp_path, load_settings().model_dump(mode="json")).close()
    with background_review.BackgroundReview(tmp_path, None) as following:
        following.on_progress(Progress(1, 2, 1, 1, 0, 0))
        (child,) = followers_of(psutil.Process(), tmp_path)
    assert not child.is_running()


def test_it_ends_by_itself_when_the_run_is_killed(tmp_path):
    RunWriter.create(tmp_path, load_settings().model_dump(mode="json")).close()
    code = "import sys; from folkmoot.api.background_review import follow; follow(sys.argv[1])"
    orphan = subprocess.run([sys.executable, "-c", code, tmp_path], input=b"", capture_output=True, timeout=120)
    assert (orphan.returncode, orphan.stdout) == (0, b"")
