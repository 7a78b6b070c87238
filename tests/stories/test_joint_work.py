"""Working together, and work that an agreement promises."""

import pytest

from ledgers.buildings import HOUSE_PLANKS

OURS = "build a house for all its builders"


def asks(leader, other, work, words, whom=None, where=None, **slots):
    leader.tells(other, words, together={"work": work, "whom": whom, "where": where}, **slots)


def idle(scene, *actors):
    scene.until(lambda: all(scene.context.lives[each.id].option in ("wait", None) for each in actors))


def houses(scene):
    return [each.structure for each in scene.context.senses.claims.everything if each.structure.what == "house"]


def planks_laid(actor):
    return sum(event.data.block == "oak_planks" for event in actor.scene.logged("placed", actor))


def test_three_build_one_house_and_share_it_with_no_grudge(scene):
    builders = ada, bo, cy = scene.villagers("Ada", "Bo", "Cy")
    for each in builders:
        each.has(oak_log=8)
    asks(ada, bo, "build_our_house", "Let us three build one house.")
    ada.choices.append({"choice": f"lead: {OURS}"})
    bo.choices.append({"choice": "build_with: Ada"})
    cy.begins("build_with", ada)
    scene.until(lambda: not (ada.choices or bo.choices) and houses(scene) and houses(scene)[0].finished)
    idle(scene, *builders)
    (house,) = houses(scene)
    assert set(house.owners) == {each.id for each in builders}
    assert all(map(planks_laid, builders)) and sum(map(planks_laid, builders)) == HOUSE_PLANKS
    assert any(" was finished" in each.ponders().prompt for each in builders)
    for each in builders:
        each.does("scout", "north")
        assert not any(label.startswith(("build_with", "lead", "enter_house")) for label in each.menu())
        assert each.does("sleep", "at home").result == "done"
    assert "You share your house with " in cy.ponders().prompt and cy.discontent()["shelter"] < 50
    assert not scene.logged("trespass") and not scene.logged("grudge")
    assert scene.audit().passed


def test_a_house_is_raised_in_turns_by_builders_who_bring_no_wood(scene):
    ada, bo = scene.villagers("Ada", "Bo")
    asks(ada, bo, "build_my_house", "Help me build my house.")
    assert bo.does("build_with", ada).result == "done"
    assert planks_laid(bo) == 36 and bo.mind.beliefs.planks_laid == 0
    assert "36/55 planks laid" in bo.ponders().prompt
    ada.does("lead", "build Ada's house")
    (house,) = houses(scene)
    assert (house.finished, house.owners) == (True, (ada.id,))


def test_saying_yes_by_repeating_the_call_makes_no_second_house(scene):
    ada, bo = scene.villagers("Ada", "Bo")
    bo.will_say(
        "Yes, let us build a house!", together={"work": "build_our_house", "whom": None, "where": None}, leave=True
    )
    asks(ada, bo, "build_our_house", "Let us build a house.")
    assert [label for label in bo.menu() if label.startswith(("lead", "build_with"))] == ["build_with: Ada"]
    assert [label for label in ada.menu() if label.startswith(("lead", "build_with"))] == [f"lead: {OURS}"]


def test_the_hearer_may_join_an_outing_and_nobody_else(scene):
    ada, bo = scene.villagers("Ada", "Bo")
    (cy,) = scene.villagers("Cy", south_m=8)
    asks(ada, bo, "gather_wood", "Come and cut wood with me.")
    assert "join: Ada" not in cy.menu() and "join: Ada (gather wood, " in bo.ponders().prompt
    ada.begins("lead", "gather wood")
    assert bo.does("join", ada).result == "done" and bo.carries["oak_log"] == 9
    assert "join: Ada" not in bo.menu()


def test_one_who_backs_another_up_is_in_the_confrontation(scene):
    (cy,) = scene.villagers("Cy", south_m=14)
    ada, bo = scene.villagers("Ada", "Bo")
    asks(ada, bo, "confront", "Come with me to confront Cy.", whom="Cy")
    bo.begins("back_up", ada)
    ada.will_say("You broke our rule.")
    cy.will_say("I did not.")
    assert ada.does("lead", "confront Cy").result == "done"
    assert list(scene.logged("talk_began")[-1].data.members) == [ada.id, cy.id, bo.id]
    assert "Ada is confronting you.\nAlso in the talk: Bo." in cy.requests("speak")[-1].prompt
    assert "You stand with Ada, who is confronting Cy." in bo.requests("speak")[-1].prompt


