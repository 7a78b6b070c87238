from typing import Annotated, Literal

from pydantic import Field

from world_configs.settings import FeatureSettings

_Number = Annotated[int, Field(ge=1, le=1_000_000)]


class GroupSumSettings(FeatureSettings):
    table = "group_sum"
    condition: Literal["plain", "persona", "considerate"] = "plain"
    """Players have only a name, or also a persona, or also a prompt to consider what the others will do."""
    turns: Annotated[int, Field(ge=1, le=200)] = 20
    """The most rounds of guessing."""
    most_guess: _Number = 50
    """Guesses run from 0 to this."""
    least_target: _Number = 51
    """The lowest that the hidden target can be."""
    most_target: _Number = 100
    """The highest that the hidden target can be."""
    predictions: bool = True
    """After each guess, a separate call asks the villager what it expects the others to choose."""
