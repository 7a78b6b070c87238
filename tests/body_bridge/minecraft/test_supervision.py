"""Whatever dies, each primitive ends once and no goods are made or lost."""

import os
import signal
import subprocess
import sys

import pytest

from body_bridge.body import Craft, Died, Dig, Eat, Open, Outcome, Place, Sleep, Toss, Walk, Write
from body_bridge.minecraft.world import open_world
from ledgers.buildings import door
from tests.body_bridge.conformance.yard import Yard
from tests.body_bridge.minecraft import processes
from tests.body_bridge.minecraft.watcher import joining, watching
from world_configs.settings import Settings

pytestmark = pytest.mark.minecraft
NATURE = {"hunger_interval": 36000, "regrowth": 2}


@pytest.fixture(scope="module")
def notices():
    return []


@pytest.fixture(scope="module")
def world(tmp_path_factory, notices):
    settings = Settings(world="minecraft", villagers=4, nature=NATURE, minecraft={"port": 0})
    world = open_world(settings, tmp_path_factory.mktemp("world"), None, notices.append)
    yield world
    world.close()
    assert processes.bots() == processes.servers() == []


@pytest.fixture
def yard(world, notices):
    notices.clear()
    yard = Yard(world)
    yield yard
    yard.clear()


@pytest.mark.parametrize("victim", [processes.bots, processes.servers])
def test_work_in_hand_is_finished_once_after_a_process_is_killed(yard, notices, victim):
    crafter, giver, taker = yard.villager(0, -2, oak_log=40), yard.villager(bread=9), yard.villager(1, 0, beef=2)
    storer, walker, dead = yard.villager(0, 2, coal=30, oak_sign=1), yard.villager(-2, 0), yard.villager(-1, 0)
    chest, goal = yard.put("chest", 1, 2), yard.at(-2, 12)
    storer.does(Write(yard.at(-1, 2), "Ours"))
    yard.stage.kill(dead.who)
    yard.stage.set_vitals(taker.who, 20, 10)
    crafter.begin(Craft("oak_planks", 30))
    giver.begin(Toss(taker.who, {"bread": 4}))
    taker.begin(Eat("beef"))
    storer.begin(Open(chest, put={"coal": 13}))
    walker.begin(Walk(goal, within=2))
    yard.wait(0.3)
    [process] = victim()
    process.kill()

    assert [it.outcome().failure for it in (crafter, giver, taker, storer, walker)] == [None] * 5
    for villager in (crafter, giver, taker):
        villager.does(Sleep(0.1))
    assert crafter.has == {"oak_log": 10, "oak_planks": 120}
    assert (giver.has, taker.has, taker.state.food) == ({"bread": 5}, {"bread": 4, "beef": 1}, 13)
    assert (storer.does(Open(chest)).contents, storer.has) == ({"coal": 13}, {"coal": 17})
    assert walker.state.at.distance_to(goal) <= 2
    assert yard.around.block_at(yard.at(-1, 2)).words == "Ours"
    assert [it for it in yard.happenings if isinstance(it, Died)] == [Died(dead.who, None, "staged")]
    assert not dead.state.alive
    assert len(notices) == 1
    assert "is being restarted" in notices[0]


def test_a_kicked_bot_rejoins_and_goes_on(yard, notices):
    ada = yard.villager(name="Kicked", oak_planks=1)
    ada.begin(Sleep(600))
    with joining(yard.world.supervisor.address, "Kicked") as impostor:
        yard.wait_for(lambda: notices)
        impostor.kill()
    assert "Kicked is out of the game (the server said: You logged in from another location)" in notices[0]
    ada.body.stop()
    assert ada.outcome() == Outcome(ada.who, "stopped")
    ada.does(Place(yard.at(1, 0), "oak_planks"))


