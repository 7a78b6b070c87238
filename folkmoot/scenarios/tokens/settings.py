from typing import Annotated

from pydantic import Field

from world_configs.settings import FeatureSettings


class TokensSettings(FeatureSettings):
    table = "tokens"
    turns: Annotated[int, Field(ge=1, le=200)] = 10
    """The most turns."""
    predictions: bool = True
    """After each move, a separate call asks the villager what it expects the others to choose."""
