"""The command that a pause prints is run as it stands."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

import folkmoot
from folkmoot.api.endings import as_call, as_flags, left_to_choose
from folkmoot.cli.terminal import command
from tests.folkmoot.experiments.bench import PAID
from tests.stubs import GEMINI, GEMINI_STRONG
from tests.stubs.fixtures import stub  # noqa: F401

SMALL = ("--villagers", 2, "--duration", "1m", "--minds", "inline")
pytestmark = [pytest.mark.usefixtures("stub"), pytest.mark.skipif(not shutil.which("bash"), reason="needs bash")]


def printed(output):
    """The words after the program in the last line, as a real shell splits them."""
    line = output.splitlines()[-1]
    assert line.startswith("To go on: ")
    split = subprocess.run(["bash", "-c", f"printf '%s\\0' {line[10:]}"], capture_output=True, check=True)
    return os.fsdecode(split.stdout).split("\0")[1:-1]


@pytest.mark.parametrize("folder", ["r", "-it's a $run", "two\nlines ü"])
def test_a_run_goes_on_after_its_budget_is_spent(cli, folder):
    status, _, err = cli("run", *SMALL, "--model", GEMINI, "--budget", 0.003, f"--out={folder}")
    assert status == 3
    assert printed(cli("status", f"./{folder}").out) == printed(err)
    assert cli(*printed(err)).status == 0
    assert folkmoot.open_run(folder).status()["state"] == "finished"


def test_a_fork_goes_on_after_its_budget_is_spent(cli):
    cli("run", *SMALL, "--out", "parent")
    status, _, err = cli("fork", "parent", "--at", 10, "--model", GEMINI, "--budget", 0, "--out", "f")
    assert (status, printed(err)[:2], cli(*printed(err)).status) == (3, ["resume", "f"], 0)


@pytest.mark.parametrize("setting", ["model", "seats.2.model"])
def test_a_retired_model_leaves_one_blank_to_fill(cli, stub, setting):  # noqa: F811
    def on_progress(_):
        stub.prices.pop(GEMINI.partition("/")[2], None)

    with pytest.raises(folkmoot.RunPaused, match=r"in place of MODEL\.\nTo go on: .*model'?[=:] ?'MODEL'"):
        folkmoot.run(
            out="r", villagers=2, duration=60, settings={setting: GEMINI}, minds="inline", on_progress=on_progress
        )
    words = [word.replace("MODEL", GEMINI_STRONG) for word in printed(cli("status", "r").out)]
    assert cli(*words).status == 0


def test_a_model_that_is_always_cut_off_goes_on_with_more_room(cli, stub):  # noqa: F811
    stub.fault_share, stub.faults = 1, ["cut_off"]
    status, _, err = cli("run", *SMALL, "--duration", "5m", "--model", GEMINI, "--out", "r")
    stub.fault_share = 0
    assert (status, printed(err)[2]) == (3, "--set")
    cli(*printed(err))
    assert folkmoot.open_run("r").status()["state"] == "finished"
    assert stub.log[-1].limit > stub.log[0].limit


def test_a_later_pause_does_not_repeat_what_an_earlier_one_needed(cli):
    def stop(_):
        raise folkmoot.RunPaused("Enough.")

    cli("run", *SMALL, "--model", GEMINI, "--budget", 0, "--out", "r")
    with pytest.raises(folkmoot.RunPaused):
        folkmoot.resume("r", budget=50, on_progress=stop)
    assert printed(cli("status", "r").out) == ["resume", "r"]


def test_the_call_that_python_is_given_goes_on(tmp_path):
    with pytest.raises(folkmoot.RunPaused) as paused:
        folkmoot.run(out=tmp_path / "it's", villagers=2, duration=60, model=GEMINI, minds="inline", budget=0)
    assert paused.value.needs["budget"] > 0
    assert eval(str(paused.value).rpartition("To go on: ")[2]).status()["state"] == "finished"


@pytest.mark.parametrize(
    "words", [("experiment", "mine.toml"), ("arena", GEMINI, "baseline", "--scenario", "tokens", "--seeds", 1)]
)
def test_many_runs_go_on_after_their_budget_is_spent(cli, words):
    Path("mine.toml").write_text(PAID)
    status, _, err = cli(*words, "--out", "my runs", "--budget", 0, "--jobs", 1, "--minds", "inline")
    assert (status, printed(err)[:4]) == (3, [words[0], "my runs", "--jobs", "1"])
    assert cli(*printed(err)).status == 0


def test_a_folder_that_begins_with_a_tilde_is_not_taken_for_a_home(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    assert printed(f"To go on: {command('resume', tmp_path / '~')}")[-1] == str(tmp_path / "~")


def test_settings_are_spelt_for_the_shell_and_for_python():
    needs = {"budget": 10.0, "settings": {"models.cheap.max_output_tokens": 4096, "seats.2.model": None}}
    assert (
        " ".join(as_flags(needs)) == "--budget 10 --set models.cheap.max_output_tokens=4096 --set seats.2.model=MODEL"
    )
    assert as_call("resume", Path("r"), needs, False) == (
        "folkmoot.resume('r', budget=10, settings={'models.cheap.max_output_tokens': 4096, 'seats.2.model': 'MODEL'})"
    )
    assert left_to_choose(needs) == ["Put your own choice in place of MODEL."]


def test_an_mcp_server_says_what_to_add_to_its_command(cli, monkeypatch):
    def hold(*_):
        raise folkmoot.RunPaused("The budget is used up.", needs={"budget": 10})

    monkeypatch.setattr("folkmoot.mcp.hosting.HostedRun.run", hold)
    monkeypatch.setattr("folkmoot.cli.mcp_command._take_standard_output", lambda: None)
    status, _, err = cli("mcp", "village", "--out", "r", "--budget", 5)
    assert (status, err.endswith("the same command again, with this at its end: --budget 10\n")) == (3, True)
