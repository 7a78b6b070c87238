"""A Ray cluster of two nodes on loopback, for tests and benchmarks."""

import os
import tempfile
from contextlib import ExitStack, contextmanager, suppress
from unittest import mock

import psutil


@contextmanager
def two_nodes():
    """Yields it, with `RAY_ADDRESS` set. Its files, and the token that Ray makes for it, lie in a scratch folder."""
    with ExitStack() as leaving:
        scratch = leaving.enter_context(tempfile.TemporaryDirectory(prefix="ray", ignore_cleanup_errors=True))
        leaving.enter_context(mock.patch.dict(os.environ, HOME=scratch, RAY_TMPDIR=scratch, TMPDIR=scratch))
        from ray.cluster_utils import Cluster

        from folkmoot.experiments.workers.cluster import NO_ACCELERATORS, on_loopback

        leaving.enter_context(on_loopback())
        cluster = Cluster()
        leaving.callback(cluster.shutdown)
        for _ in range(2):
            cluster.add_node(
                num_cpus=1, include_dashboard=False, include_log_monitor=False, no_monitor=True, **NO_ACCELERATORS
            )
        os.environ["RAY_ADDRESS"] = cluster.address
        yield cluster


def busy_workers(node):
    """The Ray workers of one node that have begun a run."""
    found = []
    with suppress(psutil.Error):
        for process in psutil.Process(node.all_processes["raylet"][0].process.pid).children():
            found += [process] if "RemoteWorker" in " ".join(process.cmdline()) and process.children() else []
    return found
