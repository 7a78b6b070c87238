"""The whole of Folkmoot in Minecraft: real minds, skills, senses and run file."""

import pytest

import folkmoot
from ledgers.buildings import door, house_planks, is_inside
from ledgers.runfile.reader import RunReader
from tests.body_bridge.minecraft import processes
from tests.scene import Scene

pytestmark = pytest.mark.minecraft


def test_villagers_work_talk_give_write_and_one_sees_a_killing(tmp_path):
    with Scene(tmp_path / "run", world="minecraft", minecraft__port=0, think_time=0.5) as scene:
        ada, bo = scene.villagers("Ada", "Bo")
        cy, di, ed = scene.villagers("Cy", "さくら", "Ed", within_m=2, south_m=-18)
        around = scene.context.world.surroundings
        ada.has(oak_log=20)
        bo.has(iron_axe=1)
        cy.has(oak_log=4, cobblestone=16)
        building = ada.begins("build_house")
        bo.begins("gather_wood")

        cy.tells(di, "Take this stone.")
        assert cy.gives(di, 16, "cobblestone").result == "done"
        assert di.carries == {"cobblestone": 16}
        assert "Take this stone." in [heard.data.words for heard in scene.logged("heard", di)]
        cy.writes = "北の森は危ない"
        assert cy.does("write_sign").result == "done"
        [sign] = scene.logged("sign_written")
        assert around.block_at(sign.data.at).words == cy.writes
        di.ponders()
        assert scene.logged("sign_read", di)[0].data.words == cy.writes

        scene.until(lambda: bo.carries.get("oak_log") == 9, within=90)
        scene.until(lambda: any(it.cause[0] == building.seq for it in scene.logged("action_ended", ada)), within=90)
        house = scene.logged("built", ada)[-1].data.structure
        assert house.finished
        assert {around.block_at(at).name for at in house_planks(house.at)} == {"oak_planks"}
        assert around.block_at(door(house.at)).name == "oak_door"
        assert [it for it in scene.logged("items", ada) if it.data.why == "crafted"]

        cy.kills(di)
        [death] = scene.logged("death")
        assert (death.actor, death.data.by, death.data.lost) == (di.id, cy.id, {"cobblestone": 16})
        seen = scene.logged("witnessed", ed)[-1].data
        assert (seen.verb, seen.doer, seen.victim, len(ed.grief)) == ("killed", cy.id, di.id, 1)
        assert scene.audit().passed


def test_a_companion_makes_room_for_a_house_and_goods_are_delivered_to_a_sleeper_in_it(tmp_path):
    with Scene(tmp_path / "run", world="minecraft", minecraft__port=0, think_time=0.5) as scene:
        ada, bo = scene.villagers("Ada", "Bo")
        position_of = scene.context.world.surroundings.position_of
        ada.has(oak_log=20)
        bo.has(bread=1)
        bo.bargains_with(ada, (1, "bread"), (2, "cobblestone"), 30)
        building = ada.begins("build_house")
        scene.until(lambda: scene.logged("placed"), within=60)
        house, origin = scene.logged("built", ada)[0].data.structure.at, scene.context.world.origin
        bo.appears_at(house.x + 1 - origin.x, house.z - 1 - origin.z)
        scene.until(lambda: any(it.cause[0] == building.seq for it in scene.logged("action_ended", ada)), within=120)
        assert scene.logged("built", ada)[-1].data.structure.finished
        assert not is_inside(position_of(bo.id), house)

        ada.begins("sleep", "at home")
        scene.until(lambda: scene.logged("fell_asleep", ada), within=60)
        assert bo.does("deliver", ada).result == "done"
        assert (ada.carries["bread"], scene.logged("trespass")) == (1, [])
        assert not is_inside(position_of(bo.id), house)
        scene.until(lambda: len(scene.logged("fell_asleep", ada)) == 2, within=30)


def test_villagers_swap_raise_a_house_together_and_keep_a_meeting(tmp_path):
    with Scene(tmp_path / "run", world="minecraft", minecraft__port=0, think_time=0.5, nature__day=240) as scene:
        ada, bo = scene.villagers("Ada", "Bo")
        ada.has(oak_log=9, cobblestone=16)
        bo.has(oak_log=9, bread=1)
        ada.bargains_with(bo, (16, "cobblestone"), (1, "bread"), 10)
        assert (ada.carries["bread"], bo.carries["cobblestone"]) == (1, 16)
        assert scene.logged("gift")[-1].seq < scene.logged("left_talk")[-1].seq

        bo.will_say("I will come.", attend=True, leave=True)
        ada.tells(bo, "Meet me here at dusk.", meeting={"place": "here", "when": "dusk of day 1"})
        ada.tells(bo, "Let us build a house.", together={"work": "build_our_house", "whom": None, "where": None})
        ada.choices.append({"choice": "lead: build a house for all its builders"})
        bo.begins("build_with", ada)
        scene.until(lambda: any(each.data.structure.finished for each in scene.logged("built")), within=100)
        house, around = scene.logged("built")[-1].data.structure, scene.context.world.surroundings
        assert {around.block_at(at).name for at in house_planks(house.at)} == {"oak_planks"}
        assert set(house.owners) == {each.actor for each in scene.logged("placed")} == {ada.id, bo.id}

        scene.until(lambda: scene.context.now > 62)
        for villager in (ada, bo):
            villager.begins("attend", "at Ada's spot, dusk of day 1")
        scene.until(lambda: scene.logged("meeting_held"), within=100)
        assert scene.logged("meeting_held")[0].data.together == 2
        assert [(each.number, each.examples) for each in scene.audit().rules if each.breaches] == []


def test_a_villager_emigrates_by_boat(tmp_path):
    with Scene(tmp_path / "run", world="minecraft", minecraft__port=0, think_time=0.5, villagers=2) as scene:
        [ada] = scene.villagers("Ada")
        world = scene.context.world
        _, landing = world.surroundings.crossing(world.origin)
        ada.has(oak_boat=1)
        assert ada.does("sail_away").result == "done"
        assert world.surroundings.position_of(ada.id).x >= landing.x
        assert "oak_boat" not in ada.carries
        assert [(each.number, each.examples) for each in scene.audit().rules if each.breaches] == []


def test_a_run_goes_on_when_node_is_killed_and_can_be_resumed(tmp_path):
    killed = []

    def kill_node_once(progress):
        if progress.t > 4 and not killed:
            killed.extend(processes.bots())
            killed[0].kill()

    settings = {"minecraft.port": 0, "think_time": 0.5, "goods.start_with": {"oak_log": 6, "bread": 3}}
    run = folkmoot.run(
        out=tmp_path / "run", world="minecraft", villagers=4, duration=12, settings=settings, on_progress=kill_node_once
    )
    before = list(run.events())
    assert len(killed) == 1
    assert (run.status()["state"], processes.bots(), processes.servers()) == ("finished", [], [])
    assert "The Node process of the bots died, and is being restarted." in [it.text for it in RunReader(run).notices()]
    assert any(event["t"] > 6 and event["kind"] in ("walked", "items", "said") for event in before)

    events = list(folkmoot.resume(run, duration=18, minds="inline").events())
    assert events[: len(before)] == before
    assert len(events) > len(before)
    assert [event["seq"] for event in events] == list(range(1, len(events) + 1))
    assert not [event for event in events if event["kind"] == "action_ended" and event["data"]["reason"] == "stuck"]
    assert run.audit().passed
