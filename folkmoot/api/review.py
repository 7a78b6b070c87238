"""The audit of a run in one pass with its figures."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from analysis.audit.auditor import Audit
from analysis.logbook import Logbook
from analysis.metrics.count import MetricPass
from folkmoot.api.auditing import auditor_of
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


def review(logbook: Logbook, events: Iterable[Event]) -> Review:
    auditor, metrics = auditor_of(logbook), MetricPass(logbook)
    for event in events:
        auditor.see(event)
        metrics.see(event)
    return Review(auditor.close(), metrics.figures(), metrics.failure)
