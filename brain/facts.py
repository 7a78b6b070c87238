"""The shapes of `Request.facts` in village life: what a prompt says, as data for rule-based providers.

A feature that adds keys declares them in a `TypedDict` of its own.
"""

from collections.abc import Mapping
from typing import NotRequired, TypedDict

from ledgers.calls import Json
from ledgers.items import Goods


class SituationFacts(TypedDict):
    name: str
    levels: tuple[int, int, int]
    """Cooperation, calm and ambition, each from 1 to 5."""
    night: bool
    health: int
    food: int
    carried: Goods
    owns: list[str]
    spouse: str | None
    discontent: Mapping[str, int]
    goal: str | None
    people: Mapping[str, tuple[int, list[str]]]
    """For each person described, by name: the affinity, and the wrongs held against them."""
    beliefs: NotRequired[Json]


class DecisionFacts(SituationFacts):
    menu: dict[str, dict[str, str | int]]
    """What the villager knows of each line of the menu."""
    just_hit: bool


class SpeechFacts(SituationFacts):
    purpose: str
    started: bool
    turn: int
    """How many have been taken before this one."""


def worst_discontent(facts: SituationFacts) -> str:
    return max(facts["discontent"], key=facts["discontent"].__getitem__)
