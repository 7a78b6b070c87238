"""A clock for the dispatcher that skips all waiting, and stub servers that keep time by it."""

import math
import threading
from collections import deque

from brain.models import dispatcher


def _attempt_threads():
    return {thread for thread in threading.enumerate() if thread.name == "folkmoot-call"}


class FastClock:
    """It stands still while anybody computes or sends, and jumps ahead when all wait, so load changes no timing."""

    def __init__(self, monkeypatch):
        self.t = 0.0
        self._sleepers = {}
        self._strangers = _attempt_threads()
        self._engine_waits = lambda: False
        wait_for = dispatcher.CallDispatcher.wait_for

        def watched(its, call, timeout):
            self._engine_waits = lambda: not its.has_outcome(call)
            return wait_for(its, call, timeout)

        monkeypatch.setattr(dispatcher, "Clock", lambda: self)
        monkeypatch.setattr(dispatcher.CallDispatcher, "wait_for", watched)

    def now(self):
        return self.t

    def wait(self, changed, until):
        sleepers = dict(self._sleepers)
        until = min([until, *sleepers.values()])
        is_quiet = len(_attempt_threads() - self._strangers) == len(sleepers) and self._engine_waits()
        if not is_quiet or until == math.inf:
            changed.wait(0.002)
            return
        self.t = max(self.t, until)
        for alarm, due in sleepers.items():
            if due <= self.t:
                del self._sleepers[alarm]
                alarm.set()

    def sleep_until(self, t):
        """For a server's thread, which keeps one attempt waiting."""
        alarm = threading.Event()
        self._sleepers[alarm] = t
        alarm.wait()

    def wake_all(self):
        for alarm in list(self._sleepers):
            alarm.set()


class TimedService:
    """Makes a stub take `seconds` a call. It works on every request that it takes, and bills it, even if the client
    has given up. With `slots` it serves so many at once, and queues the rest or refuses them with the status `busy`.
    With `quota` it refuses all but so many requests in any minute."""

    def __init__(self, stub, clock, seconds, *, slots=None, busy=None, quota=None, says_when=True):
        self.seconds, self.busy, self.quota, self.says_when = seconds, busy, quota, says_when
        self.refusals = 0
        self._clock, self._lock = clock, threading.Lock()
        self._free_at = [0.0] * slots if slots else None
        self._taken = deque()
        stub.intercept = self._admit

    def _admit(self, sent):
        if not sent.is_question:
            return None
        with self._lock:
            now = self._clock.now()
            if refusal := self._refusal(now):
                self.refusals += 1
                return refusal
            self._taken.append(now)
            done = now + self.seconds
            if self._free_at:
                done = max(now, min(self._free_at)) + self.seconds
                self._free_at = [*sorted(self._free_at)[1:], done]
        self._clock.sleep_until(done)
        return None

    def _refusal(self, now):
        while self._taken and self._taken[0] <= now - 60:
            self._taken.popleft()
        if self.quota and len(self._taken) >= self.quota:
            when = {"Retry-After": str(math.ceil(self._taken[0] + 60 - now))} if self.says_when else {}
            return 429, {"error": {"code": 429, "message": "Too many requests a minute"}}, when
        if self.busy and min(self._free_at) > now:
            return self.busy, {"error": {"code": self.busy, "message": "The server is busy"}}
        return None
