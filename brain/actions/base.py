"""What an action is, to a mind."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from brain.facts import DecisionFacts
from brain.state import Choice
from brain.view import VillagerView
from ledgers.features import Catalog
from ledgers.items import FOOD_POINTS

Offering: TypeAlias = Callable[[VillagerView], Iterable[Choice]]
Weight: TypeAlias = float | Callable[[DecisionFacts], float]
Lean: TypeAlias = Callable[[DecisionFacts, str], float]


class TalkOpening(NamedTuple):
    """For an action that begins a conversation: what its starter and the others are told, with `{names}`."""

    started: str
    hailed: str
    baseline_words: str | None = None


@dataclass(frozen=True)
class Action:
    offer: Offering
    """Its lines of the menu, the best first. It sees only the villager's view, so a menu leaks nothing."""
    meaning: str
    """The fixed wording after its name."""
    weight: Weight
    """`baseline` draws an option in proportion to this, times the best `lean` among its targets."""
    lean: Lean | None
    """`baseline`'s weight for one line, by label. Without it, all targets are alike."""
    extra_targets: int
    """How many more targets than `menu.targets` it may have, or fewer."""
    needs: str | None
    """The feature of a world without which it is never offered."""
    talk: TalkOpening | None


ACTIONS: Catalog[Action] = Catalog("an action", "agent")


def action(
    name: str,
    meaning: str = "",
    *,
    weight: Weight,
    lean: Lean | None = None,
    extra_targets: int = 0,
    needs: str | None = None,
    talk: TalkOpening | None = None,
) -> Callable[[Offering], Offering]:
    """Register an action, by decorating the function that offers it. See `Action`."""

    def register(offer: Offering) -> Offering:
        ACTIONS.add(name, Action(offer, meaning, weight, lean, extra_targets, needs, talk))
        return offer

    return register


def towards(view: VillagerView, who: str, **facts: str | int) -> Choice:
    """A line of the menu that is aimed at someone in view."""
    them = view.people[who]
    return Choice(them.name, facts, person=who, at=them.at)


def sought(view: VillagerView, who: str) -> Choice | None:
    """One that is aimed at someone who must be looked for: where they were last seen, and then at their house."""
    them, houses = view.people[who], view.beliefs.landmarks.of(who, "house")
    house = houses[0].at if houses else None
    if them.at is None and house is None:
        return None
    where = "metres" if who in view.distances else "last_at" if them.at else "their_house"
    facts: dict[str, str | int] = {where: view.metres_to(them.at or house)}
    if them.at and who not in view.distances:
        facts["seen"] = max(1, round((view.t - them.seen) / 60))
    return Choice(them.name, facts, person=who, at=them.at, house=house)


def for_food(usual: float) -> Weight:
    """The weight of a way to get food, which rises once little is carried."""

    def weight(facts: DecisionFacts) -> float:
        larder = sum([points * facts["carried"].get(item, 0) for item, points in FOOD_POINTS.items()])
        return usual * (3 + facts["discontent"]["hunger"] / 8) if larder < 10 else usual

    return weight


def for_intrusion(facts: DecisionFacts) -> float:
    """The weight of helping oneself to what is another's."""
    cooperation, feels = facts["levels"][0], facts["discontent"]
    return 0.02 * (5 - cooperation) ** 2 / 2 * (1 + (feels["hunger"] + feels["unfairness"]) / 50)
