"""Rules and leaders."""

RULE = "Nobody fells the old oak"


def proposes(ada, bo, words=RULE, leader=None):
    ada.tells(bo, f"I propose this. {words}.", rule={"says": words, "leader": leader})


def test_each_keeps_who_proposed_a_rule_and_the_stands_that_it_heard(scene):
    ada, bo, cy = scene.villagers("Ada", "Bo", "Cy")
    (di,) = scene.villagers("Di", south_m=40)
    bo.will_say("Agreed.", stance={"rule": "1", "agrees": True})
    cy.will_say("Never.", stance={"rule": "1", "agrees": False})
    proposes(ada, bo)
    assert f'1. "{RULE}" (by Ada; agreed: Ada, Bo; refused: you)' in cy.ponders().prompt
    bo.appears_at(0, 38)
    bo.tells(di, "Ada says: leave the oaks alone.", rule={"says": "leave the oaks alone", "leader": None, "which": "1"})
    assert '1. "leave the oaks alone" (by Ada; heard from Bo; agreed: Ada)' in di.ponders().prompt
    assert "gather_wood" in bo.menu(), "nothing enforces it"


def test_a_leader_is_proposed_by_name(scene):
    ada, bo = scene.villagers("Ada", "Bo")
    proposes(ada, bo, "Bo should lead us", leader="Bo")
    assert '"Bo should lead us" (by Ada; leader: you; agreed: Ada)' in bo.ponders().prompt


def test_a_rule_outlives_its_proposer_on_a_sign(scene):
    ada, bo = scene.villagers("Ada", "Bo")
    proposes(ada, bo)
    ada.has(oak_log=4)
    ada.writes, ada.posts = "Spare the old oak.", "1"
    assert ada.does("write_sign").result == "done"
    bo.kills(ada)
    bo.appears_at(0, 60)
    (cy,) = scene.villagers("Cy")
    prompt = cy.ponders().prompt
    assert '1. "Spare the old oak." (by Ada; on a sign by Ada; agreed: Ada)' in prompt
    cy.appears_at(0, 30)
    assert 'a sign by Ada: "Spare the old oak." (' in (prompt := cy.ponders().prompt) and " m north)\n" in prompt
    assert scene.logged("sign_read", cy)[0].data.rule.id == scene.logged("said", ada)[0].seq


def test_a_stand_on_a_rule_that_nobody_spoke_of_is_unspoken(scene):
    ada, bo = scene.villagers("Ada", "Bo")
    proposes(ada, bo)
    bo.tells(ada, "Nice weather.", stance={"rule": "1", "agrees": True})
    assert scene.logged("unspoken")[0].data.slot == "stance" and "agreed: you)" in ada.ponders().prompt
