"""The base of every section of a run's report."""

import inspect
from collections.abc import Mapping
from pathlib import Path
from typing import Any, ClassVar

from analysis.event_reader import EventReader
from analysis.report.report_data import ReportData
from ledgers.events import Event
from ledgers.features import Catalog

SECTIONS: Catalog[type["Section"]] = Catalog("a section of the report", "report")


class Section(EventReader):
    """One part of a run's report. `render_report` makes one of every subclass for each report.

    Put a subclass in a feature's `report.py`, or in `analysis.report.sections`. Its template lies beside the module
    under the same name, and gets what `facts` returns and the `ReportData` as `run`.
    """

    title: ClassVar[str]
    within: ClassVar[str | None] = None
    """The title of a section whose template shows this one among its `subsections`."""
    replaces: ClassVar[tuple[str, ...]] = ()
    """The titles of sections that are left out where this one applies."""

    tables: ClassVar[tuple[str, ...]] = ()
    """For a section that only lays out tables. Each is a variable of its template, and without rows it is left out."""

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        SECTIONS.add(cls.__name__, cls, cls.order)

    def __init__(self, run: ReportData) -> None:
        self.run = run
        self.subsections: list[str] = []
        """The rendered sections that are `within` this one. It is filled before `facts` is called."""

    def applies(self) -> bool:
        """Asked before the log is read, so it can use `run.counts` and the settings, but not `run.figures`."""
        return True

    def see(self, event: Event) -> None:
        """Take in one event of its `kinds`."""

    def facts(self) -> Mapping[str, Any] | None:
        """The template's variables, or None if there is nothing to show after all."""
        rows = {name: self.run.table(name) for name in self.tables}
        return None if rows and not any(rows.values()) else rows

    @classmethod
    def template(cls) -> Path:
        return Path(inspect.getfile(cls)).with_suffix(".html")

    @classmethod
    def anchor(cls) -> str:
        """Its id in the page: the name of its feature, or else of its module."""
        return cls.__module__.removesuffix(".report").rpartition(".")[2]
