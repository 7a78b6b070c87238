"""Bodies get in each other's way no more than people would, and rest until there is something to decide."""

import re
from itertools import pairwise

import pytest

from body_bridge.body import Block
from body_bridge.minecraft.text import player_name
from folkmoot.engine.arrivals import draw_persona
from ledgers.buildings import HOUSE_PLANKS, indoor_spot, is_inside, is_within
from ledgers.names import NameFinder
from world_configs.people import Person

DUSK, DAWN = 650, 1150


def position(actor):
    return actor.scene.context.senses.around.position_of(actor.id)


def moves_to(actor, at):
    origin = actor.scene.context.world.origin
    actor.appears_at(at.x - origin.x, at.z - origin.z)


def ending(actor, option, within=900):
    """The first ending of that action, as an event."""

    def endings():
        return [event for event in actor.scene.logged("action_ended", actor) if event.data.intent.option == option]

    actor.scene.until(endings, within)
    return endings()[0]


def ending_of(actor, began):
    def endings():
        return [event for event in actor.scene.logged("action_ended", actor) if event.cause[0] == began.seq]

    actor.scene.until(endings)
    return endings()[0]


def all_at_once(actors, option, target=None):
    """They begin in the same instant. Returns how it went for each."""
    for actor in actors:
        actor.choices.append({"choice": f"{option}: {target}" if target else option})
    for actor in actors:
        actor._stop_waiting()
    return [(ended.result, ended.reason) for ended in (ending(actor, option).data for actor in actors)]


def house_of(actor):
    return next(e.data.structure.at for e in actor.scene.logged("built", actor) if e.data.structure.what == "house")


def feeds(actor, food=20):
    actor.scene.context.world.stage.set_vitals(actor.id, 20, food)


# Working side by side.


@pytest.mark.parametrize(
    ("option", "target", "goods"),
    [("gather_wood", None, "oak_log"), ("gather_stone", None, "cobblestone"), ("gather_food", None, "melon_slice")],
)
@pytest.mark.parametrize("count", [2, 4])
def test_those_who_gather_side_by_side_all_get_some(stage, option, target, goods, count):
    scene = stage(seed=2)
    workers = scene.villagers(*("Ada", "Bo", "Cy", "Dag")[:count], within_m=0)
    for each in workers:
        each.has(wooden_pickaxe=1)
    assert all_at_once(workers, option, target) == [("done", None)] * count
    assert all(each.carries[goods] >= 3 for each in workers)
    assert scene.audit().passed


def test_three_who_hunt_side_by_side_each_bring_back_meat(scene):
    three = scene.villagers("Ada", "Bo", "Cy", within_m=0)
    assert all_at_once(three, "hunt", "sheep") == [("done", None)] * 3
    assert all(each.carries["mutton"] for each in three)


def test_two_who_reap_one_farm_at_once_both_get_wheat(scene):
    ada, bo = scene.villagers("Ada", "Bo")
    ada.marries(bo)
    ada.has(oak_log=4, wheat_seeds=9)
    ada.does("build_farm")
    scene.passes("10m")
    for each in (ada, bo):
        moves_to(each, scene.logged("built")[0].data.structure.at)
    assert all_at_once((ada, bo), "tend_farm") == [("done", None)] * 2
    assert sorted(each.carries["wheat"] for each in (ada, bo)) in ([4, 5], [3, 6])


@pytest.mark.parametrize(
    ("option", "target", "built"),
    [("make_tool", "wooden_axe", 0), ("build_chest", None, 3), ("write_sign", None, 3), ("build_house", None, 3)],
)
def test_three_who_make_things_on_one_spot_each_get_their_own(scene, option, target, built):
    three = scene.villagers("Ada", "Bo", "Cy", within_m=0)
    for each in three:
        each.has(oak_log=17)
    assert all_at_once(three, option, target) == [("done", None)] * 3
    assert [each.carries["crafting_table"] for each in three] == [1, 1, 1]
    assert len({event.data.structure.at for event in scene.logged("built")}) == built
    assert scene.audit().passed


