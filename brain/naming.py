"""Which person or place a model's free text means, and how such a name stands in a list of choices."""

from itertools import islice

from brain.landmarks import Landmark
from brain.prompts.sections import ties
from brain.view import MindContext, VillagerView
from ledgers.names import is_named

_ONESELF = ("i", "me", "myself", "私", "わたし", "僕", "俺", "自分", "나", "저")
_HOUSES_SHOWN, _PEOPLE_TRIED = 2, 6
_MARKS_OF_A_MENU = str.maketrans(dict.fromkeys('"“”|()[]［］:;\\', " "))


def meant_by(mind: MindContext, written: str) -> str | None:
    """The one person whom the villager has heard of by this name. It may come with a title, as in "Adaさん"."""
    names = {mind.me: mind.beliefs.persona.name} | {who: them.name for who, them in mind.beliefs.people.items()}
    folded = written.strip().casefold()
    exact = [who for who, name in names.items() if name.casefold() == folded]
    if not exact and folded in (*_ONESELF, mind.common.you):
        return mind.me
    found = exact or [who for who, name in names.items() if name in written and is_named(name, written)]
    return found[0] if len(found) == 1 else None


def as_target(name: str) -> str:
    """Without the marks that set off a menu's parts. Some providers also refuse quotation marks in a choice."""
    return " ".join(name.translate(_MARKS_OF_A_MENU).split()) or "?"


def known_houses(view: VillagerView) -> dict[str, Landmark]:
    """A few of others' houses, by label: those of the people it is bound to, then of those last seen."""
    landmarks, houses = view.beliefs.landmarks, {}
    for who in (*ties(view), *islice(reversed(view.people), _PEOPLE_TRIED)):
        for house in landmarks.of(who, "house")[:1]:
            if house is not view.home and view.me not in house.owners:
                houses[view.common.house_of.format(name=as_target(view.called(house.owner)))] = house
        if len(houses) == _HOUSES_SHOWN:
            break
    return houses