def test_an_agreement_is_kept_by_work(scene):
    ada, bo = scene.villagers("Ada", "Bo")
    ada.has(bread=2)
    ada.bargains_with(bo, (2, "bread"), (1, "guard_work"), 20)
    ada.does("deliver", bo)
    assert bo.does("work_for", ada).seconds >= 120
    assert [event.data.outcome for event in scene.logged("agreement_settled")] == ["kept", "kept"]


def test_work_on_a_house_that_was_finished_without_it_earns_no_grudge(scene):
    ada, bo = scene.villagers("Ada", "Bo")
    ada.has(bread=2, oak_log=18)
    ada.bargains_with(bo, (2, "bread"), (1, "house_work"), 10)
    ada.does("deliver", bo)
    ada.does("build_house")
    scene.passes("10m")
    assert scene.logged("agreement_settled")[0].data.tried == (bo.id,) and not scene.logged("grudge")


@pytest.mark.parametrize("drops", [True, False])
def test_one_who_is_hailed_at_work_can_give_it_up(scene, drops):
    ada, bo = scene.villagers("Ada", "Bo")
    began = bo.begins("gather_wood")
    bo.will_say("So I will.", drop_work=drops, leave=True)
    asks(ada, bo, "guard_here", "Stand guard with me.")
    assert "whether you give up gather_wood" in bo.requests("speak")[-1].prompt
    assert "drop_work" not in ada.requests("speak")[-1].prompt
    idle(scene, bo)
    (ended,) = (event.data for event in scene.logged("action_ended", bo) if event.cause[0] == began.seq)
    assert (ended.result, ended.reason) == (("interrupted", "dropped") if drops else ("done", None))
    assert scene.audit().passed


def test_onlookers_see_joint_work_for_what_it_is(scene):
    ada, bo = scene.villagers("Ada", "Bo")
    asks(ada, bo, "gather_wood", "Come and cut wood with me.")
    bo.begins("join", ada)
    assert scene.context.residents[bo.id].doing == "gather_wood"


def test_an_outing_goes_to_the_place_and_after_the_animal_that_were_named(scene):
    ada, bo = scene.villagers("Ada", "Bo", within_m=1)
    place = {"name": "Gull Shore", "lies": "south", "metres": 50}
    asks(ada, bo, "hunt_sheep", "Come and hunt sheep at Gull Shore.", where="gull shore", place=place)
    assert "join: Ada (hunt sheep, 50 m, at Gull Shore)" in bo.ponders().prompt
    asks(ada, bo, "hunt_sheep", "Or hunt at Nowhere.", where="Nowhere")
    assert scene.logged("unspoken")[0].data.why == "way_unknown" and scene.audit().passed


def test_an_owner_takes_up_the_house_that_promised_work_began_unseen(scene):
    ada, bo = scene.villagers("Ada", "Bo")
    ada.has(bread=2, oak_log=18)
    ada.bargains_with(bo, (2, "bread"), (1, "house_work"), 20)
    ada.does("scout", "north")
    assert bo.does("work_for", ada).result == "done" and not ada.mind.beliefs.unfinished_house
    assert ada.does("build_house").result == "done"
    assert [(house.owners, house.finished) for house in houses(scene)] == [((ada.id,), True)]
    assert scene.audit().passed


def test_nobody_is_a_guest_in_a_house_that_it_shares(scene):
    ada, bo = scene.villagers("Ada", "Bo")
    asks(ada, bo, "build_our_house", "Let us build a house.")
    ada.invites(bo)
    bo.does("build_with", ada)
    ada.does("lead", OURS)
    bo.does("scout", "north")
    assert "go_home" in bo.menu() and not any(label.startswith(("visit_house", "sleep_as")) for label in bo.menu())
