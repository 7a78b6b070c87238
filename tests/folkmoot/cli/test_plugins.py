"""Plugins: the example, what happens without one, and broken ones."""

import json
import shlex
from pathlib import Path

import pytest

import folkmoot
from ledgers.runfile.reader import RunReader

EXAMPLE = Path(__file__).parents[3] / "examples" / "prayer"
PRAYER = EXAMPLE / "prayer.py"
SMALL = ("--villagers", 3, "--duration", "6m")
HEAD = "from folkmoot.plugins import Plugin\nplugin = Plugin()\n"


def write(code, name="mine.py"):
    Path(name).write_text(HEAD + code + "\n")
    return name


def events(run):
    return list(folkmoot.open_run(run).events())


def test_a_plugin_changes_its_own_run_alike_in_both_kinds_of_mind_and_no_other(cli):
    cli("run", "--out", "before", *SMALL)
    assert cli("run", "--out", "inline", "--plugin", PRAYER, *SMALL).status == 0
    assert cli("run", "--out", "process", "--plugin", PRAYER, "--minds", "process", *SMALL).status == 0
    cli("run", "--out", "after", *SMALL)
    assert events("inline") == events("process") != events("before") == events("after")
    run = folkmoot.open_run("inline")
    assert run.stats()["actions_done"]["pray"] > 0
    assert any("doubt: going without prayer" in call["prompt"] for call in run.calls())
    assert any(" doubt " in call["prompt"] for call in run.calls(since="2m"))
    refusal = cli("run", "--set", 'plugins=["prayer"]', *SMALL)
    assert (refusal.status, "--plugin prayer.py" in refusal.err) == (2, True)


def test_a_run_opens_without_its_plugin_and_goes_on_only_with_it(cli):
    changes = ("--set", "prompts.actions.meaning.pray=kneel", "--set", "people=[{weights={doubt=2}}]")
    cli("run", "--out", "r", "--plugin", PRAYER, *changes, *SMALL)
    assert any("pray - kneel" in call["prompt"] for call in folkmoot.open_run("r").calls())
    for words in (("resume", "r", "--duration", "9m"), ("replay", "r"), ("fork", "r", "--at", "2m", "--out", "f")):
        refusal = cli(*words)
        assert (refusal.status, "--plugin prayer.py" in refusal.err) == (2, True)
        assert cli(*words, "--plugin", PRAYER).status == 0
    cli("run", "--out", "whole", "--plugin", PRAYER, *changes, "--villagers", 3, "--duration", "9m")
    assert events("r") == events("whole")
    for words in (
        ("stats", "f"),
        ("audit", "f"),
        ("report", "r"),
        ("export", "r", "--out", "d", "--creator", "Test"),
        ("verify", "d"),
    ):
        assert cli(*words).status == 0
    record = RunReader("d").meta["stretches"][-1]
    assert (record["plugins"][0]["name"], record["axes"][9]) == ("prayer", "doubt")
    page = Path("r/report.html").read_text("utf-8")
    assert "Doubt" in page
    assert record["plugins"][0]["digest"] in page


def test_the_example_experiment_uses_an_action_an_axis_and_a_measure(cli):
    small = ("--seeds", 1, "--jobs", 1, "--villagers", 3, "--duration", "6m")
    assert cli("experiment", EXAMPLE / "experiment.toml", "--plugin", PRAYER, "--out", "e", *small).status == 0
    values = {run["condition"]: run["values"]["prayers"] for run in json.loads(Path("e/runs.json").read_text())}
    assert values["devout"] == folkmoot.open_run("e/runs/devout/1").stats()["actions_done"]["pray"]
    assert values["secular"] == 0
    assert any("the gods have forgotten" in call["prompt"] for call in folkmoot.open_run("e/runs/fearful/1").calls())
    results = Path("e/results.json").read_text()
    for words in (("experiment", "e"), ("export", "e", "--out", "d", "--creator", "Test"), ("verify", "d")):
        assert cli(*words).status == 0
    assert json.loads(Path("d/results.json").read_text()) == json.loads(results)
    assert Path("e/results.json").read_text() == results
    assert "--plugin prayer.py" in cli("experiment", "e", "--seeds", 2).err


def test_a_broken_measure_pauses_an_experiment_until_it_is_mended(cli):
    Path("e.toml").write_text('seeds = 1\nmeasures = ["mine"]\n[settings]\nvillagers = 2\nduration = "1m"\n')
    pause = cli("experiment", "e.toml", "--out", "e", "--plugin", write("plugin.measure('mine')(lambda run: 1e999)"))
    assert (pause.status, "must be a finite number" in pause.err) == (3, True)
    assert pause.err.strip().endswith("experiment e --plugin mine.py")
    for value in (7, 8):
        results = folkmoot.experiment("e", plugins=write(f"plugin.measure('mine')(lambda run: {value})"))
        assert results.runs[0]["values"] == {"mine": value}


