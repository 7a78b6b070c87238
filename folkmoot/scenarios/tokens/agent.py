"""How `baseline` plays tokens."""

import random
from fractions import Fraction

from folkmoot.games.baseline import GAME_BASELINES, GameBaseline, MoveFacts
from ledgers.calls import Json


def _move(facts: MoveFacts, asked: Json, rng: random.Random) -> Json:
    """Of the chests that it has not seen opened, one to which it expects the fewest rivals."""
    chests = asked["choice"]["enum"]
    hopes = [_hopeful(facts, chests, name) for name in facts["others"]]
    rivals = {each: sum(Fraction(each in own, len(own)) for own in hopes) for each in _hopeful(facts, chests)}
    chest = rng.choice([each for each in rivals if rivals[each] == min(rivals.values())])
    return {"thought": "I try a chest that I have not seen opened.", "choice": chest}


def _predict(facts: MoveFacts, asked: Json, rng: random.Random) -> Json:
    return {name: rng.choice(_hopeful(facts, choices["enum"], name)) for name, choices in asked.items()}


def _hopeful(facts: MoveFacts, chests: list[str], name: str | None = None) -> list[str]:
    """The chests that someone takes to be unopened. With no belief about them, it takes them to know what it does."""
    opened = {told["choice"]: facts["beliefs"].get(told["opened"], {}) for told in facts["told"] if "opened" in told}
    known = {chest for chest, held in opened.items() if name not in held or held[name]["believes"]}
    return sorted(set(chests) - known or chests)


GAME_BASELINES.add("tokens", GameBaseline(_move, _predict))
