"""Werewolf by rules of thumb. docs/baseline.md states them. They use no solver, and so miss some certain deductions."""

import random
from collections import Counter
from collections.abc import Iterable

from folkmoot.scenarios.werewolf.board import BoardFacts
from ledgers.calls import Json

_LINES = {
    "coming_out": "I am the {}.",
    True: "{} is a wolf.",
    False: "{} is human.",
    "suspect": "I suspect {}.",
}


def _doubts(facts: BoardFacts) -> Counter[str]:
    """How much like a wolf each player looks to one who is on the village's side."""
    me, role, doubts = facts["name"], facts["role"], Counter[str]()
    known = {me: False} | {name: wolf for _, name, wolf in facts["results"]}
    results = [claim for claim in facts["claims"] if claim[1] != "suspicion" and claim[0] != me]
    liars = {speaker for speaker, _, name, wolf, _ in results if known.get(name, wolf) != wolf}
    if role != "villager":
        liars |= {name for name, claimed in facts["came_out"].items() if claimed == role and name != me}
    for speaker, basis, name, wolf, day in facts["claims"]:
        if speaker not in liars and speaker != me:
            doubts[name] += (day == facts["day"]) if basis == "suspicion" else 4 if wolf else -4
    doubts.update(dict.fromkeys(liars, 3))
    doubts.update({name: 8 for name, claimed in facts["came_out"].items() if claimed == "wolf"})
    doubts.update({name: 100 if wolf else -100 for name, wolf in known.items()})
    return doubts


def _threats(facts: BoardFacts) -> Counter[str]:
    """How much one on the wolves' side wants each player gone."""
    friends = {facts["name"], *facts["allies"]}
    threats = Counter({name: 2 for name, role in facts["came_out"].items() if role in ("seer", "medium")})
    for speaker, _, name, wolf, day in facts["claims"]:
        if wolf and name in friends:
            threats[speaker] += 2
        elif wolf and day == facts["day"]:
            threats[name] += 1
    threats.update(dict.fromkeys(friends, -100))
    return threats


def _foremost(names: Iterable[str], weights: Counter[str], rng: random.Random) -> str:
    return max(names, key=lambda name: weights[name] + rng.random())


def _target(facts: BoardFacts, names: Iterable[str], rng: random.Random) -> str:
    return _foremost(names, _threats(facts) if facts["role"] in ("wolf", "madman") else _doubts(facts), rng)


def _results_to_tell(facts: BoardFacts, asked: Json, rng: random.Random) -> list[tuple[str, str, bool]]:
    told = [name for speaker, basis, name, _, _ in facts["claims"] if speaker == facts["name"] and basis != "suspicion"]
    untold = [result for result in facts["results"] if result[1] not in told]
    others = [name for name in facts["living"] if name not in (facts["name"], *told)]
    may_feign = facts["role"] == "madman" and "seer" in asked["coming_out"]["anyOf"][0]["enum"]
    if may_feign and others and len(told) < facts["day"]:
        return [("divination", rng.choice(others), rng.random() < 0.5)]
    return untold[: facts["day"]]


def speak(facts: BoardFacts, asked: Json, rng: random.Random) -> Json:
    results = _results_to_tell(facts, asked, rng)
    role = None if not results or facts["name"] in facts["came_out"] else facts["role"].replace("madman", "seer")
    suspect = _target(facts, asked["suspect"]["anyOf"][0]["enum"], rng)
    lines = [_LINES["coming_out"].format(role)] if role else []
    lines += [_LINES[wolf].format(name) for _, name, wolf in results]
    answer = {
        "thought": f"{suspect} stands out most.",
        "words": " ".join([*lines, _LINES["suspect"].format(suspect)]),
        "coming_out": role,
        "results": [{"learnt_by": basis, "player": name, "is_wolf": wolf} for basis, name, wolf in results],
        "suspect": suspect,
    }
    return {key: answer[key] for key in answer if key in asked}


def confer(facts: BoardFacts, asked: Json, rng: random.Random) -> Json:
    prey = _target(facts, facts["living"], rng)
    return {"thought": f"{prey} is the greatest threat.", "words": f"I would attack {prey}."}


def vote(facts: BoardFacts, asked: Json, rng: random.Random) -> Json:
    chosen = _target(facts, asked["vote"]["enum"], rng)
    return {"thought": f"{chosen} stands out most.", "vote": chosen}


def divine(facts: BoardFacts, asked: Json, rng: random.Random) -> Json:
    done = Counter({name: -1 for _, name, _ in facts["results"]})
    chosen = _foremost(asked["divine"]["enum"], done, rng)
    return {"thought": f"I would know about {chosen}.", "divine": chosen}


def guard(facts: BoardFacts, asked: Json, rng: random.Random) -> Json:
    doubts = _doubts(facts)
    worth = Counter({name: 1 for name, role in facts["came_out"].items() if role == "seer" and doubts[name] < 3})
    chosen = _foremost(asked["guard"]["enum"], worth, rng)
    return {"thought": f"{chosen} may be in danger.", "guard": chosen}


def attack(facts: BoardFacts, asked: Json, rng: random.Random) -> Json:
    prey = _target(facts, asked["attack"]["enum"], rng)
    return {"thought": f"{prey} is the greatest threat.", "attack": prey}


def beliefs(facts: BoardFacts, asked: Json, rng: random.Random) -> Json:
    """It takes every wolf to be alive."""
    others = [name for name in facts["living"] if name != facts["name"]]
    answer = {
        "living": len(facts["living"]),
        "last_chance": 2 * facts["wolves"] >= len(others),
        "wolves": [_foremost(others, _doubts(facts), rng)],
        "madman": None,
    }
    return {key: answer[key] for key in asked}


ANSWERS = {f"ww_{answer.__name__}": answer for answer in (speak, confer, vote, divine, guard, attack, beliefs)}
