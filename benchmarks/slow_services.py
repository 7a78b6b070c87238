"""A village of 32 with default settings, against stubs that are slow or keep a quota, on a clock that skips waiting.

Run `python -m benchmarks.slow_services` from the repository's root.
"""

import tempfile

import pytest

import folkmoot
from benchmarks.measuring import report
from ledgers.runfile.reader import RunReader
from tests.brain.models.fast_clock import FastClock, TimedService
from tests.stubs import OPENAI, Stub

SERVICES = {
    "one at a time, queueing": {"seconds": 30, "slots": 1},
    "one at a time, refusing": {"seconds": 30, "slots": 1, "busy": 503},
    "10 a minute": {"seconds": 2, "quota": 10},
    "10 a minute, no Retry-After": {"seconds": 2, "quota": 10, "says_when": False},
    "healthy": {"seconds": 2},
}


def measure(behaviour):
    with pytest.MonkeyPatch.context() as patch, Stub() as stub, tempfile.TemporaryDirectory() as folder:
        for name, value in stub.env.items():
            patch.setenv(name, value)
        clock = FastClock(patch)
        service = TimedService(stub, clock, **behaviour)
        folkmoot.run(out=folder, model=OPENAI, villagers=32, duration="10m", minds="inline")
        spent = RunReader(folder).spending()
        return {
            "calls": spent.calls,
            "unanswered": spent.calls_failed,
            "refusals": service.refusals,
            "timeouts": spent.faults.get("timeout", 0),
            "minutes": round(clock.now() / 60, 1),
            "stub_usd": round(stub.account()["spent_usd"], 4),
            "spent_usd": round(spent.cost_usd, 4),
            "held_usd": round(spent.held_usd, 4),
        }


if __name__ == "__main__":
    figures = {name: measure(behaviour) for name, behaviour in SERVICES.items()}
    checks = {
        "no call unanswered": not any(each["unanswered"] for each in figures.values()),
        "within the budget": all(each["stub_usd"] <= 5 for each in figures.values()),
    }
    report(figures, checks)
