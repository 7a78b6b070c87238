"""Carries questions to models that take time, many at once, within the limits and the budget."""

import math
import threading
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from brain.models.budget import Budget, OverBudget
from brain.models.notices import ModelNotice, ModelNotices, span
from brain.models.pending_call import PendingCall
from brain.models.provider import Outage, Refusal, Reply, Trouble
from brain.models.rate_limiter import RateLimiter
from brain.models.routes import Route
from ledgers.errors import RunPaused
from ledgers.runfile.rows import INTERRUPTED, Attempt
from ledgers.runfile.writer import RunWriter
from world_configs.models import GatewaySettings

_GRACE_SECONDS = 2.0
_WATCH_SECONDS = 0.5
_WORTH_TELLING_SECONDS = 4.0
_SLOW_SECONDS = 60.0


@dataclass(eq=False)
class _Flight:
    question: PendingCall
    attempt: Attempt
    began: float

    @property
    def deadline(self) -> float:
        """A provider's own time-out misses a server that trickles."""
        return self.began + self.question.route.tuning.timeout + _GRACE_SECONDS


class CallDispatcher:
    """One thread decides what to send, and each attempt has a thread of its own. `_changed` guards all state."""

    def __init__(self, routes: Sequence[Route], settings: GatewaySettings, writer: RunWriter, budget: Budget) -> None:
        self._settings, self._writer, self._budget = settings, writer, budget
        self._lanes = {one.spec: RateLimiter([r for r in routes if r.spec == one.spec], settings) for one in routes}
        self._changed = threading.Condition()
        self._flights: dict[_Flight, None] = {}
        self._halt: BaseException | None = None
        self._notices = ModelNotices(writer)
        # Daemons, so that a hung server cannot keep the process from ending.
        threading.Thread(target=self._dispatch, name="folkmoot-dispatcher", daemon=True).start()

    def send(self, question: PendingCall) -> None:
        with self._changed:
            self._lanes[question.route.spec].add(question)
            self._changed.notify_all()

    def has_outcome(self, question: PendingCall) -> bool:
        """Asked under the lock, because an answer counts only once it is recorded."""
        with self._changed:
            return question.answer is not None or self._has_halted()

    def wait_for(self, question: PendingCall, timeout: float | None) -> bool:
        """A halt is raised only after what is in flight has landed, so that nothing paid for is lost."""
        with self._changed:
            if not self._wait(lambda: question.answer is not None or self._has_halted(), timeout):
                return False
            if question.answer is None and self._halt:
                raise self._halt
            return True

    def notices(self) -> list[ModelNotice]:
        with self._changed:
            return self._notices.take()

    def close(self, grace: float) -> None:
        with self._changed:
            self._stop(RunPaused("The run was stopped. Resume it to go on."))
            try:
                self._wait(self._has_halted, grace)
            finally:
                for flight in list(self._flights):
                    self._land(flight, Trouble(INTERRUPTED, "the run stopped first"))

    def _has_halted(self) -> bool:
        return self._halt is not None and not self._flights

    def _wait(self, condition: Callable[[], bool], timeout: float | None) -> bool:
        """In short spells, because on Windows Ctrl-C does not break a wait."""
        end = math.inf if timeout is None else time.monotonic() + timeout
        while not condition():
            if (left := end - time.monotonic()) <= 0:
                return False
            self._changed.wait(min(left, 0.5))
        return True

    def _stop(self, reason: BaseException) -> None:
        self._halt = self._halt or reason
        self._changed.notify_all()

    def _dispatch(self) -> None:
        with self._changed:
            while not self._has_halted():
                wake = math.inf
                try:
                    self._mind_the_time(time.monotonic())
                    wake = min(self._launch_from(lane) for lane in self._lanes.values())
                except Exception as error:  # raised again on the engine's thread
                    self._stop(error)
                if not self._has_halted():
                    self._changed.wait(min(max(0, wake - time.monotonic()), _WATCH_SECONDS))

    def _mind_the_time(self, now: float) -> None:
        for flight in list(self._flights):
            if flight.deadline <= now:
                self._land(flight, Outage("timeout", "no whole answer came in time"))
            elif now - flight.began >= _SLOW_SECONDS and flight.deadline < math.inf:
                self._notices.slow(flight.question, _SLOW_SECONDS)

    def _launch_from(self, lane: RateLimiter) -> float:
        """Send all that may go now. Returns when to look again, unless something changes first."""
        while not self._halt:
            question, wake = lane.next_up(time.monotonic())
            if question is None:
                return wake
            worst_case_usd = max(question.worst_case_usd, lane.overrun_usd)
            if not self._budget.affords(worst_case_usd):
                if self._flights:  # they will give back most of what they reserved
                    break
                raise OverBudget(self._budget.why_not(worst_case_usd))
            self._launch(lane, question, worst_case_usd)
        return math.inf

    def _launch(self, lane: RateLimiter, question: PendingCall, worst_case_usd: float) -> None:
        book = self._writer.calls
        attempt = book.begin_attempt(question.row, worst_case_usd)
        book.record(question.row, attempt)
        try:
            book.commit()
            flight = _Flight(question, attempt, time.monotonic())
            threading.Thread(target=self._fly, args=(flight, question.seed), name="folkmoot-call", daemon=True).start()
        except Exception:
            book.record(question.row, attempt._replace(fault=INTERRUPTED, held_usd=0.0))  # it was never sent
            raise
        self._budget.reserve(attempt)
        lane.take(question, flight.began)
        self._flights[flight] = None

    def _fly(self, flight: _Flight, seed: int) -> None:
        outcome = flight.question.put(seed)
        with self._changed:
            if flight in self._flights:  # else it was given up on, and its reservation stays
                self._land(flight, outcome)

    def _land(self, flight: _Flight, outcome: Reply | Trouble) -> None:
        question, latency = flight.question, time.monotonic() - flight.began
        lane = self._lanes[question.route.spec]
        del self._flights[flight]
        lane.flying -= 1
        try:
            if isinstance(outcome, Trouble):
                attempt = question.miss(outcome, flight.attempt, latency)
            else:
                attempt = question.hear(outcome, flight.attempt, latency)
            self._budget.settle(flight.attempt, attempt)
            self._writer.calls.record(question.row, attempt)
            if question.answer is None:
                lane.add(question)
            self._writer.calls.commit()
            self._react(lane, flight, outcome, attempt)
        except Exception as error:
            self._stop(error)
        self._changed.notify_all()

    def _react(self, lane: RateLimiter, flight: _Flight, outcome: Reply | Trouble, attempt: Attempt) -> None:
        question = flight.question
        if isinstance(outcome, Reply):
            lane.heard()
            if attempt.cost_usd > flight.attempt.held_usd:
                lane.overrun_usd = max(lane.overrun_usd, attempt.cost_usd)
                self._notices.overran(question, attempt)
            if not any(waiting.failures for waiting in lane.waiting):
                self._notices.recovered(question)
            if question.answer:
                self._notices.ended(question, attempt)
        elif isinstance(outcome, Refusal):
            raise question.pause_for(outcome)
        elif isinstance(outcome, Outage):
            if not question.failures:
                question.failing_since = flight.began
            self._wait_out(lane, question, outcome, attempt.detail)

    def _wait_out(self, lane: RateLimiter, question: PendingCall, outage: Outage, detail: str | None) -> None:
        spec, now, patience = question.route.spec, time.monotonic(), self._settings.patience
        wait = lane.back_off(question, outage, now)
        if (outage.retry_after or 0) > patience:
            raise RunPaused(f"{spec} asks for a wait of {span(wait)} ({detail}). Resume after that.")
        if now - question.failing_since >= patience:
            raise RunPaused(f"{spec} has been failing for {span(patience)} ({detail}). Resume when it is back.")
        if lane.is_down or now + wait - question.failing_since >= _WORTH_TELLING_SECONDS:
            self._notices.outage(question, detail, patience)
