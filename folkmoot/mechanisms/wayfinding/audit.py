"""The checks of telling the way to a place, and of going there."""

import math
from collections import defaultdict

from analysis.audit.geometry import distance_m
from analysis.audit.rule import Rule
from analysis.audit.village import VillageState
from ledgers.events import Event, notes, percepts, records
from ledgers.events.parts import Structure
from ledgers.space import Position

_HEADINGS = ("north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west")
_DOORSTEP_M = 3
"""South of the middle of a house."""
_ARRIVED_M = 6
_SLACK_M = 3
"""Positions are whole blocks, and a speaker may have stepped aside since it last looked."""


class PlacesWereHeardOf(Rule):
    """A villager goes only to a spot that it heard given that name, or named so itself, to a sign that it saw, or to
    the door of a house that it saw or was invited to. One who points to a place as known had that spot under that
    name."""

    number = 6
    extends = True
    since = 2

    def __init__(self, village: VillageState) -> None:
        super().__init__(village)
        village.worded_targets.add("go_to")
        self._named: defaultdict[str | None, set[tuple[str, Position]]] = defaultdict(set)
        self._seen: defaultdict[str | None, set[Position]] = defaultdict(set)
        """Doorsteps and signs."""

    def on_looked(self, event: Event, data: percepts.Looked) -> None:
        if data.structures:
            self._learn_houses(event.actor, data.structures)
            self._seen[event.actor].update(each.at for each in data.structures if each.what == "sign")

    def on_heard(self, event: Event, data: percepts.Heard | percepts.Said) -> None:
        slots = data.slots
        if slots.place_name:
            self._named[event.actor].add((_letters(slots.place_name), slots.place_at or data.at))
            self.village.known_spots[event.actor].add(slots.place_at or data.at)
        if slots.invites:
            self._learn_houses(event.actor, slots.invites.places)

    def on_said(self, event: Event, data: percepts.Said) -> None:
        name, at = data.slots.place_name, data.slots.place_at
        if name and at and not _heading_in(self.village.slot_answered(event, data, "place")):
            is_known = (_letters(name), at) in self._named[event.actor]
            self.require(is_known, event, "the speaker gave no heading, and did not know the place to lie there")
        self.on_heard(event, data)

    def on_decided(self, event: Event, data: notes.Decided) -> None:
        if data.intent.option == "go_to":
            target, at = _letters(data.choice.partition(": ")[2]), data.intent.at
            is_known = (target, at) in self._named[event.actor] or at in self._seen[event.actor]
            self.require(is_known, event, "the villager never learnt that this place lies there")

    def _learn_houses(self, who: str | None, structures: tuple[Structure, ...]) -> None:
        for house in (each for each in structures if each.what == "house"):
            doorstep = Position(house.at.x, house.at.y, house.at.z + _DOORSTEP_M)
            self._seen[who].add(doorstep)
            self.village.known_spots[who].add(doorstep)


class GoingEndsAtThePlace(Rule):
    """Going to a place is done only within six metres of it."""

    number = 7
    extends = True
    since = 2

    def __init__(self, village: VillageState) -> None:
        super().__init__(village)
        self._at: dict[str | None, Position] = {}

    def on_action_began(self, event: Event, data: percepts.ActionBegan) -> None:
        self._at[event.actor] = data.at

    def on_walked(self, event: Event, data: records.Walked) -> None:
        self._at[event.actor] = data.end

    def on_action_ended(self, event: Event, data: percepts.ActionEnded) -> None:
        if data.intent.option == "go_to" and data.result == "done":
            at, goal = self._at.get(event.actor), data.intent.at
            has_arrived = at and goal and distance_m(at, goal) <= _ARRIVED_M + self.village.lag_seconds
            self.require(has_arrived, event, "it is called done, but the villager is not at the place")


class WaysAreAsTold(Rule):
    """The way to a place is told, and `go_to` offered, only if that slot is on. The spot that hearers get fits the
    heading and distance in the recorded answer."""

    number = 8
    extends = True
    since = 2

    def on_offered(self, event: Event, data: notes.Offered) -> None:
        if not self.village.settings.talk.way_slot and self.village.behaviour >= self.since:
            self.require_not_offered(event, data.menu, ("go_to",))

    def on_said(self, event: Event, data: percepts.Said) -> None:
        at = data.slots.place_at
        if at:
            self.require(self.village.settings.talk.way_slot, event, "it fills a slot that is switched off")
        if data.slots.place_name and (way := _heading_in(self.village.slot_answered(event, data, "place"))):
            fits = at and _fits(data.at, at, *way, _SLACK_M + 2 * self.village.lag_seconds)
            self.require(fits, event, "the place is not where the recorded answer points")


def _letters(name: str) -> str:
    """A menu shows a name without some of its punctuation."""
    return "".join(filter(str.isalnum, name.casefold()))


def _heading_in(answer: dict[str, object]) -> tuple[int, float] | None:
    """The eighths of a turn from north, and the metres, if the answer gives both."""
    lies, metres = answer.get("lies"), answer.get("metres")
    return (_HEADINGS.index(lies), metres) if lies in _HEADINGS and isinstance(metres, int | float) and metres else None


def _fits(start: Position, spot: Position, eighths: int, metres: float, slack_m: float) -> bool:
    """A way may stand for a known spot that has the same heading, and is as far to within a fifth and five metres."""
    east, north, angle = spot.x - start.x, start.z - spot.z, eighths * math.tau / 8
    ahead, aside = east * math.sin(angle) + north * math.cos(angle), east * math.cos(angle) - north * math.sin(angle)
    is_as_far = abs(distance_m(start, spot) - metres) <= 5 + metres / 5 + slack_m
    return is_as_far and abs(aside) <= ahead * math.tan(math.tau / 16) + slack_m
