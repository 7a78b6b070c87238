"""Whole villages, lived through the real providers against the stub server."""

import itertools
import subprocess
import sys
from typing import get_args

import pytest

import folkmoot
from ledgers.events.parts import Moment
from ledgers.runfile.reader import RunReader
from tests.stubs import ERROR_MARK, FAULTS, GEMINI, GEMINI_STRONG, KEY, OLLAMA, OPENAI, TRANSPORT_FAULTS
from tests.stubs.fixtures import stub  # noqa: F401

pytestmark = [pytest.mark.usefixtures("stub"), pytest.mark.filterwarnings("error::RuntimeWarning")]  # a failed audit
QUICK = {"gateway.first_retry": 0.001, "gateway.longest_retry": 0.02}
IMPATIENT = {"models.cheap.timeout": 0.5}


@pytest.fixture
def server(stub):  # noqa: F811
    return stub


@pytest.fixture
def live(tmp_path):
    folders = (tmp_path / f"run-{number}" for number in itertools.count(1))

    def live(settings=None, **options):
        options = {"model": GEMINI, "villagers": 6, "duration": "5m", "minds": "inline", "budget": 100} | options
        return folkmoot.run(out=next(folders), settings=QUICK | (settings or {}), **options)

    return live


def command(*words):
    return subprocess.run([sys.executable, "-m", "folkmoot", *map(str, words)], capture_output=True, text=True)


def hot_headed(asked, drawn):
    """Everybody seeks company, and now and then picks a fight."""
    menu = asked.schema["properties"].get("choice", {}).get("enum", [])
    liking = ["fight"] * (asked.seed % 12 == 0) + ["strike"] * (asked.seed % 3 == 0) + ["talk", "follow", "wait"]
    liked = [label for option in liking for label in menu if label.startswith(option)]
    return drawn | {"choice": liked[0]} if liked else drawn


def test_gemini_runs_a_village_with_the_four_moments_on_the_strong_model(server, live):
    server.answer = hot_headed
    settings = {"menu.attack_gate": "none", "goods.start_with": {"oak_boat": 1, "iron_sword": 1}}
    run = live(settings, villagers=12, duration="3m", strong_model=GEMINI_STRONG)
    moments = {tuple(event["data"]["call"]): event["data"]["moment"] for event in run.events(kind="offered")}
    assert set(moments.values()) == {None, *get_args(Moment)}
    heard_by = {(asked.system, asked.prompt): f"gemini/{asked.model}" for asked in server.log}
    for call in run.calls():
        model = GEMINI_STRONG if moments.get(tuple(call["call"])) else GEMINI
        assert call["model"] == heard_by[call["system"], call["prompt"]] == model
    for model, billed in server.account()["spent_usd_by_model"].items():
        assert RunReader(run).spending(model=f"gemini/{model}").cost_usd == pytest.approx(billed)
    assert run.stats()["cost_usd"] == pytest.approx(server.account()["spent_usd"], abs=1e-4)


def test_the_events_do_not_depend_on_latency_or_on_the_order_of_answers(server, live):
    def order_of_answers(run):
        return [one.call for one in sorted(RunReader(run).attempts(), key=lambda one: one.began + one.latency)]

    one_by_one = live({"models.cheap.concurrency": 1}, model=OLLAMA)
    server.jitter = 0.05
    shuffled = live({"models.cheap.concurrency": 0}, model=OLLAMA)
    assert order_of_answers(one_by_one) == sorted(order_of_answers(shuffled)) != order_of_answers(shuffled)
    assert list(shuffled.events()) == list(one_by_one.events())


def test_transport_faults_change_no_event(server, live):
    clean = live()
    server.fault_share, server.faults = 0.3, TRANSPORT_FAULTS
    server.script = list(TRANSPORT_FAULTS)
    troubled = live(IMPATIENT)
    assert set(RunReader(troubled).spending().faults) == set(TRANSPORT_FAULTS) - {"half_sent"}
    assert list(troubled.events()) == list(clean.events())


def test_with_a_third_of_calls_failing_a_run_finishes_passes_its_audit_and_replays(server, live):
    server.fault_share, server.script = 0.3, list(FAULTS)
    server.answer = lambda asked, drawn: drawn if len(asked.prompt) % 6 else {}  # some calls must fail both times
    with pytest.warns(RuntimeWarning, match="is not a result"):
        run = live(IMPATIENT, villagers=8)
    assert run.status()["state"] == "finished"
    assert not any(verdict.breaches for verdict in run.audit().rules)
    assert list(run.events(kind="unanswered"))
    assert ERROR_MARK not in str(list(run.events())) + "".join(asked.system + asked.prompt for asked in server.log)
    assert folkmoot.replay(run)["identical"]


def test_a_run_kept_short_of_money_never_overspends_and_ends_as_a_rich_one_does(server, live, tmp_path):
    small = {"models.cheap.max_output_tokens": 300}
    rich = live(small, model=OPENAI)
    before = server.account()
    server.fault_share, server.faults = 0.3, ["dropped", "server_error", "half_sent"]
    with pytest.raises(folkmoot.RunPaused, match="budget"):
        live(small, model=OPENAI, budget=0)
    folder = tmp_path / "run-2"
    for pauses in range(100):
        budget = 0.02 * (pauses + 1)
        try:
            folkmoot.resume(folder, budget=budget)
            break
        except folkmoot.RunPaused as pause:
            assert "budget" in str(pause)
        finally:
            assert 0 < server.account()["spent_usd"] - before["spent_usd"] <= budget
    assert pauses >= 3
    assert list(folkmoot.open_run(folder).events()) == list(rich.events())
    assert server.account()["answered_again"] == before["attempts"]  # once by each run


def test_a_key_revoked_mid_run_pauses_the_command_and_reaches_no_file(server, tmp_path):
    def revoke_in_time(asked, drawn):
        server.key = "revoked" if len(server.log) > 4 else KEY
        return drawn

    server.answer = revoke_in_time
    out = tmp_path / "run"
    paused = command("run", "--model", OPENAI, "--villagers", 3, "--duration", "3m", "--minds", "inline", "--out", out)
    assert paused.returncode == 3
    assert "OPENAI_API_KEY" in paused.stderr and "Traceback" not in paused.stderr
    assert KEY not in paused.stdout + paused.stderr
    assert not any(KEY.encode() in path.read_bytes() for path in out.rglob("*") if path.is_file())
    server.key, server.answer = KEY, None
    assert command("resume", out).returncode == 0
    assert server.account()["answered_again"] == 0


def test_a_model_that_cannot_be_used_leaves_no_folder_behind(live, tmp_path):
    with pytest.raises(folkmoot.SetupError, match="does not have the model"):
        live(model="ollama/pebbles")
    assert list(tmp_path.iterdir()) == []
