"""Every test here runs on both worlds. In Minecraft that means the real server and real bots."""

import os

import pytest

from body_bridge.embedded import world as embedded
from body_bridge.minecraft import world as minecraft
from tests.body_bridge.conformance.yard import Yard
from tests.body_bridge.minecraft.needs_node import require_minecraft
from world_configs.settings import Settings

# Minecraft comes first, so that its processes are gone when the other world's turn comes.
WORLDS = [pytest.param("minecraft", marks=pytest.mark.minecraft), "embedded"]
MINECRAFT = {"port": 0, "version": os.environ.get("FOLKMOOT_TEST_MINECRAFT", Settings().minecraft.version)}
NATURE = {"hunger_interval": 36000, "crop_growth": 3}


@pytest.fixture(scope="package", params=WORLDS)
def open_world(request, tmp_path_factory):
    if request.param == "minecraft":
        require_minecraft()
    opener = {"minecraft": minecraft, "embedded": embedded}[request.param].open_world

    def open_it(saved=None, **changes):
        plain = {"world": request.param, "villagers": 4, "nature": NATURE, "minecraft": MINECRAFT}
        return opener(Settings(**plain | changes), tmp_path_factory.mktemp("world"), saved, lambda words: None)

    return open_it


@pytest.fixture(scope="package")
def world(open_world):
    world = open_world()
    yield world
    world.close()


@pytest.fixture
def yard(world):
    yard = Yard(world)
    yield yard
    yard.clear()
