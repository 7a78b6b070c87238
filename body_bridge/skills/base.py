"""What every skill is made of: walking, reaching people, and crafting."""

from collections.abc import Callable, Generator, Mapping
from dataclasses import dataclass
from typing import Literal, NamedTuple, TypeAlias, TypeVar

from body_bridge.body import BodyState, Craft, Dig, Place, Walk, Write
from body_bridge.skills.steps import Enter, FindSpot, Locate, Look, Report, Step
from ledgers.buildings import doorstep, is_inside
from ledgers.crafting import RECIPES, plan
from ledgers.events.parts import Intent
from ledgers.features import Catalog
from ledgers.space import Position

T = TypeVar("T")
Steps: TypeAlias = Generator[Step, Report, T]
Script: TypeAlias = Callable[["SkillContext"], Steps[None]]

LEG_M = 24
"""The longest walk between two looks."""
_LEGS_OF_A_CHASE = 8
_SPOTS_TRIED = 12

Attention: TypeAlias = Literal["at_leisure", "at_work", "too_busy"]
"""A villager at leisure is drawn into a talk nearby, one at work can be hailed, and one who is too busy cannot."""


class Skill(NamedTuple):
    script: Script
    looks: Literal["idle", "plain", "busy"]
    """Onlookers see plain work for what it is. Of anything else they see only that the villager is idle or busy."""
    attention: Attention
    ends_with_talk: bool = False
    """After a talk that it was drawn into, the villager decides afresh instead of going on with this."""
    takes_sides: bool = False
    """When the intent's person confronts someone, the villager is in that talk too."""


SKILLS: Catalog[Skill] = Catalog("a skill", "skills")


def skill(
    *options: str,
    looks: Literal["idle", "plain", "busy"] = "busy",
    attention: Attention = "at_work",
    ends_with_talk: bool = False,
    takes_sides: bool = False,
) -> Callable[[Script], Script]:
    """Register a generator of steps as the way to carry out these actions."""

    def register(script: Script) -> Script:
        for option in options:
            SKILLS.add(option, Skill(script, looks, attention, ends_with_talk, takes_sides))
        return script

    return register


def appearance(intent: Intent | None) -> str:
    """What an onlooker can tell of an action. Work with or for others looks like the same work done alone."""
    if intent is None:
        return "idle"
    option = intent.plain_work if intent.plain_work in SKILLS else intent.option
    return option if SKILLS[option].looks == "plain" else SKILLS[intent.option].looks


class Failed(Exception):
    """Ends a skill. Its argument is a reason that `MemoryWording.reasons` has words for."""


def needed(value: T | None, reason: str = "not_found") -> T:
    if value is None:
        raise Failed(reason)
    return value


@dataclass
class SkillContext:
    """A skill's whole view of the world, which is its intent and the latest report, and the steps that skills share."""

    intent: Intent
    day_seconds: float
    hail_m: float
    t: float
    me: BodyState

    @property
    def person(self) -> str:
        return needed(self.intent.person)

    @property
    def item(self) -> str:
        return needed(self.intent.item)

    def count(self, item: str) -> int:
        return self.me.inventory.get(item, 0)

    def attempt(self, step: Step) -> Steps[Report]:
        """Take a step, again if it was only stopped for a talk or a gift."""
        while (report := (yield step)).failure == "stopped":
            pass
        return report

    def do(self, step: Step) -> Steps[Report]:
        report = yield from self.attempt(step)
        if report.failure:
            raise Failed(report.failure)
        return report

    def leg(self, to: Position, within: float, run: bool = False) -> Steps[bool]:
        """Walk one leg of the way, and say whether that was the last."""
        distance = self.me.at.distance_to(to)
        if distance > within:
            yield from self.do(Walk(to, max(within, distance - LEG_M), run))
        return distance - LEG_M <= within

    def travel(self, to: Position, within: float = 2.5, run: bool = False) -> Steps[None]:
        for _ in range(int(self.me.at.distance_to(to) / LEG_M) * 2 + 4):
            if (yield from self.leg(to, within, run)):
                return
            yield Look()
        raise Failed("no_path")

    def go_inside(self, house: Position) -> Steps[None]:
        if not is_inside(self.me.at, house):
            yield from self.travel(doorstep(house), within=1.5)
        yield from self.do(Enter(house))

    def go_to_furniture(self, at: Position) -> Steps[None]:
        """Furniture under a roof is reached through the door, never through the wall."""
        if self.intent.house:
            yield from self.go_inside(self.intent.house)
        else:
            yield from self.travel(at)

    def approach(self, within: float, last_seen: Position | None) -> Steps[Report]:
        """Catch up with the intent's person, looking where they were last seen if they are out of view."""
        for _ in range(_LEGS_OF_A_CHASE):
            report = yield Locate(self.person)
            if report.at and self.me.at.distance_to(report.at) <= within:
                return report
            last_seen = report.at or last_seen
            if last_seen is None or (report.at is None and self.me.at.distance_to(last_seen) <= 3):
                raise Failed("not_found")
            if (yield from self.leg(last_seen, min(2, within), run=True)) and report.at is None:
                last_seen = None
        raise Failed("got_away")

    def put_down(self, item: str, lasting: bool = True, words: str | None = None) -> Steps[Position]:
        """Someone may step onto the chosen spot, or put their own thing there first, so several are tried."""
        for _ in range(_SPOTS_TRIED):
            spot, had = needed((yield FindSpot(lasting)).at, "no_room"), self.count(item)
            yield from self.travel(spot, within=3)
            failure = (yield from self.attempt(Write(spot, words) if words else Place(spot, item))).failure
            if failure == "lacks_items":
                raise Failed(failure)
            if failure is None and self.count(item) < had:
                return spot
        raise Failed("obstructed")

    def attempt_at(self, at: Position, step: Step) -> Steps[Report]:
        """Take a step that needs this spot in reach, walking back to it after having made room for someone."""
        if (report := (yield from self.attempt(step))).failure == "too_far":
            yield from self.travel(at)
            return (yield from self.attempt(step))
        return report

    def craft(self, wanted: Mapping[str, int]) -> Steps[None]:
        """End up holding `wanted`. A table is put down only for as long as it is needed."""
        recipe_plan = plan(wanted, self.me.inventory)
        if recipe_plan.missing:
            raise Failed("lacks_items")
        table = None
        for item, times in recipe_plan.steps:
            if RECIPES[item].table and table is None:
                table = yield from self.put_down("crafting_table", lasting=False)
            if table is None or not RECIPES[item].table:
                yield from self.do(Craft(item, times))
            elif failure := (yield from self.attempt_at(table, Craft(item, times, table))).failure:
                raise Failed(failure)
        if table:
            yield from self.attempt_at(table, Dig(table, "crafting_table"))
