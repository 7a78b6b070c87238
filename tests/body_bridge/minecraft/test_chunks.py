"""What Python makes of natural ground."""

import base64
import zlib
from pathlib import Path

import numpy as np

from body_bridge.minecraft.chunks import ChunkCache
from body_bridge.minecraft.players import PlayerTracker
from body_bridge.minecraft.seen_land import SEEN_LAND, keep_seen, seen_terrain
from body_bridge.minecraft.surroundings import MinecraftSurroundings
from body_bridge.terrain import AIR, TREE, UNSEEN, WATER
from ledgers.space import Position

NAMES = ["air", "stone", "dirt", "grass_block", "water", "oak_log", "leaves", "sweet_berry_bush", "wheat"]
MIDDLE = Position(-8, 64, -8)


def meadow(*changes):
    """One chunk west and north of zero. Each change is a block, a column, and its lowest and highest y."""
    land, states = ChunkCache(), np.zeros((80, 16, 16), np.uint16)
    land.set_block_names([(name, state, state) for state, name in enumerate(NAMES)])
    states[:60], states[60:63], states[63] = map(NAMES.index, ("stone", "dirt", "grass_block"))
    land.apply([("chunk", [-1, -1], [0, base64.b64encode(zlib.compress(states.tobytes()))])])
    for name, x, z, low, high in changes:
        land.apply([("block", [x, y, z], NAMES.index(name)) for y in range(low, high + 1)])
    return MinecraftSurroundings(land, PlayerTracker(), lambda: 0)


def test_stone_under_soil_is_named_by_its_ground_and_caves_are_not_ground():
    around = meadow(("air", -8, -8, 40, 50), ("dirt", -8, -8, 55, 60))
    assert around.find("stone", MIDDLE, 16, 1) == [Position(-9, 63, -8)]
    assert around.ground_at(-8, -8) == MIDDLE


def test_a_crag_is_ground_and_is_quarried_first_but_a_pit_is_not_deepened():
    around = meadow(("stone", -5, -5, 60, 90), ("air", -9, -9, 60, 63))
    assert around.ground_at(-5, -5).y == 91
    found = around.find("stone", MIDDLE, 16, 999)
    assert found[0] == Position(-5, 90, -5)
    assert (-9, -9) not in [(at.x, at.z) for at in found]


def test_a_tree_is_felled_from_below_as_high_as_one_can_reach():
    tree = ("oak_log", -5, -5, 64, 71), ("leaves", -5, -5, 72, 73)
    assert meadow(*tree).ground_at(-5, -5).y == 64
    found = [meadow(*tree, ("air", -5, -5, 64, top)).find("oak_log", MIDDLE, 16, 9) for top in (63, 67, 68)]
    assert found == [[Position(-5, 64, -5)], [Position(-5, 68, -5)], []]


def test_a_pond_and_land_not_yet_seen_have_no_ground():
    around = meadow(("water", -8, -8, 62, 63))
    assert around.ground_at(-8, -8) is around.ground_at(0, 0) is None
    assert around.free_ground(MIDDLE, 8).distance_to(MIDDLE) == 1


def test_a_site_has_no_bush_on_it():
    assert next(meadow().level_sites(MIDDLE, 3, 8)) == MIDDLE
    assert next(meadow(("sweet_berry_bush", -6, -8, 64, 64)).level_sites(MIDDLE, 3, 8)) == MIDDLE.shifted(dx=-2)


def test_a_site_may_be_one_that_has_to_be_levelled():
    bumpy = meadow(*(("grass_block", x, z, 64, 64) for x in range(-16, 0, 3) for z in range(-16, 0, 3)))
    assert list(bumpy.level_sites(MIDDLE, 3, 8)) == []
    assert next(bumpy.building_sites(MIDDLE, 3, 8)) == MIDDLE


def test_the_land_is_kept_as_it_was_first_seen(tmp_path):
    land, file = meadow(("oak_log", -5, -6, 64, 68), ("water", -8, -8, 62, 63)).land, tmp_path / SEEN_LAND
    keep_seen(file, land.take_new_surfaces())
    keep_seen(file, meadow().land.take_new_surfaces())
    for seen in map(seen_terrain, (file, Path(__file__).with_name("seen-1.npz"))):
        assert seen.corner == (-32, -32)
        assert [seen.cover[x + 32, z + 32] for x, z in ((-5, -6), (-8, -8), (-1, -1), (0, 0))] == [
            TREE,
            WATER,
            AIR,
            UNSEEN,
        ]
