"""Going away."""

from collections.abc import Iterator

from brain.actions.base import action
from brain.facts import DecisionFacts
from brain.state import Choice
from brain.view import VillagerView
from ledgers.space import SEA_FINDS

_ON_THE_SHORE_M = 8
"""With the sea nearer than this, there is nothing to explore in that heading."""


@action("scout", "50 m", weight=0.6, extra_targets=3)
@action("expedition", "120 m", weight=0.15, extra_targets=3)
def explore(view: VillagerView) -> Iterator[Choice]:
    for heading, find in SEA_FINDS.items():
        sea = view.beliefs.finds.get(find)
        if sea is None:
            yield Choice(heading, item=heading)
        elif (metres := view.metres_to(sea)) >= _ON_THE_SHORE_M:
            yield Choice(heading, {"sea": metres}, item=heading)


def _is_restless(facts: DecisionFacts) -> bool:
    feels, ambition = facts["discontent"], facts["levels"][2]
    return ambition == 5 and not facts["spouse"] and max(feels["unfairness"], feels["crowding"]) >= 40


@action("build_boat", weight=lambda facts: 0.1 if _is_restless(facts) else 0, needs="boats")
def build_boat(view: VillagerView) -> Iterator[Choice]:
    if not view.inventory.get("oak_boat") and view.can_make({"oak_boat": 1}):
        yield Choice(goods={"oak_boat": 1})


@action("sail_away", "settle on the other shore", weight=lambda f: 3 if _is_restless(f) else 0.05, needs="boats")
def sail_away(view: VillagerView) -> Iterator[Choice]:
    if view.inventory.get("oak_boat"):
        yield Choice()
