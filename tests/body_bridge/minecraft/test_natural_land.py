"""The bundled server on a saved world, and bodies on land that was not written for them."""

from contextlib import closing
from itertools import product

import pytest

from body_bridge.body import Craft, Dig, Eat, Walk
from body_bridge.minecraft.seen_land import SEEN_LAND, seen_terrain
from body_bridge.minecraft.world import open_world
from body_bridge.terrain import TREE
from ledgers.errors import SetupError
from ledgers.space import Position
from tests.body_bridge.conformance.yard import Yard
from tests.body_bridge.minecraft.saved_world import TURF_Y, write_world
from world_configs.settings import Settings

FEET = TURF_Y + 1


def filled(name, xs, ys, zs):
    return dict.fromkeys(product(xs, ys, zs), name)


def tree(wood, x, z):
    """Its leaves come down to the height of a head."""
    crown = filled(f"{wood}_leaves", range(x - 3, x + 4), range(FEET + 1, FEET + 6), range(z - 3, z + 4))
    return crown | filled(f"{wood}_log", [x], range(FEET, FEET + 5), [z])


LAND = {
    **tree("spruce", 28, 28),
    **tree("birch", 28, 36),
    (50, FEET, 50): "sweet_berry_bush[age=3]",
    (51, FEET, 52): "grass",  # as it was called until 1.20.3
    **filled("air", [52], range(FEET - 4, FEET), [30]),  # a pit
    **filled("water", range(60, 66), range(FEET - 4, FEET), range(80)),  # a river
    **filled("air", range(20, 50), range(52, FEET), range(58, 60)),  # a chasm
}


def on(land, **more):
    minecraft = {"port": 0, "land": str(land), **more}
    return Settings(world="minecraft", villagers=2, nature={"hunger_interval": 36000}, minecraft=minecraft)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("natural")


@pytest.fixture(scope="module")
def world(folder):
    region = write_world(folder / "land", LAND) / "region" / "r.0.0.mca"
    before = region.read_bytes()
    with closing(open_world(on(folder / "land"), folder, None, print)) as world:
        yield world
    assert (region.read_bytes(), list(region.parent.iterdir())) == (before, [region])


@pytest.fixture
def yard(world):
    yard = Yard(world)
    yield yard
    yard.clear()


@pytest.mark.minecraft
class TestOnNaturalLand:
    def test_the_village_begins_amid_the_land_and_what_was_seen_is_kept(self, world, folder):
        assert world.origin == Position(40, FEET, 40)
        assert world.surroundings.block_at(Position(51, FEET, 52)).name == "grass"
        world.save()
        seen = seen_terrain(folder / "minecraft" / SEEN_LAND)
        assert seen.cover[28 - seen.corner[0], 28 - seen.corner[1]] == TREE

    def test_any_wood_is_reached_through_its_leaves_and_mixes_with_another(self, yard):
        ada = yard.villager(near=Position(33, 0, 32), iron_axe=1)
        for z in (28, 36, 28):
            [log] = yard.around.find("oak_log", Position(28, 0, z), 1, 1)
            ada.does(Walk(log))
            ada.does(Dig(log, "oak_log"))
        ada.does(Craft("oak_planks", 1))
        yard.stage.give(ada.who, {"oak_planks": 3})
        ada.does(Walk(yard.middle, within=0))
        ada.does(Craft("oak_door", 1, yard.put("crafting_table", 1, 0)))
        ada.does(Craft("crafting_table"))
        assert ada.has == {"iron_axe": 1, "oak_door": 3, "crafting_table": 1, "oak_log": 1, "oak_planks": 1}

    def test_berries_are_picked_and_eaten(self, yard):
        ada = yard.villager(near=Position(48, 0, 50))
        yard.stage.set_vitals(ada.who, 20, 10)
        [bush] = yard.around.find("sweet_berry_bush", ada.state.at, 8, 9)
        ada.does(Dig(bush, "sweet_berry_bush"))
        ada.does(Eat("sweet_berries"))
        assert (ada.state.food, yard.around.find("sweet_berry_bush", ada.state.at, 8, 9)) == (12, [])

    def test_stone_is_dug_from_under_soil(self, yard):
        ada = yard.villager(near=Position(40, 0, 22), iron_pickaxe=1)
        [above] = yard.around.find("stone", Position(40, 0, 20), 1, 1)
        ada.does(Dig(above, "stone"))
        ada.does(Walk(Position(40, FEET, 28), within=0))
        assert ada.has["cobblestone"] >= 1

    def test_a_pit_is_climbed_out_of_and_a_river_swum(self, yard):
        ada = yard.villager(near=Position(52, 0, 30))
        assert ada.state.at.y == FEET - 4
        ada.does(Walk(Position(68, FEET, 30), within=0))
        assert ada.state.health == 20

    def test_a_chasm_is_walked_round(self, yard):
        ada = yard.villager(near=Position(45, 0, 56))
        ada.does(Walk(Position(45, FEET, 62), within=0))
        assert ada.state.health == 20

    @pytest.mark.parametrize(
        ("made", "more", "words"),
        [
            ({"status": "minecraft:features"}, {}, "too little land: a village needs 80 by 80 m"),
            ({"ground": {62: "water"}}, {}, "too little land"),
            ({}, {"origin": (900, 0)}, "no finished land at x=900, z=0"),
        ],
    )
    def test_a_world_with_no_place_to_live_is_refused(self, tmp_path, made, more, words):
        with pytest.raises(SetupError, match=words):
            open_world(on(write_world(tmp_path / "land", **made), **more), tmp_path, None, print)

    def test_a_damaged_world_is_refused(self, tmp_path):
        region = write_world(tmp_path / "land") / "region" / "r.0.0.mca"
        region.write_bytes(region.read_bytes()[:20_000])
        with pytest.raises(SetupError, match=r"in r\.0\.0\.mca is damaged"):
            open_world(on(tmp_path / "land"), tmp_path, None, print)


def test_what_is_no_world_is_refused_before_anything_starts(tmp_path):
    small = write_world(tmp_path / "small", side=2)
    for land, words in [(tmp_path / "typo", "is no folder"), (tmp_path, 'no "region" folder'), (small, "4 chunks")]:
        with pytest.raises(SetupError, match=words):
            open_world(on(land), tmp_path / "run", None, print)
    assert not (tmp_path / "run").exists()
