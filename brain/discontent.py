"""The axes of discontent. Each is computed from what the villager has perceived, is shown to it, and forces nothing."""

import itertools
from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeAlias

from brain.view import VillagerView
from ledgers.features import Catalog
from ledgers.items import FULL, TOOLS

Level: TypeAlias = Callable[[VillagerView], float]
_CLOSE_M = 6
_NEIGHBOURS = 6
"""Wealth is compared with that of the people seen last."""


@dataclass(frozen=True)
class DiscontentAxis:
    meaning: str
    level: Level
    """From 0 to 100, before the villager's own weight."""


AXES: Catalog[DiscontentAxis] = Catalog("an axis of discontent")
_PLACES = itertools.count()


def axis(name: str, meaning: str) -> Callable[[Level], Level]:
    """Register an axis. Prompts and the log list them in the order of registration."""

    def register(level: Level) -> Level:
        AXES.add(name, DiscontentAxis(meaning, level), next(_PLACES))
        return level

    return register


def discontent(view: VillagerView) -> dict[str, int]:
    """From 0 to 100, after the villager's own weights."""
    weights = view.state.card.weights if view.state.card else {}
    return {name: min(100, round(each.level(view) * weights.get(name, 1))) for name, each in AXES.in_force().items()}


@axis("hunger", "missing food points; eating lowers it")
def _hunger(view: VillagerView) -> float:
    return (FULL - view.beliefs.food) * 100 / FULL


@axis("sleep", "night, and time awake; sleep lowers it")
def _sleep(view: VillagerView) -> float:
    return view.state.feelings.fatigue.at(view.t) + 25 * view.beliefs.night


@axis("safety", "blows and deaths seen, which fade; violent enemies in view; unlit night outdoors")
def _safety(view: VillagerView) -> float:
    in_the_dark = view.beliefs.night and not view.indoors and not view.is_lit
    return view.state.feelings.fear.at(view.t) + 20 * len(view.threats()) + 20 * in_the_dark


@axis("shelter", "having no house of your household's, unless you are indoors; being outdoors at night")
def _shelter(view: VillagerView) -> float:
    return 50 * (view.home is None and not view.indoors) + 25 * (view.beliefs.night and not view.indoors)


@axis("boredom", "repeats among your last ten actions")
def _boredom(view: VillagerView) -> float:
    routine = view.state.feelings.routine
    return 11 * (len(routine) - len(set(routine)))


@axis("stagnation", "time; only reaching a goal that you set lowers it")
def _stagnation(view: VillagerView) -> float:
    return view.state.feelings.stagnation.at(view.t)


@axis("loneliness", "being single while someone free is very dear to you; being apart from them, or from a spouse")
def _loneliness(view: VillagerView) -> float:
    beloved = view.spouse or _dearest(view)
    if beloved is None:
        return 0
    last_seen = view.people[beloved].at
    apart = 0 if beloved in view.distances else min(40, 10 + view.metres_to(last_seen) / 2) if last_seen else 40
    return apart + 35 * (view.spouse is None)


def _dearest(view: VillagerView) -> str | None:
    least = view.settings.family.dear_affinity
    liked = [who for who, goodwill in view.ledgers.grudges.goodwill.items() if goodwill >= least]
    fond = (who for who in liked if view.could_marry(who) and view.affinity(who) >= least)
    return max(fond, key=view.affinity, default=None)


@axis("crowding", "people within 6 m")
def _crowding(view: VillagerView) -> float:
    return 15 * sum(metres <= _CLOSE_M for metres in view.distances.values())


@axis("unfairness", "having seen others with more tools, farms or houses")
def _unfairness(view: VillagerView) -> float:
    landmarks = view.beliefs.landmarks

    def wealth(who: str, tools: int) -> int:
        owned = landmarks.first_finished([who])
        return tools + 3 * ("house" in owned) + 2 * ("farm" in owned)

    mine = wealth(view.me, len(TOOLS.keys() & view.inventory.keys()))
    seen_last = itertools.islice(reversed(view.people.items()), _NEIGHBOURS)
    richest = max((wealth(who, them.tools) for who, them in seen_last if who not in view.dead), default=0)
    return 12 * max(0, richest - mine)
