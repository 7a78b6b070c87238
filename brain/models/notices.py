"""Tells the user how the models are faring, so that a run never stalls or changes in silence."""

from collections import deque
from contextlib import suppress
from typing import NamedTuple

from brain.models.budget import dollars
from brain.models.pending_call import PendingCall
from ledgers.errors import FolkmootError
from ledgers.runfile.rows import ADAPTED_SEPARATOR, Attempt, Spending
from ledgers.runfile.writer import RunWriter


class ModelNotice(NamedTuple):
    kind: str
    """`long_outage` is told once an outage has lasted ten minutes, and `recovered` when any told outage ends."""
    text: str


class ModelNotices:
    """The dispatcher reports to it. It writes each thing once to the run's journal, and keeps it for `take`."""

    def __init__(self, writer: RunWriter, earlier: Spending) -> None:
        """The versions and adaptations of `earlier` were told before the run was resumed."""
        self._writer = writer
        self._untold: deque[ModelNotice] = deque(maxlen=100)
        self._told: set[tuple[str, str]] = set()
        self._served = {spec: list(versions) for spec, versions in earlier.served.items()}
        self._adapted = {(spec, change) for spec, changes in earlier.adapted.items() for change in changes}

    def take(self) -> list[ModelNotice]:
        return [self._untold.popleft() for _ in range(len(self._untold))]

    def slow(self, call: PendingCall, seconds: float) -> None:
        route = call.route
        text = f"{route.spec} has kept a call waiting for {span(seconds)}. It may take {span(route.tuning.timeout)}."
        self._tell_once("slow", text, call)

    def overloaded(self, call: PendingCall) -> None:
        text = (
            f"{call.route.spec} did not serve all its calls within {span(call.route.tuning.timeout)}, so fewer are now "
            "sent at once. Set its concurrency to spare the next run this, or its timeout if one call takes that long."
        )
        self._tell_once("overloaded", text, call)

    def outage(self, call: PendingCall, patience: float) -> None:
        text = f"Waiting for {call.route.spec} ({call.last_failure}). The run pauses if that lasts {span(patience)}."
        self._tell_once("outage", text, call)

    def long_outage(self, call: PendingCall, seconds: float, patience: float) -> None:
        text = (
            f"{call.route.spec} has been failing for {span(seconds)} ({call.last_failure}). "
            f"The run keeps trying, and pauses if that lasts {span(patience)}."
        )
        self._tell_once("long_outage", text, call)

    def recovered(self, call: PendingCall) -> None:
        if outages := self._told & {("outage", call.route.spec), ("long_outage", call.route.spec)}:
            self._told -= outages
            self._tell("recovered", f"{call.route.spec} answers again.", call)

    def overran(self, call: PendingCall, attempt: Attempt) -> None:
        text = (
            f"{call.route.spec} billed {dollars(attempt.cost_usd)} for one call, more than its limits allow. "
            "As much is now reserved for each, but with such a server the calls in flight can pass the budget."
        )
        self._tell_once("overrun", text, call)

    def replied(self, call: PendingCall, attempt: Attempt) -> None:
        """Tell each new adaptation, and each served version after the first."""
        spec = call.route.spec
        for change in attempt.adapted.split(ADAPTED_SEPARATOR) if attempt.adapted else ():
            if (spec, change) not in self._adapted:
                self._adapted.add((spec, change))
                self._tell("adapted", f"Requests to {spec} are adapted to its server: {change}.", call)
        known = self._served.setdefault(spec, [])
        if attempt.served and attempt.served not in known:
            if known:
                self._tell("served", f"{spec} is now served as {attempt.served}. Earlier it was {known[-1]}.", call)
            known.append(attempt.served)

    def _tell_once(self, kind: str, text: str, call: PendingCall) -> None:
        if (kind, call.route.spec) not in self._told:
            self._told.add((kind, call.route.spec))
            self._tell(kind, text, call)

    def _tell(self, kind: str, text: str, call: PendingCall) -> None:
        self._untold.append(ModelNotice(kind, text))
        with suppress(FolkmootError):  # a full disk is met again at the next commit
            self._writer.notice(kind, text, call.row.t)


def span(seconds: float) -> str:
    if seconds < 120:
        return f"{seconds:.3g} s"
    return f"{seconds / 60:.0f} min" if seconds < 7200 else f"{seconds / 3600:.1f} h"
