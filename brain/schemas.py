"""JSON Schema in the part of it that every provider takes: all keys required, and null for what is left out."""

import re
from collections.abc import Iterable
from functools import lru_cache

from ledgers.calls import Json

TEXT: Json = {"type": "string"}
YES_OR_NO: Json = {"type": "boolean"}
_MARKS = str.maketrans({**dict.fromkeys('"“”„‟＂″〝〞', "'"), **dict.fromkeys("[［", "("), **dict.fromkeys("]］", ")")})
_UNPRINTED = re.compile(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def record(**properties: Json) -> Json:
    return {"type": "object", "properties": properties, "required": list(properties)}


def one_of(values: Iterable[str]) -> Json:
    return {"type": "string", "enum": list(values)}


def whole(least: int, most: int) -> Json:
    return {"type": "integer", "minimum": least, "maximum": most}


def list_of(item: Json, most: int | None = None) -> Json:
    return {"type": "array", "items": item} | ({"maxItems": most} if most else {})


def or_null(schema: Json) -> Json:
    return {"anyOf": [schema, {"type": "null"}]}


def tidy(words: str, characters: int) -> str:
    """A model's text on one line, so that it cannot pose as another part of a prompt, and cut to length."""
    return " ".join(_UNPRINTED.sub(" ", words).split())[:characters].rstrip()


@lru_cache(maxsize=4096)
def quotable(words: str) -> str:
    """Without the marks that end a quotation or set off a slot, so that it cannot pose as either in a prompt."""
    return words.translate(_MARKS)
