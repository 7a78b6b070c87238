"""Settings shared by every test."""

import os
import signal

import pytest
from hypothesis import HealthCheck, settings

from folkmoot.registry import feature_packages

# A shell starts a background job with Ctrl-C ignored, and the processes that tests interrupt would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)

# Or every run of every test would send a notice to whoever runs them.
os.environ.pop("FOLKMOOT_NOTIFY", None)

# Seeded, so that a failure repeats; no deadline, so that a busy machine cannot cause one.
settings.register_profile(
    "quick",
    derandomize=True,
    database=None,
    max_examples=50,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("quick")

# Werewolf's folder can be deleted. Its own tests are then ignored, and those elsewhere that play it are skipped.
_HAS_WEREWOLF = "folkmoot.scenarios.werewolf" in feature_packages()
collect_ignore = [] if _HAS_WEREWOLF else ["werewolf"]


def pytest_configure(config):
    config.addinivalue_line("markers", "werewolf: needs that scenario; skipped if its folder has been deleted")


def pytest_runtest_setup(item):
    if not _HAS_WEREWOLF and item.get_closest_marker("werewolf"):
        pytest.skip("werewolf's folder has been deleted")
