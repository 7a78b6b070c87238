"""`--server`, with a server that the run did not start. It is ours all the same: no other can be installed here."""

import json
from contextlib import closing
from pathlib import Path

import pytest

from body_bridge.body import Open, Outcome, Walk
from body_bridge.minecraft import node_install
from body_bridge.minecraft.bundled_server import BundledServer
from body_bridge.minecraft.world import open_world
from ledgers.errors import RunPaused, SetupError
from ledgers.space import Position
from tests.body_bridge.conformance.yard import Villager, Yard
from tests.body_bridge.minecraft import processes
from world_configs.settings import Settings

pytestmark = pytest.mark.minecraft


@pytest.fixture
def server(tmp_path):
    node = node_install.find_node("node")
    settings = Settings(villagers=2, minecraft={"port": 0})
    server = BundledServer(settings, node.program, node_install.install(node, print), tmp_path, [])
    yield server
    server.stop()


def join(server, folder, saved=None):
    minecraft = {"patience": 5, "origin": (50, 60)}
    settings = Settings(world="minecraft", server=str(server.address), minecraft=minecraft, nature={"deaths": False})
    return closing(open_world(settings, folder, saved, print))


def test_a_run_pauses_when_its_server_is_gone_and_resumes_when_it_is_back(server, tmp_path, capsys):
    server.start()
    with join(server, tmp_path / "run") as world:
        assert "these settings have no effect: nature.deaths." in capsys.readouterr().out
        assert world.origin.distance_to(Position(50, 0, 60)) < 2
        yard = Yard(world)
        ada = yard.villager(bread=2)
        assert world.tracker.players[ada.who].name == "fm_Ada"
        with pytest.raises(SetupError, match="no command that sets health or food"):
            yard.stage.set_vitals(ada.who, 5, 5)
        with pytest.raises(SetupError, match="only 36 stacks"):
            yard.stage.give(ada.who, {"iron_axe": 40})
        ada.begin(Walk(yard.at(0, 16), within=2))
        yard.wait(0.2)
        server.stop()
        with pytest.raises(RunPaused, match=r"could not join the Minecraft server at .* for 5 s"):
            yard.wait(60)
        saved = world.save()
        assert saved["now"] < 30

    server.start()
    with join(server, tmp_path / "run", saved) as yard.world:
        assert ada.outcome().failure is None
        assert ada.has == {"bread": 2, "iron_axe": 35}
    assert server.is_running()


def test_the_operator_must_be_one(server, tmp_path):
    rules = tmp_path / "rules.json"
    rules.write_text(json.dumps(json.loads(rules.read_text()) | {"operator": "Somebody"}))
    server.start()
    with pytest.raises(SetupError, match="run: op Folkmoot"):
        join(server, tmp_path / "run")
    assert processes.bots() == []


@pytest.mark.parametrize("number", [1, 2])
def test_a_world_saved_in_each_format_still_opens(tmp_path, number):
    saved = json.loads(Path(__file__).with_name(f"saved-{number}.json").read_text("utf-8"))
    settings = Settings(world="minecraft", villagers=2, minecraft={"port": 0})
    with pytest.raises(SetupError, match="newer Folkmoot"):
        open_world(settings, tmp_path, saved | {"format": 3}, print)
    with closing(open_world(settings, tmp_path, saved, print)) as world:
        assert world.advance(600) == [Outcome("v001")]
        ada = Villager(Yard(world), "v001")
        assert ada.does(Open(world.origin.shifted(dx=1))).contents == {"bread": 2}
        assert ada.has == {"bread": 1}
