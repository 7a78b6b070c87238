import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest
from hypothesis import given
from hypothesis import strategies as st

import folkmoot
from analysis.experiments.folder import RunRecord, Trial
from folkmoot.experiments import budget as treasury
from folkmoot.experiments.workers.pool import jobs_for
from tests.folkmoot.experiments.bench import PAID, read
from world_configs.loading import load_settings


def test_one_budget_caps_parallel_runs_over_restarts_and_nothing_is_paid_twice(cli, design, stub, threads):
    # Up to one call's reservation can stay unspent, and a card's is $0.22. Seven turns make that a small share.
    whole = folkmoot.experiment(design(PAID.replace("turns = 5", "turns = 7")), out="whole", jobs=1, budget=100)
    price, stub.log[:] = stub.account()["spent_usd"], []
    assert 0.15 * price > 0.22
    calls = stub.account()["attempts"]
    for budget in (0, 0.4 * price, 0.8 * price):
        status, _, err = cli("experiment", "mine.toml", "--out", "x", "--jobs", 3, "--budget", budget)
        spent = sum(asked.usd for asked in stub.log)
        assert (status, "is used up" in err) == (3, True)
        assert budget - 0.15 * price <= spent <= budget
        assert sum(run["spent_usd"] for run in read("x/runs.json")) == pytest.approx(spent)
    assert "Unfinished" in Path("x/report.html").read_text(encoding="utf-8")
    assert cli("experiment", "x").status == 3  # the budget is remembered
    assert folkmoot.experiment("x", budget=1.2 * price, jobs=3).rows == whole.rows
    assert len(stub.log) == calls


def test_an_outage_holds_its_condition_back_and_the_rest_goes_on(cli, design, stub, threads):
    stub.fault_share, stub.faults = 1, ["rate_limit"]
    name = design(PAID + 'model = "baseline"\n')
    status, _, err = cli("experiment", name, "--out", "x", "--jobs", 1, "--set", "gateway.patience=0.01")
    assert (status, "Resume when it is back" in err or "asks for a wait" in err) == (3, True)
    assert [run["state"] for run in read("x/runs.json")] == ["paused", "finished", "waiting", "finished"]
    stub.fault_share = 0
    assert cli("experiment", "x", "--budget", 100, "--set", "gateway.patience=60").status == 0


def test_a_dry_run_prices_every_run_and_touches_nothing(cli, design, stub):
    status, out, _ = cli("experiment", design(PAID), "--out", "x", "--seeds", 10, "--budget", 0.5, "--dry-run")
    assert (status, stub.log, Path("x").exists()) == (0, [], False)
    total = next(line for line in out.splitlines() if "In all" in line).split()
    assert total[2] == "20"
    assert float(total[-1][1:]) > 0.5
    assert "would pause at the budget of $0.50" in out


@pytest.mark.parametrize("how", ["kill", "terminate"])
def test_a_runner_that_is_killed_goes_on_and_pays_only_for_calls_in_flight(design, stub, threads, how):
    whole = folkmoot.experiment(design(PAID), out="whole", seeds=1, budget=100)
    calls, stub.latency = stub.account()["attempts"], 0.1
    words = [sys.executable, "-m", "folkmoot", "experiment", "mine.toml", "--out=x", "--seeds=1", "--budget=100"]
    with psutil.Popen([*words, "--jobs=1"], stderr=subprocess.PIPE, text=True) as runner:
        stub.wait_for_attempts(calls + 5)
        stub.gate.clear()
        workers = runner.children()
        getattr(runner, how)()
        said = runner.communicate()[1]
    assert (runner.returncode, "To go on: " in said) == ((3, True) if how == "terminate" else (-9, False))
    stub.latency = 0
    stub.gate.set()
    assert folkmoot.experiment("x").rows == whole.rows
    assert stub.account()["attempts"] <= 2 * calls + 2
    deadline = time.monotonic() + 30
    while any(each.is_running() and each.status() != psutil.STATUS_ZOMBIE for each in workers):
        assert time.monotonic() < deadline


@given(
    st.lists(st.tuples(st.integers(0, 3), st.floats(0, 1), st.sampled_from(["home", "ran out", "vanished"]))),
    st.integers(1, 4),
)
def test_whatever_befalls_the_workers_no_more_than_the_budget_is_spent(steps, workers):
    trials = [Trial("a", seed, Path(), RunRecord()) for seed in range(4)]
    bank, out, spent, at_home = treasury.SharedBudget(10, trials, workers), {}, 0.0, dict.fromkeys(trials, 0.0)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(treasury, "_recorded_usd", at_home.get)
        for trial, share, how in ((trials[n], *rest) for n, *rest in steps):
            if trial in out:
                used = share * (out.pop(trial) - at_home[trial])
                spent, at_home[trial] = spent + used, at_home[trial] + used * (0.5 if how == "vanished" else 1)
                bank.release(trial, is_synced=how != "vanished", ran_out=how == "ran out")
            elif bank.can_allow():
                out[trial] = bank.allow(trial, 1)
            assert spent + sum(allowed - at_home[each] for each, allowed in out.items()) <= 10 + 1e-6


def test_a_pledge_that_never_came_home_counts_as_spent(design, stub, threads):
    with pytest.raises(folkmoot.RunPaused):
        folkmoot.experiment(design(PAID), out="x", budget=0)
    Path("x/runs/plain").mkdir(parents=True)
    Path("x/runs/plain/1.json").write_text('{"state": "paused", "pledged_usd": 3}')
    with pytest.raises(folkmoot.RunPaused, match=r"\$3.00 is spent"):
        folkmoot.experiment("x", budget=3)
    assert (stub.log, read("x/runs.json")[0]["lost_usd"]) == ([], 3)


def test_a_models_limits_are_not_multiplied_by_default():
    hosted = {"model": "openai/any"}
    changes = ({}, hosted, hosted | {"models.cheap.requests_per_minute": 60})
    assert [jobs_for([load_settings("village", each)], None, cpus=64) for each in changes] == [64, 4, 1]
