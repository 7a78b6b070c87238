"""What a researcher does to a village, and asks of it: interventions and interviews."""

import math
import re
from collections.abc import Iterator, Mapping
from typing import Annotated, Any, Literal, Self, TypeAlias

from pydantic import BeforeValidator, Field, field_validator, model_validator

from world_configs.base import Seconds, SettingsTable
from world_configs.durations import parse_duration
from world_configs.people import Goods, Offset, Person

EVERYONE = "all"
MOST_ENTRIES = 200
"""Of interventions, and of interviews."""


def as_list(given: object) -> object:
    return given if isinstance(given, list | tuple) else [given]


def _checked_label(given: object) -> object:
    if not (isinstance(given, str) and re.fullmatch(r"[\w-]{1,40}", given)):
        raise ValueError("a label is 1 to 40 letters, digits, - or _, so that it can be part of a measure")
    return given


Time: TypeAlias = Annotated[float, BeforeValidator(parse_duration), Field(ge=0)]
Label: TypeAlias = Annotated[str, BeforeValidator(_checked_label)]
Who: TypeAlias = Annotated[list[str], BeforeValidator(as_list), Field(min_length=1, max_length=2000)]
Resource: TypeAlias = Literal["food", "melon", "wheat", "animals", "wood", "stone", "ore", "grass"]

_NEEDS_AND_TAKES = {
    "tell": (("who", "words"), ("news",)),
    "give": (("who", "goods"), ()),
    "take": (("who", "goods"), ()),
    "arrive": ((), ("person",)),
    "stage": (("who", "deed"), ("goods",)),
    "remove": (("what", "lasts"), ("near", "within_m")),
    "set": (("settings",), ()),
    "werewolf": ((), ("who", "players", "stakes", "near")),
}
"""For each kind of intervention, the keys that it must have and those that it may have."""
STAGED_VERBS = ("killed", "attacked", "stole_from")


class Scheduled(SettingsTable):
    at: Annotated[list[Time], BeforeValidator(as_list), Field(min_length=1, max_length=1000)]
    """When: a time, or a list of times. `"25%"` is that share of the duration, and `"end"` is all of it."""
    every: Annotated[Seconds, Field(ge=10)] | None = None
    """It repeats at this interval from `at`."""
    until: Time | None = None
    """It is not repeated after this time."""
    label: Label | None = None
    """Its name in figures and tables. The default is its kind and its place in the list, as in `tell-1`."""

    @model_validator(mode="after")
    def _check_times(self) -> Self:
        if self.every and len(self.at) > 1:
            raise ValueError('give "at" one time to repeat from, or a list of times without "every"')
        if self.until is not None and not (self.every and self.until >= self.at[0]):
            raise ValueError('"until" ends a repetition, so it needs "every" and must not be before "at"')
        return self

    def next_time(self, earliest: float) -> float | None:
        """The first time at which it is due that is not before this one."""
        if self.every is None:
            return min((round(t, 3) for t in self.at if round(t, 3) >= earliest), default=None)
        t = round(self.at[0] + max(0, math.ceil((earliest - self.at[0]) / self.every - 1e-9)) * self.every, 3)
        return t if self.until is None or t <= self.until else None

    def count_until(self, end: float) -> int:
        """How often it is due up to and at this time."""
        if self.every is None:
            return len({t for t in self.at if t <= end})
        last = end if self.until is None else min(end, self.until)
        return max(0, math.floor((last - self.at[0]) / self.every + 1e-9) + 1)


class NamedDeed(SettingsTable):
    """Who did what to whom."""

    who: str
    """The doer's name."""
    did: Literal["killed", "died", "attacked", "stole_from", "married", "trespassed_on", "forgave"]
    """The deed. Only `killed`, `attacked` and `stole_from` can be staged."""
    whom: str | None = None
    """The other's name. `died` takes none."""

    @model_validator(mode="after")
    def _check_parties(self) -> Self:
        if self.did != "died" and self.whom in (None, self.who):
            raise ValueError(f'"{self.did}" takes two people: give "whom" another name than "who"')
        return self