def test_a_skill_can_approach_its_target_and_gather(cli):
    code = (
        "@plugin.action('greet', targets=lambda me: me.in_view, weight=30)\n"
        "def greet(body):\n    yield body.approach()\n    yield body.gather('oak_log')"
    )
    run = folkmoot.run(out="r", villagers=4, duration="5m", plugins=write(code))
    ended = [event["data"] for event in run.events(kind="action_ended") if event["data"]["intent"]["option"] == "greet"]
    assert any(each["result"] == "done" and each["intent"]["person"] for each in ended)
    assert run.audit().passed


def test_an_installed_plugin_counts_only_where_the_settings_name_it(cli, monkeypatch, tmp_path):
    info = tmp_path / "site" / "faith-1.2.dist-info"
    info.mkdir(parents=True)
    (info / "METADATA").write_text("Metadata-Version: 2.1\nName: faith\nVersion: 1.2\n")
    (info / "entry_points.txt").write_text("[folkmoot.plugins]\nfaith = faith_module:plugin\n")
    (info.parent / "faith_module.py").write_bytes(PRAYER.read_bytes())
    monkeypatch.syspath_prepend(info.parent)
    named = folkmoot.run(out="a", villagers=2, duration="2m", minds="process", settings={"plugins": ["faith"]})
    assert "pray" in named.stats()["options_offered"]
    assert RunReader("a").meta["stretches"][0]["plugins"][0]["version"] == "1.2"
    assert "pray" not in folkmoot.run(out="b", villagers=2, duration="2m").stats()["options_offered"]


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("def (", "SyntaxError: invalid syntax (mine.py, line 3)"),
        ("raise SystemExit(0)", "SystemExit"),
        ("del plugin", "is no plugin"),
        ("plugin.action('pray')", "pray has no skill"),
        ("plugin.action('pray')(lambda body: body.wait(1))", "pray has no skill"),
        ("@plugin.action\ndef pray(body): yield", "is no name"),
        ("@plugin.action('talk')\ndef talk(body): yield", "Folkmoot has taken"),
        ("plugin.axis('hunger', '')(min)", "Folkmoot has taken"),
        ("plugin.axis('a', '')(min)\nplugin.axis('a', '')(min)", "declared twice"),
    ],
)
def test_a_plugin_that_cannot_be_loaded_is_refused_before_a_run_is_made(cli, code, words):
    refusal = cli("run", "--out", "r", "--plugin", write(code), *SMALL)
    assert (refusal.status, words in refusal.err, Path("r").exists()) == (2, True, False)


AXIS = "plugin.axis('a', 'b')(lambda me: {} if me.time > 60 else 1)"
SKILL = (
    "@plugin.action('a', weight=99, when=lambda me: me.time > 60)\ndef a(body):\n    yield body.wait(1)\n    yield {}"
)


@pytest.mark.parametrize(
    ("code", "broken", "mended", "words", "minds"),
    [
        (AXIS, "101", "1", "from 0 to 100, not 101", "inline"),
        (AXIS, "float('nan')", "1", "not nan", "process"),
        (AXIS, "1 / 0", "1", "ZeroDivisionError: division by zero (mine.py, line 3)", "inline"),
        (SKILL, "5", "body.wait(5)", "must yield steps", "inline"),
        (SKILL, "body.wait(-1)", "body.wait(5)", "(mine.py, line 6)", "inline"),
    ],
)
def test_a_fault_in_a_plugin_pauses_the_run_and_the_printed_command_goes_on(cli, code, broken, mended, words, minds):
    pause = cli("run", "--out", "r", "--plugin", write(code.format(broken)), "--minds", minds, *SMALL)
    assert (pause.status, words in pause.err) == (3, True)
    write(code.format(mended))
    command = shlex.split(pause.err.splitlines()[-1])
    assert cli(*command[command.index("resume") :]).status == 0
    cli("run", "--out", "whole", "--plugin", "mine.py", *SMALL)
    assert events("r") == events("whole")


def test_a_run_cannot_go_on_with_other_axes_or_more_plugins(cli):
    cli("run", "--out", "r", "--plugin", write(AXIS.format(1)), *SMALL)
    assert "Start a new run" in cli("fork", "r", "--at", "1m", "--plugin", "mine.py", "--plugin", PRAYER).err
    refusal = cli("resume", "r", "--duration", "9m", "--plugin", write("plugin.axis('z', '')(lambda me: 1)"))
    assert (refusal.status, "same axes" in refusal.err) == (2, True)
