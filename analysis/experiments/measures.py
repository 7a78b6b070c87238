"""A measure makes one number of a run's figures: a figure, an entry of a table, or the ratio of two of these."""

import functools
import math
import types
import typing
from collections.abc import Collection, Mapping
from typing import Any

from pydantic import BaseModel, TypeAdapter, ValidationError

from analysis.metrics.base import FIXED, Figure
from analysis.metrics.count import FIGURES, GROUPS
from analysis.profiles import all_sides
from ledgers.errors import SetupError, quoted, suggestion

_FIGURES = {figure.key: figure for figure in FIGURES}
_WINNER = "winner"
"""`winner.SIDE` is 1 if that side won, and 0 if the other did."""
_PER_HOUR = ("h", "hour", "hours", "agent_hour")


class StoredMeasure(BaseModel):
    value: float | None
    plugin: dict[str, str | None]
    """The `name`, `version` and `digest` of the plugin that took it."""


_STORED = TypeAdapter(dict[str, StoredMeasure])


def value_of(measure: str, figures: Mapping[str, Any]) -> float | None:
    """None where the run cannot tell, and for a ratio to nothing."""
    above, *below = (_term(key, entry, figures) for key, entry in terms_of(measure))
    if above is None or not all(below):
        return None
    return above / below[0] if below and below[0] else above


def why_fixed(measure: str, figures: Mapping[str, Any]) -> str | None:
    """How a run's settings fix a figure in the measure, if they do."""
    fixed: Mapping[str, str] = figures.get(FIXED) or {}
    return next((fixed[key] for key, _ in terms_of(measure) if key in fixed), None)


def stored_measures(meta: Mapping[str, Any]) -> dict[str, float | None]:
    """What plugins measured of a run. It keeps the values, so that its dataset needs no plugin."""
    try:
        stored = _STORED.validate_python(meta.get("measures", {}))
    except ValidationError:
        raise SetupError("The run's record of its plugins' measures is damaged. Use another copy of it.") from None
    return {name: each.value for name, each in stored.items() if name not in _FIGURES}


def terms_of(measure: str) -> list[tuple[str, str]]:
    """The key of each figure in it, with the entry or else an empty string."""
    parts = (term.strip().partition(".") for term in measure.split("/"))
    return [(key, entry) for key, _, entry in parts]


def figures_in(measure: str) -> list[Figure]:
    return [_FIGURES[key] for key in dict(terms_of(measure)) if key in _FIGURES]


def title_of(measure: str) -> str:
    """The measure in words, such as `Killings per hour lived`."""
    above, *below = (_title(key, entry) for key, entry in terms_of(measure))
    if not below:
        return above
    is_rate = terms_of(measure)[1][0] == "agent_hours"
    return f"{above} per hour lived" if is_rate else f"{above}, divided by {below[0][:1].lower()}{below[0][1:]}"


def _title(key: str, entry: str) -> str:
    title = _FIGURES[key].title if key in _FIGURES else key.replace("_", " ").capitalize()
    return f"{title} ({entry.replace('_', ' ')})" if entry else title


def flaw_in(measure: str, entries: Mapping[str, Collection[str]], added: Collection[str] = ()) -> str | None:
    """Why no run could give it. `entries` lists those of the tables for which they are known beforehand.

    `added` names the measures of plugins.
    """
    terms = terms_of(measure)
    if len(terms) > 2:
        return "It can be a ratio of two figures, but not of more."
    for key, entry in terms:
        if key in added:
            if entry:
                return f"{quoted(key)} is a number, and has no entries."
            continue
        if key not in _FIGURES:
            hint = ' For a rate, divide by "agent_hours".' if key in _PER_HOUR else suggestion(key, [*_FIGURES, *added])
            return f"{quoted(key)} is not a figure.{hint or ' `folkmoot stats RUN --json` prints them all.'}"
        if key == "reach_times":
            return 'It holds lists. Use "reach", whose times the report plots.'
        shape, known = _shape(key), sorted(all_sides()) if key == _WINNER else entries.get(key)
        if key != _WINNER and typing.get_origin(shape) is not dict:
            if shape not in (int, float):
                return f"{quoted(key)} is not a number."
            if entry:
                return f"{quoted(key)} is a number, and has no entries."
        elif not entry:
            return f'Name one of its entries, as in "{key}.{next(iter(known or ["NAME"]))}".'
        elif known is not None and entry not in known:
            hint = suggestion(entry, known) or (
                f" It has: {', '.join(known)}." if known else " Nothing in the file gives it one."
            )
            return f"{quoted(key)} has no entry {quoted(entry)}.{hint}"
    return None


def _term(key: str, entry: str, figures: Mapping[str, Any]) -> float | None:
    value = figures.get(key)
    if isinstance(value, dict):
        value = value.get(entry, 0 if _shape(key) == dict[str, int] else None)
    elif isinstance(value, str):
        value = int(value == entry)
    return value if value is not None and math.isfinite(value) else None


@functools.cache
def _shape(key: str) -> Any:
    """The type of a figure that is not null."""
    method = next(vars(tally)[key] for tally in GROUPS if key in vars(tally) and hasattr(vars(tally)[key], "figure"))
    shape = typing.get_type_hints(method)["return"]
    if typing.get_origin(shape) in (types.UnionType, typing.Union):
        return next(each for each in typing.get_args(shape) if each is not types.NoneType)
    return shape
