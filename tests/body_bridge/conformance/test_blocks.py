from body_bridge.body import SIGN_CHARACTERS, Block, Dig, Place, Use, Walk, Write


def go_to(yard, block, **goods):
    [at] = yard.around.find(block, yard.middle, 32, 1)
    return yard.villager(near=at.shifted(dx=2), **goods), at


def test_a_tree_is_felled_log_by_log(yard):
    ada, tree = go_to(yard, "oak_log", iron_axe=1)
    for logs in range(1, 5):
        [log] = yard.around.find("oak_log", tree, 1, 5)
        ada.does(Dig(log, "oak_log"))
        assert (ada.has["oak_log"], yard.around.block_at(log).name) == (logs, "air")


def test_stone_needs_a_pickaxe(yard):
    ada, rock = go_to(yard, "stone")
    assert ada.tries(Dig(rock, "stone")) == "lacks_tool"
    yard.stage.give(ada.who, {"stone_pickaxe": 1})
    ada.does(Dig(rock, "stone"))
    assert yard.around.block_at(rock).name == "air"
    assert ada.has.keys() == {"stone_pickaxe", "cobblestone"}  # it may have cut a step to get at the drop


def test_a_melon_is_picked_up_from_the_edge_of_reach(yard):
    ada, melon = yard.villager(-1, 0), yard.put("melon", 3, 0)
    ada.does(Dig(melon, "melon"))
    assert 3 <= ada.has["melon_slice"] <= 7


def test_digging_fails_for_a_stated_reason_or_is_stopped(yard):
    ada, near, far = yard.villager(-3, 0), yard.put("oak_log", -1, 0), yard.put("oak_log", 3, 0)
    assert ada.tries(Dig(far, "oak_log")) == "too_far"
    assert ada.tries(Dig(near, "melon")) == "gone"
    ada.begin(Dig(near, "oak_log"))
    yard.wait(0.2)
    ada.body.stop()
    assert ada.outcome().failure == "stopped"
    assert (ada.has, yard.around.block_at(near).name) == ({}, "oak_log")


def test_two_who_dig_one_block_get_one_log(yard):
    log = yard.put("oak_log", 0, 0)
    pair = yard.villager(-1, 0, iron_axe=1), yard.villager(1, 0, iron_axe=1)
    for villager in pair:
        villager.begin(Dig(log, "oak_log"))
    results = {(villager.outcome().failure, villager.has.get("oak_log")) for villager in pair}
    assert results == {(None, 1), ("gone", None)}


def test_a_block_is_placed_once_and_never_into_someone(yard):
    ada, bo = yard.villager(oak_planks=3), yard.villager(0, 2)
    for _ in range(2):
        ada.does(Place(yard.at(2, 0), "oak_planks"))
        assert (ada.has, yard.around.block_at(yard.at(2, 0))) == ({"oak_planks": 2}, Block("oak_planks"))
    assert ada.tries(Place(bo.state.at, "oak_planks")) == "obstructed"
    assert ada.tries(Place(yard.put("melon", -2, 0), "oak_planks")) == "obstructed"
    assert ada.tries(Place(yard.at(0, -2), "chest")) == "lacks_items"
    assert ada.tries(Place(yard.at(0, -5), "oak_planks")) == "too_far"
    assert ada.has == {"oak_planks": 2}


def test_furniture_is_placed_in_grass_and_built_upon(yard):
    ada = yard.villager(chest=1, white_bed=1, torch=1, oak_planks=1)
    ada.does(Place(yard.put("grass", 1, 0), "chest"))
    ada.does(Place(yard.at(1, 0, dy=1), "oak_planks"))
    ada.does(Place(yard.at(-1, 0), "white_bed"))
    ada.does(Place(yard.at(0, 2), "torch"))
    spots = yard.at(1, 0), yard.at(1, 0, dy=1), yard.at(-1, 0), yard.at(-1, -1), yard.at(0, 2)
    assert [yard.around.block_at(at).name for at in spots] == ["chest", "oak_planks", "white_bed", "white_bed", "torch"]
    assert ada.has == {}


def test_wheat_is_sown_on_farmland_and_ripens(yard):
    ada, plot = yard.villager(2, 3, wooden_hoe=1, wheat_seeds=1), yard.at(3, 3)
    assert ada.tries(Place(plot, "wheat_seeds")) == "obstructed"
    assert ada.tries(Use(plot.shifted(dy=-1), "wheat_seeds")) == "lacks_tool"
    ada.does(Use(plot.shifted(dy=-1), "wooden_hoe"))
    ada.does(Place(plot, "wheat_seeds"))
    assert yard.around.block_at(plot).name == "wheat"
    ada.does(Walk(plot, within=0))
    assert ada.state.at == plot
    yard.wait_for(lambda: yard.around.block_at(plot).ripe)
    ada.does(Dig(plot, "wheat"))
    assert ada.has["wheat"] == 1
    assert 1 <= ada.has["wheat_seeds"] <= 4
    assert yard.middle not in yard.around.level_sites(yard.middle, 3, 2)
    yard.put("grass_block", 3, 3, dy=-1)


def test_a_sign_keeps_its_words_in_any_script(yard):
    ada = yard.villager(oak_sign=2)
    words = '北の森は危ない ☃ "/op Ada" {\\} it\'s & <b> ' + "x" * 40
    ada.does(Write(yard.at(1, 0), words))
    assert yard.around.block_at(yard.at(1, 0)) == Block("oak_sign", words=words[:SIGN_CHARACTERS])
    assert ada.tries(Write(yard.at(1, 0), "Mine")) == "obstructed"
    assert ada.has == {"oak_sign": 1}
