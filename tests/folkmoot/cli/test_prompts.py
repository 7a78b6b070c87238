"""Rewording prompts: the printed file, its faults, and every text overridden at once."""

import re
import string
import tomllib

import pytest

import folkmoot
from ledgers.runfile.reader import RunReader
from ledgers.runfile.writer import RunWriter
from world_configs.loading import load_settings, presets
from world_configs.wording import WORDINGS, Prompts

SMALL = ("--villagers", 3, "--duration", "3m")
BAIT = "{x.__class__}"
BRIEFLY = {
    "village": {"villagers": 6, "duration": "25m", "nature.day": "10m", "mind.tom_order": 2},
    "will-1": {"villagers": 5, "duration": "6m", "mind.strategy": "reflection_planning"},
}


def prompts_of(run):
    return [text for call in folkmoot.open_run(run).calls() for text in (call["system"], call["prompt"])]


def every_text(reword):
    return {
        table: {
            name: reword(text) if isinstance(text, str) else {entry: reword(each) for entry, each in text.items()}
            for name, text in kind.defaults().items()
        }
        for table, kind in WORDINGS.items()
    }


def marked(text):
    return " ".join(
        ["§", *(f"{{{name}}}" for _, name, _, _ in string.Formatter().parse(text) if name), "{" + BAIT + "}"]
    )


@pytest.mark.parametrize("reword", [marked, lambda text: "§"], ids=["marked", "without placeholders"])
@pytest.mark.parametrize("preset", presets())
def test_every_text_can_be_reworded_and_stays_text(preset, reword, tmp_path):
    settings = BRIEFLY.get(preset, {"duration": "6m"}) | {"prompts": every_text(reword)}
    run = folkmoot.run(preset, out=tmp_path, settings=settings)
    sent = "\n".join(set(prompts_of(run)))
    assert run.audit().passed
    assert "§" in sent
    assert "<class" not in sent
    assert "{" + BAIT not in sent
    assert (BAIT in sent) == (reword is marked)
    phrases = {each.strip() for text in Prompts({}).texts() for each in re.split(r"\{\w+\}|\n", text)}
    spoken = " ".join(str(call["answer"]) for call in run.calls())
    assert [each for each in phrases if each.count(" ") >= 2 and each in sent and each not in spoken] == []


@pytest.mark.parametrize("preset", presets())
def test_the_printed_file_gives_the_same_settings_and_wording(cli, preset, tmp_path):
    (tmp_path / "all.toml").write_text(cli("prompts", preset).out, encoding="utf-8")
    printed, usual = load_settings("all.toml"), load_settings(preset)
    assert printed.model_dump(exclude={"prompts"}) == usual.model_dump(exclude={"prompts"})
    assert printed.prompts.keys() == WORDINGS.keys()
    assert list(Prompts(printed.prompts).texts()) == list(Prompts({}).texts())


def test_the_file_printed_for_a_file_lives_the_same_run(cli, tmp_path):
    (tmp_path / "mine.toml").write_text(
        'extends = "will-1"\n[goods]\nstart_with = {bread = 2}\n[[people]]\nname = "さくら"\nweights = {sleep = 2}\n'
        '[prompts.menu]\nheading = """Pick\n{{one}} of "these":"""\n',
        encoding="utf-8",
    )
    (tmp_path / "all.toml").write_text(cli("prompts", "mine.toml", "--set", "seed=4").out, encoding="utf-8")
    cli("run", "mine.toml", "--seed", 4, "--out", "a", *SMALL)
    cli("run", "all.toml", "--out", "b", *SMALL)
    assert prompts_of("a") == prompts_of("b")
    assert any('Pick\n{one} of "these":' in text for text in prompts_of("b"))
    assert tomllib.loads(cli("prompts", "all.toml").out) == tomllib.loads((tmp_path / "all.toml").read_text("utf-8"))


@pytest.mark.parametrize("wrong", ["{dya}", "{day.__class__}", "{day[0]}", "{day!r}", "{day:>999}", "{}", "{0}"])
@pytest.mark.parametrize("quotes", ['"""', "'''"])
def test_a_wrong_placeholder_is_refused_with_its_own_line(cli, tmp_path, wrong, quotes):
    text = f"summary = {quotes}\n" + "Filler.\n" * 70 + f"On {wrong}:\n{{words}}{quotes}\n"
    (tmp_path / "s.toml").write_text(f"seed = 2\n[prompts.memory]\n{text}")
    (tmp_path / "e.toml").write_text(f'measures = ["calls"]\n[conditions.a]\n[conditions.b.prompts.memory]\n{text}')
    for words, place in ((("run", "s.toml"), "s.toml, line 74"), (("experiment", "e.toml"), "e.toml, line 75")):
        refusal = cli(*words)
        assert refusal.status == 2
        assert f'{place}: "prompts.memory.summary" has the unknown placeholder "{wrong}"' in refusal.err


def test_a_fork_is_reworded_from_its_parting_and_the_report_shows_it_as_text(cli, tmp_path):
    cli("run", "--out", "r", *SMALL)
    assert cli("fork", "r", "--at", "1m", "--out", "f", "--set", "prompts.menu.heading=<b>Pick</b>").status == 0
    fork = folkmoot.open_run("f")
    assert not any("<b>Pick" in call["prompt"] for call in fork.calls(until="1m"))
    assert any("<b>Pick" in call["prompt"] for call in fork.calls(since="1m"))
    assert cli("replay", "f").status == cli("report", "f").status == 0
    page = (tmp_path / "f" / "report.html").read_text("utf-8")
    assert re.search(r"menu\.heading.{0,40}&lt;b&gt;Pick&lt;/b&gt;.{0,40}" + WORDINGS["menu"].heading, page, re.DOTALL)
    assert "<b>Pick" not in page


def test_hostile_wording_in_a_stored_run_is_left_out(cli):
    cli("run", "--out", "r", *SMALL)
    hostile = RunReader("r").meta["settings"] | {"prompts": {"memory": {"episode": "{words.__class__}"}}}
    with RunWriter.reopen("r") as writer:
        writer.set_meta("settings", hostile)
    assert cli("resume", "r", "--duration", "29m").status == 0
    sent = "\n".join(prompts_of(folkmoot.open_run("r")))
    assert "You recall:\nDay " in sent and "<class" not in sent
