"""Formatting a table for the terminal."""

import textwrap

from analysis.metrics.tables.table import Cell, Column, Table
from folkmoot.cli.terminal import columns
from world_configs.durations import format_duration

_PROSE = ("words", "reasoning", "thought", "next_words")
_SHARES = ("share", "low", "high", "by_chance", "share_before", "village_share")
_TIMES = ("t", "since", "until", "elapsed", "deadline", "seconds", "seconds_later")
_WIDTH = 110


def figure_in_words(value: float | str | None) -> str:
    if value is None or isinstance(value, str):
        return value or "-"
    return f"{value:,.0f}" if abs(value) >= 100 or value == int(value) else f"{value:.3g}"


def table_lines(table: Table, most: int | None = None) -> list[str]:
    """Names stand in for ids, speech goes under its row, and empty columns are left out."""
    if not table.rows:
        return ["  none" if table.told else "  This run cannot tell."]
    records, names = table.records()[:most], {column.name for column in table.columns}
    filled = [column for column in table.columns if any(record[column.name] is not None for record in records)]
    shown = [column for column in filled if column.name not in _PROSE and f"{column.name}_name" not in names]
    heads = [name[:-5] if name.endswith("_name") and name[:-5] in names else name for name, *_ in shown]
    cells = [[_cell(record[column.name], column) for column in shown] for record in records]
    head, *rows = columns([heads, *cells], "".join("<" if column.type == "string" else ">" for column in shown))
    lines = [head]
    for row, record in zip(rows, records, strict=True):
        lines += [row, *(f"      {name}: {record[name]}" for name in _PROSE if record.get(name))]
    more = len(table.rows) - len(records)
    return [*lines, *([f"  and {more:,} more: see `stats --table {table.name}`"] if more else [])]


def wrapped(words: str, indent: str = "", hanging: str = "  ") -> list[str]:
    return textwrap.wrap(words, _WIDTH, initial_indent=indent, subsequent_indent=hanging)


def titled_table_lines(table: Table, most: int | None = None) -> list[str]:
    title = f"Table {table.name}{' (exploratory)' * table.layout.exploratory}"
    return [title, *wrapped(table.layout.description, "  "), *table_lines(table, most), ""]


def _cell(value: Cell, column: Column) -> str:
    if value is None or isinstance(value, str):
        return value or "-"
    if isinstance(value, bool):
        return "yes" if value else "no"
    if column.name in _SHARES:
        return f"{value:.1%}"
    if column.name in _TIMES or column.name.endswith("_t"):
        return format_duration(value)
    return str(value) if "`seq`" in column.description else figure_in_words(value)
