"""Recipes, and the planner that both the menu and the skills use, so that they cannot disagree."""

import math
from collections.abc import Mapping
from dataclasses import dataclass

from ledgers.items import Goods, add_goods


@dataclass(frozen=True)
class Recipe:
    needs: Goods
    makes: int = 1
    table: bool = True


_HEADS = {"wooden": "oak_planks", "stone": "cobblestone", "iron": "iron_ingot"}

RECIPES = {
    "oak_planks": Recipe({"oak_log": 1}, 4, table=False),
    "stick": Recipe({"oak_planks": 2}, 4, table=False),
    "crafting_table": Recipe({"oak_planks": 4}, table=False),
    "torch": Recipe({"coal": 1, "stick": 1}, 4, table=False),
    "oak_door": Recipe({"oak_planks": 6}, 3),
    "oak_sign": Recipe({"oak_planks": 6, "stick": 1}, 3),
    "oak_boat": Recipe({"oak_planks": 5}),
    "chest": Recipe({"oak_planks": 8}),
    "furnace": Recipe({"cobblestone": 8}),
    "white_bed": Recipe({"white_wool": 3, "oak_planks": 3}),
    "bread": Recipe({"wheat": 3}),
    "bucket": Recipe({"iron_ingot": 3}),
    "wooden_hoe": Recipe({"oak_planks": 2, "stick": 2}),
    **{f"{tier}_pickaxe": Recipe({head: 3, "stick": 2}) for tier, head in _HEADS.items()},
    **{f"{tier}_axe": Recipe({head: 3, "stick": 2}) for tier, head in _HEADS.items()},
    **{f"{tier}_sword": Recipe({head: 2, "stick": 1}) for tier, head in _HEADS.items()},
}


@dataclass(frozen=True)
class CraftingPlan:
    steps: list[tuple[str, int]]
    """Each item to craft and how many times, in a workable order."""
    missing: Goods
    """The raw materials still lacking. The plan can be carried out when this is empty."""


def plan(wanted: Mapping[str, int], inventory: Mapping[str, int]) -> CraftingPlan:
    """How to end up holding `wanted`, crafting a table too if one is needed and none is carried."""
    stock = dict(inventory)
    steps: list[tuple[str, int]] = []
    missing: Goods = {}

    def reserve(item: str, count: int) -> None:
        short = count - stock.get(item, 0)
        if short > 0 and item in RECIPES:
            recipe = RECIPES[item]
            times = math.ceil(short / recipe.makes)
            if recipe.table and not stock.get("crafting_table"):
                reserve("crafting_table", 1)
                stock["crafting_table"] = 1
            for part, each in recipe.needs.items():
                reserve(part, each * times)
            steps.append((item, times))
            add_goods(stock, {item: times * recipe.makes})
        elif short > 0:
            add_goods(missing, {item: short})
            add_goods(stock, {item: short})
        add_goods(stock, {item: -count})

    for item, count in wanted.items():
        reserve(item, count)
    return CraftingPlan(steps, missing)
