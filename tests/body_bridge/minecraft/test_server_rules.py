"""What the bundled server does not forgive, tried with plain clients. The operator's gives the commands."""

import json
import time

import pytest

from body_bridge.minecraft import node_install
from body_bridge.minecraft.bundled_server import BundledServer
from tests.body_bridge.minecraft.watcher import watching
from world_configs.settings import Settings

pytestmark = pytest.mark.minecraft


class Player:
    def __init__(self, ask):
        self.ask = ask

    def command(self, *lines):
        self.ask("".join(f"bot.chat({json.dumps('/' + line)});" for line in lines) + "bot.waitForTicks(4)")

    def wait_for(self, expression):
        began = time.monotonic()
        while not (value := self.ask(expression)):
            assert time.monotonic() - began < 40, expression
            time.sleep(0.05)
        return value


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    node = node_install.find_node("node")
    settings = Settings(villagers=2, nature={"hunger_interval": 36000}, minecraft={"port": 0})
    scripts = node_install.install(node, print)
    server = BundledServer(settings, node.program, scripts, tmp_path_factory.mktemp("rules"), [])
    server.start()
    yield server.address
    server.stop()


@pytest.fixture(scope="module")
def operator(address):
    with watching(address, "Folkmoot") as ask:
        yield Player(ask)


@pytest.fixture
def me(operator):
    """On a floor high in the air, and too hungry to heal."""
    floor = [f"setblock {x} 99 64 dirt" for x in range(60, 72)]
    operator.command(*floor, "tp Folkmoot 64.5 100 64.5", "gamemode survival Folkmoot", "vitals Folkmoot 20 10")
    operator.command("clear Folkmoot")
    return operator


def test_a_fall_costs_a_point_for_each_metre_past_three(me):
    me.command("tp Folkmoot 64.5 110 64.5")
    assert me.wait_for("bot.health < 20 && bot.health") == 13


def test_a_head_under_water_drowns(me):
    me.command("setblock 64 101 64 water")
    me.ask("bot.waitForTicks(240)")
    assert me.ask("bot.health") == 20
    assert me.wait_for("bot.health < 20 && bot.health") == 18
    me.command("setblock 64 101 64 air")


def test_a_block_out_of_reach_is_not_placed_against(me):
    me.command("give Folkmoot dirt 2")
    for x in (71, 68):
        me.ask(f"bot._genericPlace(bot.blockAt(new Vec3({x}, 99, 64)), new Vec3(0, 1, 0), {{forceLook: true}})")
    me.wait_for("bot.blockAt(new Vec3(68, 100, 64)).name === 'dirt'")
    assert me.ask("bot.blockAt(new Vec3(71, 100, 64)).name") == "air"


def test_what_is_thrown_cannot_be_picked_up_for_two_seconds(me):
    me.command("give Folkmoot coal 1")
    me.ask("bot.look(0, -Math.PI / 2, true).then(() => bot.waitForTicks(2))")
    thrown = "const began = Date.now(); bot.tossStack(bot.heldItem)"
    assert me.ask(f"{thrown}; new Promise((done) => bot.once('playerCollect', () => done(Date.now() - began)))") > 1900


def test_a_blow_struck_too_soon_is_weaker_and_a_chatterer_is_kicked(me, address):
    with watching(address, "Bob") as ask:
        bob = Player(ask)
        bob.wait_for("bot.health")
        me.command("tp Bob 63.5 100 64.5", "gamemode survival Bob", "vitals Bob 20 10", "give Folkmoot iron_axe 1")
        me.wait_for("Boolean(bot.players.Bob.entity)")
        strike = "bot.attack(bot.players.Bob.entity)"
        me.ask(f"bot.waitForTicks(30).then(() => {strike}).then(() => bot.waitForTicks(12)).then(() => {strike})")
        assert 2 < bob.wait_for("bot.health < 11 && bot.health") < 10

        ask("for (let line = 0; line < 10; line++) bot.chat('Hello'); bot.waitForTicks(4)")
        assert "Bob" in me.ask("Object.keys(bot.players)")
        ask("for (let line = 0; line < 3; line++) bot.chat('Hello')")
        me.wait_for("!bot.players.Bob")
