"""How `baseline` plays group-sum."""

import itertools
import random

from folkmoot.games.baseline import GAME_BASELINES, GameBaseline, MoveFacts
from ledgers.calls import Json


def _move(facts: MoveFacts, asked: Json, rng: random.Random) -> Json:
    return {"thought": "I follow the last verdict.", "choice": _guess(facts, asked["choice"]["maximum"], rng)}


def _guess(facts: MoveFacts, most: int, rng: random.Random) -> int:
    """Against the verdict by up to a step, which begins at a quarter of the range and halves at each turning."""
    verdicts = [told["verdict"] for told in facts["told"]]
    if not facts["moves"]:
        return rng.randint(0, most)
    turnings = sum(before != after for before, after in itertools.pairwise(verdicts))
    step = rng.randint(0, max(1, most // 4 >> turnings))
    return int(min(most, max(0, facts["moves"][-1] + (step if verdicts[-1] == "low" else -step))))


GAME_BASELINES.add("group-sum", GameBaseline(_move, lambda facts, asked, rng: dict.fromkeys(asked, facts["moves"][-1])))
