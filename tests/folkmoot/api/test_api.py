import re
import subprocess
import sys
from datetime import timedelta
from pathlib import Path

import pytest

import folkmoot
from analysis.audit.menus import FairMenus
from ledgers.runfile.reader import RunReader
from tests.docs.pages import DOCS


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    folder = tmp_path_factory.mktemp("api")
    return folkmoot.run("will-1", out=folder, villagers=3, duration=timedelta(minutes=5), settings={"talk.turns": 3})


def python(*words, cwd):
    return subprocess.run([sys.executable, *words], cwd=cwd, capture_output=True, encoding="utf-8")


def test_every_public_name_is_there_and_in_the_manual():
    manual = (DOCS / "python.md").read_text(encoding="utf-8")
    assert [name for name in folkmoot.__all__ if not getattr(folkmoot, name) or f"`{name}" not in manual] == []
    assert not hasattr(folkmoot, "launch")


def test_the_manuals_examples_run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    examples = re.findall(r"```python\n(.*?)```", (DOCS / "python.md").read_text(encoding="utf-8"), re.DOTALL)
    exec("\n".join(examples), {})
    assert capsys.readouterr().out.endswith("True\n")


def test_a_run_gives_back_its_settings_and_standing(run):
    assert (run.settings["talk"]["turns"], run.settings["duration"]) == (3, 300)
    status = folkmoot.open_run(run).status()
    assert [status[key] for key in ("state", "t", "day", "alive", "spent_usd")] == ["finished", 300, 1, 3, 0]


def test_a_decision_can_be_followed_to_its_prompt_and_answer(run):
    decided = next(run.events(kind="decided", villager="v002"))["data"]
    (call,) = [call for call in run.calls(villager="v002") if call["call"] == decided["call"]]
    assert call["answer"]["choice"] == decided["choice"]
    assert decided["intent"]["option"] in call["prompt"]
    assert decided["choice"] in call["schema"]["properties"]["choice"]["enum"]
    assert sum(call["tokens_in"] for call in run.calls(until="2m")) == run.stats(until="2m")["tokens_in"]


def test_a_bad_argument_is_named():
    with pytest.raises(folkmoot.SetupError, match=r'^villagers=: "villagers" must be at least 1'):
        folkmoot.run(villagers=0)
    with pytest.raises(folkmoot.SetupError, match=r"^settings= takes a dictionary"):
        folkmoot.run(settings="mine.toml")


def test_ctrl_c_pauses_a_run_and_resume_ends_it_as_if_undisturbed(run, tmp_path):
    def interrupt(progress):
        if not seen:
            seen.append(progress)
            raise KeyboardInterrupt

    seen = []
    with pytest.raises(folkmoot.RunPaused, match=r"folkmoot.resume\("):
        folkmoot.run(
            "will-1", out=tmp_path, villagers=3, duration=300, settings={"talk": {"turns": 3}}, on_progress=interrupt
        )
    assert list(folkmoot.resume(tmp_path).events()) == list(run.events())


def test_a_breach_of_the_audit_is_a_warning(tmp_path, monkeypatch):
    monkeypatch.setattr(FairMenus, "on_offered", lambda rule, event, _: rule.require(False, event, "planted"))
    monkeypatch.setattr("folkmoot.api.background_review.WORTH_IT_SECONDS", float("inf"))
    with pytest.warns(RuntimeWarning, match="breaches rule 4") as warned:
        folkmoot.run(out=tmp_path, villagers=2, duration=30)
    assert warned[0].filename == __file__


def test_an_estimate_is_near_what_a_run_then_takes(tmp_path):
    settings = {"villagers": 12, "duration": "10m"}
    calls = folkmoot.run(out=tmp_path, settings=settings).stats()["calls"]
    assert folkmoot.estimate(settings=settings)["calls"] == pytest.approx(calls, rel=0.5)


def test_importing_the_package_loads_no_heavy_library(tmp_path):
    loaded = python("-c", "import folkmoot, sys; print(*sys.modules)", cwd=tmp_path).stdout.split()
    assert "folkmoot" in loaded
    assert {"sqlalchemy", "pydantic", "numpy", "typer"}.isdisjoint(loaded)


@pytest.mark.parametrize("mine", ["analysis.py", "brain/__init__.py"])
def test_a_users_own_module_that_shadows_one_of_ours_is_named(tmp_path, mine):
    (tmp_path / mine).parent.mkdir(exist_ok=True)
    (tmp_path / mine).write_text("print('mine ran')")
    culprit = f"{tmp_path / Path(mine).parts[0]} shadows Folkmoot's own package"
    imported, commanded = (
        python("-c", "import folkmoot", cwd=tmp_path),
        python("-m", "folkmoot", "presets", cwd=tmp_path),
    )
    assert f"ImportError: {culprit}" in imported.stderr
    assert (commanded.returncode, commanded.stdout, commanded.stderr.startswith(culprit)) == (2, "", True)


def test_a_plain_folder_of_that_name_shadows_nothing(tmp_path):
    (tmp_path / "analysis").mkdir()
    assert python("-c", "import folkmoot; folkmoot.open_run", cwd=tmp_path).returncode == 0


def test_a_resume_records_each_changed_value_under_its_dotted_key(tmp_path):
    run = folkmoot.run(out=tmp_path, villagers=2, duration=30, settings={"models.cheap.timeout": 9})
    folkmoot.resume(run, duration=60, settings={"models.cheap.temperature": 0.5})
    texts = [notice.text for notice in RunReader(tmp_path).notices() if notice.kind == "resumed"]
    assert texts == ["Resumed with duration = 60, models.cheap.temperature = 0.5."]
