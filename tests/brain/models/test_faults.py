"""Bad answers, outages and refusals."""

import itertools
import time

import pytest

from brain.models import dispatcher
from ledgers.errors import RunPaused
from tests.brain.models.office import answers_of, each_provider, question, questions
from tests.stubs import ERROR_MARK, FAULTS, GEMINI, GEMINI_STRONG, KEY, OLLAMA, OPENAI, Stub

RECORDED_AS = {"half_sent": "dropped", "trickle": "timeout"}


@each_provider
@pytest.mark.parametrize("fault", ["rate_limit", "server_error", "dropped", "half_sent", "garbled"])
def test_a_transport_fault_is_counted_and_changes_no_answer(stub, office, model, fault):
    clean = office.beside("clean").ask_one(model)
    stub.script = [fault] * 3
    assert office.ask_one(model) == clean
    assert office.reader.spending().faults == {RECORDED_AS.get(fault, fault): 3}


@pytest.mark.parametrize(("model", "fault"), [(GEMINI, "timeout"), (OLLAMA, "timeout"), (OPENAI, "trickle")])
def test_a_server_that_never_finishes_is_given_up_on_and_asked_again(stub, office, monkeypatch, model, fault):
    monkeypatch.setattr(dispatcher, "_GRACE_SECONDS", 0.1)
    clean = office.beside("clean").ask_one(model)
    stub.script = [fault]
    assert office.ask_one(model, timeout=0.5) == clean
    assert office.faults[0] == "timeout"


@each_provider
@pytest.mark.parametrize("fault", ["blocked", "cut_off", "invalid_json", "wrong_shape"])
def test_a_bad_answer_is_asked_again_once_and_then_nothing_answers(stub, office, model, fault):
    stub.script = [fault, None, *[fault] * 8]
    assert office.ask_one(model) is not None
    assert office.ask(questions(4, start=2), model) == [None] * 4
    recorded = "invalid_json" if (model, fault) == (OLLAMA, "blocked") else fault  # Ollama has no filter to report
    spent = office.reader.spending()
    assert (spent.faults, spent.calls_failed, spent.attempts) == ({recorded: 9}, 4, 10)
    assert spent.cost_usd == pytest.approx(stub.account()["spent_usd"])


@pytest.mark.parametrize(("shared", "seeds"), [(False, 3), (True, 1)])
def test_calls_can_share_one_sampling_seed(stub, office, shared, seeds):
    office.ask(questions(3), shared=shared)
    assert len({each.seed for each in stub.log}) == seeds


def test_the_second_asking_has_another_seed_and_no_word_of_the_fault(stub, office):
    stub.script = ["invalid_json"]
    office.ask_one()
    first, second = stub.log
    assert (first.system, first.prompt, first.schema) == (second.system, second.prompt, second.schema)
    assert first.seed != second.seed
    assert ERROR_MARK in office.attempts[0].raw


@each_provider
def test_a_fenced_answer_is_taken_and_counted(stub, office, model):
    stub.script = ["fenced"]
    assert office.ask_one(model) == office.beside("clean").ask_one(model)
    assert office.faults == ["fenced"]


def test_outages_use_up_neither_chance(stub, office):
    stub.script = ["dropped", "cut_off", "server_error", "rate_limit"]
    assert office.ask_one() is not None


@each_provider
def test_the_servers_delay_is_honoured_by_every_call_to_that_model(stub, office, model):
    stub.script, stub.retry_after = ["rate_limit"], 0.3
    office.ask(questions(3), model, concurrency=1)
    assert min(asked.at for asked in stub.log[1:]) - stub.log[0].at >= 0.3


def test_a_delay_longer_than_our_patience_pauses_at_once(stub, office):
    stub.script, stub.retry_after = ["rate_limit"], 72_000
    with pytest.raises(RunPaused, match=r"asks for a wait of 20\.0 h"):
        office.ask_one()


def test_waits_double(stub, office):
    stub.script = ["server_error"] * 4
    office.ask_one(gateway={"first_retry": 0.02, "longest_retry": 60})
    gaps = [later.at - earlier.at for earlier, later in itertools.pairwise(stub.log)]
    assert all(gap >= least for gap, least in zip(gaps, [0.02, 0.04, 0.08, 0.16], strict=True))


