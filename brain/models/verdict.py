"""Judging a model's reply against the schema that it was asked to fit."""

import json
import re
from contextlib import suppress
from itertools import islice
from typing import Any, NamedTuple

import jsonschema_rs

from brain.models.provider import Reply
from ledgers.calls import Json
from ledgers.runfile.packing import storable

LONGEST_REPLY = 200_000
_LARGEST_NUMBER = 2**53
_DEEPEST = 32
_MOST_BRACES = 200
_MOST_ERRORS, _LONGEST_MESSAGE = 8, 200


class Verdict(NamedTuple):
    """The result of `judge`. `value` is None unless the answer is accepted.

    An answer with the fault `fenced` or `in_thinking` is accepted.
    """

    value: Json | None
    fault: str | None = None
    detail: str | None = None
    thinking: str | None = None


def judge(reply: Reply, schema: Json) -> Verdict:
    """Find the JSON answer in a reply and validate it, or name the fault."""
    text, thinking = reply.text.strip().removeprefix("\ufeff"), reply.thinking or None
    if reply.fault in ("blocked", "invalid_json"):
        return Verdict(None, reply.fault, reply.detail, thinking)
    if len(text) > LONGEST_REPLY:
        return Verdict(None, "invalid_json", f"longer than {LONGEST_REPLY} characters", thinking)
    if text.startswith("<think>") or (not text.startswith("{") and "</think>" in text):  # a trace left in the answer
        trace, _, text = text.partition("</think>")
        text, thinking = text.strip(), trace.removeprefix("<think>").strip() or thinking
    if thinking and not text and not reply.fault:  # a trace that was cut off holds only drafts
        found = _read(_last_object(thinking[-LONGEST_REPLY:]), schema)
        if found.value is not None:
            return Verdict(found.value, "in_thinking", None, thinking)
    verdict = _read(text, schema)._replace(thinking=thinking)
    if verdict.value is None:
        return verdict._replace(fault=reply.fault or verdict.fault, detail=reply.detail or verdict.detail)
    return verdict


def _read(text: str, schema: Json) -> Verdict:
    fenced = not text.startswith("{") and text.count("```") >= 2
    if fenced:
        text = re.sub(r"^\w*", "", text[text.index("```") + 3 : text.rindex("```")])
    try:
        value = parse(text)
    except (ValueError, RecursionError) as error:
        return Verdict(None, "invalid_json", str(error) if text else "the reply is empty")
    if complaint := schema_error(value, schema) if isinstance(value, dict) else "not an object":
        return Verdict(None, "wrong_shape", complaint)
    return Verdict(value, "fenced" if fenced else None)


def _last_object(trace: str) -> str:
    """The JSON object with which a trace ends, if any. One that the model went on thinking after is only a draft."""
    trace = trace.rstrip().removesuffix("```").rstrip()
    start = len(trace)
    for _ in range(_MOST_BRACES):
        if (start := trace.rfind("{", 0, start)) < 0:
            break
        with suppress(ValueError, RecursionError):
            _decode(trace[start:])
            return trace[start:]
    return ""


def _number(text: str) -> int | float:
    """JSON Schema counts 3.0 as an integer, so minds must get it as one."""
    number = float(text)
    if not abs(number) <= _LARGEST_NUMBER:
        raise ValueError("a number is too large, or is not a number")
    return int(number) if number.is_integer() else number


_decode = json.JSONDecoder(parse_float=_number, parse_int=_number, parse_constant=_number, strict=False).decode


def parse(text: str) -> Any:
    """Decode a model's JSON into values that can be stored. Raises `ValueError` or `RecursionError` if it cannot."""
    value = _decode(storable(text))
    if text.count("[") + text.count("{") > _DEEPEST and _is_deeper(value, _DEEPEST):
        raise ValueError("nested too deeply")
    if "\\ud" in text or "\\uD" in text:
        return _decode(storable(json.dumps(value, ensure_ascii=False)))
    return value


def _is_deeper(value: Any, levels: int) -> bool:
    parts = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return levels < 0 or any(_is_deeper(part, levels - 1) for part in parts)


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