@pytest.mark.parametrize("wanted", [(1, 2, 0), (1, 0, 0), (2, 2, 1)])
def test_three_who_choose_to_talk_at_once_have_one_talk(scene, wanted):
    three = scene.villagers("Ada", "Bo", "Cy", within_m=2)
    for each, other in zip(three, wanted, strict=True):
        each.choices.append({"choice": f"talk: {three[other].name}"})
        each.will_say(f"This is {each.name}.")
    for each in three:
        each._stop_waiting()
    assert [ending(each, "talk").data.result for each in three] == ["done"] * 3
    scene.passes("2m")
    assert [len(event.data.members) for event in scene.logged("talk_began")] == [3]
    assert scene.audit().passed


# Building in company.


def test_a_builder_chooses_a_site_on_which_nobody_stands(scene):
    ada, bo = scene.villagers("Ada", "Bo", within_m=2)
    ada.has(oak_log=17)
    assert ada.does("build_house").result == "done"
    assert not is_within(position(bo), house_of(ada), 2)
    assert not scene.logged("walked", bo)


@pytest.mark.parametrize("asleep", [False, True])
@pytest.mark.parametrize("spot", [(2, 0), (1, -1), (0, 2)], ids=["wall", "floor", "door"])
def test_a_companion_on_the_site_steps_aside_and_is_not_walled_in(scene, spot, asleep):
    ada, bo = scene.villagers("Ada", "Bo")
    ada.has(oak_log=17)
    building = ada.begins("build_house")
    scene.until(lambda: scene.logged("placed"))
    moves_to(bo, house_of(ada).shifted(spot[0], 0, spot[1]))
    if asleep:
        bo.sleeps()
    assert ending(ada, "build_house").data.result == "done"
    assert not is_within(position(bo), house_of(ada), 2)
    scene.passes(10)
    assert [event.cause[1] for event in scene.logged("walked", bo)] == [building.seq]
    assert scene.context.residents[bo.id].awake != asleep


def test_a_companion_who_walks_onto_the_site_leaves_a_log_that_passes_the_audit(scene):
    ada, bo = scene.villagers("Ada", "Bo", within_m=8)
    ada.has(oak_log=17)
    bo.has(bread=1)
    ada.begins("build_house")
    scene.until(lambda: scene.logged("placed"))
    bo.gives(ada, 1, "bread")
    assert is_within(position(bo), house_of(ada), 2)
    assert ending(ada, "build_house").data.result == "done"
    assert len(scene.logged("walked", bo)[-1].cause) == 2
    assert scene.audit().passed


def test_a_guest_where_the_chest_goes_steps_aside_and_stays_indoors(scene):
    ada, bo = scene.villagers("Ada", "Bo")
    ada.has(oak_log=20)
    ada.does("build_house")
    moves_to(bo, indoor_spot(house_of(ada), "chest"))
    assert ada.does("build_chest").result == "done"
    assert is_inside(position(bo), house_of(ada))


def test_a_house_that_could_not_be_finished_is_taken_up_with_the_planks_that_remain(scene):
    (ada,) = scene.villagers("Ada")
    ada.has(oak_log=17)
    ada.begins("build_house")
    scene.until(lambda: scene.logged("placed"))
    corner, stage = house_of(ada).shifted(2, 1, 2), scene.context.world.stage
    stage.set_block(corner, Block("cobblestone"))
    assert ending(ada, "build_house").data.reason == "obstructed"
    laid = len(scene.logged("placed"))
    assert (ada.mind.beliefs.planks_laid, ada.mind.beliefs.unfinished_house.at) == (laid, house_of(ada))
    scene.passes("1m")
    assert f"{laid}/{HOUSE_PLANKS} planks laid" in ada.ponders().prompt
    stage.set_block(corner, Block("air"))
    assert ada.does("build_house").result == "done"
    assert ada.mind.beliefs.unfinished_house is None


# Delivering.


@pytest.fixture
def debtor_and_partner(scene):
    ada, bo = scene.villagers("Ada", "Bo")
    ada.has(bread=1)
    ada.bargains_with(bo, (1, "bread"), (2, "oak_log"), 30)
    return ada, bo


def test_a_delivery_reaches_a_partner_who_has_gone_far_and_walks_on(scene, debtor_and_partner):
    ada, bo = debtor_and_partner
    bo.does("scout", "north")
    bo.begins("expedition", "east")
    assert ada.does("deliver", bo).result == "done"
    assert bo.carries["bread"] == 1
    assert scene.audit().passed