def test_a_full_pack_loses_nobody_anything(yard):
    ada, bo = yard.villager(wooden_axe=35, oak_log=2), yard.villager(2, 0, bread=3)
    assert ada.tries(Craft("oak_planks")) == "obstructed"
    assert bo.tries(Toss(ada.who, {"bread": 2})) == "not_received"
    assert (ada.has, bo.has) == ({"wooden_axe": 35, "oak_log": 2}, {"bread": 3})


def test_a_felled_tree_grows_back(yard):
    [top] = yard.around.find("oak_log", yard.middle, 32, 1)
    ada = yard.villager(near=top.shifted(dx=1), iron_axe=1)
    ada.does(Dig(top, "oak_log"))
    yard.stage.seat(ada.who, yard.middle)
    yard.wait_for(lambda: yard.around.block_at(top).name == "oak_log")


def test_a_person_can_watch_and_no_words_are_a_command(yard):
    ada, bo = yard.villager(name="はなこ", oak_sign=1, white_bed=1), yard.villager(0, 2, name="Bob")
    ada.does(Write(yard.at(1, 0), "北の森 🐺"))
    ada.does(Place(yard.at(-1, 0), "white_bed"))
    with watching(yard.world.supervisor.address) as ask:
        sign = f"bot.blockAt(new Vec3{tuple(yard.at(1, 0))})?.signText?.trim()"
        yard.wait_for(lambda: ask(sign) == "北の森 🐺")
        ada.body.say("/kill Bob\n&cこんにちは")
        ask("bot.chat('/kill Bob')")
        yard.wait_for(lambda: '<hanako> "/kill Bob &cこんにちは"' in ask("chat"))
        yard.wait_for(lambda: "/kill: only the run itself gives commands here" in ask("chat"))
        assert bo.state.alive
        assert ask("bot.game.gameMode") == "spectator"

        bo.does(Walk(yard.at(3, 3), within=0))
        yard.wait_for(lambda: ask("bot.players.Bob.entity?.position.floored().toArray()") == list(yard.at(3, 3)))
        yard.stage.set_time(0.75)
        yard.wait(0.2)
        ada.begin(Sleep(60, yard.at(-1, 0)))
        yard.wait_for(lambda: ask("bot.players.hanako.entity?.metadata[6]") == 2)
        ada.body.stop()
        yard.wait_for(lambda: ask("bot.players.hanako.entity?.metadata[6]") == 0)


def test_a_door_is_shut_behind_whoever_goes_in(yard):
    yard.raise_walls()
    ada = yard.villager(0, 3, oak_door=1)
    ada.does(Place(door(yard.middle), "oak_door"))
    with watching(yard.world.supervisor.address, "Neighbour") as ask:
        ask("globalThis.swings = []; bot.on('blockUpdate', (_, it) => swings.push(it.getProperties().open)); 0")
        ada.does(Walk(yard.middle, within=0))
        yard.wait_for(lambda: ask("swings") == [True, True, False, False])


HOST = """
import sys
from contextlib import closing
from pathlib import Path
from body_bridge.minecraft.world import open_world
from world_configs.settings import Settings
settings = Settings(world="minecraft", villagers=1, minecraft={"port": 0})
with closing(open_world(settings, Path(sys.argv[1]), None, lambda words: None)) as world:
    print("open", flush=True)
    world.advance(600)
"""


@pytest.mark.skipif(sys.platform == "win32", reason="it signals a process group")
@pytest.mark.parametrize("ending", ["ctrl-c", "kill"])
def test_no_process_outlives_a_run(tmp_path, ending):
    command = [sys.executable, "-c", HOST, str(tmp_path)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, process_group=0) as host:
        assert host.stdout.readline() == b"open\n"
        started = processes.bots(host.pid) + processes.servers(host.pid)
        if ending == "kill":
            host.kill()
        else:
            os.killpg(host.pid, signal.SIGINT)
        assert host.stdout.read() == b""
    assert len(started) == 2
    assert processes.have_ended(started)
