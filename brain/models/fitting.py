"""Whether a value fits a schema. Every menu has its own, so compiling a validator for each would be slow."""

import json
from itertools import islice
from typing import Any

import jsonschema_rs

from ledgers.calls import Json

_MOST_TOLD, _LONGEST_TOLD = 8, 200
_TYPE_NAMES = {str: "string", int: "integer", bool: "boolean", dict: "object", type(None): "null"}


def schema_error(value: Any, schema: Json) -> str | None:
    """What is wrong with the value, if anything."""
    if plainly_fits(value, schema):
        return None
    validator = jsonschema_rs.Draft202012Validator(schema)
    try:
        validator.validate(value)
    except jsonschema_rs.ValidationError as error:
        return error.message
    return None


def schema_errors(value: Json, schema: Json) -> list[str]:
    """All that is wrong with an object, key by key, for one who can try again."""
    told = []
    for error in islice(jsonschema_rs.Draft202012Validator(schema).iter_errors(value), _MOST_TOLD):
        path, message = error.instance_path, error.message[:_LONGEST_TOLD]
        if path and (part := schema.get("properties", {}).get(path[0])):
            message = (
                f"{'.'.join(map(str, path))}: {message}. {path[0]} must fit {json.dumps(part, ensure_ascii=False)}"
            )
        told.append(f"{message}.")
    return told


def plainly_fits(value: Any, schema: Json | bool) -> bool:
    """True only if it does, by the few keywords that minds use. False says nothing."""
    if isinstance(schema, bool):
        return schema
    kind = type(value)
    for keyword, rule in schema.items():
        if keyword == "type":
            holds = kind in _TYPE_NAMES and _TYPE_NAMES[kind] == rule
        elif keyword == "enum":
            holds = kind is str and value in rule  # for Python, True is 1
        elif keyword == "anyOf":
            holds = any(plainly_fits(value, part) for part in rule)
        elif keyword == "required":
            holds = kind is dict and all(map(value.__contains__, rule))
        elif keyword == "properties":
            holds = kind is dict and all(name in value and plainly_fits(value[name], rule[name]) for name in rule)
        else:
            holds = kind is int and (value >= rule if keyword == "minimum" else keyword == "maximum" and value <= rule)
        if not holds:
            return False
    return True
