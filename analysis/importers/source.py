"""What marks a run as imported: whose logs it was made from, and what they cannot tell."""

from collections.abc import Mapping
from typing import Any, Literal

from pydantic import ValidationError

from ledgers.errors import SetupError
from ledgers.events.base import Plain
from ledgers.space import Position

NOWHERE = Position(0, -9999, 0)
"""Stands where an event must have a position and the source gives none."""


class ImportSource(Plain):
    format: Literal[1] = 1
    importer: str
    title: str
    creator: str
    year: int | None = None
    licence: str
    """An SPDX identifier."""
    notice: str = ""
    """A copyright notice or licence text that must go with every copy."""
    url: str
    doi: str | None = None
    changes: str
    """What the import did to the data, which a licence may require us to say."""
    kinds: tuple[str, ...]
    """The kinds of event that the source records. Of any other, no event does not mean that none happened."""
    unknown: tuple[str, ...] = ()
    """The figures, tables and slots that it cannot tell even so."""
    uncounted: tuple[str, ...] = ()
    """Those who act in a slice of the logs that leaves out their arrival."""

    @property
    def credit(self) -> str:
        creator = f"{self.creator} ({self.year})" if self.year else self.creator
        return f"{self.title}, by {creator}, {f'doi:{self.doi}' if self.doi else self.url}, licence {self.licence}"


def source_in(meta: Mapping[str, Any]) -> ImportSource | None:
    """Raises for an import that was killed part of the way, since its counts would pass for the source's."""
    if "imported" in meta and meta.get("status") != "finished":
        raise SetupError(
            "This run is an import that was cut short, so it holds only a part of its logs. "
            "Delete it and any dataset made from it, and import the logs again."
        )
    try:
        return ImportSource.model_validate(meta["imported"]) if "imported" in meta else None
    except ValidationError:
        raise SetupError("The run's source cannot be read. A newer Folkmoot may have imported it.") from None


def refuse_imported(meta: Mapping[str, Any], done: str) -> None:
    if source := source_in(meta):
        raise SetupError(
            f"This run was imported from {source.title}, and holds no minds or model calls, so it cannot be {done}. "
            "Read it with `stats`, `hearsay` or `report`, or begin a run of your own with `run`."
        )
