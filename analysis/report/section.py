"""What a part of the report is, and what it is given to work from."""

import inspect
from collections.abc import Mapping
from pathlib import Path
from typing import Any, ClassVar

from analysis.report.report_data import ReportData
from ledgers.events import Event


class Section:
    """A subclass in a module of `analysis.report.sections` joins every report. Its template lies beside the module,
    under the same name, and gets `facts()` and the dossier as `run`."""

    title: ClassVar[str]
    order: ClassVar[int]
    kinds: ClassVar[tuple[str, ...]] = ()
    """The only kinds of event that it is shown."""

    def __init__(self, run: ReportData) -> None:
        self.run = run

    def applies(self) -> bool:
        """Asked before the log is read, so `run.counts` and the settings can tell, but not yet `run.figures`."""
        return True

    def see(self, event: Event) -> None:
        """All sections share one pass over the log."""

    def facts(self) -> Mapping[str, Any] | None:
        """None if there is nothing to say after all."""
        return {}

    @classmethod
    def template(cls) -> Path:
        return Path(inspect.getfile(cls)).with_suffix(".html")
