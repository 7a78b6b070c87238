import socket
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import psutil
import pytest

import folkmoot
from folkmoot.experiments.workers import remote
from folkmoot.experiments.workers.jobs import Job, JobOutcome
from tests.folkmoot.experiments.bench import PAID, ThreadWorker, read
from tests.folkmoot.experiments.loopback import busy_workers, two_nodes
from world_configs.loading import load_settings

pytest.importorskip("ray")


def addresses_in_use():
    found = set()
    for process in psutil.Process().children(recursive=True):
        with suppress(psutil.Error):
            found |= {each.laddr.ip for each in process.net_connections()}
    return found


def test_a_cluster_that_loses_a_worker_gives_the_same_results_within_the_budget(design, stub, threads):
    whole = folkmoot.experiment(design(PAID), out="whole", seeds=1, budget=100)
    calls, stub.log[:] = stub.account()["attempts"], []
    stub.gate.clear()
    words = ["experiment", "mine.toml", "--out=x", "--seeds=1", "--budget=100", "--engine=ray"]
    with (
        two_nodes() as cluster,
        psutil.Popen([sys.executable, "-m", "folkmoot", *words], stderr=subprocess.PIPE) as runner,
    ):
        try:
            deadline = time.monotonic() + 180
            while stub.account()["attempts"] < calls + 4:  # two from each node
                assert time.monotonic() < deadline and runner.poll() is None
                time.sleep(0.1)
            addresses = addresses_in_use()
            busy_workers(*cluster.worker_nodes)[0].kill()
            stub.gate.set()
            said = runner.communicate(timeout=180)[1].decode()
        finally:
            if runner.poll() is None:
                runner.kill()
    assert (runner.returncode, "goes on with another worker" in said) == (0, True), said
    assert Path("x/results.json").read_bytes() == Path(whole, "results.json").read_bytes()
    spent, lost = (sum(run[key] for run in read("x/runs.json")) for key in ("spent_usd", "lost_usd"))
    assert sum(asked.usd for asked in stub.log) <= spent + lost
    assert 0 < lost <= 5  # a tenth of the budget is at stake on two workers
    assert addresses and addresses <= {"127.0.0.1", "::1", "::ffff:127.0.0.1"}


def test_a_run_travels_as_bytes_and_a_copy_taken_midway_spares_its_answers(stub, monkeypatch, tmp_path):
    monkeypatch.setattr(remote, "LocalWorker", ThreadWorker)
    monkeypatch.setattr(remote, "COPY_SECONDS", 0)
    monkeypatch.setattr(remote, "_COPY_BYTES_A_SECOND", 1e12)
    small = {"model": "ollama/pebble", "minds": "inline", "villagers": 2, "group_sum.least_target": 100}
    settings = load_settings("group-sum", small | {"group_sum.turns": 5, "group_sum.predictions": False})
    errand, post = Job(str(tmp_path / "home"), settings.model_dump(mode="json")), remote.RemoteWorker()

    def hold_after_four(asked, answer):
        if len(stub.log) >= 4:
            stub.gate.clear()
        return answer

    stub.answer, stub.latency = hold_after_four, 0.05
    news, _ = post.take(errand, None)
    stub.wait_for_attempts(5)
    _, midway = post.look()
    stub.answer, stub.latency = None, 0
    stub.gate.set()
    for run_file in (None, midway):
        before = len(stub.log)
        news, whole = post.take(errand, run_file) if run_file else post.look()
        while not (news and isinstance(news[-1], JobOutcome)):
            news, whole = post.look()
    assert (news[-1].how, news[-1].figures["calls"], len(stub.log) - before <= 7) == ("finished", 10, True)
    assert not Path(errand.folder).exists()
    remote.unpack(whole, Path(errand.folder))
    assert folkmoot.replay(errand.folder)["identical"]


def test_a_dead_address_is_refused_at_once(cli, monkeypatch):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        monkeypatch.setenv("RAY_ADDRESS", f"127.0.0.1:{unused.getsockname()[1]}")
        status, _, err = cli("experiment", "theory-of-mind", "--engine", "ray", "--out", "x")
    assert (status, "No Ray cluster answers" in err, Path("x").exists()) == (2, True, False)


@pytest.mark.parametrize(
    "name", ["ray._private.ray_constants.ENABLE_RAY_CLUSTER", "ray._private.node.Node.start_api_server"]
)
def test_ray_is_not_started_if_a_name_that_keeps_it_on_loopback_is_gone(cli, monkeypatch, name):
    started = []
    monkeypatch.delenv("RAY_ADDRESS", raising=False)
    monkeypatch.setattr("ray.init", lambda *given, **_: started.append(given) or 1 / 0)
    monkeypatch.delattr(name)
    status, _, err = cli("experiment", "theory-of-mind", "--engine", "ray", "--out", "x")
    assert (status, "cannot keep Ray" in err, started, Path("x").exists()) == (2, True, [], False)
