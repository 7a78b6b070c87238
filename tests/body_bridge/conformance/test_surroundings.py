"""Both worlds are made from one terrain, so each is checked against it."""

from itertools import islice, product

from body_bridge import terrain
from body_bridge.body import Walk
from ledgers.space import Position

LAND = terrain.generate(seed=1, villagers=4)
KINDS = ("oak_log", "stone", "coal_ore", "iron_ore", "melon", "grass")


def test_the_ground_is_the_terrains(yard):
    x, z = LAND.origin
    assert yard.world.origin == Position(x, LAND.height[x, z] + 1, z)
    yard.villager(near=Position(30, 0, z))
    for x in range(0, 60):
        dry = LAND.cover[x, z] != terrain.WATER
        assert yard.around.ground_at(x, z) == (Position(x, LAND.height[x, z] + 1, z) if dry else None)


def test_finds_are_what_grows_nearest_first(yard):
    near = Position(30, 0, 30)  # far from where the other tests dig
    yard.villager(near=near)
    firsts = {}
    for kind in KINDS:
        code = terrain.COVERS.index(kind)
        columns = [(x, z) for x, z in product(range(10, 51), repeat=2) if LAND.cover[x, z] == code]
        height = 1 if kind == "oak_log" and yard.world.real_time else terrain.COVER_HEIGHT[code]
        tops = [Position(x, LAND.height[x, z] + height, z) for x, z in columns]
        expected = sorted((at for at in tops if near.distance_to(at) <= 20), key=lambda at: (near.distance_to(at), at))
        assert yard.around.find(kind, near, 20, 5) == expected[:5]
        firsts[kind] = expected[0]
    assert yard.around.nearest_each(KINDS, near, 20) == firsts
    assert yard.around.find("diamond_ore", near, 20, 5) == []


def test_level_sites_are_flat_and_bare(yard):
    yard.put("chest", 0, 0)
    sites = list(islice(yard.around.level_sites(yard.middle, 2, 24), 30))
    assert len(sites) == 30
    assert sites == sorted(sites, key=yard.middle.distance_to)
    for site, dx, dz in product(sites, range(-2, 3), range(-2, 3)):
        assert yard.around.ground_at(site.x + dx, site.z + dz).y == site.y
        assert yard.around.block_at(site.shifted(dx, 0, dz)).name in ("air", "grass")


def test_only_ground_hides_one_spot_from_another(yard):
    yard.put("oak_log", 0, 0, dy=1)
    assert yard.around.is_clear(yard.at(-3, 0), yard.at(3, 0))
    assert not yard.around.is_clear(yard.at(-3, 0, dy=-3), yard.at(3, 0, dy=-3))


def test_land_is_whole_after_its_highest_block_is_gone(yard):
    """Minecraft sends land in sections sixteen blocks high, and one that has been emptied is a special case."""
    yard.put("oak_planks", 0, 0, dy=40)
    yard.put("air", 0, 0, dy=40)
    ada = yard.villager()
    ada.does(Walk(yard.at(2, 0), within=0))
    assert ada.state.at == yard.at(2, 0)


def test_people_are_listed_by_id_within_range(yard):
    ada, bo, _ = yard.villager(2, 0), yard.villager(-1, 0), yard.villager(3, 3)
    assert yard.around.people_near(yard.middle, 2) == [(ada.who, yard.at(2, 0)), (bo.who, yard.at(-1, 0))]
