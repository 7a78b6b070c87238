"""What can be done with, for and to other people."""

import heapq
import math
from collections.abc import Iterator
from itertools import islice

from brain.actions.base import TalkOpening, action, sought, towards
from brain.facts import DecisionFacts
from brain.prompts.sections import ties
from brain.state import Choice
from brain.view import VillagerView
from ledgers.items import best_weapon, foods
from ledgers.labels import split_label

_LATELY_SEEN = 6
_GRAVITY = {"attack": 3, "killing_seen": 3, "theft": 2, "broken_agreement": 1, "trespass": 1, "attack_seen": 0.3}
_TALKING = TalkOpening("You have come to talk with {names}.", "You are talking with {names}.")


def _feelings_for(facts: DecisionFacts, label: str) -> tuple[int, list[str]]:
    return facts["people"].get(split_label(label)[1] or "", (0, []))


def _unless_disliked(facts: DecisionFacts, label: str) -> float:
    return 0.3 if _feelings_for(facts, label)[0] < 0 else 1


def by_wrongs(facts: DecisionFacts, label: str) -> float:
    return math.fsum(_GRAVITY[wrong] for wrong in _feelings_for(facts, label)[1]) + 0.01


@action("follow", weight=0.3, extra_targets=-1)
def meet(view: VillagerView) -> Iterator[Choice]:
    return (towards(view, who) for who in view.awake_in_view[: view.settings.menu.targets])


@action("talk", weight=lambda facts: 11 * (0.7 + facts["levels"][0] / 10), lean=_unless_disliked, talk=_TALKING)
def talk(view: VillagerView) -> Iterator[Choice]:
    return (towards(view, who) for who in view.approachable[: view.settings.menu.targets])


@action("give", weight=lambda facts: 0.05 * facts["levels"][0])
def give(view: VillagerView) -> Iterator[Choice]:
    """The answer says which goods. Where only food can be handed over, it can pick another kind than the first."""
    if view.settings.goods.handover == "any":
        yield from meet(view) if view.inventory else ()
    elif food := next(iter(foods(view.inventory)), None):
        for gift in meet(view):
            gift.goods, gift.facts["goods"] = {food: 1}, view.common.goods({food: 1})
            yield gift


def _if_seen_lately(facts: DecisionFacts, label: str) -> float:
    minutes = float(facts["menu"][label].get("seen", 1))
    return 1 / (minutes * minutes)


@action("visit", weight=lambda f: 1 + f["discontent"]["loneliness"] / 40, lean=_if_seen_lately, extra_targets=-1)
def visit(view: VillagerView) -> Iterator[Choice]:
    """Those it is bound to come first, then the two best liked, its children, and those seen lately."""
    goodwill = view.ledgers.grudges.goodwill
    dear = heapq.nlargest(2, goodwill, key=goodwill.__getitem__)
    lately = islice(reversed(view.people), _LATELY_SEEN + len(view.in_view))
    people = dict.fromkeys([*ties(view), *dear, *view.beliefs.children, *lately])
    away = (who for who in people if who not in view.distances and who not in view.dead)
    return islice(filter(None, (sought(view, who) for who in away)), view.settings.menu.targets)


def _temper(facts: DecisionFacts) -> float:
    return (5 - facts["levels"][1]) ** 2 / 16 * (20 if facts["just_hit"] else 1)


def _attackable(view: VillagerView) -> list[str]:
    gated = view.settings.menu.attack_gate == "grudge"
    return [] if view.beliefs.child else [w for w in view.least_liked_first if not gated or view.has_cause_against(w)]


@action("strike", "one blow", weight=lambda facts: 0.3 * _temper(facts), lean=by_wrongs)
def strike(view: VillagerView) -> Iterator[Choice]:
    return (towards(view, who) for who in _attackable(view))


@action("fight", "to the death", weight=lambda f: 0.2 * _temper(f) if best_weapon(f["carried"]) else 0, lean=by_wrongs)
def fight(view: VillagerView) -> Iterator[Choice]:
    return (towards(view, who, affinity=view.affinity(who)) for who in _attackable(view))


@action("flee", weight=lambda facts: (30 if facts["just_hit"] else 0.3) * (2 if facts["health"] < 10 else 1))
def flee(view: VillagerView) -> Iterator[Choice]:
    return (towards(view, who, metres=view.distances[who]) for who in view.threats())
