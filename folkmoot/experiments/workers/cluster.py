"""Workers on Ray: in the cluster at `RAY_ADDRESS`, or else in an instance of our own on loopback."""

import logging
import os
import socket
import warnings
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any
from unittest import mock
from urllib.parse import urlsplit

import ray
from ray.exceptions import RayError

from folkmoot.experiments.workers.jobs import Job, JobOutcome, News, fingerprint
from folkmoot.experiments.workers.remote import RemoteWorker, pack, unpack
from ledgers.errors import SetupError
from ledgers.runfile import lock

NO_ACCELERATORS: dict[str, Any] = {"num_gpus": 0, "resources": {"TPU": 0}}
"""Ray would ask a cloud's metadata server about any that it found."""
_MOST_FALSE_STARTS = 3
_KNOCK_SECONDS = 10


class RayWorker:
    """An actor with one CPU. Another takes its place when it dies, on whichever node has room."""

    def __init__(self) -> None:
        self._actor: Any = None
        self._awaited: Any = None
        self._false_starts, self._stopping = 0, False
        self._folder = Path()
        self._away = ExitStack()

    def is_ready(self) -> bool:
        if self._actor is None:
            self._actor = ray.remote(num_cpus=1)(RemoteWorker).remote()
            self._awaited = self._actor.greet.remote()
        if self._awaited is None or not self._has_come():
            return self._awaited is None
        try:
            theirs, self._awaited = ray.get(self._awaited), None
        except RayError as error:
            self._false_starts += 1
            self.close()
            if self._false_starts < _MOST_FALSE_STARTS:
                return False
            raise SetupError(f"Ray cannot start a worker ({_cause(error)}). Install Folkmoot on every node.") from None
        if theirs != fingerprint():
            raise SetupError("A Ray node has another version of Folkmoot. Install the same one on every node.")
        self._false_starts = 0
        return True

    def take(self, errand: Job) -> None:
        self._folder = Path(errand.folder)
        self._folder.mkdir(parents=True, exist_ok=True)
        with ExitStack() as away:
            away.callback(lock.release, lock.claim(self._folder))
            self._awaited = self._actor.take.remote(errand, pack(self._folder))
            self._away = away.pop_all()

    def news(self) -> list[News]:
        if not self._has_come():
            return []
        try:
            news, run_file = ray.get(self._awaited)
        except RayError as error:
            self.close()
            return [JobOutcome("vanished", f"Its Ray worker was lost ({_cause(error)}).")]
        if run_file:
            unpack(run_file, self._folder)
        if news and isinstance(news[-1], JobOutcome):
            self._awaited = None
            self._away.close()
        else:
            self._awaited = self._actor.look.remote(self._stopping)
        return list(news)

    def stop(self) -> None:
        self._stopping = True

    def close(self) -> None:
        self._away.close()
        if self._actor is not None:
            ray.kill(self._actor)
        self._actor = self._awaited = None

    def _has_come(self) -> bool:
        return bool(ray.wait([self._awaited], timeout=0)[0])


@contextmanager
def connected(cpus: int) -> Iterator[int]:
    """Yields the cluster's CPUs. `cpus` is for an instance of our own. A connection that a program has made is kept."""
    with ExitStack() as leaving:
        if not ray.is_initialized():
            address = os.environ.get("RAY_ADDRESS") or "local"
            if _host_at(address) in (None, "localhost", "127.0.0.1", "::1"):
                leaving.enter_context(on_loopback())
            own = {"num_cpus": cpus, "include_dashboard": False, **NO_ACCELERATORS} if address == "local" else {}
            leaving.callback(ray.shutdown)
            try:
                with warnings.catch_warnings(action="ignore", category=FutureWarning):
                    ray.init(address, logging_level=logging.ERROR, log_to_driver=False, **own)
            except Exception as error:  # of many kinds
                raise SetupError(f"Ray cannot be used at {address} ({_cause(error)}). Check RAY_ADDRESS.") from None
        yield max(1, int(ray.cluster_resources().get("CPU", 1)))


@contextmanager
def on_loopback() -> Iterator[None]:
    """Keep Ray to this machine.

    Left alone it listens on every interface, and finds its own address by way of a public name server. Its API server,
    which we do not need, probes the metadata addresses of clouds even with usage statistics off, and has no switch.
    So two of its private names are patched, and pyproject.toml allows only the versions on which that was tried.
    """
    with ExitStack() as patches:
        try:
            patches.enter_context(mock.patch("ray._private.ray_constants.ENABLE_RAY_CLUSTER", False))
            patches.enter_context(mock.patch("ray._private.node.Node.start_api_server"))
        except (AttributeError, ImportError):
            raise SetupError(
                f"Folkmoot cannot keep Ray {ray.__version__} to this machine, so it did not start it. "
                "Use --engine local, or install the version that was tried. In Folkmoot's checkout, run: "
                "pip install '.[ray]'"
            ) from None
        patches.enter_context(
            mock.patch.dict(os.environ, RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER="0", RAY_USAGE_STATS_ENABLED="0")
        )
        yield


def _host_at(address: str) -> str | None:
    """It is knocked at, since Ray would try a dead address for many minutes."""
    if address in ("local", "auto"):
        return None if address == "local" else address
    try:
        parts = urlsplit(address if "://" in address else f"//{address}")
        if not (parts.hostname and parts.port):
            raise ValueError("it is not HOST:PORT")
        socket.create_connection((parts.hostname, parts.port), _KNOCK_SECONDS).close()
    except (OSError, ValueError) as error:
        fix = "Start the cluster, or unset RAY_ADDRESS for an instance on this machine."
        raise SetupError(f"No Ray cluster answers at {address} ({_cause(error)}). {fix}") from None
    return parts.hostname


def _cause(error: Exception) -> str:
    lines = [line.strip() for line in str(error).splitlines() if line.strip()] or [type(error).__name__]
    named = [line for line in lines if "Error: " in line]
    return (named[-1] if named else lines[0])[:200].rstrip(".")
