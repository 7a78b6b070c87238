"""The audit of a run, alone or in one pass with its figures."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from analysis.audit.auditor import Audit, Auditor
from analysis.logbook import Logbook
from analysis.metrics.count import MetricPass
from brain.prompts.persona import LANGUAGES
from ledgers.events import Event


@dataclass(frozen=True)
class Review:
    """A run's audit and figures. `review` makes one when a run ends, for its summary or its experiment."""

    audit: Audit
    figures: dict[str, Any]
    failure: str | None = None
    """Why too many calls went unanswered for the run to be a result, if they did."""

    @property
    def passed(self) -> bool:
        """Whether the run is a result and breaches no rule of the audit."""
        return self.audit.passed and self.failure is None


def _auditor_of(logbook: Logbook) -> Auditor:
    return Auditor(logbook, " ".join(LANGUAGES.values()))


def audit(logbook: Logbook) -> Audit:
    with logbook.reader:
        auditor = _auditor_of(logbook)
        for event in logbook.events():
            auditor.see(event)
        return auditor.close()


def review(logbook: Logbook, events: Iterable[Event]) -> Review:
    auditor, metrics = _auditor_of(logbook), MetricPass(logbook)
    for event in events:
        auditor.see(event)
        metrics.see(event)
    return Review(auditor.close(), metrics.figures(), metrics.failure)