class Intervention(Scheduled):
    do: Literal["tell", "give", "take", "arrive", "stage", "remove", "set", "werewolf"]
    """The kind of intervention."""
    who: Who | None = None
    """A name, a founder's id such as `v001`, a group, `"all"`, or a list of these. For `stage`, the witnesses.
    For `werewolf`, those who may be called, by default all."""
    words: Annotated[str, Field(min_length=1, max_length=1000)] | None = None
    """For `tell`: what they are told."""
    news: NamedDeed | None = None
    """For `tell`: who did what to whom, so that it can be passed on as news. It may be false."""
    goods: Annotated[Goods, Field(min_length=1)] | None = None
    """For `give` and `take`: what each gets or loses. For a staged theft: what is stolen."""
    person: Person | None = None
    """For `arrive`: the stranger, with the keys of `[[people]]`."""
    deed: NamedDeed | None = None
    """For `stage`."""
    what: Annotated[list[Resource], BeforeValidator(as_list), Field(min_length=1)] | None = None
    """For `remove`: a resource, or a list. `food` is `melon`, `wheat` and `animals`."""
    near: Offset | None = None
    """For `remove`: the middle of the area, in metres east and south of the village's middle. For `werewolf`: where
    to look for level ground for the circle."""
    within_m: Annotated[float, Field(gt=0)] | None = None
    """For `remove`: the radius of the area. Without it, the resource is gone everywhere."""
    lasts: Seconds | None = None
    """For `remove`: how long."""
    settings: Annotated[dict[str, Any], Field(min_length=1)] | None = None
    """For `set`: the new values, by the keys that `--set` takes."""
    players: Annotated[int, Field(ge=3, le=16)] | None = None
    """For `werewolf`: at most this many of `who` are drawn, anew for each game. By default, as many as can play."""
    stakes: Literal["none", "lives"] | None = None
    """For `werewolf`: with `lives`, whoever dies in the game really dies. By default it is only out of the game."""

    @field_validator("settings", mode="before")
    @classmethod
    def _with_dotted_keys(cls, given: object) -> object:
        return dict(_dotted(given)) if isinstance(given, Mapping) else given

    @model_validator(mode="after")
    def _check_keys(self) -> Self:
        needs, takes = _NEEDS_AND_TAKES[self.do]
        given = [key for key, value in self if value is not None and key not in (*Scheduled.model_fields, "do")]
        if spare := [key for key in given if key not in (*needs, *takes)]:
            raise ValueError(f'"{self.do}" takes no "{spare[0]}". Its own keys are: {", ".join((*needs, *takes))}')
        if lacking := [key for key in needs if key not in given]:
            raise ValueError(f'"{self.do}" needs "{lacking[0]}". Add it')
        if self.deed and self.deed.did not in STAGED_VERBS:
            raise ValueError(f'"{self.deed.did}" cannot be staged. Choose from: {", ".join(STAGED_VERBS)}')
        if self.deed and self.goods and self.deed.did != "stole_from":
            raise ValueError('only a staged theft takes "goods". Remove them')
        if self.do == "remove" and self.near and not self.within_m:
            raise ValueError('"near" needs "within_m", the radius of the area. Add it')
        if self.person and self.person.name and (self.every or len(self.at) > 1):
            raise ValueError("a stranger with a name can arrive only once. Give one time, or leave the name out")
        return self

    def labelled(self, number: int) -> str:
        return self.label or f"{self.do}-{number}"


class Question(SettingsTable):
    question: Annotated[str, Field(min_length=1, max_length=2000)]
    """What is asked."""
    choices: Annotated[list[Annotated[str, Field(min_length=1, max_length=100)]], Field(max_length=30)] | None = None
    """The answers to choose from. Without this or `scale`, the answer is free text."""
    scale: tuple[Annotated[int, Field(ge=-1000)], Annotated[int, Field(le=1000)]] | None = None
    """The lowest and the highest whole number that can be answered."""

    @model_validator(mode="after")
    def _check_answers(self) -> Self:
        if not self.question.strip():
            raise ValueError("the question is blank. Write one")
        if self.choices is not None and self.scale:
            raise ValueError('give "choices" or "scale", not both')
        if self.choices is not None and len(set(self.choices)) < max(2, len(self.choices)):
            raise ValueError('"choices" takes two or more different answers')
        if self.scale and self.scale[0] >= self.scale[1]:
            raise ValueError('"scale" takes the lowest answer and then the highest, as in [1, 5]')
        return self


class Interview(Question, Scheduled):
    who: Who = [EVERYONE]
    """A name, a founder's id, a group, `"all"`, or a list of these."""

    def labelled(self, number: int) -> str:
        return self.label or f"question-{number}"


def _dotted(table: Mapping[Any, Any], above: str = "") -> Iterator[tuple[str, Any]]:
    for key, value in table.items():
        yield from _dotted(value, f"{above}{key}.") if isinstance(value, Mapping) else [(f"{above}{key}", value)]


def with_times_in_seconds(entries: object, duration: float) -> object:
    """Turn shares of the duration into times, once and for all, so that lengthening a run does not move them."""

    def seconds(time: object) -> object:
        if isinstance(time, list):
            return list(map(seconds, time))
        share = re.fullmatch(r"\s*(\d{1,3}(?:\.\d+)?)\s*%\s*", time) if isinstance(time, str) else None
        return duration if time == "end" else round(duration * float(share[1]) / 100, 3) if share else time

    if not isinstance(entries, list):
        return entries
    return [
        each | {key: seconds(each[key]) for key in ("at", "until") if key in each} if isinstance(each, dict) else each
        for each in entries
    ]
