"""The audit of a run, alone or in one pass with its figures."""

import importlib
import pkgutil
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import brain.prompts
from analysis.audit.auditor import Audit, Auditor
from analysis.figures.count import Count
from analysis.logbook import Logbook
from ledgers.events import Event


@dataclass(frozen=True)
class Review:
    audit: Audit
    figures: dict[str, Any]
    failure: str | None = None
    """Why too many calls went unanswered for the run to be a result, if they did."""

    @property
    def passed(self) -> bool:
        """Whether the run is a result and breaches no rule of the audit."""
        return self.audit.passed and self.failure is None


def audit(logbook: Logbook) -> Audit:
    with logbook.reader:
        auditor = Auditor(logbook, _fixed_text())
        for event in logbook.events():
            auditor.see(event)
        return auditor.close()


def review(logbook: Logbook, events: Iterable[Event]) -> Review:
    auditor, count = Auditor(logbook, _fixed_text()), Count(logbook)
    for event in events:
        auditor.see(event)
        count.see(event)
    return Review(auditor.close(), count.figures(), count.failure)


def _fixed_text() -> str:
    """All that prompts are built from. Analysis may not look into the mind for itself."""
    found = pkgutil.iter_modules(brain.prompts.__path__, "brain.prompts.")
    modules = [importlib.import_module(each.name) for each in found]
    texts = [repr(value) for module in modules for name, value in vars(module).items() if name.isupper()]
    return " ".join(texts).replace("\\n", " ")
