"""Founders whose persona the settings fix, in whole or in part."""

from typing import Annotated, Literal

from pydantic import Field

from ledgers.events.parts import Sex
from world_configs.base import SettingsTable

Mbti = Literal[
    "INTJ", "INTP", "ENTJ", "ENTP", "INFJ", "INFP", "ENFJ", "ENFP",
    "ISTJ", "ISFJ", "ESTJ", "ESFJ", "ISTP", "ISFP", "ESTP", "ESFP",
]  # fmt: skip
TRAITS = (
    "anxious", "righteous", "stubborn", "sarcastic", "curious", "caring",
    "easygoing", "irritable", "greedy", "competitive", "timid", "optimistic",
)  # fmt: skip
Level = Annotated[int, Field(ge=1, le=5)]
Phrase = Annotated[str, Field(min_length=1, max_length=200)]
Goods = dict[str, Annotated[int, Field(ge=1, le=640)]]
Offset = tuple[Annotated[int, Field(ge=-2000, le=2000)], Annotated[int, Field(ge=-2000, le=2000)]]


class Person(SettingsTable):
    """Whatever is left out is drawn from the seed, or written by the villager's model."""

    name: Annotated[str, Field(min_length=1, max_length=24)] | None = None
    sex: Sex | None = None
    mbti: Mbti | None = None
    trait: Annotated[str, Field(min_length=1, max_length=24)] | None = None
    cooperation: Level | None = None
    calm: Level | None = None
    ambition: Level | None = None
    values: Phrase | None = None
    taboo: Phrase | None = None
    manner: Phrase | None = None
    flaw: Phrase | None = None
    virtue: Phrase | None = None
    weights: dict[str, Annotated[float, Field(ge=0.5, le=2.0)]] = {}
    story: Annotated[str, Field(min_length=1, max_length=2000)] | None = None
    """Its past, in words addressed to it. Every prompt of this villager holds them."""
    group: Annotated[str, Field(min_length=1, max_length=40)] | None = None
    """It is told the group's name and who else is in it. Interventions and interviews can name the group."""
    start_at: Offset | None = None
    """Where it begins, in metres east and south of the village's middle."""
    start_with: Goods | None = None
    """What it carries at first, in place of `goods.start_with`."""
    affinity: dict[str, Annotated[int, Field(ge=-100, le=100)]] = {}
    """Its affinity at the start, for founders by name or by group. What happens later is added to this."""
