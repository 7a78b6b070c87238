"""Goods that change hands within a talk."""

SWAP = {"n_give": 16, "give": "cobblestone", "n_get": 1, "get": "bread", "minutes": 10}


def traders(scene, within_m=3):
    ada, bo = scene.villagers("Ada", "Bo", within_m=within_m)
    ada.has(cobblestone=40)
    bo.has(bread=3)
    return ada, bo


def test_sixteen_stone_change_hands_for_one_bread_within_one_talk(scene):
    ada, bo = traders(scene, within_m=5)
    bo.will_say("Deal.", accept=True)
    ada.tells(bo, "My 16 stone for 1 bread?", offer=SWAP)
    assert (ada.carries, bo.carries) == ({"cobblestone": 24, "bread": 1}, {"bread": 2, "cobblestone": 16})
    assert scene.logged("gift")[-1].seq < scene.logged("left_talk")[0].seq
    assert [event.data.outcome for event in scene.logged("agreement_settled")] == ["kept", "kept"]
    assert "you gave to Bo: 16 cobblestone\nBo gave to you: 1 bread\n" in ada.requests("speak")[-1].prompt
    assert scene.audit().passed


def test_goods_that_are_spoken_of_twice_are_paid_once(scene):
    ada, bo = traders(scene)
    stone = {"count": 16, "item": "cobblestone"}
    ada.will_say("Here, 16 stone for 1 bread.", offer=SWAP, hand_over=stone)
    bo.will_say("Deal, here is your bread.", accept=True, hand_over={"count": 1, "item": "bread"})
    ada.tells(bo, "And here is your stone.", hand_over=stone)
    assert (ada.carries, bo.carries) == ({"cobblestone": 24, "bread": 1}, {"bread": 2, "cobblestone": 16})


def test_a_swap_waits_if_one_side_is_not_in_hand_and_is_paid_in_a_later_talk(scene):
    ada, bo = scene.villagers("Ada", "Bo")
    bo.has(bread=1)
    ada.bargains_with(bo, (16, "cobblestone"), (1, "bread"), 10)
    assert not scene.logged("gift")
    ada.has(cobblestone=16)
    bo.will_say("And yours.", hand_over={"count": 1, "item": "bread"}, leave=True)
    ada.tells(bo, "Here is what I owe.", hand_over={"count": 16, "item": "cobblestone"})
    assert (ada.carries, bo.carries, ada.agreements) == ({"bread": 1}, {"cobblestone": 16}, [])


def test_nothing_is_handed_over_that_the_words_do_not_name(scene):
    ada, bo = traders(scene)
    ada.tells(bo, "Nice weather.", hand_over={"count": 5, "item": "cobblestone"})
    assert not scene.logged("gift") and scene.logged("unspoken")[0].data.slot == "hand_over"


def test_with_the_switch_off_a_swap_takes_deliveries(stage):
    scene = stage(talk__trade_slot=False)
    ada, bo = traders(scene)
    ada.bargains_with(bo, (16, "cobblestone"), (1, "bread"), 10)
    assert not scene.logged("gift") and "hand_over" not in ada.requests("speak")[0].schema["properties"]


def test_where_only_food_is_handed_over_the_giver_picks_which(stage):
    scene = stage(preset="will-1")
    ada, bo = scene.villagers("Ada", "Bo")
    ada.has(bread=3, mutton=2)
    ada.does("give", bo, food="mutton")
    ada.does("give", bo)
    assert bo.carries == {"mutton": 1, "bread": 1} and scene.audit().passed


def test_pork_names_a_porkchop(scene):
    ada, bo = scene.villagers("Ada", "Bo")
    ada.has(porkchop=2)
    ada.tells(bo, "There is pork by the water. Here, have some.", hand_over={"count": 1, "item": "porkchop"})
    assert bo.carries == {"porkchop": 1}


def test_any_meat_can_be_asked_for_and_a_tool_once_it_is_named(scene):
    ada, bo = scene.villagers("Ada", "Bo")
    ada.has(stone_axe=1)
    bo.has(mutton=2)
    swap = {"n_give": 2, "give": "mutton", "n_get": 1, "get": "stone_axe", "minutes": 5}
    bo.will_say("My mutton for that axe?", offer=swap)
    ada.will_say("I have a stone axe to spare.")
    ada.will_say("Done.", accept=True, leave=True)
    ada.does("talk", bo)
    assert (ada.carries, bo.carries) == ({"mutton": 2}, {"stone_axe": 1})
    assert "porkchop" in ada.requests("speak")[0].schema["properties"]["offer"]["anyOf"][0]["properties"]["get"]["enum"]


def test_a_villager_can_eat_one_food_and_spare_another(scene):
    (ada,) = scene.villagers("Ada")
    ada.has(bread=2, melon_slice=2)
    scene.context.world.stage.set_vitals(ada.id, 20, 4)
    ada.ponders()
    ada.does("eat", food="melon_slice")
    assert ada.carries == {"bread": 2}
