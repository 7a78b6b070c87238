"""The queue in front of one model: how many calls are in flight, how often one is sent, and waiting after failures."""

import bisect
import math
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass

from brain.models.pending_call import PendingCall
from brain.models.provider import Outage
from brain.models.routes import Route

_DOWN_AFTER_FAILURES = 5
_MOST_REPLIES_BEFORE_GROWTH = 64
_QUOTA_WAIT_SECONDS = 2.0
"""A 429 that holds calls back for less than this says nothing about a quota a minute."""
_PACE_DOUBLES_SECONDS = 240.0
_PACE_FORGOTTEN_SECONDS = 600.0


@dataclass(frozen=True)
class Ticket:
    """How things stood when an attempt was sent."""

    sent: float
    ahead: int
    """The attempts that were already in flight."""
    replies: int
    """The replies that the model had given."""


class _Window:
    """How many calls in flight the server bears. There is no limit until the server shows that it has one."""

    def __init__(self) -> None:
        self.size = math.inf
        self._replies_since_cut = math.inf
        self._replies_before_growth = 0

    def cut(self, size: float) -> None:
        if self._replies_since_cut:
            # If growing soon leads to another cut, the limit is real, and it is tested less and less often.
            wait = self._replies_before_growth
            is_soon = self._replies_since_cut <= 2 * wait + 8
            self._replies_before_growth = min(2 * wait + 2, _MOST_REPLIES_BEFORE_GROWTH) if is_soon else 0
        self.size, self._replies_since_cut = max(1, min(self.size, size)), 0

    def adjust(self, share_of_timeout: float, was_full: bool) -> None:
        """After a reply. It grows only while twice the queue would still be served within the timeout."""
        self._replies_since_cut += 1
        if share_of_timeout > 0.75:
            self.size = max(1, self.size - 1)
        elif share_of_timeout < 0.5 and was_full and self._replies_since_cut > self._replies_before_growth:
            self.size += min(1, 0.5 / max(share_of_timeout, 0.25) - 1)


class _Pace:
    """A quota of requests a minute, measured as the requests that the server took in the minute before it refused."""

    def __init__(self) -> None:
        self.quota = 0
        self._measured_at = -math.inf
        self._taken: deque[float] = deque()

    def spacing(self, now: float) -> float:
        """The pace rises steadily from the quota, so a quota that was measured too low, or is lifted, is left."""
        age = now - self._measured_at
        return 60 / self.quota / 2 ** (age / _PACE_DOUBLES_SECONDS) if age < _PACE_FORGOTTEN_SECONDS else 0.0

    def note_sent(self, now: float) -> None:
        self._taken.append(now)
        while self._taken[0] < now - _PACE_FORGOTTEN_SECONDS:
            self._taken.popleft()

    def note_refused(self, sent: float) -> None:
        if sent in self._taken:
            self._taken.remove(sent)

    def measure(self, refused_since: float, now: float) -> None:
        taken = len(self._taken) - bisect.bisect_left(self._taken, refused_since - 60)
        age = now - self._measured_at
        if taken and age >= 60:
            # A stray refusal must not slow a pace that has been working, so a known quota falls only by degrees.
            known = self.quota - max(1, self.quota // 10) if age < _PACE_FORGOTTEN_SECONDS else 0
            self.quota, self._measured_at = max(taken, known), now
        elif taken and refused_since <= self._measured_at:  # more of the same burst was refused
            self.quota = min(self.quota, taken)


class RateLimiter:
    """The dispatcher keeps one for each model, asks it what to send next, and tells it how each attempt ended.

    Times are on the monotonic clock. Where cheap and strong are one model, the stricter limits hold for both.
    """

    def __init__(self, routes: Sequence[Route]) -> None:
        limits = (
            route.kind.concurrency if route.given.concurrency is None else route.given.concurrency for route in routes
        )
        self._concurrency = min(limit or math.inf for limit in limits)
        self._spacing = max(60 / (route.given.requests_per_minute or math.inf) for route in routes)
        self._window, self._pace = _Window(), _Pace()
        self._last_sent = -math.inf
        self._backoff_until = 0.0
        self._asked_to_wait_until = 0.0
        self._failures_in_a_row = 0
        self._failing_since = 0.0
        self._replies = 0
        self.overrun_usd = 0.0
        """The dearest reply that cost more than its worst case."""
        self.waiting: list[PendingCall] = []
        self.in_flight = 0
        self.last_reply = -math.inf

    @property
    def is_down(self) -> bool:
        """Then one attempt at a time tries the model, because each may cost its reservation."""
        return self._failures_in_a_row >= _DOWN_AFTER_FAILURES

    @property
    def most_in_flight(self) -> float:
        return 1 if self.is_down else min(self._concurrency, self._window.size)

    def add(self, call: PendingCall) -> None:
        bisect.insort(self.waiting, call, key=lambda waiting: waiting.order)

    def next_call(self, now: float) -> tuple[PendingCall | None, float]:
        """The earliest call that may be sent now; or None, and when to look again."""
        if not self.waiting or self.in_flight + 1 > self.most_in_flight:
            return None, math.inf
        spaced = self._last_sent + max(self._spacing, self._pace.spacing(now))
        if now < (not_before := max(spaced, self._backoff_until, self._asked_to_wait_until)):
            return None, not_before
        for call in self.waiting:
            if call.not_before <= now:
                return call, now
        return None, min(call.not_before for call in self.waiting)

    def on_sent(self, call: PendingCall, now: float) -> Ticket:
        ticket = Ticket(now, self.in_flight, self._replies)
        self.waiting.remove(call)
        self.in_flight += 1
        self._last_sent = now
        self._pace.note_sent(now)
        return ticket

    def on_ended(self) -> None:
        """Called first for every attempt, however it ended."""
        self.in_flight -= 1

    def on_reply(self, ticket: Ticket, timeout: float, now: float) -> None:
        self._replies += 1
        self.last_reply = now
        self._failures_in_a_row, self._backoff_until = 0, 0.0
        was_full = bool(self.waiting) or self.in_flight + 2 > self._window.size
        self._window.adjust((now - ticket.sent) / timeout, was_full)
        if self._window.size >= self._concurrency:
            self._window.size = math.inf

    def on_outage(self, ticket: Ticket, outage: Outage, retry_at: float, now: float) -> None:
        """`retry_at` is when the failed call is due again."""
        if not self._failures_in_a_row:
            self._failing_since = now
        self._failures_in_a_row += 1
        served_meanwhile = self._replies - ticket.replies
        if outage.kind == "timeout" and served_meanwhile < ticket.ahead:  # it was still in the server's queue
            self._window.cut(served_meanwhile // 2)
        elif self.is_down:  # what is still in flight is what the server took
            self._window.cut(self.in_flight)
        if self.is_down or outage.kind == "rate_limit":
            self._backoff_until = max(self._backoff_until, retry_at)
        if outage.retry_after:
            self._asked_to_wait_until = max(self._asked_to_wait_until, now + outage.retry_after)
        if outage.kind == "rate_limit":
            self._pace.note_refused(ticket.sent)
            refused_for = 0 if self.in_flight else now - self._failing_since
            if max(outage.retry_after or 0, refused_for) >= _QUOTA_WAIT_SECONDS:
                self._pace.measure(self._failing_since, now)
