"""Ground that a vanilla world has and the bundled one lacks."""

import base64
import zlib

import numpy as np

from body_bridge.minecraft.chunks import ChunkCache
from body_bridge.minecraft.players import PlayerTracker
from body_bridge.minecraft.surroundings import MinecraftSurroundings
from ledgers.space import Position

NAMES = ["air", "stone", "dirt", "grass_block", "water", "oak_log", "oak_leaves", "cave_air", "poppy", "wheat"]
MIDDLE = Position(-8, 64, -8)


def meadow(*changes):
    """One chunk west and north of zero. Each change is a block, a column, and its lowest and highest y."""
    land, states = ChunkCache(), np.zeros((80, 16, 16), np.uint16)
    land.set_block_names([(name, state, state) for state, name in enumerate(NAMES)])
    states[:60], states[60:63], states[63] = map(NAMES.index, ("stone", "dirt", "grass_block"))
    land.apply([("chunk", [-1, -1], base64.b64encode(zlib.compress(states.tobytes())))])
    for name, x, z, low, high in changes:
        land.apply([("block", [x, y, z], NAMES.index(name)) for y in range(low, high + 1)])
    return MinecraftSurroundings(land, PlayerTracker(), lambda: 0)


def test_buried_stone_is_not_found_and_caves_are_not_ground():
    around = meadow(("cave_air", -8, -8, 40, 50))
    assert around.find("stone", MIDDLE, 16, 9) == []
    assert around.ground_at(-8, -8) == MIDDLE
    assert around.block_at(MIDDLE._replace(y=45)).name == "air"


def test_a_crag_is_ground_and_can_be_quarried_but_a_pit_cannot():
    around = meadow(("stone", -5, -5, 60, 90), ("air", -9, -9, 60, 63))
    assert around.ground_at(-5, -5).y == 91
    assert around.find("stone", MIDDLE, 16, 9) == [Position(-5, 90, -5)]


def test_a_tall_tree_is_felled_from_as_high_as_one_can_reach():
    around = meadow(("oak_log", -5, -5, 64, 71), ("oak_leaves", -5, -5, 72, 73))
    assert around.find("oak_log", MIDDLE, 16, 9) == [Position(-5, 68, -5)]
    assert around.ground_at(-5, -5).y == 64


def test_a_pond_and_land_not_yet_seen_have_no_ground():
    around = meadow(("water", -8, -8, 62, 63))
    assert around.ground_at(-8, -8) is around.ground_at(0, 0) is None
    assert around.free_ground(MIDDLE, 8).distance_to(MIDDLE) == 1


def test_a_site_has_no_flower_on_it():
    assert next(meadow().level_sites(MIDDLE, 3, 8)) == MIDDLE
    assert next(meadow(("poppy", -6, -8, 64, 64)).level_sites(MIDDLE, 3, 8)) == MIDDLE.shifted(dx=-2)
