"""The rules of the craft ladder."""

from typing import Annotated

from pydantic import Field

from world_configs.settings import FeatureSettings

_RUNGS = ["crafting_table", "stone_pickaxe", "furnace", "bucket", "iron_pickaxe", "bread", "white_bed"]


class CraftLadderSettings(FeatureSettings):
    table = "craft_ladder"
    rungs: Annotated[list[str], Field(min_length=1)] = _RUNGS
    """The items to make, in order. Any that has a recipe will do."""
    decisions: Annotated[int, Field(ge=1, le=10_000)] = 100
    """How many decisions the villager may take for each item."""
