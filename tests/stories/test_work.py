import pytest

from body_bridge.body import Block


@pytest.fixture
def ada(scene):
    return scene.villagers("Ada")[0]


def test_bare_hands_lead_to_a_stone_pickaxe(scene, ada):
    scene.context.world.stage.set_block(scene.context.world.origin.shifted(3), Block("stone"))
    assert "gather_stone" not in ada.menu()
    for option, target in (("gather_wood", None), ("make_tool", "wooden_pickaxe"), ("gather_stone", None)):
        assert ada.does(option, target).result == "done"
    assert ada.does("make_tool", "stone_pickaxe").result == "done"
    assert (ada.carries["stone_pickaxe"], ada.carries["cobblestone"]) == (1, 5)
    assert scene.audit().passed


def test_a_house_takes_seventeen_logs_and_about_a_minute(ada):
    ada.has(oak_log=16)
    assert "build_house" not in ada.menu()
    ada.has(oak_log=1)
    assert ada.discontent()["shelter"] == 50
    assert 45 < ada.does("build_house").seconds < 75
    assert "oak_log" not in ada.carries
    assert ada.discontent()["shelter"] == 0


def test_a_woodcutter_steps_out_of_its_house_for_the_tree_behind_the_wall(scene, ada):
    ada.has(oak_log=17)
    ada.does("build_house")
    house, world = scene.logged("built")[-1].data.structure.at, scene.context.world
    tree = world.surroundings.ground_at(house.x - 3, house.z)
    world.stage.set_block(tree, Block("oak_log"))
    ada.mind.beliefs.finds["oak_log"] = tree
    world.stage.seat(ada.id, house)
    ending = ada.does("gather_wood")
    assert (ending.intent.at, ending.result) == (tree, "done")


def test_an_interrupted_house_is_taken_up_where_it_was_left(scene):
    ada, bo = scene.villagers("Ada", "Bo")
    ada.has(oak_log=17)
    ada.begins("build_house")
    scene.until(lambda: len(scene.logged("placed")) >= 1)
    bo.does("strike", ada)
    bo.appears_at(30)
    assert scene.logged("action_ended", ada)[-1].data.result == "interrupted"
    assert ada.does("build_house").result == "done"
    assert len({event.data.structure.at for event in scene.logged("built")}) == 1


def test_a_builder_who_is_pushed_away_walks_back_and_finishes(scene, ada):
    ada.has(oak_log=17)
    ada.begins("build_house")
    scene.until(lambda: scene.logged("placed"))
    ada.appears_at(-20)
    scene.passes("2m")
    assert ada.discontent()["shelter"] == 0


def test_wheat_ripens_and_becomes_bread_that_stills_hunger(scene, ada):
    ada.has(oak_log=4, wheat_seeds=9)
    ada.does("build_farm")
    assert "tend_farm" not in ada.menu()
    scene.passes("10m")
    ada.does("tend_farm")
    ada.does("bake_bread")
    assert ada.carries["bread"] == 3
    assert ada.discontent()["hunger"] >= 50
    ada.does("eat")
    assert ada.discontent()["hunger"] <= 5


def test_a_furnace_cooks_meat_and_burns_fuel(ada):
    ada.has(cobblestone=8, oak_log=1, beef=3, coal=1)
    ada.does("build_furnace")
    assert ada.does("smelt", "beef").seconds >= 30
    assert ada.carries == {"crafting_table": 1, "cooked_beef": 3}


def test_a_torch_takes_the_fear_out_of_the_dark(scene, ada):
    ada.has(coal=1, stick=1)
    scene.passes("12m")
    assert ada.discontent()["safety"] == 20
    ada.does("light_area")
    assert ada.discontent()["safety"] == 0


def test_sleep_lowers_tiredness(scene, ada):
    scene.passes("11m")
    before = ada.discontent()["sleep"]
    ada.does("sleep", "here")
    assert (before > 55, ada.discontent()["sleep"]) == (True, 25)


def test_only_reaching_a_goal_lowers_stagnation(scene, ada):
    scene.passes("1h")
    ada.does("gather_wood")
    assert ada.discontent()["stagnation"] >= 60
    ada.does("gather_wood", goal={"what": "oak_log", "count": 12})
    assert "Your goal: 12 more oak_log, 9 so far." in ada.ponders().prompt
    ada.does("gather_wood")
    assert ada.discontent()["stagnation"] < 20
    assert len(scene.logged("goal_reached")) == 1


def test_repeating_oneself_is_boring(scene, ada):
    scene.passes("10m")
    assert ada.discontent()["boredom"] == 99


def test_company_crowds_and_wealth_seen_is_unfair(scene):
    ada, bo, _ = scene.villagers("Ada", "Bo", "Cy")
    bo.has(iron_axe=1, iron_sword=1)
    assert [ada.discontent()[axis] for axis in ("crowding", "unfairness")] == [30, 24]
