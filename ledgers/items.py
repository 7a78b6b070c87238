"""Items, blocks, tools and animals, with Minecraft's numbers. Wood of any tree goes by the name of oak."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TypeAlias

Goods: TypeAlias = dict[str, int]

FULL = 20
"""Full health, and a full stomach."""
REACH_M = 4.0
BLOW_REACH_M = 3.0

FOOD_POINTS = {
    "cooked_beef": 8,
    "cooked_porkchop": 8,
    "cooked_mutton": 6,
    "bread": 5,
    "beef": 3,
    "porkchop": 3,
    "mutton": 2,
    "melon_slice": 2,
    "apple": 4,
    "sweet_berries": 2,
}
ONLY_IN_MINECRAFT = ("apple", "sweet_berries")


@dataclass(frozen=True)
class Tool:
    kind: str
    tier: int
    speed: float
    uses: int
    damage: float


TOOLS = {
    "wooden_pickaxe": Tool("pickaxe", 1, 2, 59, 2),
    "stone_pickaxe": Tool("pickaxe", 2, 4, 131, 3),
    "iron_pickaxe": Tool("pickaxe", 3, 6, 250, 4),
    "wooden_axe": Tool("axe", 1, 2, 59, 7),
    "stone_axe": Tool("axe", 2, 4, 131, 9),
    "iron_axe": Tool("axe", 3, 6, 250, 9),
    "wooden_sword": Tool("sword", 1, 1, 59, 4),
    "stone_sword": Tool("sword", 2, 1, 131, 5),
    "iron_sword": Tool("sword", 3, 1, 250, 6),
    "wooden_hoe": Tool("hoe", 1, 1, 59, 1),
}
BEST_FIRST: dict[str | None, list[str]] = {
    kind: sorted((name for name, tool in TOOLS.items() if tool.kind == kind), key=lambda name: -TOOLS[name].tier)
    for kind in ("pickaxe", "axe", "sword", "hoe")
}


@dataclass(frozen=True)
class Diggable:
    hardness: float
    tool: str | None
    tier: int
    """The least tier of `tool` without which the block drops nothing; 0 if a hand will do."""
    drop: str


DIGGABLE = {
    "oak_log": Diggable(2.0, "axe", 0, "oak_log"),
    "stone": Diggable(1.5, "pickaxe", 1, "cobblestone"),
    "coal_ore": Diggable(3.0, "pickaxe", 1, "coal"),
    "iron_ore": Diggable(3.0, "pickaxe", 2, "iron_ore"),
    "melon": Diggable(1.0, "axe", 0, "melon_slice"),
    "sweet_berry_bush": Diggable(0.0, None, 0, "sweet_berries"),
    "grass": Diggable(0.0, None, 0, "wheat_seeds"),
    "wheat": Diggable(0.0, None, 0, "wheat"),
    "crafting_table": Diggable(2.5, "axe", 0, "crafting_table"),
}

IN_THE_WAY = ("grass_block", "dirt", "leaves")
"""What is dug only to level a site, and yields nothing."""
MEAT = {"cow": "beef", "pig": "porkchop", "sheep": "mutton"}
ANIMAL_HEALTH = {"cow": 10, "pig": 10, "sheep": 8}

SMELTS_INTO = {
    "iron_ore": "iron_ingot",
    "oak_log": "charcoal",
    "beef": "cooked_beef",
    "porkchop": "cooked_porkchop",
    "mutton": "cooked_mutton",
}
FUEL_ITEMS = {"coal": 8.0, "charcoal": 8.0, "oak_planks": 1.5, "oak_log": 1.5}
"""How many items one piece of each fuel smelts."""
SMELT_SECONDS = 10.0

BLOCKS_SIGHT = frozenset({"oak_planks", "oak_door"})
"""The blocks that villagers build walls of."""


def best_tool(inventory: Mapping[str, int], kind: str | None) -> str | None:
    """The highest-tier tool of a kind that is being carried."""
    for name in BEST_FIRST.get(kind, ()):
        if inventory.get(name):
            return name
    return None


def can_harvest(block: str, inventory: Mapping[str, int]) -> bool:
    needs = DIGGABLE[block]
    tool = best_tool(inventory, needs.tool)
    return needs.tier <= (TOOLS[tool].tier if tool else 0)


def dig_seconds(block: str, tool: str | None) -> float:
    """Minecraft's breaking time, plus its quarter second between blocks."""
    return DIGGABLE[block].hardness * 1.5 / (TOOLS[tool].speed if tool else 1) + 0.25


def holds(inventory: Mapping[str, int], goods: Mapping[str, int]) -> bool:
    return all(inventory.get(item, 0) >= count for item, count in goods.items())


def add_goods(inventory: Goods, change: Mapping[str, int], sign: int = 1) -> None:
    """Apply a change in place, keeping no empty entries."""
    for item, count in change.items():
        if total := inventory.get(item, 0) + sign * count:
            inventory[item] = total
        else:
            inventory.pop(item, None)


def difference(after: Mapping[str, int], before: Mapping[str, int]) -> Goods:
    if after == before:
        return {}
    changed = sorted({item for item, _ in after.items() ^ before.items()})
    return {item: change for item in changed if (change := after.get(item, 0) - before.get(item, 0))}


def best_weapon(inventory: Mapping[str, int]) -> str | None:
    return max((name for name in TOOLS if inventory.get(name)), key=lambda name: TOOLS[name].damage, default=None)


def foods(inventory: Mapping[str, int]) -> Goods:
    """What can be eaten, the most filling first."""
    return {item: inventory[item] for item in FOOD_POINTS if inventory.get(item)}


def fuel_for(item: str, count: int, inventory: Mapping[str, int]) -> tuple[str, int] | None:
    """The best fuel carried, and how many of `count` it will smelt."""
    for fuel, each in FUEL_ITEMS.items():
        if fuel != item and inventory.get(fuel):
            return fuel, min(count, int(inventory[fuel] * each))
    return None
