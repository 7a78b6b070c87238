"""How a villager thinks, for all alike or seat by seat."""

from typing import Annotated, Literal

from pydantic import Field

from world_configs.base import SettingsTable

TomOrder = Annotated[int, Field(ge=0, le=2)]
Input = Literal["text", "image", "both"]


class MindSettings(SettingsTable):
    strategy: str = "zeroshot"
    """`zeroshot`, `reflection`, `planning`, `reflection_planning`, or one from another package."""
    input: Input = "text"
    """How a villager is shown what it sees: in words, as a map, or both."""
    tom_order: TomOrder = 0
    """1 keeps beliefs about what others believe, and 2 also about what they believe of others."""
    tom_flip_rate: Annotated[float, Field(ge=0, le=1)] = 0
    """The chance that a belief about another's belief is stored the wrong way round."""


class Seat(SettingsTable):
    """`NAME` is a founder's number, from 1. What is left out is the same as for everyone."""

    model: Annotated[str, Field(min_length=1)] | None = None
    """It answers all of this villager's questions, turning points included."""
    strategy: str | None = None
    """See `mind.strategy`."""
    input: Input | None = None
    """See `mind.input`."""
    tom_order: TomOrder | None = None
    """See `mind.tom_order`."""


def villager_of(seat: str | int) -> str:
    return f"v{int(seat):03}"
