"""Sends calls to the models that take time, many at once, within the limits and the budget."""

import math
import threading
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from brain.models.budget import Budget
from brain.models.notices import ModelNotice, ModelNotices, span
from brain.models.pending_call import PendingCall
from brain.models.provider import Outage, Refusal, Reply, Trouble
from brain.models.rate_limiter import RateLimiter, Ticket
from brain.models.routes import Route
from brain.models.unanswered import UnansweredWatch
from ledgers.errors import RunPaused
from ledgers.runfile.rows import INTERRUPTED, Attempt
from ledgers.runfile.writer import RunWriter
from world_configs.settings import Settings

_PATIENCE_SECONDS = {"embedded": 12 * 3600.0, "minecraft": 900.0}
"""The embedded world stands still while it waits. Minecraft goes on, and its villagers would starve."""
_GRACE_SECONDS = 2.0
_WORTH_TELLING_SECONDS = 4.0
_QUOTA_WORTH_TELLING_SECONDS = 150.0
_SLOW_SECONDS = 60.0
_LONG_OUTAGE_SECONDS = 600.0
_OUTAGE_SHARE_OF_BUDGET = 0.05


class Clock:
    """The time by which attempts are sent and given up on. Tests put a faster one in its place."""

    def now(self) -> float:
        return time.monotonic()

    def wait(self, changed: threading.Condition, until: float) -> None:
        """Return at that time at the latest, or sooner if `changed` is notified."""
        changed.wait(min(max(0, until - self.now()), 60))


@dataclass(eq=False)
class _Request:
    """An attempt that is in flight."""

    call: PendingCall
    attempt: Attempt
    ticket: Ticket

    @property
    def deadline(self) -> float:
        """A provider's own time-out misses a server that trickles."""
        return self.ticket.sent + self.call.route.tuning.timeout + _GRACE_SECONDS


