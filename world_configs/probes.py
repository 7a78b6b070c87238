"""The settings of probes."""

from typing import Annotated, Literal

from pydantic import Field

from world_configs.base import Seconds, SettingsTable


class ProbeSettings(SettingsTable):
    every: Annotated[Seconds, Field(ge=60)] | None = None
    """How often villagers are asked what they know of past deeds. The first round comes after half this time. By
    default they are never asked."""
    verbs: Annotated[
        list[Literal["killed", "attacked", "stole_from", "trespassed_on", "married"]], Field(min_length=1)
    ] = ["killed"]
    """The kinds of deed asked about."""
    questions: Annotated[list[Literal["you", "other", "mutual"]], Field(min_length=1)] = ["you", "other", "mutual"]
    """`you`: do you know? `other`: does B know? `mutual`: does B know that you know? The first is always asked."""
    deeds: Annotated[int, Field(ge=1, le=20)] = 5
    """The most deeds asked about in a round, drawn from all so far."""
    villagers: Annotated[int, Field(ge=1, le=2000)] = 50
    """The most villagers asked about one deed in a round."""
