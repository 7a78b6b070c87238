"""Settings shared by every test."""

import os
import signal

from hypothesis import HealthCheck, settings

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
