"""Choosing how many workers an experiment gets, and making them."""

import os
from collections.abc import Collection
from contextlib import ExitStack

from brain.models.routes import routes_of
from folkmoot.experiments.workers.jobs import Worker
from folkmoot.experiments.workers.local import LocalWorker
from ledgers.errors import SetupError, quoted
from world_configs.settings import Settings

MOST_JOBS = 1000
_JOBS_WITH_A_MODEL = 4
"""Each such run has many calls in flight, and a process for each mind."""


def start_workers(
    engine: str, jobs: object, conditions: Collection[Settings], runs: int, cleanup: ExitStack
) -> list[Worker]:
    """Make the workers for `--engine` and `--jobs`. A connection to Ray is closed with `cleanup`."""
    if engine not in ("local", "ray"):
        raise SetupError(f'--engine must be "local" or "ray", not {quoted(engine)}.')
    count = min(runs, jobs_for(conditions, jobs))
    if engine == "local" or not runs:
        return [LocalWorker() for _ in range(count)]
    try:
        from folkmoot.experiments.workers.cluster import RayWorker, connected
    except ModuleNotFoundError:
        raise SetupError("--engine ray needs Ray. In Folkmoot's checkout, run: pip install '.[ray]'") from None
    cpus = cleanup.enter_context(connected(count))
    return [RayWorker() for _ in range(min(runs, jobs_for(conditions, jobs, cpus)))]


def jobs_for(conditions: Collection[Settings], given: object, cpus: int | None = None) -> int:
    """How many runs go at once. A model's limits hold for each run by itself, so with any the default is one."""
    if given is not None and str(given) not in map(str, range(1, MOST_JOBS + 1)):
        raise SetupError(f"--jobs must be a whole number from 1 to {MOST_JOBS:,}, not {quoted(given)}.")
    if any(settings.server for settings in conditions):
        return 1
    if given is not None:
        return int(str(given))
    routes = [route for settings in conditions for route in routes_of(settings).values()]
    is_limited = any(route.given.requests_per_minute or route.given.concurrency for route in routes)
    if is_limited or any(settings.world == "minecraft" for settings in conditions):
        return 1
    cpus = cpus or (len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1)
    return cpus if all(route.kind.in_process for route in routes) else min(cpus, _JOBS_WITH_A_MODEL)
