"""What an attempt's record says of prices, served versions and adaptations."""

import time

import pytest

from brain.models import routes
from brain.models.prices import Price
from brain.models.provider import Outage, Reply, Usage
from brain.models.providers.openai import OpenAI
from tests.brain.models.office import answers_of, question, questions
from tests.stubs import OPENAI

ANSWER = '{"inner_thought": "", "choice": "eat", "how_many": null}'


@pytest.fixture
def outcomes(stub, monkeypatch):
    """The provider gives or raises these in turn."""
    outcomes = []

    def ask(*_):
        if isinstance(outcome := outcomes.pop(0), Exception):
            raise outcome
        return outcome

    monkeypatch.setattr(OpenAI, "ask", ask)
    return outcomes


def test_each_attempt_is_reserved_and_billed_at_the_price_of_its_own_hour(outcomes, office, monkeypatch):
    midnight, now = 1_800_000_000, [1_800_000_000 - 60]
    monkeypatch.setattr(time, "time", lambda: now[0])
    monkeypatch.setattr(
        routes, "price_of", lambda *at: Price(2, 8, 1, 4) if at[-1] >= midnight else Price(1, 4, 0.5, 2)
    )
    outcomes += [Outage("dropped", "gone"), Reply(ANSWER, Usage(1000, 100, 200, 300))] * 2
    with office.open(OPENAI) as gateway:
        answers_of(gateway, [question(1)])
        now[0] = midnight
        answers_of(gateway, [question(2)])
    lost_before, before, lost_after, after = office.attempts
    assert before.cost_usd == pytest.approx((500 * 1 + 200 * 0.5 + 300 * 2 + 100 * 4) / 1e6)
    assert after.cost_usd == pytest.approx(2 * before.cost_usd) == after.usd_at_its_rates
    assert (after.tokens_written, after.written_price) == (300, 4)
    assert lost_after.held_usd == pytest.approx(2 * lost_before.held_usd) != 0


def test_a_change_of_version_and_each_adaptation_are_recorded_and_told_once(outcomes, office):
    first, second = Reply(ANSWER, served="v1"), Reply(ANSWER, served="v2", adapted=("no seed", "no maxItems"))
    outcomes += [first, first._replace(adapted=("no seed",)), second, second, first]
    office.ask(questions(3), OPENAI, concurrency=1)
    office.ask(questions(5), OPENAI, concurrency=1)
    spent = office.reader.spending()
    assert spent.served == {OPENAI: {"v1": 3, "v2": 2}}
    assert spent.adapted == {OPENAI: {"no seed": 3, "no maxItems": 2}}
    assert office.notices == ["adapted", "adapted", "served"]
    assert office.reader.notices()[-1].text == f"{OPENAI} is now served as v2. Earlier it was v1."


def test_an_adapted_request_is_sent_again_at_once_and_is_no_outage(outcomes, office):
    outcomes += [*[Outage("adapted", "now without a seed")] * 6, Reply(ANSWER, Usage(10, 10))]
    assert office.ask_one(OPENAI, gateway={"first_retry": 3600, "longest_retry": 3600, "patience": 0.001})
    assert (office.reader.spending().held_usd, office.notices) == (0, [])
