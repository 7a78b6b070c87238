"""The baseline on the craft ladder: it works back from the rung, by the recipes, to the first thing that it lacks."""

import random

from brain.facts import DecisionFacts
from ledgers.crafting import plan
from ledgers.items import can_harvest, fuel_for

_DUG = {
    "cobblestone": ("stone", "gather_stone", "wooden_pickaxe"),
    "coal": ("coal_ore", "mine_ore: coal_ore", "wooden_pickaxe"),
    "iron_ore": ("iron_ore", "mine_ore: iron_ore", "stone_pickaxe"),
}
"""The block, the option and the least tool."""


class RungFacts(DecisionFacts):
    rung: str


def next_step(facts: RungFacts, rng: random.Random) -> str:
    """Where its way is not on the menu, it goes to look."""
    menu = facts["menu"]
    wanted = ["eat"] * (facts["food"] <= 10) + _to_make(facts["rung"], [f"craft: {facts['rung']}"], facts)
    outings = [text for text in menu if text.startswith(("scout", "expedition"))] or list(menu)
    return next((text for text in wanted if text in menu), None) or rng.choice(outings)


def _to_make(item: str, options: list[str], facts: RungFacts) -> list[str]:
    carried = facts["carried"]
    missing = plan({item: 1}, carried).missing
    return [text for part in missing for text in _to_get(part, facts)] if missing else options


def _to_get(part: str, facts: RungFacts) -> list[str]:
    carried, owns = facts["carried"], facts["owns"]
    if part in _DUG:
        block, option, tool = _DUG[part]
        better = [text for text in facts["menu"] if text.endswith("_pickaxe")]
        return [option] if can_harvest(block, carried) else _to_make(tool, better, facts)
    if part == "iron_ingot":
        if "iron_ore" not in carried:
            return _to_get("iron_ore", facts)
        if "furnace" not in owns:
            return _to_make("furnace", ["build_furnace"], facts)
        return ["smelt: iron_ore" if fuel_for("iron_ore", 1, carried) else "gather_wood"]
    if part == "wheat":
        return ["tend_farm", "wait"] if "farm" in owns else _to_make("wooden_hoe", ["build_farm"], facts)
    return ["hunt: sheep" if part == "white_wool" else "gather_wood"]
