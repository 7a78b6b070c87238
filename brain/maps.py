"""The map of what a villager sees. Like a prompt, it is made from the villager's view and nothing else."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, repeat
from typing import NamedTuple

from brain.prompts import sections
from brain.prompts.situation import MapWording
from brain.state import Choice
from brain.view import VillagerView
from ledgers.buildings import FARM_HALF_WIDTH, HOUSE_HALF_WIDTH
from ledgers.calls import Request
from ledgers.events.parts import StructureKind
from ledgers.pictures import GRID, RIM, MapMark, Picture
from ledgers.space import Position

_FINDS = {
    "oak_log": ("T", "plant"), "melon": ("M", "plant"), "grass": ("G", "plant"),
    "stone": ("S", "rock"), "coal_ore": ("C", "rock"), "iron_ore": ("R", "rock"),
    "cow": ("K", "animal"), "pig": ("P", "animal"), "sheep": ("W", "animal"),
}  # fmt: skip
_STRUCTURES: dict[StructureKind, str] = {
    "house": "H", "farm": "F", "chest": "E", "furnace": "U", "bed": "Z", "torch": "A", "sign": "N", "grave": "X",
}  # fmt: skip
"""In small letters where they are not the household's."""
_HALF_WIDTHS = {"house": HOUSE_HALF_WIDTH, "farm": FARM_HALF_WIDTH}
_NUMBERS, _ME, _OTHERS = "123456789", "+", "?"
_NUDGES = sorted(((x, z) for x in range(-2, 3) for z in range(-2, 3)), key=lambda step: step[0] ** 2 + step[1] ** 2)


class _Sight(NamedTuple):
    sign: str
    sort: str
    meaning: str
    at: Position
    half_width: int = 0


def with_map(request: Request, view: VillagerView) -> Request:
    reach, wording = view.settings.senses.sight_m, view.prompts[MapWording]
    cell_m = reach / (RIM - 1)
    marks: dict[tuple[int, int], MapMark] = {}
    key: dict[str, str] = {}
    for sight in _sights(view):
        east, south = (sight.at.x - view.at.x) / cell_m, (sight.at.z - view.at.z) / cell_m
        if cell := _free_cell(east, south, view.at.distance_to(sight.at) > reach, marks):
            marks[cell] = MapMark(sight.sign, sight.sort, *cell, min(RIM, round(sight.half_width / cell_m)))
            key[sight.sign] = wording.entry.format(sign=sight.sign, meaning=sight.meaning)
    caption = wording.caption.format(
        grid=f"{round(GRID * cell_m, 1):g}", reach=f"{reach:g}", key="; ".join(key.values())
    )
    return replace(request, prompt=f"{request.prompt}\n{caption}", picture=Picture(tuple(marks.values())))


def without_distances(menu: dict[str, Choice], view: VillagerView) -> dict[str, Choice]:
    """For a villager that must read off the map how far the people and finds on it are."""
    spots = {*view.beliefs.finds.values(), *(view.people[who].at for who in view.in_view)}
    mapped = {at for at in spots if at and view.at.distance_to(at) <= view.settings.senses.sight_m}
    return {
        text: replace(choice, facts={name: fact for name, fact in choice.facts.items() if name != "metres"})
        if choice.at in mapped
        else choice
        for text, choice in menu.items()
    }


def _sights(view: VillagerView) -> Iterator[_Sight]:
    """Of two in one cell, the earlier keeps it."""
    here, senses, beliefs, wording = view.at, view.settings.senses, view.beliefs, view.prompts[MapWording]
    yield _Sight(_ME, "self", view.common.you, here)
    people = dict.fromkeys([*sections.foremost(view), *view.in_view])
    for who, sign in zip(people, chain(_NUMBERS, repeat(_OTHERS)), strict=False):
        them = view.people[who]
        if them.at:
            yield _Sight(sign, "person", wording.others if sign == _OTHERS else them.name, them.at)
    for kind, at in beliefs.finds.items():
        if kind in _FINDS and here.distance_to(at) <= senses.search_m:
            yield _Sight(*_FINDS[kind], kind, at)
    for what, letter in _STRUCTURES.items():
        for landmark in beliefs.landmarks.near(what, here, int(senses.sight_m)):
            own = any(owner in beliefs.household for owner in landmark.owners)
            sign, sort, meaning = (letter, "own", wording.own) if own else (letter.lower(), "built", wording.theirs)
            yield _Sight(sign, sort, meaning.format(what=what), landmark.at, _HALF_WIDTHS.get(what, 0))


def _free_cell(east: float, south: float, far: bool, taken: dict[tuple[int, int], MapMark]) -> tuple[int, int] | None:
    """Its own cell or the nearest free one, on the rim exactly if it is far."""
    stretch = RIM / max(abs(east), abs(south)) if far else 1
    for dx, dz in _NUDGES:
        cell = round(east * stretch) + dx, round(south * stretch) + dz
        ring = max(map(abs, cell))
        if cell not in taken and (ring == RIM if far else ring < RIM):
            return cell
    return None
