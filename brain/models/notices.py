"""Tells the user how the models are faring, so that a run never stalls in silence. Each thing is told once."""

from collections import Counter, deque
from contextlib import suppress
from typing import NamedTuple

from brain.models.budget import dollars
from brain.models.pending_call import PendingCall
from ledgers.errors import FolkmootError
from ledgers.runfile.rows import Attempt
from ledgers.runfile.writer import RunWriter

_MUTE_AFTER = 10


class ModelNotice(NamedTuple):
    kind: str
    """`long_outage` is told once an outage has lasted ten minutes, and `recovered` when any told outage ends."""
    text: str


class ModelNotices:
    def __init__(self, writer: RunWriter) -> None:
        self._writer = writer
        self._untold: deque[ModelNotice] = deque(maxlen=100)
        self._standing: set[tuple[str, str]] = set()
        self._unanswered_in_a_row: Counter[str] = Counter()

    def take(self) -> list[ModelNotice]:
        return [self._untold.popleft() for _ in range(len(self._untold))]

    def slow(self, question: PendingCall, seconds: float) -> None:
        route = question.route
        text = f"{route.spec} has kept a call waiting for {span(seconds)}. It may take {span(route.tuning.timeout)}."
        self._tell_once("slow", text, question)

    def outage(self, question: PendingCall, detail: str | None, patience: float) -> None:
        text = f"Waiting for {question.route.spec} ({detail}). The run pauses if that lasts {span(patience)}."
        self._tell_once("outage", text, question)

    def recovered(self, question: PendingCall) -> None:
        if (outage := ("outage", question.route.spec)) in self._standing:
            self._standing.remove(outage)
            self._tell("recovered", f"{question.route.spec} answers again.", question)

    def overran(self, question: PendingCall, attempt: Attempt) -> None:
        text = (
            f"{question.route.spec} billed {dollars(attempt.cost_usd)} for one call, more than its limits allow. "
            "As much is now reserved for each, but with such a server the calls in flight can pass the budget."
        )
        self._tell_once("overrun", text, question)

    def ended(self, question: PendingCall, attempt: Attempt) -> None:
        spec, in_a_row = question.route.spec, self._unanswered_in_a_row
        in_a_row[spec] = in_a_row[spec] + 1 if question.row.state == "unanswered" else 0
        if in_a_row[spec] == _MUTE_AFTER:
            fix = "Raise max_output_tokens or lower thinking" if attempt.fault == "cut_off" else "Try another model"
            text = f"{_MUTE_AFTER} calls in a row got no valid answer from {spec} ({attempt.fault}). {fix}."
            self._tell("unanswered", text, question)

    def _tell_once(self, kind: str, text: str, question: PendingCall) -> None:
        if (kind, question.route.spec) not in self._standing:
            self._standing.add((kind, question.route.spec))
            self._tell(kind, text, question)

    def _tell(self, kind: str, text: str, question: PendingCall) -> None:
        self._untold.append(ModelNotice(kind, text))
        with suppress(FolkmootError):  # a full disk is met again at the next commit
            self._writer.notice(kind, text, question.row.t)


def span(seconds: float) -> str:
    if seconds < 120:
        return f"{seconds:.3g} s"
    return f"{seconds / 60:.0f} min" if seconds < 7200 else f"{seconds / 3600:.1f} h"
