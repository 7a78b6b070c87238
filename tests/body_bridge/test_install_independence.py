"""The embedded world gives the same results with any version of Python or of a library."""

import hashlib
import math
from itertools import pairwise, product

import networkx as nx
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from body_bridge import terrain
from body_bridge.embedded import routes
from body_bridge.embedded.land import EmbeddedLand, SavedLand
from body_bridge.embedded.world import open_world
from ledgers.draws import StableRandom
from ledgers.space import Position, ring_offsets
from world_configs.settings import Settings

SIDE = 9
CELLS = st.tuples(st.integers(0, SIDE - 1), st.integers(0, SIDE - 1))


def island(rocks):
    cover = np.full((SIDE, SIDE), terrain.AIR, np.uint8)
    for cell in rocks:
        cover[cell] = terrain.STONE
    return EmbeddedLand(terrain.Terrain(np.full((SIDE, SIDE), 63, np.int16), cover, (0, 0), 0), SavedLand())


def cost(a, b):
    return 141 if a[0] != b[0] and a[1] != b[1] else 100


def test_of_two_equal_ways_round_a_rock_the_western_or_northern_is_taken():
    land = island([(4, 4)])
    assert routes.shortest_path(land, (4, 3), (4, 5), 2) == [(3, 4), (4, 5)]
    assert routes.shortest_path(land, (4, 5), (4, 3), 2) == [(3, 4), (4, 3)]
    assert routes.shortest_path(land, (3, 4), (5, 4), 2) == [(4, 3), (5, 4)]


def test_of_two_equal_steps_the_one_that_ends_nearer_the_goal_comes_first():
    assert routes.shortest_path(island([]), (0, 0), (4, 2), 2) == [(1, 1), (2, 2), (3, 2), (4, 2)]


def test_a_path_strays_no_further_than_its_margin():
    land = island([(x, 4) for x in range(7)])
    assert routes.shortest_path(land, (4, 3), (4, 5), 2) == []
    assert (7, 4) in routes.shortest_path(land, (4, 3), (4, 5), 3)


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.sets(CELLS, min_size=20, max_size=60), CELLS, CELLS)
def test_a_path_is_found_whenever_there_is_one_and_none_is_shorter(rocks, start, end):
    free = set(product(range(SIDE), repeat=2)) - rocks | {start, end}
    graph = nx.Graph((a, b) for a, b in product(free, repeat=2) if math.dist(a, b) < 2)
    path = [start, *routes.shortest_path(island(rocks), start, end, SIDE)]
    if nx.has_path(graph, start, end):
        assert nx.is_path(graph, path)
        assert path[-1] == end
        shortest = nx.shortest_path_length(graph, start, end, lambda a, b, _: cost(a, b))
        assert sum(cost(a, b) for a, b in pairwise(path)) == shortest
    else:
        assert path == [start]


def test_every_draw_follows_from_the_one_method_that_python_keeps_stable():
    class Scripted(StableRandom):
        def random(self):
            return 0.3

        def getrandbits(self, k):
            raise AssertionError

    draws, deck = Scripted(), list("abcd")
    draws.shuffle(deck)
    assert deck == list("dcab")
    assert (draws.choice("abcd"), draws.randint(1, 10), draws.randrange(0, 20, 5), draws.uniform(0, 10)) == (
        "b",
        4,
        5,
        3,
    )
    assert (draws.choices("abc", [0, 1, 9]), draws.choices("abcd", k=2)) == (["c"], ["b", "b"])
    assert (draws.sample("abcd", 4), draws.sample("ab", 2, counts=[1, 3])) == (list("bacd"), ["b", "a"])
    with pytest.raises(ValueError, match="above zero"):
        draws.choices("ab", [0, 0])


def test_the_length_of_a_path_does_not_depend_on_how_floats_are_summed():
    way = [Position(min(step, 50), 64, step) for step in range(61)]
    assert routes.length_m(way) == 10 + 50 * math.sqrt(2)


@pytest.mark.parametrize("error", [-1e-15, 0, 1e-15])
def test_the_last_bit_of_a_sine_moves_no_spot_on_a_ring(monkeypatch, error):
    for name, exact in (("sin", math.sin), ("cos", math.cos)):
        monkeypatch.setattr(math, name, lambda angle, exact=exact: exact(angle) + error)
    assert ring_offsets(6, 3) == [(0, -3), (3, -2), (3, 2), (0, 3), (-3, 2), (-3, -2)]


@pytest.mark.parametrize(
    ("seed", "villagers", "digest"),
    [(1, 32, "ce33e9ddc4ff6e4c"), (2, 10, "526cd114f08d0e1f"), (3, 200, "4759a8bf675c3ff7")],
)
def test_a_seed_gives_the_land_and_animals_that_it_always_has(tmp_path, seed, villagers, digest):
    """Runs do not store these, so a change here would move the ground under every saved run and map."""
    world = open_world(Settings(seed=seed, villagers=villagers), tmp_path, None, print)
    land, animals = world.land.terrain, world.herds.near(world.origin, 500, 90)
    described = repr((land.height.tolist(), land.cover.tolist(), animals))
    assert hashlib.sha256(described.encode()).hexdigest()[:16] == digest
