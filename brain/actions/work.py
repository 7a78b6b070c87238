"""Gathering, farming and making."""

from collections.abc import Iterator

from brain.actions.base import Offering, action, for_food, for_intrusion
from brain.facts import DecisionFacts
from brain.landmarks import Landmark
from brain.state import Choice
from brain.view import VillagerView
from ledgers.items import BEST_FIRST, DIGGABLE, MEAT, SMELTS_INTO, can_harvest, fuel_for

_MOST_FARMS = 2
_MOST_LOAVES = 8
_NEAR_M = 24
_EVERY_KIND = 3
"""Enough further targets that `menu.targets` hides no kind of animal, ore, tool or thing to smelt."""


def _digging(*blocks: str) -> Offering:
    def offer(view: VillagerView) -> Iterator[Choice]:
        for block, at in view.beliefs.finds.items():
            if block in blocks and can_harvest(block, view.inventory):
                metres, carried = view.metres_to(at), view.inventory.get(DIGGABLE[block].drop, 0)
                target = block if len(blocks) > 1 else None
                yield Choice(target, {"metres": metres, "carried": carried}, at=at, item=block)

    return offer


def _nearest(*offers: Offering) -> Offering:
    def offer(view: VillagerView) -> list[Choice]:
        found = (each for one in offers for each in one(view))
        return sorted(found, key=lambda it: it.facts["metres"])[:1]

    return offer


def _wood_weight(facts: DecisionFacts) -> float:
    logs = facts["carried"].get("oak_log", 0)
    return (1.2 * 6 if logs < (4 if "house" in facts["owns"] else 18) else 1.2) / (1 + logs**2 / 400)


def _stone_weight(facts: DecisionFacts) -> float:
    return 0.6 / (1 + facts["carried"].get("cobblestone", 0) ** 2 / 400)


action("gather_wood", "oak_log; a house takes 17", weight=_wood_weight)(_digging("oak_log"))
action("gather_stone", "cobblestone", weight=_stone_weight)(_digging("stone"))
action("gather_food", "wild fruit", weight=for_food(0.2))(_nearest(_digging("melon"), _digging("sweet_berry_bush")))
action("mine_ore", weight=0.4, extra_targets=_EVERY_KIND)(_digging("coal_ore", "iron_ore"))


@action("hunt", "meat, wool", weight=for_food(0.4), extra_targets=_EVERY_KIND)
def hunt(view: VillagerView) -> Iterator[Choice]:
    for kind, at in view.beliefs.finds.items():
        if kind in MEAT:
            gives = f"{MEAT[kind]}, white_wool" if kind == "sheep" else MEAT[kind]
            yield Choice(kind, {"metres": view.metres_to(at), "gives": gives}, at=at, item=kind)


@action("build_farm", "wheat, for bread", weight=lambda facts: 0.1 if "farm" in facts["owns"] else 4, needs="crops")
def build_farm(view: VillagerView) -> Iterator[Choice]:
    own, grass = view.beliefs.landmarks.of(view.me, "farm"), view.beliefs.finds.get("grass")
    if len(own) < _MOST_FARMS and (view.inventory.get("wheat_seeds") or grass) and view.can_make({"wooden_hoe": 1}):
        yield Choice(None, {"owned": len(own)}, at=grass, house=view.home.at if view.home else None)


@action("gather_seeds", weight=2, needs="crops")
def gather_seeds(view: VillagerView) -> Iterator[Choice]:
    grass = view.beliefs.finds.get("grass")
    if grass and not view.inventory.get("wheat_seeds") and view.beliefs.landmarks.of(view.me, "farm"):
        yield Choice(None, {"metres": view.metres_to(grass)}, at=grass)


def _is_due(view: VillagerView, farm: Landmark) -> bool:
    return farm.worked is None or view.t - farm.worked >= view.settings.nature.crop_growth


@action("tend_farm", "reap and sow", weight=1.2, needs="crops")
def tend_farm(view: VillagerView) -> Iterator[Choice]:
    ours = (farm for owner in view.beliefs.household for farm in view.beliefs.landmarks.of(owner, "farm"))
    if due := [farm for farm in ours if _is_due(view, farm)]:
        farm = min(due, key=lambda farm: farm.worked or 0)
        yield Choice(None, {"metres": view.metres_to(farm.at)}, at=farm.at)


@action("harvest_from", "their wheat, without leave, which is theft", weight=for_intrusion, needs="crops")
def harvest_from(view: VillagerView) -> Iterator[Choice]:
    for farm in view.beliefs.landmarks.near("farm", view.at, _NEAR_M):
        if farm.finished and _is_due(view, farm) and not view.may_use(farm.owner, "farm"):
            name, metres = view.beliefs.name_of(farm.owner), view.metres_to(farm.at)
            yield Choice(name, {"metres": metres}, person=farm.owner, at=farm.at)


@action("make_tool", weight=1.5, extra_targets=_EVERY_KIND)
def make_tool(view: VillagerView) -> Iterator[Choice]:
    for kind in ("pickaxe", "axe", "sword"):
        for tool in BEST_FIRST[kind]:
            if tool in view.inventory:
                break
            if view.can_make({tool: 1}):
                yield Choice(tool, goods={tool: 1})
                break


@action("bake_bread", weight=1)
def bake_bread(view: VillagerView) -> Iterator[Choice]:
    loaves = min(_MOST_LOAVES, view.inventory.get("wheat", 0) // 3)
    if loaves and view.can_make({"crafting_table": 1}):
        yield Choice(None, {"makes": loaves}, goods={"bread": loaves})


@action("smelt", weight=2, extra_targets=_EVERY_KIND)
def smelt(view: VillagerView) -> Iterator[Choice]:
    if furnace := view.at_hand.get("furnace"):
        for item in to_smelt(view):
            metres, house = view.metres_to(furnace.at), view.house_around(furnace.at)
            yield Choice(item, {"metres": metres}, at=furnace.at, house=house, item=item)


def to_smelt(view: VillagerView) -> Iterator[str]:
    carried = view.inventory
    return (item for item in SMELTS_INTO if item in carried and item != "oak_log" and fuel_for(item, 1, carried))
