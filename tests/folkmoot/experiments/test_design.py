from pathlib import Path

import pytest

from folkmoot.experiments.design import read_design
from folkmoot.experiments.options import ExperimentOptions
from ledgers.errors import SetupError
from tests.folkmoot.experiments.bench import FREE
from world_configs.loading import Override, experiment_presets, load_settings, presets

ONE = 'measures = ["killings"]\n'


def planned(name, seeds=None, **given):
    return read_design(
        name, ExperimentOptions.of([Override(key, value, f"--{key}") for key, value in given.items()], seeds)
    )


@pytest.mark.parametrize("name", experiment_presets())
def test_every_preset_is_a_design(name):
    assert name not in presets()
    assert planned(name)[0].name == name
    with pytest.raises(SetupError, match="folkmoot experiment"):
        load_settings(name)


def test_three_lessons_removes_one_thing_at_a_time():
    control, *others = planned("three-lessons")[0].conditions
    removed = [
        [(table, key) for table, values in each.settings.items() if values != control.settings[table]
         for key in values if values[key] != control.settings[table][key]]
        for each in others
    ]  # fmt: skip
    assert removed == [
        [("talk", "news_slot"), ("talk", "free_news_slot")],
        [("talk", "agreement_slot")],
        [("goods", "handover")],
        [("agreements", "breach_grudge")],
        [("menu", "live_facts")],
    ]
    assert control.settings["probes"]["every"]


def test_a_condition_beats_an_option_which_beats_the_file(design):
    name = design(FREE + "[settings]\nvillagers = 4\nlanguage = 'ja'")
    plan, told = planned(name, villagers="5", model="ollama/pebble")
    assert [[each.settings[key] for key in ("villagers", "language", "model")] for each in plan.conditions] == [
        [5, "ja", "ollama/pebble"],
        [5, "ja", "random"],
    ]
    assert told == ["chance keeps its own setting in spite of --model."]


def test_a_condition_may_have_its_own_preset_and_control(design):
    Path("studies").mkdir()
    design("villagers = 7", "studies/small.toml")
    text = "[conditions.a]\n[conditions.b]\npreset = 'small.toml'\ncontrol = 'b'\n[conditions.c]\ncontrol = 'b'"
    plan, _ = planned(design(ONE + text, "studies/mine.toml"))
    assert [(each.control, each.settings["villagers"]) for each in plan.conditions] == [
        (None, 32),
        (None, 7),
        ("b", 32),
    ]


@pytest.mark.parametrize(
    ("written", "given", "seeds"),
    [
        ("3", {}, [1, 2, 3]),
        ("[8, 5]", {}, [8, 5]),
        ("[8, 5]", {"seeds": "3"}, [8, 5, 9]),
        ("3", {"seeds": 2}, [1, 2]),
        ("2", {"seed": "0"}, [0, 1]),
    ],
)
def test_seeds_are_counted_or_listed(design, written, given, seeds):
    assert planned(design(f"{ONE}seeds = {written}"), **given)[0].seeds == seeds


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ('measures = [\n"births",\n"kilings",\n]', 3, 'Did you mean "killings"?'),
        ('measures = ["killings/hour"]', 1, 'divide by "agent_hours"'),
        ('measures = ["actions_done"]', 1, 'as in "actions_done.address"'),
        ('measures = ["actions_done.gather_wod"]', 1, 'Did you mean "gather_wood"?'),
        ('measures = ["coordination_p.sinergy"]', 1, 'Did you mean "synergy"?'),
        ('measures = ["killings.all"]', 1, "has no entries"),
        pytest.param('measures = ["winner.wolf"]', 1, 'Did you mean "wolves"?', marks=pytest.mark.werewolf),
        ('measures = ["births/deaths/alive"]', 1, "not of more"),
        ('measures = ["probe_knows_killing"]', 1, "null without probes.every"),
        ('measures = ["score"]', 1, "null without a game"),
        ('measures = ["true_belief"]', 1, "null without the scenario sally-anne"),
        (
            'measures = ["news_max_hops"]\n[conditions.a]\n[conditions.b]\ntalk.news_slot = false',
            1,
            "nothing to compare",
        ),
        ("measures = []", 1, "name 1 to 100 measures"),
        ('measures = "killings"', 1, "must be a list"),
        ("seeds = 3", 1, '"measures" is missing'),
        (ONE + "seeds = 0", 2, "from 1 to 10,000"),
        (ONE + "seeds = true", 2, "from 1 to 10,000"),
        (ONE + "seeds = [1, 1]", 2, "each once"),
        (ONE + "seed = 3", 2, 'Did you mean "seeds"?'),
        (ONE + "budget = -1", 2, "at least 0"),
        (ONE + "villagers = 3", 2, "go under [settings]"),
        (ONE + "preset = 'vilage'", 2, 'Did you mean "village"?'),
        (ONE + "control = 'on'\n[conditions.off]", 2, 'Add [conditions."on"]'),
        (ONE + "[conditions.a]\n\ntalk.new_slot = false", 4, 'Did you mean "talk.news_slot"?'),
        (ONE + "[conditions.a]\nseed = 4", 3, "share their seeds"),
        (ONE + "[conditions.a]\nbudget = 4", 3, "one budget"),
        (ONE + "[conditions.gpt-4.1]", 2, '[conditions."gpt-4.1"]'),
        (ONE + "[conditions.a]\n[conditions.A]", 3, "share a folder"),
        (ONE + "[[conditions]]\nname = 'a'", 2, "a table of its own"),
        ("[conditions.a]\n" + ONE, 2, "belongs at the top"),
    ],
)
def test_a_slip_is_named_with_its_line(design, text, line, words):
    with pytest.raises(SetupError) as refusal:
        planned(design(text))
    assert str(refusal.value).startswith(f"mine.toml, line {line}: ")
    assert words in str(refusal.value)


@pytest.mark.parametrize(
    ("words", "complaint"),
    [
        (["village"], "is no experiment"),
        (["three-lesons"], 'Did you mean "three-lessons"?'),
        (["three-lessons", "--seeds", "5000"], "30,000 runs"),
        (["three-lessons", "--jobs", "0"], "--jobs must be"),
        (["three-lessons", "--engine", "spark"], '"local" or "ray"'),
        (["three-lessons", "--engine", "ray", "--world", "minecraft"], "cannot move between machines"),
        (["three-lessons", "--model", "gemini/unheard-of"], "all-on: "),
    ],
)
def test_a_refused_command_leaves_nothing(cli, monkeypatch, words, complaint):
    for variable in ("GEMINI_API_KEY", "GOOGLE_API_KEY", "RAY_ADDRESS"):
        monkeypatch.delenv(variable, raising=False)
    status, out, err = cli("experiment", *words, "--out", "new")
    assert (status, out, list(Path().iterdir())) == (2, "", [])
    assert complaint in err
