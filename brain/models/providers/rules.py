"""The two providers that need no model."""

import json
import random
from typing import Any

from brain.models.provider import Provider, Reply
from ledgers.calls import Json, Request
from ledgers.draws import StableRandom

_as_text = json.JSONEncoder(ensure_ascii=False).encode
_SYLLABLES = [consonant + vowel for consonant in "bdfgklmnprstvz" for vowel in "aeiou"]


class _Rules(Provider):
    in_process = True
    free = True
    needs_name = False

    def takes_images(self) -> bool:
        """A control must run wherever a model does. It never looks."""
        return True


class Baseline(_Rules):
    def ask(self, request: Request, seed: int) -> Reply:
        from brain.models.baseline import answer

        return Reply(_as_text(answer(request, StableRandom(seed))))


class Random(_Rules):
    def ask(self, request: Request, seed: int) -> Reply:
        return Reply(_as_text(draw(request.schema, StableRandom(seed))))


def draw(schema: Json, rng: random.Random) -> Any:
    """A value that fits the schema. Each branch, enum member and number is as likely as its fellows."""
    if "const" in schema:
        return schema["const"]
    if "enum" in schema:
        return rng.choice(schema["enum"])
    if "anyOf" in schema:
        return draw(rng.choice(schema["anyOf"]), rng)
    kind = schema.get("type")
    low = schema["minimum"] if "minimum" in schema else min(0, schema.get("maximum", 0))
    high = schema.get("maximum", low + 100)
    match rng.choice(kind) if isinstance(kind, list) else kind:
        case "object":
            return {name: draw(part, rng) for name, part in schema.get("properties", {}).items()}
        case "array":
            fewest = schema.get("minItems", 0)
            return [draw(schema["items"], rng) for _ in range(rng.randint(fewest, schema.get("maxItems", fewest + 3)))]
        case "string":
            words = " ".join("".join(rng.choices(_SYLLABLES, k=2)) for _ in range(rng.randint(1, 6)))
            return words.ljust(schema.get("minLength", 0), "a")[: schema.get("maxLength")]
        case "integer":
            return rng.randint(low, high)
        case "number":
            return min(high, max(low, round(rng.uniform(low, high), 3)))
        case "boolean":
            return rng.random() < 0.5
        case "null":
            return None
    raise ValueError(f"cannot draw a value for the schema {schema}")
