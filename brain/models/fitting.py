"""Validating an answer against its JSON Schema."""

import json
from itertools import islice
from typing import Any

import jsonschema_rs

from ledgers.calls import Json

_MOST_ERRORS, _LONGEST_MESSAGE = 8, 200


def schema_error(value: Any, schema: Json) -> str | None:
    """The first thing that is wrong with the value, or None if it is valid."""
    try:
        jsonschema_rs.Draft202012Validator(schema).validate(value)
    except jsonschema_rs.ValidationError as error:
        return error.message
    return None


def schema_errors(value: Json, schema: Json) -> list[str]:
    """Everything that is wrong with an object, key by key, so that an outside agent can correct its answer."""
    messages = []
    for error in islice(jsonschema_rs.Draft202012Validator(schema).iter_errors(value), _MOST_ERRORS):
        path, message = error.instance_path, error.message[:_LONGEST_MESSAGE]
        if path and (part := schema.get("properties", {}).get(path[0])):
            message = (
                f"{'.'.join(map(str, path))}: {message}. {path[0]} must fit {json.dumps(part, ensure_ascii=False)}"
            )
        messages.append(f"{message}.")
    return messages