class CallDispatcher:
    """The gateway makes one, and calls it from the engine's thread.

    One thread of its own decides what to send, and each attempt has a thread. `_changed` guards all state.
    """

    def __init__(self, routes: Sequence[Route], settings: Settings, writer: RunWriter, budget: Budget) -> None:
        self._settings, self._book, self._budget = settings.gateway, writer.calls, budget
        given = settings.gateway.patience
        self._patience = _PATIENCE_SECONDS[settings.world] if given is None else given
        self._limiters = {one.spec: RateLimiter([r for r in routes if r.spec == one.spec]) for one in routes}
        self._watches = {spec: UnansweredWatch() for spec in self._limiters if settings.gateway.pause_on_unanswered}
        self._notices = ModelNotices(writer, writer.calls.spending())
        self._clock = Clock()
        self._changed = threading.Condition()
        self._in_flight: dict[_Request, None] = {}
        self._failing: dict[PendingCall, None] = {}
        """The calls whose last attempt met an outage."""
        self._halt: BaseException | None = None
        # Daemons, so that a hung server cannot keep the process from ending.
        threading.Thread(target=self._dispatch, name="folkmoot-dispatcher", daemon=True).start()

    def submit(self, call: PendingCall) -> None:
        with self._changed:
            self._limiters[call.route.spec].add(call)
            if watch := self._watches.get(call.route.spec):
                watch.on_asked(call)
            self._changed.notify_all()

    def has_outcome(self, call: PendingCall) -> bool:
        """Asked under the lock, because an answer counts only once it is recorded."""
        with self._changed:
            return self._is_ready(call) or self._has_halted()

    def wait_for(self, call: PendingCall, timeout: float | None) -> bool:
        """Returns whether the call's answer may be taken, which the caller must then do.

        The reason for a halt is raised only after the attempts in flight have ended, so that nothing paid for is lost.
        """
        with self._changed:
            if not self._wait(lambda: self._is_ready(call) or self._has_halted(), timeout):
                return False
            if self._halt and not self._is_ready(call):
                raise self._halt
            if watch := self._watches.get(call.route.spec):
                watch.on_taken(call)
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
                for request in list(self._in_flight):
                    self._finish(request, Trouble(INTERRUPTED, "the run stopped first"))

    def _is_ready(self, call: PendingCall) -> bool:
        watch = self._watches.get(call.route.spec)
        return call.answer is not None and not (watch and watch.holds_back(call))

    def _has_halted(self) -> bool:
        return self._halt is not None and not self._in_flight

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
                    self._check_times(self._clock.now())
                    wake = min(self._send_from(limiter) for limiter in self._limiters.values())
                except Exception as error:  # raised again on the engine's thread
                    self._stop(error)
                if not self._has_halted():
                    self._clock.wait(self._changed, min(wake, self._next_check(self._clock.now())))

    def _check_times(self, now: float) -> None:
        for request in list(self._in_flight):
            if request.deadline <= now:
                self._finish(request, Outage("timeout", "no whole answer came in time"))
            elif now >= request.ticket.sent + _SLOW_SECONDS and request.deadline < math.inf:
                self._notices.slow(request.call, _SLOW_SECONDS)
        for call in self._failing:
            if now >= call.failing_since + _LONG_OUTAGE_SECONDS and not self._halt:
                self._notices.long_outage(call, now - call.failing_since, self._patience)

    def _next_check(self, now: float) -> float:
        notices = [request.ticket.sent + _SLOW_SECONDS for request in self._in_flight]
        notices += [call.failing_since + _LONG_OUTAGE_SECONDS for call in self._failing]
        deadlines = [request.deadline for request in self._in_flight]
        return min([*deadlines, *(due for due in notices if due > now)], default=math.inf)

    def _send_from(self, limiter: RateLimiter) -> float:
        """Send all that may go now. Returns when to look again, unless something changes first."""
        while not self._halt:
            call, wake = limiter.next_call(self._clock.now())
            if call is None:
                return wake
            began = time.time()
            worst_case_usd = max(call.worst_case_usd(began), limiter.overrun_usd)
            if not self._budget.affords(worst_case_usd):
                if self._in_flight:  # they will give back most of what they reserved
                    break
                raise self._out_of_budget(worst_case_usd)
            self._send(limiter, call, self._book.begin_attempt(call.row, worst_case_usd)._replace(began=began))
        return math.inf

    def _out_of_budget(self, next_usd: float) -> RunPaused:
        """More money is no remedy for a model that spends it on bad answers."""
        for watch in self._watches.values():
            if watch.wastes_the_budget:
                self._reopen_failures(watch)
                return watch.pause()
        return self._budget.pause_before(next_usd)

    def _send(self, limiter: RateLimiter, call: PendingCall, attempt: Attempt) -> None:
        self._book.record(call.row, attempt)
        try:
            self._book.commit()
            request = _Request(call, attempt, limiter.on_sent(call, self._clock.now()))
            threading.Thread(target=self._ask, args=(request, call.seed), name="folkmoot-call", daemon=True).start()
        except Exception:
            self._book.record(call.row, attempt._replace(fault=INTERRUPTED, held_usd=0.0))  # it was never sent
            raise
        self._budget.reserve(attempt)
        self._in_flight[request] = None

    def _ask(self, request: _Request, seed: int) -> None:
        outcome = request.call.ask(seed)
        with self._changed:
            if request in self._in_flight:  # else it was given up on, and its reservation stays
                self._finish(request, outcome)

    def _finish(self, request: _Request, outcome: Reply | Trouble) -> None:
        call, latency = request.call, self._clock.now() - request.ticket.sent
        limiter = self._limiters[call.route.spec]
        del self._in_flight[request]
        limiter.on_ended()
        try:
            if isinstance(outcome, Trouble):
                attempt = call.take_trouble(outcome, request.attempt, latency)
            else:
                attempt = call.take_reply(outcome, request.attempt, latency)
            self._budget.settle(request.attempt, attempt)
            self._book.record(call.row, attempt)
            if call.answer is None:
                limiter.add(call)
            self._book.commit()
            if isinstance(outcome, Reply):
                self._on_reply(limiter, request, attempt)
            elif isinstance(outcome, Refusal):
                raise call.pause_for(outcome)
            elif isinstance(outcome, Outage) and outcome.kind != "adapted":
                self._on_outage(limiter, request, outcome, attempt)
        except Exception as error:
            self._stop(error)
        self._changed.notify_all()

    def _on_reply(self, limiter: RateLimiter, request: _Request, attempt: Attempt) -> None:
        call = request.call
        limiter.on_reply(request.ticket, call.route.tuning.timeout, self._clock.now())
        if attempt.cost_usd > request.attempt.held_usd:
            limiter.overrun_usd = max(limiter.overrun_usd, attempt.cost_usd)
            self._notices.overran(call, attempt)
        self._failing.pop(call, None)
        if not any(other.route.spec == call.route.spec for other in self._failing):
            self._notices.recovered(call)
        self._notices.replied(call, attempt)
        if watch := self._watches.get(call.route.spec):
            had_tripped = watch.has_tripped
            watch.on_reply(call, attempt)
            if watch.has_tripped:
                self._reopen_failures(watch)
                if not had_tripped:
                    raise watch.pause()

    def _reopen_failures(self, watch: UnansweredWatch) -> None:
        """No event rests on an unanswered call that the engine has not taken, so a resume can ask it again."""
        for call in watch.untaken_failures():
            call.reopen()
            self._book.record(call.row)
        self._book.commit()

    def _on_outage(self, limiter: RateLimiter, request: _Request, outage: Outage, attempt: Attempt) -> None:
        call, now, patience = request.call, self._clock.now(), self._patience
        if not call.failures:
            call.failing_since = request.ticket.sent
        wait = self._retry_wait(call, now, attempt.held_usd if limiter.is_down else 0.0)
        wait = max(wait, outage.retry_after or 0)
        call.failures, call.not_before, call.last_failure = call.failures + 1, now + wait, attempt.detail
        self._failing[call] = None
        most_before = limiter.most_in_flight
        limiter.on_outage(request.ticket, outage, call.not_before, now)
        spec, detail = call.route.spec, attempt.detail
        if (outage.retry_after or 0) > patience:
            raise RunPaused(f"{spec} asks for a wait of {span(wait)} ({detail}). Resume after that.")
        if now - call.failing_since >= patience:
            longer = ", or with a longer timeout if it is that slow" if outage.kind == "timeout" else ""
            raise RunPaused(f"{spec} has been failing for {span(patience)} ({detail}). Resume when it is back{longer}.")
        if outage.kind == "timeout" and limiter.most_in_flight < most_before:
            self._notices.overloaded(call)
        if outage.kind == "rate_limit":  # a quota a minute is no outage, even if one call is refused again and again
            is_worth_telling = (
                call.not_before - max(call.failing_since, limiter.last_reply) >= _QUOTA_WORTH_TELLING_SECONDS
            )
        else:
            is_worth_telling = limiter.is_down or call.not_before - call.failing_since >= _WORTH_TELLING_SECONDS
        if is_worth_telling and not limiter.in_flight:
            self._notices.outage(call, patience)

    def _retry_wait(self, call: PendingCall, now: float, held_usd: float) -> float:
        """Waits double. Where each failure holds money, they grow until a whole outage holds little of the budget."""
        failing_for = now - call.failing_since
        wait = min(self._settings.first_retry * 2.0 ** min(call.failures, 40), self._settings.longest_retry)
        if held_usd:
            affordable_attempts = _OUTAGE_SHARE_OF_BUDGET * self._budget.limit_usd / held_usd
            wait = max(wait, min(failing_for, self._patience / affordable_attempts))
        return min(wait, self._patience - failing_for)
