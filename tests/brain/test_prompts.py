import json
import re
from pathlib import Path

import pytest

import brain
from body_bridge.body import Reason
from body_bridge.skills.base import SKILLS
from brain.actions.base import ACTIONS
from brain.discontent import AXES
from brain.prompts.memory import MemoryWording
from brain.prompts.persona import LANGUAGES
from folkmoot.engine.arrivals import draw_persona
from ledgers import crafting, items
from ledgers.calls import estimate_tokens
from ledgers.space import HEADINGS
from tests.folkmoot.engine.rehearsal import LIVELY, Rehearsal
from world_configs.people import Person
from world_configs.wording import Prompts


def words_in(text):
    return set(re.findall(r"[A-Za-z_]{2,}", text))


def fixed_words():
    return words_in(" ".join([*Prompts({}).texts(), *ACTIONS, *AXES, *LANGUAGES.values(), "here", "at home"]))


def test_every_word_of_a_prompt_is_from_the_prompts_package_or_a_model_or_names_a_thing():
    village = Rehearsal(model="random", **LIVELY).lives(900)
    written = words_in(json.dumps([event.data.model_dump() for event in village.events if event.kind in WORDED]))
    things = {
        *crafting.RECIPES,
        *items.DIGGABLE,
        *items.MEAT,
        *items.FOOD_POINTS,
        *HEADINGS,
        *items.SMELTS_INTO.values(),
    }
    things |= {
        "cobblestone",
        "coal",
        "wheat_seeds",
        "white_wool",
        "idle",
        "busy",
        "talking",
        "asleep",
        "parent",
        "sibling",
        "relative",
        "bed",
        "chest",
        "farm",
        "house",
        "child",
    }
    shown = words_in(" ".join(request.system + " " + request.prompt for request in village.requests))
    assert shown - fixed_words() - written - things == set()


WORDED = ("arrived", "card", "said", "summary", "sign_written", "decided")


def test_no_drawn_name_is_a_word_of_the_fixed_text():
    taken = set()
    for number in range(2000):
        taken.add(draw_persona(1, number, Person(), taken).name)
    assert len(taken) == 2000
    assert not taken & fixed_words()


def test_every_option_has_a_skill_and_every_failure_has_words():
    assert set(ACTIONS) == set(SKILLS)
    sources = "".join(
        path.read_text(encoding="utf-8") for path in Path(brain.__file__).parents[1].glob("body_bridge/skills/*.py")
    )
    assert {*re.findall(r'(?:Failed\(|needed\(.*, )"(\w+)"\)', sources), *Reason.__args__} <= set(MemoryWording.reasons)


def test_live_facts_off_changes_the_wording_of_options_and_nothing_else():
    live, static = (Rehearsal(model="random", **LIVELY, **{"menu.live_facts": on}).lives(400) for on in (True, False))
    assert live.events == static.events
    for with_facts, without in zip(live.requests, static.requests, strict=True):
        before, heading, menu = with_facts.prompt.partition("\nOptions:\n")
        assert without.prompt == before + heading + re.sub(r" \(.*?\)", "", menu)
        assert (without.system, without.schema) == (with_facts.system, with_facts.schema)
    assert [each.prompt for each in live.requests] != [each.prompt for each in static.requests]


@pytest.mark.parametrize(
    ("language", "named"),
    [("ja", "Japanese"), ("pt-BR", "Portuguese (pt-BR)"), ("Old Norse", "Old Norse"), ("eu", "the language eu")],
)
def test_villagers_are_told_their_language(language, named):
    assert f"write in {named}." in Rehearsal(villagers=1, language=language).requests[0].system


def test_a_card_that_the_settings_fix_is_not_asked_for():
    card = dict.fromkeys(("values", "taboo", "manner", "flaw", "virtue"), "{none}")
    weights = dict.fromkeys(AXES, 2)
    village = Rehearsal(villagers=2, people=[{"name": "花子", **card, "weights": weights}, {"flaw": "vain"}]).lives(5)
    first, second = village.requests[:2]
    assert (second.key, "flaw" in first.schema["properties"]) == (("v001", "decide", 1), False)
    assert "You are 花子" in second.system
    assert second.facts["discontent"]["shelter"] == 100


def test_prompts_stop_growing():
    village = Rehearsal(villagers=10, **{"nature.day": 400}).lives(9600)
    tokens = [
        estimate_tokens(each.system + each.prompt + json.dumps(each.schema, separators=(",", ":")))
        for each in village.requests
    ]
    third = len(tokens) // 3
    middle, last = sum(tokens[third : 2 * third]) / third, sum(tokens[-third:]) / third
    assert last <= middle * 1.1
