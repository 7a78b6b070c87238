"""What is wrong with some settings, in words that name the fix."""

import difflib
import re
import typing
from collections.abc import Iterator
from typing import Any, NamedTuple

from pydantic import BaseModel
from pydantic_core import ErrorDetails

from ledgers.errors import quoted, suggestion
from world_configs.files import Key
from world_configs.settings import settings_model

_WANTED = {
    "int": "a whole number",
    "float": "a number",
    "finite": "a finite number",
    "bool": "true or false",
    "string": "text in quotes",
    "list": "a list, as in [a, b] or with [[double brackets]]",
    "tuple": "a list, as in [a, b]",
    "dict": "a table of keys and values",
    "model": "a table of settings",
}
_BOUNDS = {
    "greater_than": "more than {gt:g}",
    "greater_than_equal": "at least {ge:g}",
    "less_than": "less than {lt:g}",
    "less_than_equal": "at most {le:g}",
    "string_too_short": "text of at least {min_length} characters",
    "string_too_long": "text of at most {max_length} characters",
}


class Fault(NamedTuple):
    keys: tuple[Key, ...]
    """The settings involved. The one that was set last gets the blame."""
    words: str


def dotted(key: Key) -> str:
    return ".".join(part for part in key if isinstance(part, str))


def table_in(annotation: Any) -> type[BaseModel] | None:
    """The table of settings that a field holds: itself, or as the entries of a list or dictionary."""
    if typing.get_origin(annotation) is None and isinstance(annotation, type) and issubclass(annotation, BaseModel):
        return annotation
    return next(filter(None, map(table_in, typing.get_args(annotation))), None)


def explain(error: ErrorDetails, table: type[BaseModel] | None = None) -> Fault:
    """`table` is what was being read, if not the settings of a run."""
    key, kind, given = error["loc"], error["type"], error["input"]
    context = error.get("ctx", {})
    if kind == "extra_forbidden":
        return Fault((key,), _unknown(key, table or settings_model()))
    if kind == "missing":
        return Fault((key,), f'"{dotted(key)}" is missing. Add it.')
    if kind == "value_error":
        key = key[:-1] if key[-1:] == ("[key]",) else key
        return Fault((key,), f'"{dotted(key)}": {str(context["error"]).rstrip(".")}.')
    if kind == "literal_error":
        choices = re.findall(r"'([^']*)'", context["expected"])
        same = [choice for choice in choices if choice.lower() == str(given).lower()]
        hint = f' Did you mean "{same[0]}"?' if same else suggestion(str(given), choices)
        expected = context["expected"].replace("'", '"')
        if key[-1] == "[key]":
            return Fault((key[:-1],), f'the keys of "{dotted(key[:-2])}" are {expected}, not {quoted(given)}.{hint}')
        return Fault((key,), f'"{dotted(key)}" must be {expected}, not {quoted(given)}.{hint}')
    wanted = _BOUNDS[kind].format(**context) if kind in _BOUNDS else _WANTED.get(kind.partition("_")[0])
    if wanted is None or kind == "string_pattern_mismatch":
        return Fault((key,), f'"{dotted(key)}" cannot be {quoted(given)}. {error["msg"]}.')
    return Fault((key,), f'"{dotted(key)}" must be {wanted}, not {quoted(given)}.')


def switches_taken_for_numbers(given: Any, read: Any, key: Key = ()) -> Iterator[Fault]:
    """pydantic would read `villagers = true` as one villager."""
    if isinstance(given, bool) and not isinstance(read, bool):
        yield Fault((key,), f'"{dotted(key)}" must be a number, not {quoted(given)}.')
    elif isinstance(given, dict) and isinstance(read, dict):
        for name in given:
            yield from switches_taken_for_numbers(given[name], read.get(name, False), (*key, name))
    elif isinstance(given, list) and isinstance(read, list):
        for index, pair in enumerate(zip(given, read, strict=True)):
            yield from switches_taken_for_numbers(*pair, (*key, index))


def _unknown(key: Key, table: type[BaseModel]) -> str:
    name = str(key[-1])
    siblings = _fields_at(table, key[:-1])
    bare = name.lower().replace("-", "_").replace(" ", "_")
    elsewhere = [path for path in _paths(table) if path.rpartition(".")[2] == bare]
    close = difflib.get_close_matches(bare[:100], [*siblings, *(["extends"] if len(key) == 1 else [])], n=1)
    words = f"unknown setting {quoted(dotted(key))}."
    if bare == "extends" or (bare in table.model_fields and bare not in siblings):
        return f'{words} "{bare}" belongs at the top of a file, above the first [table].'
    if elsewhere and bare not in siblings:
        return f'{words} Did you mean "{elsewhere[0]}"?'
    if close:
        return f'{words} Did you mean "{dotted((*key[:-1], close[0]))}"?'
    return words + (suggestion(dotted(key), _paths(table)) or f" The settings here are: {', '.join(siblings)}.")


def _fields_at(table: type[BaseModel], key: Key) -> list[str]:
    for part in key:
        if isinstance(part, str) and part in table.model_fields:
            table = table_in(table.model_fields[part].annotation) or table
    return list(table.model_fields)


def _paths(table: type[BaseModel]) -> Iterator[str]:
    for name, field in table.model_fields.items():
        yield name
        if inner := table_in(field.annotation):
            entry = ".cheap" if typing.get_origin(field.annotation) is dict else ""
            yield from (f"{name}{entry}.{path}" for path in _paths(inner))
