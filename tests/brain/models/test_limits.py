"""The budget, concurrency and rate."""

import random

import pytest

from brain.models.prices import Price
from brain.models.provider import Usage
from ledgers.errors import RunPaused, SetupError
from tests.brain.models.office import answers_of, question, questions
from tests.ledgers.runfile.scribe import fill_disk
from tests.stubs import FAULTS, GEMINI, GEMINI_STRONG, OLLAMA, OPENAI


def test_each_call_is_priced_by_its_own_model(stub, office):
    office.ask([question(1), question(2, strong=True)], strong_model=GEMINI_STRONG)
    ours = {call.model.removeprefix("gemini/"): call.cost_usd for call in office.reader.calls()}
    assert ours == pytest.approx(stub.account()["spent_usd_by_model"])
    assert [(call.model, call.strong) for call in office.reader.calls()] == [(GEMINI, False), (GEMINI_STRONG, True)]


def test_cached_tokens_are_part_of_the_prompt_and_cost_less():
    assert Price(2, 10, 0.5).of(Usage(1_000_000, 100_000, 400_000)) == pytest.approx(1.2 + 1 + 0.2)


@pytest.mark.parametrize("model", [GEMINI, OPENAI])
@pytest.mark.parametrize("fault_share", [0, 0.3, 1])
def test_the_servers_own_bill_never_passes_the_budget_across_resumes(stub, office, model, fault_share):
    stub.fault_share, stub.faults = fault_share, [fault for fault in FAULTS if fault != "timeout"]
    stub.bytes_per_token, stub.jitter = 1, 0.005
    asked = [question(ordinal, "村" * 300) for ordinal in range(1, 200)]
    for budget in (0.005, 0.005, 0.012):
        with pytest.raises(RunPaused, match="Resume with a higher --budget"):
            office.ask(asked, model, budget=budget, concurrency=0, max_output_tokens=200)
        spent = office.reader.spending()
        assert budget / 2 < stub.account()["spent_usd"] <= spent.cost_usd + spent.held_usd + 1e-12 <= budget
    assert stub.account()["answered_again"] == 0


def test_the_worst_case_is_on_disk_before_the_server_hears_of_the_call(stub, office):
    held = []
    stub.answer = lambda asked, drawn: held.append(office.reader.spending().held_usd) or drawn
    office.ask_one()
    assert held[0] > 2048 * 1.5 / 1e6
    assert office.reader.spending().held_usd == 0


@pytest.mark.parametrize("fault", ["dropped", "garbled", "no_usage"])
def test_an_attempt_that_reports_no_usage_keeps_its_reservation(stub, office, fault):
    stub.script = [fault]
    office.ask_one()
    with office.open() as resumed:
        assert resumed.held_usd == office.attempts[0].held_usd > 2048 * 1.5 / 1e6


def test_a_refused_request_holds_nothing(stub, office):
    stub.script = ["rate_limit"] * 3
    office.ask_one()
    spent = office.reader.spending()
    assert (spent.faults, spent.held_usd) == ({"rate_limit": 3}, 0)


@pytest.mark.parametrize(("budget", "output_price", "advised"), [(0, 1, 1), (3, 2000, 41), (5, 200, 10)])
def test_a_budget_pause_names_a_budget_that_goes_a_good_way(stub, office, budget, output_price, advised):
    prices = {"output_price": output_price, "input_price": 0, "max_output_tokens": 2048}
    stub.thinking = "Hm. " * 1000
    with pytest.raises(RunPaused) as pause:
        office.ask(questions(40), budget=budget, **prices)
    assert pause.value.needs == {"budget": advised}
    assert None not in office.ask(questions(len(stub.log) + 10), budget=advised, **prices)


def test_a_call_in_flight_when_the_run_stops_keeps_its_reservation(stub, office):
    stub.gate.clear()
    with office.open() as gateway:
        gateway.submit(question(), 0)
        stub.wait_for_attempts(1)
        gateway.close(grace=0)
    assert office.faults == ["interrupted"]
    assert office.reader.spending().held_usd >= stub.account()["spent_usd"] > 0


def test_a_tight_budget_slows_calls_down_before_it_pauses(stub, office):
    assert None not in office.ask(questions(20), budget=0.006)  # room for one worst case at a time
    assert stub.account()["most_in_flight"] == 1


def test_a_budget_of_nothing_asks_no_paid_model_but_any_free_one(stub, office):
    with pytest.raises(RunPaused, match=r"budget of \$0\.00 is used up"):
        office.ask_one(budget=0)
    assert stub.log == []
    assert office.ask_one(OLLAMA, budget=0)


def test_without_a_budget_the_cap_is_five_dollars(stub, office):
    with pytest.raises(RunPaused, match=r"budget of \$5\.00"):
        office.ask_one(output_price=2500)
    assert office.ask_one(output_price=2400)


def test_a_model_without_a_price_is_never_asked(stub, office):
    with pytest.raises(SetupError, match="No price is known"):
        office.ask_one("openai/pebble")
    assert stub.log == []


def test_a_server_that_ignores_the_limit_is_reported_and_still_kept_within_the_budget(stub, office):
    stub.thinking = "On and on. " * 4000
    with pytest.raises(RunPaused, match="budget"):
        office.ask(questions(20), budget=0.06, concurrency=1, max_output_tokens=100)
    assert 0.04 < stub.account()["spent_usd"] <= 0.06
    assert office.notices == ["overrun"]


def test_googles_sdk_sends_no_request_of_its_own(stub, office):
    stub.script = ["unfinished"] * 5
    assert office.ask_one() is None
    assert (office.faults, len(stub.log)) == (["cut_off", "cut_off"], 2)


def test_nothing_is_sent_when_its_reservation_cannot_be_written(stub, office):
    large = [question(prompt=random.Random(1).randbytes(20_000).hex())]
    with office.open() as gateway:
        fill_disk(office.writer)
        with pytest.raises(RunPaused, match="is full"):
            answers_of(gateway, large)
    assert stub.log == []
    assert office.ask(large) != [None]


@pytest.mark.parametrize(("model", "concurrency", "most"), [(OPENAI, 3, 3), (OLLAMA, None, 2), (OPENAI, 0, 40)])
def test_calls_overlap_up_to_the_models_concurrency(stub, office, model, concurrency, most):
    stub.gate.clear()
    with office.open(model, concurrency=concurrency) as gateway:
        for request in questions(40):
            gateway.submit(request, 0)
        stub.wait_for_attempts(most)
        assert gateway.result(question().key, timeout=0.1) is None
        stub.gate.set()
        assert all(answers_of(gateway, questions(40)))
    assert (stub.account()["most_in_flight"], stub.account()["attempts"]) == (most, 40)


def test_the_rate_limit_counts_retries_and_both_roles_of_one_model(stub, office):
    stub.script = ["dropped"] * 2
    office.ask([question(n, strong=n > 2) for n in range(1, 5)], models={"strong": {"requests_per_minute": 1200}})
    began = [attempt.began for attempt in office.attempts]
    assert len(began) == 6
    assert began[-1] - began[0] >= 5 * 0.05 - 0.001


def test_a_model_that_is_held_back_holds_no_other_back(stub, office):
    with office.open(strong_model=GEMINI_STRONG, requests_per_minute=0.01) as gateway:
        for request in questions(2):
            gateway.submit(request, 0)
        assert None not in answers_of(gateway, [question(3, strong=True), question(4, strong=True), question(1)])
        assert not gateway.ready(question(2).key)
