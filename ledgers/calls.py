"""What passes between a mind and the model gateway."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeAlias

from ledgers.pictures import Picture

Json: TypeAlias = dict[str, Any]


class CallKey(NamedTuple):
    """Names one question. The ordinal counts that villager's questions of that purpose, from 1."""

    villager: str
    purpose: str
    ordinal: int


@dataclass(frozen=True)
class Request:
    key: CallKey
    system: str
    """The part of the prompt that rarely changes, sent first so that servers can cache it."""
    prompt: str
    schema: Json
    strong: bool = False
    facts: Mapping[str, Any] = field(default_factory=dict)
    """What the prompt says, as data, for rule-based providers. Each question declares its shape as a
    `TypedDict`. It is never sent to a model, nor recorded."""
    picture: Picture | None = None
    """The map that goes with the prompt, under `mind.input`. `picture.png()` gives the image."""
    serves: CallKey | None = None
    """Where this is a strategy's module: the acting question that it comes before."""


@dataclass(frozen=True)
class Answer:
    key: CallKey
    value: Json | None
    """An object that fits the request's schema, or None if the model gave none even when asked again."""


def estimate_tokens(text: str) -> int:
    """Four characters a token, for where no provider counts."""
    return -(-len(text) // 4)
