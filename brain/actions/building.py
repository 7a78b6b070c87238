"""Houses, furniture, lights, signs and graves."""

from collections.abc import Iterator

from brain.actions.base import Offering, action
from brain.facts import DecisionFacts
from brain.state import Choice
from brain.view import VillagerView
from ledgers.buildings import FURNITURE, HOUSE_PLANKS, indoor_spot
from ledgers.events.parts import StructureKind

_SIGN_SPACING_M = 6


@action("build_house", weight=40)
def build_house(view: VillagerView) -> Iterator[Choice]:
    own = view.beliefs.landmarks.of(view.me, "house")
    if not any(house.finished for house in own):
        # Planks laid are not told apart by site, so they count only while there is just one.
        laid = view.beliefs.planks_laid if len(own) == 1 else 0
        if view.can_make({"oak_planks": max(0, HOUSE_PLANKS - laid), "oak_door": 1}):
            site = own[-1].at if own else None
            facts: dict[str, str | int] = {"begun": view.metres_to(site), "laid": f"{laid}/{HOUSE_PLANKS}"}
            yield Choice(None, facts if site else {}, at=site)


def _furnishing(what: StructureKind) -> Offering:
    def offer(view: VillagerView) -> Iterator[Choice]:
        if what in view.at_hand:
            return
        house = view.home.at if view.home else None
        if house and view.beliefs.landmarks.at(what, indoor_spot(house, what)):
            house = None  # one who shares the house has put theirs there
        if (house or what != "bed") and view.can_make({FURNITURE[what]: 1}):
            yield Choice(house=house)

    return offer


action("build_chest", weight=1.5)(_furnishing("chest"))
action("build_furnace", "cooks meat and ore", weight=1.5, needs="furnaces")(_furnishing("furnace"))
action("build_bed", weight=4, needs="beds")(_furnishing("bed"))


@action("light_area", "a torch", weight=0.1)
def light_area(view: VillagerView) -> Iterator[Choice]:
    if view.can_make({"torch": 1}) and not view.is_lit:
        yield Choice()


@action("write_sign", "uses some wood", weight=0.02)
def write_sign(view: VillagerView) -> Iterator[Choice]:
    if view.can_make({"oak_sign": 1}) and not view.beliefs.landmarks.near("sign", view.at, _SIGN_SPACING_M):
        yield Choice()


def _where_seen(facts: DecisionFacts, label: str) -> float:
    return 1 if "metres" in facts["menu"][label] else 0.003


@action("raise_grave", "with an epitaph", weight=6, lean=_where_seen)
def raise_grave(view: VillagerView) -> Iterator[Choice]:
    unburied = [loss for loss in reversed(view.dead.values()) if not loss.buried]
    for loss in unburied if unburied and view.can_make({"oak_sign": 1}) else ():
        at = loss.at if loss.t >= view.beliefs.landed else None
        facts: dict[str, str | int] = {"metres": view.metres_to(at)} if at else {}
        yield Choice(view.beliefs.name_of(loss.who), facts, person=loss.who, at=at)
