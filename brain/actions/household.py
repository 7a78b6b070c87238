"""Eating, resting and storing, at home or in another's."""

from collections.abc import Iterator

from brain.actions.base import action, for_food, for_intrusion
from brain.facts import DecisionFacts
from brain.state import Choice
from brain.view import VillagerView
from ledgers.items import FOOD_POINTS, FULL, foods

_NEAR_M = 24
_KEPT = 8
"""Storing leaves this many of each kind in hand."""


@action("wait", "a minute", weight=6)
def wait(view: VillagerView) -> Iterator[Choice]:
    yield Choice()


@action("wait_until", "or until something happens to you", weight=0.3, extra_targets=1)
def wait_until(view: VillagerView) -> Iterator[Choice]:
    yield Choice("someone comes", item="until_someone")
    yield Choice("morning", item="until_morning") if view.beliefs.night else Choice("dark", item="until_dark")


@action("eat", weight=lambda facts: 60 if facts["food"] <= 10 else 0)
def eat(view: VillagerView) -> Iterator[Choice]:
    if view.beliefs.food < FULL and (edible := foods(view.inventory)):
        yield Choice(None, {"food_points": sum(FOOD_POINTS[item] * count for item, count in edible.items())})


def tiredness(facts: DecisionFacts) -> float:
    tired = facts["discontent"]["sleep"]
    return tired / 3 if facts["night"] else 0.1 * max(0, tired - 80)


def _rather_at_home(facts: DecisionFacts, label: str) -> float:
    return 0.1 if label == "sleep: here" and "house" in facts["owns"] else 1


@action("sleep", "by night until morning; by day a nap", weight=tiredness, lean=_rather_at_home)
def sleep(view: VillagerView) -> Iterator[Choice]:
    home = view.home
    if home is None or home is not view.indoors:
        yield Choice("here")
    if home:
        bed = view.at_hand.get("bed")
        bed_at = bed.at if bed and view.house_around(bed.at) == home.at else None
        yield Choice("at home", {"metres": view.metres_to(home.at)}, at=bed_at, house=home.at)


@action("go_home", weight=0.4)
def go_home(view: VillagerView) -> Iterator[Choice]:
    if view.home and view.home is not view.indoors:
        yield Choice(house=view.home.at)


@action("store", f"all beyond {_KEPT} of a kind", weight=0.2)
def store(view: VillagerView) -> Iterator[Choice]:
    chest = view.at_hand.get("chest")
    if chest and (spare := {item: count - _KEPT for item, count in view.inventory.items() if count > _KEPT}):
        house = view.house_around(chest.at)
        yield Choice(None, {"metres": view.metres_to(chest.at)}, at=chest.at, house=house, goods=spare)


@action("put_in_chest", weight=0.02, extra_targets=-1)
def put_in_chest(view: VillagerView) -> Iterator[Choice]:
    """Its own, or one nearby that it has leave to use. The answer says which goods."""
    own, near = view.at_hand.get("chest"), view.beliefs.landmarks.near("chest", view.at, _NEAR_M)
    others = (each for each in near if each is not own and each.owner != view.me and view.may_use(each.owner, "chest"))
    chests = [*filter(None, [own]), *others]
    for chest in chests if view.inventory else ():
        choice = Choice(None, {"metres": view.metres_to(chest.at)}, at=chest.at, house=view.house_around(chest.at))
        choice.target, choice.person = ("own", None) if chest is own else (view.called(chest.owner), chest.owner)
        yield choice


@action("take", "your chest", weight=for_food(0.1), extra_targets=-1)
def take(view: VillagerView) -> Iterator[Choice]:
    chest = view.at_hand.get("chest")
    if chest and (contents := chest.contents):
        house = view.house_around(chest.at)
        for item in sorted(contents, key=lambda item: (item not in FOOD_POINTS, -contents[item])):
            yield Choice(item, {"stored": contents[item]}, at=chest.at, house=house, item=item)


@action("enter_house", "without leave, which is trespass", weight=for_intrusion, extra_targets=-1)
def enter_house(view: VillagerView) -> Iterator[Choice]:
    for house in view.beliefs.landmarks.near("house", view.at, _NEAR_M):
        if house.finished and not view.may_enter(house) and house is not view.indoors:
            name, metres = view.beliefs.name_of(house.owner), view.metres_to(house.at)
            yield Choice(name, {"metres": metres}, person=house.owner, house=house.at)


@action(
    "take_from",
    "their chest, without leave, which is theft",
    weight=lambda facts: for_intrusion(facts) * 4,
    extra_targets=-1,
)
def take_from(view: VillagerView) -> Iterator[Choice]:
    for chest in view.beliefs.landmarks.near("chest", view.at, _NEAR_M):
        if not view.may_use(chest.owner, "chest") and chest.contents != {}:
            name, metres = view.beliefs.name_of(chest.owner), view.metres_to(chest.at)
            yield Choice(name, {"metres": metres}, person=chest.owner, at=chest.at, house=view.house_around(chest.at))
