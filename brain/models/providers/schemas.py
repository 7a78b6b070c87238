"""A request's schema, in the part of JSON Schema that a service takes. Answers are judged by the original."""

import math
from collections.abc import Callable
from typing import Any

from ledgers.calls import Json

_GEMINI_KEYWORDS = frozenset(
    {"$id", "$defs", "$ref", "$anchor", "type", "format", "title", "description", "enum", "items", "prefixItems"}
    | {"minItems", "maxItems", "minimum", "maximum", "anyOf", "oneOf", "properties", "additionalProperties", "required"}
)
_BOUNDS = frozenset(
    {"minItems", "maxItems", "uniqueItems", "minLength", "maxLength", "pattern", "format"}
    | {"minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf"}
)


def without_bounds(schema: Json) -> Json:
    return _rewrite(schema, lambda part: {keyword: part[keyword] for keyword in part if keyword not in _BOUNDS})


def respelt(value: Any, schema: Json) -> Any:
    """The value, with each string that differs from just one choice of its enum only in capitals put as that choice."""
    parts = [schema, *schema.get("anyOf", ())]
    if isinstance(value, str):
        choices = [choice for part in parts for choice in part.get("enum", ()) if isinstance(choice, str)]
        alike = [choice for choice in choices if choice.casefold() == value.casefold()]
        return alike[0] if len(alike) == 1 else value
    if isinstance(value, list):
        items: Json = next((part["items"] for part in parts if "items" in part), {})
        return [respelt(item, items) for item in value]
    if isinstance(value, dict):
        properties = {name: rule for part in parts for name, rule in part.get("properties", {}).items()}
        return {name: respelt(item, properties.get(name, {})) for name, item in value.items()}
    return value


def for_gemini(schema: Json) -> Json:
    def narrow(part: Json) -> Json:
        fixed = {"enum": [part["const"]]} if "const" in part else {}
        return {keyword: value for keyword, value in part.items() if keyword in _GEMINI_KEYWORDS} | fixed

    return _rewrite(schema, narrow)


def for_ollama(schema: Json) -> Json:
    """Its grammar ignores the bounds of a number that is not whole, so it gets a list of round ones within them."""

    def enumerate_numbers(part: Json) -> Json:
        low, high = part.get("minimum", math.inf), part.get("maximum", -math.inf)
        if part.get("type") != "number" or "enum" in part or not low < high:
            return part
        digits = 1 - math.floor(math.log10(high - low))
        steps = range(math.floor(low * 10**digits), math.ceil(high * 10**digits) + 1)
        return {"enum": [value for step in steps if low <= (value := round(step / 10**digits, digits)) <= high]}

    return _rewrite(schema, enumerate_numbers)


def for_openai(schema: Json) -> tuple[Json, bool]:
    """And whether it can be enforced, which OpenAI does only for closed objects with no optional property."""
    loose: list[Json] = []

    def close(part: Json) -> Json:
        if "properties" not in part and part.get("type") != "object":
            return part
        if set(part.get("required", ())) != set(part.get("properties", [None])) or part.get("additionalProperties"):
            loose.append(part)
        return part | {"additionalProperties": False}

    closed = _rewrite(schema, close)
    return (schema, False) if loose else (closed, True)


def _rewrite(schema: Json, change: Callable[[Json], Json]) -> Json:
    rewritten = dict(schema)
    for keyword, value in schema.items():
        if keyword in ("properties", "$defs"):
            rewritten[keyword] = {name: _rewrite(part, change) for name, part in value.items()}
        elif keyword in ("anyOf", "oneOf", "prefixItems"):
            rewritten[keyword] = [_rewrite(part, change) for part in value]
        elif keyword in ("items", "additionalProperties") and isinstance(value, dict):
            rewritten[keyword] = _rewrite(value, change)
    return change(rewritten)
