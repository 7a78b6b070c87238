"""Every kind of event that Folkmoot logs has a sentence, since "Why?" can reach any of them."""

import re
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints

import pytest
from pydantic import BaseModel

from folkmoot.viewer.overview import PersonEntry, RunOverview
from folkmoot.viewer.wording import Narrator
from ledgers.events import KINDS, Event

_PLAIN = {str: "v001", int: 2, float: 2 / 3, bool: True, Any: 2}
_TURNS = 16
"""More than any field has alternatives."""


def sample(shape, turn):
    """A value of a type. Over the turns, it takes each alternative, with and without what is optional."""
    origin, parts = get_origin(shape), get_args(shape)
    if origin is Literal:
        return parts[turn // 2 % len(parts)]
    if origin in (Union, UnionType):
        return None if NoneType in parts and turn % 2 else sample(parts[turn % len(parts)], turn)
    if origin is dict:
        return {sample(parts[0], turn): sample(parts[1], turn)}
    if origin in (tuple, list):
        return origin(sample(part, turn) for part in parts if part is not ...)
    if shape in _PLAIN:
        return _PLAIN[shape]
    if issubclass(shape, BaseModel):
        fields = shape.model_fields.items()
        return shape.model_construct(**{name: sample(field.annotation, turn) for name, field in fields})
    return shape(*(sample(part, turn) for part in get_type_hints(shape).values()))


def test_no_kind_of_event_is_shown_as_its_name_and_fields():
    overview = RunOverview()
    overview.people["v001"] = PersonEntry("Ada", 0, False, 1)
    narrator, raw = Narrator(overview), {}
    ours = {kind: data for kind, data in KINDS.items() if data.__module__.startswith(("ledgers.", "folkmoot."))}
    for kind, data in ours.items():
        for turn in range(2 * _TURNS):
            text = narrator.entry(Event(9, 1.0, "v001", (1,), sample(data, turn)))["text"]
            if text == f"Ada: {kind.replace('_', ' ')}" or re.search(r"[{}]|None|\.6666", text):
                raw[kind] = text
    assert len(ours) > 70
    assert raw == {}


@pytest.mark.parametrize(
    ("kind", "text"),
    [
        ("action_ended", "Ada had set out to build a house, and finished"),
        ("items", "Ada got 24 oak log on arriving"),
        ("joined_talk", "Di joined a conversation with Cy, Ada"),
        ("news_told", "Cy told that Ada killed Bo, which had happened"),
    ],
)
def test_everyday_events_read_as_sentences(feud, kind, text):
    overview = RunOverview()
    for event in feud.logged("arrived"):
        overview.observe(event)
    assert text in [Narrator(overview).entry(event)["text"] for event in feud.logged(kind)]
