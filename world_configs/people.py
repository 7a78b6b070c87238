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
    """What the others call it."""
    sex: Sex | None = None
    """Only a woman and a man can have children."""
    mbti: Mbti | None = None
    """Its Myers-Briggs personality type."""
    trait: Annotated[str, Field(min_length=1, max_length=24)] | None = None
    """A word for its character, such as `curious`."""
    cooperation: Level | None = None
    """How cooperative it is, from 1 (least) to 5."""
    calm: Level | None = None
    """How calm it is, from 1 (least) to 5."""
    ambition: Level | None = None
    """How ambitious it is, from 1 (least) to 5."""
    values: Phrase | None = None
    """What matters to it."""
    taboo: Phrase | None = None
    """What it would never do."""
    manner: Phrase | None = None
    """How it speaks."""
    flaw: Phrase | None = None
    """Its weakness of character."""
    virtue: Phrase | None = None
    """Its strength of character."""
    weights: dict[str, Annotated[float, Field(ge=0.5, le=2.0)]] = {}
    """How strongly it feels each kind of discontent, as in `{ hunger = 2.0 }`."""
    story: Annotated[str, Field(min_length=1, max_length=2000)] | None = None
    """The villager's past, addressed to it, as in "You came over the sea." It is in each of its prompts."""
    group: Annotated[str, Field(min_length=1, max_length=40)] | None = None
    """It is told the group's name and who else is in it. Interventions and interviews can name the group."""
    start_at: Offset | None = None
    """Where it begins, in metres east and south of the village's middle."""
    start_with: Goods | None = None
    """What it carries at first, in place of `goods.start_with`."""
    affinity: dict[str, Annotated[int, Field(ge=-100, le=100)]] = {}
    """How much it likes other founders at the start, by name or by group. What happens later is added to this."""
