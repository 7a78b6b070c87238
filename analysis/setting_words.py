"""Settings as a reader would have them: short, and without what was left unsaid."""

import json
from collections.abc import Mapping
from typing import Any

from world_configs.durations import format_duration

_SCHEDULES = ("interventions", "interviews")
_TIMES = ("at", "every", "until", "lasts")


def changed_values(old: Mapping[str, Any], new: Mapping[str, Any]) -> dict[str, Any]:
    """Of two flat tables of settings, each key that differs, with its new value."""
    return {key: new.get(key) for key in {**old, **new} if old.get(key) != new.get(key)}


def setting_in_words(key: str, value: Any) -> str:
    """`value` is as JSON holds it."""
    if key in _SCHEDULES and isinstance(value, list):
        return "; ".join(map(entry_in_words, value)) or "none"
    return "unset" if value is None else json.dumps(_without_nulls(value), ensure_ascii=False)


def entry_in_words(entry: dict[str, Any]) -> str:
    """An intervention or an interview, as in `remove: at 15m, what ["food"], lasts 30m`."""
    said = {key: value for key, value in _without_nulls(entry).items() if key != "do" and value not in ([], {}, "")}
    terms = (f"{key} {_times(value) if key in _TIMES else setting_in_words(key, value)}" for key, value in said.items())
    return f"{entry.get('do', 'ask')}: {', '.join(terms)}"


def _times(value: float | list[float]) -> str:
    return " and ".join(map(format_duration, value if isinstance(value, list) else [value]))


def _without_nulls(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _without_nulls(each) for key, each in value.items() if each is not None}
    return list(map(_without_nulls, value)) if isinstance(value, list) else value
