import json
from contextlib import closing

import pytest

from body_bridge.body import Block, Died, Hit, Hurt, Open, Outcome, Place, Sleep, Walk, Write
from ledgers.items import MEAT
from tests.body_bridge.conformance.yard import Yard


def test_a_blow_hurts_by_its_weapon_and_names_who_struck(yard):
    ada, bo = yard.villager(stone_sword=1), yard.villager(1, 0)
    yard.stage.set_vitals(bo.who, 20, 10)
    ada.does(Hit(bo.who, "stone_sword"))
    ada.does(Walk(bo.state.at, within=1))
    ada.does(Hit(bo.who))
    assert [it for it in yard.happenings if isinstance(it, Hurt)] == [
        Hurt(bo.who, ada.who, 5),
        Hurt(bo.who, ada.who, 1),
    ]
    assert bo.state.health == 14
    assert ada.tries(Hit(bo.who, "iron_sword")) == "lacks_items"
    yard.stage.seat(bo.who, ada.state.at.shifted(dz=6))
    assert ada.tries(Hit(bo.who)) == "too_far"


def test_the_killed_are_gone_with_all_they_carried(yard):
    ada, bo = yard.villager(iron_sword=1), yard.villager(1, 0, bread=3)
    yard.stage.set_vitals(bo.who, 4, 10)
    bo.begin(Sleep(60))
    ada.does(Hit(bo.who, "iron_sword"))
    assert bo.outcome().failure == "stopped"
    assert yard.happenings[:2] == [Hurt(bo.who, ada.who, 6), Died(bo.who, ada.who, "killed")]
    assert (bo.state.alive, bo.state.health, bo.has) == (False, 0, {})
    assert [who for who, _ in yard.around.people_near(yard.middle, 8)] == [ada.who]
    assert bo.tries(Walk(yard.at(3, 3))) == "stopped"
    assert ada.tries(Hit(bo.who)) == "gone"
    assert ada.has == {"iron_sword": 1}


def test_a_hunted_animal_yields_its_meat(yard):
    animal = yard.around.animals_near(yard.middle, 32)[0]
    ada = yard.villager(near=animal.at, iron_axe=1)
    for _ in range(6):
        [now] = (it for it in yard.around.animals_near(ada.state.at, 16) if it.id == animal.id)
        ada.does(Walk(now.at, within=1.5))
        ada.tries(Hit(animal.id, "iron_axe"))
        if ada.outcomes[-1].killed:
            break
    assert 1 <= ada.has[MEAT[animal.kind]] <= 3
    assert animal.id not in [it.id for it in yard.around.animals_near(ada.state.at, 16)]
    assert ada.tries(Hit(animal.id)) == "gone"


def test_sleep_lasts_its_time_unless_stopped(yard):
    ada = yard.villager(white_bed=1)
    ada.does(Place(yard.at(1, 0), "white_bed"))
    yard.stage.set_time(0.75)
    began = yard.world.now
    ada.does(Sleep(1, yard.at(1, 0)))
    assert yard.world.now - began > 0.9
    ada.begin(Sleep(600, yard.at(1, 0)))
    yard.wait(0.3)
    ada.body.stop()
    assert ada.outcome().failure == "stopped"
    ada.body.stop()
    ada.does(Walk(yard.at(-2, 0), within=0))


def test_the_stage_shows_its_effects_at_once(yard):
    ada = yard.villager(name="花子")
    assert (ada.state.at, ada.state.health, ada.state.food, ada.has) == (yard.middle, 20, 20, {})
    yard.stage.seat(ada.who, yard.at(2, 2))
    yard.stage.give(ada.who, {"bread": 70})
    yard.stage.set_vitals(ada.who, 7, 9)
    assert (ada.state.at, ada.state.health, ada.state.food, ada.has) == (yard.at(2, 2), 7, 9, {"bread": 70})
    words = 'It\'s "mine" \\ 私の'
    assert yard.around.block_at(yard.put("oak_sign", 0, 0, words=words)) == Block("oak_sign", words=words)
    assert yard.around.block_at(yard.put("wheat", 1, 0, ripe=True)).ripe
    yard.stage.set_time(0.5)
    assert yard.around.day_fraction() == pytest.approx(0.5)
    yard.stage.kill(ada.who)
    assert not ada.state.alive
    assert yard.world.advance(yard.world.now + 5) == [Died(ada.who, None, "staged")]


def test_nobody_is_spawned_inside_a_tree(yard):
    [tree] = yard.around.find("oak_log", yard.middle, 32, 1)
    assert 0 < yard.villager(near=tree).state.at.distance_to(tree) <= 3


def test_time_passes_up_to_what_was_asked(yard):
    until = yard.world.now + 0.3
    assert yard.world.advance(until) == []
    assert yard.world.now == until
    assert yard.world.advance(until - 5) == []
    assert yard.world.now == until


def test_a_saved_world_goes_on_and_its_hungry_starve(open_world):
    with closing(open_world()) as world:
        yard = Yard(world)
        ada, bo, cy = yard.villager(oak_sign=1, bread=5), yard.villager(0, 1), yard.villager(0, 2)
        chest, origin = yard.put("chest", 1, 0), world.origin
        ada.does(Open(chest, put={"bread": 3}))
        ada.does(Write(yard.at(-1, 0), "We were here"))
        yard.stage.set_vitals(ada.who, 9, 12)
        yard.stage.set_time(0.25)
        bo.begin(Walk(yard.at(0, 12), within=2))
        yard.wait(0.3)
        yard.stage.kill(cy.who)
        saved, then, sun = json.dumps(world.save()), world.now, yard.around.day_fraction()
        ada.does(Open(chest, take={"bread": 3}))

    with closing(open_world(json.loads(saved), starvation_kills=True)) as world:
        yard.world, yard.stage, yard.around, yard.happenings = world, world.stage, world.surroundings, []
        assert (world.now, world.origin, yard.around.day_fraction()) == (then, origin, sun)
        assert (ada.state.at, ada.state.health, ada.state.food, ada.has) == (yard.middle, 9, 12, {"bread": 2})
        assert yard.around.block_at(yard.at(-1, 0)).words == "We were here"
        assert bo.outcome() == Outcome(bo.who)
        assert bo.state.at.distance_to(yard.at(0, 12)) <= 2
        assert yard.happenings == [Died(cy.who, None, "staged"), Outcome(bo.who)]
        bo.does(Walk(chest))
        assert bo.does(Open(chest)).contents == {"bread": 3}

        yard.stage.set_vitals(bo.who, 1, 0)
        yard.wait_for(lambda: not bo.state.alive)
        assert yard.happenings[-1] == Died(bo.who, None, "starved")
