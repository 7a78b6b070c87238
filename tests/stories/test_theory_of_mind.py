from brain.prompts.memory import TheoryWording
from brain.theory.reasoning import TheoryOfMind


def belief_in_killing(scene, holder, killer, victim, *chain):
    topic = f"{killer.id} killed {victim.id}"
    mind = scene.context.minds.minds[holder.id]
    return TheoryOfMind(mind.context).belief(topic, *[each.id for each in chain]) is not None


def test_a_witness_takes_those_it_saw_awake_to_know_and_not_a_sleeper(stage):
    scene = stage(mind__tom_order=1)
    ada, bo, cy, di, ed = scene.villagers("Ada", "Bo", "Cy", "Di", "Ed")
    ed.sleeps()
    ada.kills(bo)
    assert [belief_in_killing(scene, cy, ada, bo, other) for other in (ada, di, ed)] == [True, True, False]
    assert "Ada killed Bo: believed by Ada, Di; not believed by Ed." in cy.ponders().prompt.replace(
        "Di, Ada", "Ada, Di"
    )
    assert scene.audit().passed


def test_two_witnesses_who_cannot_see_each_other_do_not_know_that_the_other_knows(stage):
    scene = stage(mind__tom_order=2)
    ada, bo, cy, di, ed = scene.villagers("Ada", "Bo", "Cy", "Di", "Ed", within_m=2)
    di.appears_at(east_m=-12)
    ed.appears_at(east_m=12)
    ada.kills(bo)
    assert di.grief
    assert ed.grief
    assert not belief_in_killing(scene, di, ada, bo, ed)
    assert belief_in_killing(scene, cy, ada, bo, di, cy)
    assert not belief_in_killing(scene, cy, ada, bo, di, ed)


def test_a_teller_takes_its_hearer_to_know_and_is_reminded_when_they_next_speak(stage):
    scene = stage(mind__tom_order=1, talk__overhearing=False)
    ada, bo, cy, di = scene.villagers("Ada", "Bo", "Cy", "Di")
    di.appears_at(south_m=40)
    ada.kills(bo)
    ada.appears_at(south_m=-40)
    di.appears_at(south_m=1)
    cy.tells(di, "Ada killed Bo!", news=(ada, "killed", bo))
    cy.tells(di, "Dreadful.")
    before, after = cy.requests("speak")
    assert "Ada killed Bo: not believed by Di." in before.prompt
    assert "Ada killed Bo: believed by Di." in after.prompt
    assert belief_in_killing(scene, di, ada, bo, cy)
    assert not belief_in_killing(scene, ada, ada, bo, di)


def test_a_seat_of_order_0_is_told_nothing_of_onlookers_while_its_neighbour_is(stage):
    scene = stage(seats={"3": {"tom_order": 1}})
    ada, bo, cy, di = scene.villagers("Ada", "Bo", "Cy", "Di")
    ada.kills(bo)
    assert {event.actor for event in scene.logged("onlookers")} == {cy.id}
    assert TheoryWording.heading in cy.ponders().prompt
    assert TheoryWording.heading not in di.ponders().prompt