def test_a_partner_asleep_at_home_takes_the_goods_awake_and_sleeps_on(scene, debtor_and_partner):
    ada, bo = debtor_and_partner
    bo.has(oak_log=17)
    bo.does("scout", "south")
    bo.does("build_house")
    scene.passes(DUSK - scene.context.now)
    feeds(bo)
    sleep = bo.begins("sleep", "at home")
    assert ada.does("deliver", bo).result == "done"
    assert [event.data.verb for event in scene.logged("witnessed", bo)] == ["gave_to"]
    assert not scene.logged("trespass") and not bo.grudges_against(ada)
    assert not is_inside(position(ada), house_of(bo))
    assert ending_of(bo, sleep).t == pytest.approx(DAWN, abs=1)
    assert len(scene.logged("fell_asleep", bo)) == 2
    assert scene.audit().passed


def test_a_delivery_reaches_a_partner_who_waits_indoors(scene, debtor_and_partner):
    ada, bo = debtor_and_partner
    bo.has(oak_log=17)
    bo.does("scout", "south")
    bo.does("build_house")
    moves_to(bo, house_of(bo))
    assert ada.does("deliver", bo).result == "done"
    assert is_inside(position(bo), house_of(bo)) and bo.carries["bread"] == 1
    assert not scene.logged("trespass") and not bo.grudges_against(ada)
    assert scene.audit().passed


def test_a_debtor_searches_for_a_dead_partner_and_learns_nothing(scene, debtor_and_partner):
    ada, bo = debtor_and_partner
    bo.does("scout", "north")
    scene.context.world.stage.kill(bo.id)
    ended = ada.does("deliver", bo)
    assert (ended.reason, ended.seconds > 30, ada.grief) == ("not_found", True, [])


def test_a_partner_on_the_other_shore_is_not_found(debtor_and_partner):
    ada, bo = debtor_and_partner
    bo.has(oak_boat=1)
    bo.does("sail_away")
    assert ada.does("deliver", bo).reason == "not_found"


# What is seen is offered.


def test_every_kind_of_animal_seen_is_offered_with_what_it_gives(stage):
    (ada,) = stage(menu__targets=1).villagers("Ada")
    for heading in ("north", "east", "south", "south", "west"):
        ada.does("scout", heading)
    assert {"hunt: cow", "hunt: pig", "hunt: sheep"} <= set(ada.menu())
    assert re.search(r"sheep \(\d+ m, gives mutton, white_wool\)", ada.ponders().prompt)
    assert ada.does("hunt", "sheep").result == "done"
    assert ada.carries["mutton"] and ada.carries["white_wool"]


def test_every_kind_of_tool_and_of_thing_to_smelt_is_offered(stage):
    (ada,) = stage(menu__targets=1).villagers("Ada")
    ada.has(oak_log=9, cobblestone=8, beef=1, mutton=1, porkchop=1, iron_ore=1)
    ada.does("build_furnace")
    options = [label.partition(":")[0] for label in ada.menu()]
    assert (options.count("make_tool"), options.count("smelt")) == (3, 4)


@pytest.mark.parametrize(("heading", "back"), [("west", "east"), ("north", "south"), ("south", "north")])
def test_the_sea_is_seen_ahead_and_nobody_is_sent_into_it(scene, heading, back):
    (ada,) = scene.villagers("Ada")
    while f"scout: {heading}" in ada.menu():
        assert ada.does("scout", heading).result == "done"
    menu, sea = ada.menu(), ada.mind.beliefs.finds["sea"]
    assert f"expedition: {heading}" not in menu and f"scout: {back}" in menu
    assert position(ada).distance_to(sea) < 8
    assert scene.context.senses.around.ground_at(sea.x, sea.z) is None
    assert scene.audit().passed


def test_an_option_says_how_far_off_the_sea_is(scene):
    (ada,) = scene.villagers("Ada")
    ada.appears_at(-34)
    metres = int(re.search(r"west \(sea in (\d+) m\)", ada.ponders().prompt)[1])
    at, ground_at = position(ada), scene.context.senses.around.ground_at
    assert ground_at(at.x - metres + 1, at.z) and not ground_at(at.x - metres, at.z)


# Resting.


@pytest.mark.parametrize("bedtime", [610, 900])
def test_a_night_is_slept_through_on_one_decision(scene, bedtime):
    (ada,) = scene.villagers("Ada")
    scene.passes(bedtime)
    feeds(ada)
    assert ada.does("sleep", "here").result == "done"
    assert scene.context.now == pytest.approx(DAWN, abs=1)
    assert not ada.mind.beliefs.night


