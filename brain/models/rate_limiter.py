"""The queue in front of one model: its concurrency, its rate, and backing off when it fails."""

import bisect
import math
from collections.abc import Sequence

from brain.models.pending_call import PendingCall
from brain.models.provider import Outage
from brain.models.routes import Route
from world_configs.models import GatewaySettings

_DOWN_AFTER = 5


class RateLimiter:
    """Times are on the monotonic clock. Where cheap and strong are one model, the stricter limits hold for both."""

    def __init__(self, routes: Sequence[Route], settings: GatewaySettings) -> None:
        self._settings = settings
        limits = (
            route.kind.concurrency if route.given.concurrency is None else route.given.concurrency for route in routes
        )
        self._concurrency = min(limit or math.inf for limit in limits)
        self._spacing = max(60 / (route.given.requests_per_minute or math.inf) for route in routes)
        self._not_before = 0.0
        self._failures_in_a_row = 0
        self._window = math.inf
        """The calls in flight that the server seems to bear: halved by a 429, and grown again by answers."""
        self.overrun_usd = 0.0
        """The dearest reply that cost more than its worst case."""
        self.waiting: list[PendingCall] = []
        self.flying = 0

    @property
    def is_down(self) -> bool:
        """Then one attempt at a time tries the model, because each may cost its reservation."""
        return self._failures_in_a_row >= _DOWN_AFTER

    def add(self, question: PendingCall) -> None:
        bisect.insort(self.waiting, question, key=lambda waiting: waiting.order)

    def next_up(self, now: float) -> tuple[PendingCall | None, float]:
        """The earliest question that may be sent now; or None, and when to look again."""
        if not self.waiting or self.flying + 1 > (1 if self.is_down else min(self._concurrency, self._window)):
            return None, math.inf
        if now < self._not_before:
            return None, self._not_before
        for question in self.waiting:
            if question.not_before <= now:
                return question, now
        return None, min(question.not_before for question in self.waiting)

    def take(self, question: PendingCall, now: float) -> None:
        self.waiting.remove(question)
        self.flying += 1
        self._not_before = now + self._spacing

    def heard(self) -> None:
        self._failures_in_a_row = 0
        self._window += 1 / self._window

    def back_off(self, question: PendingCall, outage: Outage, now: float) -> float:
        """Returns the seconds until the question is tried again."""
        doubled = self._settings.first_retry * 2.0 ** min(question.failures, 40)
        patience_left = question.failing_since + self._settings.patience - now
        wait = max(min(doubled, self._settings.longest_retry, patience_left), outage.retry_after or 0)
        question.failures += 1
        question.not_before = now + wait
        self._failures_in_a_row += 1
        if outage.kind == "rate_limit":
            self._window = max(1, min(self._window, self.flying + 1) / 2)
        if self.is_down or outage.kind == "rate_limit" or outage.retry_after:
            self._not_before = max(self._not_before, question.not_before)
        return wait
