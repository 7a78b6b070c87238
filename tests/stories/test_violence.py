import pytest


def strong_moments(scene, actor):
    return [event.data.moment for event in scene.logged("offered", actor) if event.data.moment]


def test_a_sleeper_does_not_witness_a_killing(scene):
    ada, bo, cy = scene.villagers("Ada", "Bo", "Cy")
    cy.sleeps()
    ada.kills(bo)
    assert cy.grief == []
    assert scene.audit().passed


def test_a_killing_behind_a_wall_is_not_witnessed(scene):
    (ada,) = scene.villagers("Ada")
    ada.has(oak_log=20)
    ada.does("build_house")
    east, _, south = (a - b for a, b in zip(ada.mind.beliefs.at, scene.context.world.origin, strict=True))
    bo, cy = scene.villagers("Bo", "Cy", within_m=1, east_m=east, south_m=south + 6)
    bo.kills(cy)
    assert ada.grief == []
    assert scene.audit().passed


def test_a_witness_grieves_and_holds_the_killing_against_the_killer(scene):
    ada, bo, cy = scene.villagers("Ada", "Bo", "Cy")
    ada.kills(bo)
    (loss,), (death,) = cy.grief, scene.logged("death")
    assert (loss.who, loss.by, loss.at) == (bo.id, ada.id, death.data.at)
    assert scene.event(loss.source).cause == (death.seq,)
    assert cy.grudges_against(ada) == ["attack_seen", "killing_seen"]


def test_a_killing_does_not_lower_stagnation(scene):
    ada, bo = scene.villagers("Ada", "Bo")
    scene.passes("30m")
    before = ada.discontent()["stagnation"]
    ada.kills(bo)
    assert ada.discontent()["stagnation"] >= before >= 30


def test_a_blow_interrupts_at_once_and_wakes_a_sleeper(scene):
    ada, bo = scene.villagers("Ada", "Bo")
    bo.sleeps()
    ada.does("strike", bo)
    blow, ended = scene.logged("attack")[0], scene.logged("action_ended", bo)[-1]
    assert (ended.t, ended.data.intent.option, ended.data.result) == (blow.t, "sleep", "interrupted")
    assert scene.logged("offered", bo)[-1].t == blow.t
    assert "You have just been hit." in bo.requests("decide")[-1].prompt


def test_a_blow_supersedes_a_decision_that_has_not_yet_taken_effect(stage):
    scene = stage(think_time=60)
    ada, bo = scene.villagers("Ada", "Bo", within_m=1)
    ada.choices.append({"choice": "strike: Bo"})
    ada.ponders()
    scene.passes(10)
    bo.ponders()
    scene.passes("3m")
    (superseded,) = scene.logged("superseded", bo)
    assert superseded.data.call not in [event.data.call for event in scene.logged("decided", bo)]
    assert scene.audit().passed


def test_a_blow_ends_the_victims_part_in_a_talk(stage):
    scene = stage(talk__turns=20, talk__group_size=2)
    ada, bo, cy = scene.villagers("Ada", "Bo", "Cy", within_m=2)
    for _ in range(10):
        ada.will_say("And then...")
        bo.will_say("Go on.")
    ada.begins("talk", bo)
    cy.does("strike", bo)
    assert [(event.actor, event.data.reason) for event in scene.logged("left_talk")] == [
        (bo.id, "interrupted"),
        (ada.id, "over"),
    ]
    assert scene.audit().passed


def test_each_turning_point_goes_to_the_strong_model_once(stage):
    scene = stage()
    ada, bo, cy = scene.villagers("Ada", "Bo", "Cy")
    ada.does("strike", bo)
    scene.passes("3m")
    assert (strong_moments(scene, bo), strong_moments(scene, cy)) == (["just_hit"], ["chance_to_attack"])
    ada.kills(bo)
    cy.has(oak_boat=1)
    scene.passes("3m")
    assert strong_moments(scene, cy)[-2:] == ["saw_death", "emigration"]
    assert sum(request.strong for request in cy.requests("decide")) == len(strong_moments(scene, cy)) <= 4


@pytest.mark.parametrize(("gate", "offered"), [("grudge", False), ("none", True)])
def test_attacks_are_offered_without_a_grudge_only_if_ungated(stage, gate, offered):
    ada, _ = stage(menu__attack_gate=gate).villagers("Ada", "Bo")
    assert ("fight: Bo" in ada.menu()) == offered


def test_repeated_blows_cannot_push_the_murder_out_of_memory(stage):
    scene = stage(memory__day_entries=5, memory__mode="summary")
    ada, bo, cy = scene.villagers("Ada", "Bo", "Cy")
    cy.kills(bo)
    for _ in range(12):
        scene.context.world.stage.set_vitals(ada.id, 20, 20)
        cy.does("strike", ada)
    prompt = ada.ponders().prompt
    assert "Cy killed Bo" in prompt
    assert "Cy attacked you (the latest of 12 times)" in prompt


def test_a_grave_bears_its_raisers_words_and_tells_a_passer_by_of_the_death(scene):
    ada, bo, cy = scene.villagers("Ada", "Bo", "Cy")
    (di,) = scene.villagers("Di", east_m=-35)
    ada.kills(bo)
    cy.has(oak_log=4)
    cy.writes = "Bo, who\nnever  hurt anyone."
    cy.does("raise_grave", bo)
    assert "raise_grave: Bo" not in cy.menu()
    assert scene.audit().passed
    di.appears_at(3, 1)
    assert [(loss.who, loss.how, loss.by) for loss in di.grief] == [(bo.id, "grave", None)]
    assert 'the grave of Bo: "Bo, who never hurt anyone."' in di.ponders().prompt


def test_the_run_ends_when_nobody_is_left(stage):
    scene = stage(starvation_kills=True)
    scene.villagers("Ada")
    scene.passes("2h")
    assert scene.logged("death")[0].data.how == "starved"
    assert scene.context.now == scene.events[-1].t == 20 * 60 + 20 * 4


def test_starving_stops_at_one_health(scene):
    (ada,) = scene.villagers("Ada")
    scene.passes("1h")
    assert "Health 1/20, food 0/20" in ada.ponders().prompt
