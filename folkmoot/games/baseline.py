"""The baseline's moves and predictions. In a game that has registered no rules, it draws them as `random` does."""

import random
from collections.abc import Callable
from typing import Any, NamedTuple, TypedDict

from brain.models.providers.rules import draw
from ledgers.calls import Json
from ledgers.features import Catalog


class MoveFacts(TypedDict):
    """docs/extending.md describes these to providers that go by rules."""

    game: str
    turn: int
    name: str
    others: list[str]
    moves: list[Any]
    told: list[Json]
    beliefs: Json


class GameBaseline(NamedTuple):
    move: Callable[[MoveFacts, Json, random.Random], Json]
    predict: Callable[[MoveFacts, Json, random.Random], Json]


GAME_BASELINES: Catalog[GameBaseline] = Catalog("a game's baseline", "agent")


def move(facts: MoveFacts, asked: Json, rng: random.Random) -> Json:
    if rules := GAME_BASELINES.get(facts["game"]):
        return rules.move(facts, asked, rng)
    return {"thought": "I have no rule for this game.", "choice": draw(asked["choice"], rng)}


def predict(facts: MoveFacts, asked: Json, rng: random.Random) -> Json:
    if rules := GAME_BASELINES.get(facts["game"]):
        return rules.predict(facts, asked, rng)
    return {name: draw(choices, rng) for name, choices in asked.items()}
