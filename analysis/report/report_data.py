"""All that the report knows of a run."""

import functools
from collections.abc import Callable
from typing import Any

from analysis.audit.auditor import Audit
from analysis.logbook import Logbook
from analysis.metrics.base import FIXED
from analysis.metrics.count import FIGURES, TABLES, MetricPass
from analysis.report.plots.maps import Ground

_NOT_SHOWN = (
    *("speech", "tellings", "hearsay_contacts", "options_by_position"),
    *("requests", "plans", "notes", "discontent"),
)
"""The longest tables, which no section needs."""


class ReportData:
    """The run as every section and template of its report sees it.

    `counts` and the settings can be read at once. The figures and tables are ready once `count` has seen the log.
    """

    def __init__(self, logbook: Logbook, ground: Ground | None, audit: Callable[[], Audit]) -> None:
        self.logbook, self.settings, self.ground, self._audit = logbook, logbook.settings, ground, audit
        self.is_village = self.settings.scenario == "village"
        self.counts = logbook.reader.event_counts()
        """How many events of each kind the log has."""
        self.count = MetricPass(logbook, tables=[name for name in TABLES if name not in _NOT_SHOWN])
        self.names = self.count.hearsay.names

    @functools.cached_property
    def figures(self) -> dict[str, Any]:
        """What `stats` prints."""
        return self.count.figures()

    @property
    def fixed(self) -> dict[str, str]:
        """The figures that the settings fix, each with why."""
        return dict(self.figures[FIXED])

    @functools.cached_property
    def audit(self) -> Audit:
        return self._audit()

    @functools.cached_property
    def _tables(self) -> dict[str, list[dict[str, Any]]]:
        return {name: table.records() for name, table in self.count.tables().items()}

    def table(self, name: str) -> list[dict[str, Any]]:
        return self._tables[name]

    def name(self, who: str | None) -> str:
        return self.names.get(who, who) if who else "nobody"

    def named(self, ids: str | None) -> str:
        """The names for a table's cell of ids."""
        return ", ".join(map(self.name, (ids or "").split()))

    @staticmethod
    def rule(name: str) -> str:
        """How a table or a figure is defined, in words."""
        return TABLES[name].description if name in TABLES else next(each.rule for each in FIGURES if each.key == name)