def test_a_long_outage_pauses_with_its_reason_and_a_resume_carries_on(stub, office):
    stub.fault_share, stub.faults = 1, ["server_error"]
    with pytest.raises(RunPaused, match=rf"{GEMINI} has been failing for 0\.3 s \(HTTP 50.*overloaded\)\. Resume"):
        office.ask(questions(3), gateway={"patience": 0.3, "first_retry": 3600, "longest_retry": 3600})
    assert {call.state for call in office.reader.calls()} == {"pending"}
    stub.fault_share = 0
    assert office.ask(questions(3)) == office.beside("clean").ask(questions(3))
    assert office.reader.spending().calls == 3


def test_a_server_that_is_away_is_waited_for_and_the_user_is_told(nobody_home, office):
    port = nobody_home.getsockname()[1]
    with office.open(OPENAI) as gateway:
        gateway.submit(question(), 0)
        while not (told := gateway.notices()):
            assert gateway.result(question().key, timeout=0.01) is None
        nobody_home.close()
        with Stub(port=port):
            assert gateway.result(question().key).value
        assert told[0].text.startswith(f"Waiting for {OPENAI} (cannot reach") and "lasts 12.0 h" in told[0].text
        assert gateway.notices()[0] == ("recovered", f"{OPENAI} answers again.")
        assert gateway.held_usd == 0  # nothing was sent
    assert office.notices[:2] == ["outage", "recovered"]


def test_a_slow_server_is_mentioned_once(stub, office, monkeypatch):
    monkeypatch.setattr(dispatcher, "_SLOW_SECONDS", 0.2)
    stub.gate.clear()
    with office.open() as gateway:
        for request in questions(3):
            gateway.submit(request, 0)
        while not office.notices:
            time.sleep(0.01)
        stub.gate.set()
        answers_of(gateway, questions(3))
    assert office.notices == ["slow"]


@pytest.mark.parametrize(("model", "variable"), [(GEMINI, "GEMINI_API_KEY"), (OPENAI, "OPENAI_API_KEY")])
def test_a_revoked_key_pauses_at_once_and_is_never_stored(stub, office, model, variable):
    office.ask_one(model)
    stub.key = "another"  # and the server repeats the old one in its complaint
    with pytest.raises(RunPaused, match=rf"\[key\].*Set {variable}") as caught:
        office.ask([question(2)], model)
    assert office.faults == [None, "bad_key"]
    assert office.holds("[key]") and not office.holds(KEY) and KEY not in str(caught.value)


def test_a_key_that_comes_back_in_a_reply_is_never_stored(stub, office):
    stub.thinking, stub.answer = f"The key is {KEY}.", lambda asked, drawn: drawn | {"choice": KEY}
    assert office.ask_one(OPENAI) is None
    assert office.holds("[key]") and not office.holds(KEY)


@each_provider
def test_a_retired_model_pauses_at_once(stub, office, model):
    del stub.prices[model.partition("/")[2]]
    with pytest.raises(RunPaused, match=r"HTTP 404.*--model"):
        office.ask_one(model)
    assert office.faults == ["no_model"]


def test_a_pause_waits_for_what_is_in_flight(stub, office):
    del stub.prices[GEMINI_STRONG.partition("/")[2]]
    stub.gate.clear()
    doomed = question(2, strong=True)
    with office.open(strong_model=GEMINI_STRONG) as gateway:
        gateway.submit(question(1), 0)
        stub.wait_for_attempts(1)
        gateway.submit(doomed, 0)
        while "no_model" not in office.faults:
            time.sleep(0.01)
        assert not gateway.ready(doomed.key)
        stub.gate.set()
        with pytest.raises(RunPaused):
            gateway.result(doomed.key)
    assert [call.state for call in office.reader.calls()] == ["answered", "pending"]


def test_every_call_ends_and_every_fault_is_counted_when_a_third_of_attempts_fail(stub, office):
    stub.fault_share, stub.faults = 0.3, [fault for fault in FAULTS if fault != "timeout"]
    answers = office.ask(questions(200), OPENAI)
    theirs, ours = stub.account(), office.reader.spending()
    assert len(theirs["faults"]) == len(stub.faults)
    theirs["faults"]["dropped"] += theirs["faults"].pop("half_sent")
    assert theirs["faults"].pop("no_usage") == sum(not one.counted and not one.fault for one in office.attempts)
    assert (ours.faults, ours.attempts, ours.calls_failed) == (
        theirs["faults"],
        theirs["attempts"],
        answers.count(None),
    )
    assert ERROR_MARK not in str(answers)