def test_sleep_by_day_is_a_nap(scene):
    assert scene.villagers("Ada")[0].does("sleep", "here").seconds == 120


def test_hunger_wakes_a_sleeper(scene):
    (ada,) = scene.villagers("Ada")
    scene.passes(DUSK)
    feeds(ada, 6)
    ended = ada.does("sleep", "here")
    assert (ended.result, ended.reason, ended.seconds) == ("interrupted", "hungry", 120)
    assert scene.audit().passed


def test_a_deadline_wakes_a_sleeper_when_it_is_near_and_when_it_passes(scene):
    ada, bo = scene.villagers("Ada", "Bo")
    scene.passes(DUSK)
    feeds(ada)
    ada.bargains_with(bo, (1, "bread"), (2, "oak_log"), 5)
    deadline = scene.logged("agreed")[0].data.deadline
    for reason, t in (("deadline_near", deadline - 180), ("deadline_passed", deadline)):
        ended = ending_of(ada, ada.begins("sleep", "here"))
        assert (ended.data.reason, ended.t) == (reason, pytest.approx(t))
    assert scene.audit().passed


@pytest.mark.parametrize("until", [("dark", "morning"), ("someone comes", "someone comes")])
def test_a_long_wait_ends_when_the_light_changes(scene, until):
    (ada,) = scene.villagers("Ada")
    for target, change in zip(until, (DUSK, DAWN), strict=True):
        feeds(ada)
        assert ending_of(ada, ada.begins("wait_until", target)).t == pytest.approx(change, abs=1)
        assert ada.mind.beliefs.night == (change == DUSK)


def test_waiting_for_someone_ends_when_someone_new_comes_into_view(scene):
    ada, _ = scene.villagers("Ada", "Bo")
    (cy,) = scene.villagers("Cy", south_m=30)
    waiting = ada.begins("wait_until", "someone comes")
    scene.passes("3m")
    cy.begins("scout", "north")
    ended = ending_of(ada, waiting).data
    assert (ended.reason, 180 < ended.seconds < 220) == ("someone_came", True)
    assert scene.audit().passed


def test_a_gift_ends_a_long_wait(scene):
    ada, bo = scene.villagers("Ada", "Bo")
    bo.has(bread=1)
    waiting = ada.begins("wait_until", "dark")
    bo.gives(ada, 1, "bread")
    ended = ending_of(ada, waiting)
    assert (ended.data.reason, ended.t) == ("handed_something", scene.logged("gift")[0].t)


@pytest.mark.parametrize(("option", "target"), [("wait", None), ("wait_until", "dark"), ("follow", "Bo")])
def test_after_a_talk_one_who_was_waiting_or_following_decides_afresh(scene, option, target):
    ada, bo = scene.villagers("Ada", "Bo")
    began = scene.logged("action_began", ada)[-1] if option == "wait" else ada.begins(option, target)
    bo.tells(ada, "Come and see.")
    left = scene.logged("left_talk", ada)[0].t
    assert ending_of(ada, began).t == left == scene.logged("offered", ada)[-1].t
    assert scene.audit().passed


# Names.


@pytest.mark.parametrize(
    ("language", "script"),
    [(each, "[ァ-ヶ]+") for each in ("ja", "ja-JP", "Japanese", "日本語")]
    + [(each, "[가-힣]+") for each in ("ko", "ko_KR", "korean", "한국어")]
    + [(each, "[A-Za-z]+") for each in ("en", "Javanese", "kok")],
)
def test_names_are_in_the_script_of_the_language(language, script):
    assert re.fullmatch(script, draw_persona(1, 1, Person(), (), language=language).name)


@pytest.mark.parametrize(("language", "sentence"), [("ja", "昨日{}が{}を殺した"), ("ko", "어제 {}이 {}을 죽였다")])
def test_each_of_thousands_of_names_is_its_own_is_found_in_speech_and_makes_a_player_name(language, sentence):
    names = set()
    for number in range(2500):
        names.add(draw_persona(1, number, Person(), names, language=language).name)
    everyone = " ".join(names)
    assert len(names) == 2500
    assert all(everyone.count(name) == 1 for name in names)
    finder = NameFinder()
    for name in names:
        finder.enter(name, name)
    assert all(finder.named_in(sentence.format(*two)) == set(two) for two in pairwise(sorted(names)))
    assert all(re.fullmatch("[A-Za-z]{3,16}", player_name(name, ())) for name in names)
