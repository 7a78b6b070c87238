"""What every table shares: typed and described columns, and a rule in words."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from typing import Any, Literal, NamedTuple, TypeAlias, TypeVar

from analysis.spreadsheet import csv_bytes
from ledgers.items import Goods

Cell: TypeAlias = str | int | float | bool | None
Rows: TypeAlias = Iterable[tuple[Cell, ...]]
CellType: TypeAlias = Literal["string", "integer", "number", "boolean"]
_Method = TypeVar("_Method", bound=Callable[..., Rows])


class Column(NamedTuple):
    name: str
    type: CellType
    description: str


Columns: TypeAlias = dict[str, Any]
"""Columns by name, for several tables to share. Typed loosely so that they can be unpacked into `table`."""

text = partial(Column, "", "string")
whole = partial(Column, "", "integer")
number = partial(Column, "", "number")
truth = partial(Column, "", "boolean")

SEQ = whole("The event's number in the log, its `seq`.")
T = number("The time, in simulated seconds from the start of the run.")
NAME = text("That villager's name.")


@dataclass(frozen=True)
class TableLayout:
    name: str
    description: str
    columns: tuple[Column, ...]
    kinds: tuple[str, ...]
    """The kinds of event that give it rows."""
    needs: str | tuple[str, ...] | None
    """The slot or the feature without which it is null. Of several slots, one is enough."""
    played_in: tuple[str, ...] | None
    finding: bool
    """Whether it answers a question, and so is shown by `stats`, or only lists what the log holds."""
    exploratory: bool
    """Whether it makes so many comparisons that some will stand out by chance."""
    since_behaviour: int = 1
    """The first behaviour that records what it lists."""


@dataclass(frozen=True)
class Table:
    layout: TableLayout
    rows: list[tuple[Cell, ...]]
    told: bool
    """False if the run cannot tell, as when the slot was off. No rows then do not mean that nothing happened."""

    @property
    def name(self) -> str:
        return self.layout.name

    @property
    def columns(self) -> tuple[Column, ...]:
        return self.layout.columns

    def records(self) -> list[dict[str, Any]]:
        names = [column.name for column in self.columns]
        return [dict(zip(names, row, strict=True)) for row in self.rows]

    def records_if_told(self) -> list[dict[str, Any]] | None:
        return self.records() if self.told else None

    def csv(self) -> str:
        return csv_bytes([column.name for column in self.columns], self.rows).decode()


def table(
    *,
    on: tuple[str, ...] = (),
    needs: str | tuple[str, ...] | None = None,
    played_in: tuple[str, ...] | None = None,
    finding: bool = False,
    exploratory: bool = False,
    since_behaviour: int = 1,
    **columns: Column,
) -> Callable[[_Method], _Method]:
    """Marks a method of a `MetricGroup` as a table. Its name is the table's, and its docstring the rule."""

    def mark(method: _Method) -> _Method:
        named = tuple(column._replace(name=name) for name, column in columns.items())
        method.__dict__["table"] = TableLayout(
            method.__name__, "", named, on, needs, played_in, finding, exploratory, since_behaviour
        )
        return method

    return mark


def goods_in_words(goods: Goods) -> str:
    return ", ".join(f"{count} {item}" for item, count in sorted(goods.items()))
