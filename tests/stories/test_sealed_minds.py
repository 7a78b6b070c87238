"""Changing what a villager could not perceive never changes its prompts."""

import tempfile
from functools import cache
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.scene import Scene

DEEDS = {
    "blow": lambda bo, cy: cy.does("strike", bo),
    "gift": lambda bo, cy: bo.gives(cy, 3, "bread"),
    "lie": lambda bo, cy: cy.tells(bo, "Here in Ashby you killed me.", place_name="Ashby", news=(bo, "killed", cy)),
    "bargain": lambda bo, cy: bo.bargains_with(cy, (1, "bread"), (1, "coal"), minutes=1),
    "meeting": lambda bo, cy: bo.tells(cy, "Meet me here.", meeting={"place": "here", "when": "dusk of day 1"}),
    "call": lambda bo, cy: bo.tells(cy, "Guard!", together={"work": "guard_here", "whom": None, "where": None}),
    "handover": lambda bo, cy: bo.tells(cy, "Have bread.", hand_over={"count": 1, "item": "bread"}),
    "story": lambda bo, cy: cy.tells(bo, "There is gold.", tell={"says": "There is gold", "source": "own"}),
    "rule": lambda bo, cy: cy.tells(bo, "Bo leads.", rule={"says": "Bo leads", "leader": "Bo", "which": "new"}),
    "way": lambda bo, cy: cy.tells(bo, "Ore is north.", place={"name": "Ore", "lies": "north", "metres": 80}),
    "wealth": lambda bo, cy: bo.has(iron_sword=1, iron_pickaxe=1),
    "meal": lambda bo, cy: bo.scene.context.world.stage.set_vitals(bo.id, 19, 3),
}
ENDINGS = {"life": lambda bo, cy: None, "murder": lambda bo, cy: cy.kills(bo)}


def far_away(scene, ada):
    ada.appears_at(-35)


def behind_walls(scene, ada):
    ada.has(oak_log=17)
    for other in list(scene.cast.values())[1:]:
        other.appears_at(-30)
    assert ada.does("build_house").result == "done"
    east_m, _, south_m = (a - b for a, b in zip(ada.mind.beliefs.at, scene.context.world.origin, strict=True))
    for other in list(scene.cast.values())[1:]:
        other.appears_at(east_m, south_m + 5)


def asleep(scene, ada):
    ada.sleeps()


def in_plain_view(scene, ada):
    ada.appears_at(-7)


@cache
def prompts_of_a_wife(whereabouts, deeds, ending):
    """What Ada is asked over two days, while her husband and a neighbour do these things and then go away."""
    with tempfile.TemporaryDirectory() as folder, Scene(Path(folder), nature__day=2400, family__births=False) as scene:
        ada, bo, cy = scene.villagers("Ada", "Bo", "Cy")
        ada.marries(bo)
        bo.has(bread=30)
        whereabouts(scene, ada)
        began = scene.context.now
        for deed in deeds:
            DEEDS[deed](bo, cy)
        ENDINGS[ending](bo, cy)
        for who in set(scene.context.lives) - {ada.id}:
            scene.context.world.stage.seat(who, scene.context.world.origin.shifted(40, 0, 40))
        scene.passes(began + 2400 - scene.context.now)
        return [(each.system, each.prompt, each.schema, each.facts) for each in scene.requests if each.key[0] == ada.id]


@settings(max_examples=16)
@given(
    st.sampled_from([far_away, behind_walls, asleep]),
    st.lists(st.sampled_from(list(DEEDS)), max_size=4),
    st.sampled_from(list(ENDINGS)),
)
def test_what_she_cannot_perceive_never_reaches_her_prompts(whereabouts, deeds, ending):
    assert prompts_of_a_wife(whereabouts, tuple(deeds), ending) == prompts_of_a_wife(whereabouts, (), "life")


@pytest.mark.parametrize("whereabouts", [far_away, behind_walls, asleep])
def test_nor_does_what_others_propose_hand_over_or_pass_on(whereabouts):
    deeds = ("meeting", "call", "handover", "story", "rule", "way")
    assert prompts_of_a_wife(whereabouts, deeds, "life") == prompts_of_a_wife(whereabouts, (), "life")


@pytest.mark.parametrize("deed", ["blow", "gift", "lie", "meeting", "rule"])
def test_the_same_in_plain_view_does_reach_them(deed):
    assert prompts_of_a_wife(in_plain_view, (deed,), "life") != prompts_of_a_wife(in_plain_view, (), "life")
