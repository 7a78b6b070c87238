"""Servers that are slow, keep a quota or are away for hours. The settings are the defaults, and the clock is fast."""

import math

import pytest

import folkmoot
from brain.models.gateway import Gateway
from ledgers.errors import RunPaused
from ledgers.runfile.reader import RunReader
from ledgers.runfile.writer import RunWriter
from tests.brain.models.fast_clock import FastClock, TimedService
from tests.brain.models.office import answers_of, questions
from tests.stubs import OPENAI
from world_configs.settings import Settings

HOUR = 3600


@pytest.fixture
def clock(monkeypatch):
    clock = FastClock(monkeypatch)
    yield clock
    clock.wake_all()


@pytest.fixture
def open_gateway(stub, clock, office):
    with RunWriter.create(office.folder, {}) as writer:
        yield lambda **settings: Gateway(Settings(model=OPENAI, **settings), writer)


def seconds_for(gateway, clock, requests):
    began = clock.now()
    assert None not in answers_of(gateway, requests)
    return clock.now() - began


def away_until(stub, clock, end, status):
    failure = status, {"error": {"message": "upstream is down"}}
    stub.intercept = lambda sent: failure if clock.now() < end else None


def village_of_32(stub, folder):
    run = folkmoot.run(out=folder, model=OPENAI, villagers=32, duration="10m", minds="inline")
    spent = RunReader(folder).spending()
    assert run.status()["state"] == "finished" and spent.calls > 300 and spent.calls_failed == 0
    assert spent.cost_usd - 1e-9 <= stub.account()["spent_usd"] <= spent.cost_usd + spent.held_usd + 1e-9 <= 5
    return spent


def test_a_village_gets_through_on_a_server_that_serves_one_call_at_a_time(stub, clock, tmp_path):
    TimedService(stub, clock, seconds=30, slots=1)
    spent = village_of_32(stub, tmp_path)
    assert spent.faults["timeout"] <= 40  # the first burst, and the tries while the server works it off
    assert clock.now() < 30 * (spent.calls + 80)  # the first burst and those tries take their turns too
    assert [notice.kind for notice in RunReader(tmp_path).notices()].count("overloaded") == 1


def test_a_village_gets_through_on_a_quota_of_ten_requests_a_minute(stub, clock, tmp_path):
    service = TimedService(stub, clock, seconds=2, quota=10)
    spent = village_of_32(stub, tmp_path)
    assert spent.held_usd == 0 < service.refusals == spent.faults["rate_limit"] < spent.calls / 5
    assert clock.now() < 1.1 * 6 * spent.calls
    assert "outage" not in [notice.kind for notice in RunReader(tmp_path).notices()]


@pytest.mark.parametrize(("seconds", "slots"), [(10, 1), (100, 1), (30, 4)])
def test_a_queueing_server_of_any_speed_stops_timing_out(stub, clock, office, open_gateway, seconds, slots):
    TimedService(stub, clock, seconds, slots=slots)
    with open_gateway() as gateway:
        seconds_for(gateway, clock, questions(40))
        timeouts = office.faults.count("timeout")
        assert seconds_for(gateway, clock, questions(40, start=41)) <= 1.25 * 40 * seconds / slots
    assert office.faults.count("timeout") == timeouts > 0


@pytest.mark.parametrize("status", [429, 503])
def test_a_server_that_refuses_all_but_one_call_is_seldom_sent_more(stub, clock, office, open_gateway, status):
    service = TimedService(stub, clock, seconds=30, slots=1, busy=status)
    with open_gateway() as gateway:
        assert seconds_for(gateway, clock, questions(60)) <= 1.2 * 60 * 30
        assert gateway.held_usd == 0 < service.refusals <= 31 + 45


@pytest.mark.parametrize("seconds", [2, 100])
def test_a_healthy_service_gets_all_calls_at_once_however_long_it_thinks(stub, clock, open_gateway, seconds):
    TimedService(stub, clock, seconds)
    with open_gateway() as gateway:
        assert seconds_for(gateway, clock, questions(64)) == 2 * seconds


def test_one_hung_call_does_not_slow_a_healthy_service(stub, clock, office, open_gateway):
    latencies = iter([1000])
    stub.intercept = lambda sent: clock.sleep_until(clock.now() + next(latencies, 70))
    with open_gateway() as gateway:
        seconds_for(gateway, clock, questions(1))
        assert seconds_for(gateway, clock, questions(32, start=2)) == 70
    assert office.faults.count("timeout") == 1


@pytest.mark.parametrize("says_when", [True, False])
def test_the_pace_follows_a_quota_and_recovers_when_it_is_lifted(stub, clock, open_gateway, says_when):
    service = TimedService(stub, clock, seconds=1, quota=5, says_when=says_when)
    with open_gateway() as gateway:
        assert seconds_for(gateway, clock, questions(40)) <= 1.3 * 40 * 12
        assert gateway.held_usd == 0 < service.refusals
        service.quota = None
        seconds_for(gateway, clock, questions(170, start=41))
        assert seconds_for(gateway, clock, questions(32, start=211)) <= 5


@pytest.mark.parametrize(("status", "most_held", "latest"), [(503, 0, 60), (500, 0.5, 1800)])
def test_an_outage_of_a_whole_night_is_ridden_out(stub, clock, office, open_gateway, status, most_held, latest):
    away_until(stub, clock, 11 * HOUR, status)
    with open_gateway() as gateway:
        assert 11 * HOUR <= seconds_for(gateway, clock, questions(32)) <= 11 * HOUR + latest + 60
        assert gateway.held_usd <= most_held
        told = [notice for notice in gateway.notices() if notice.kind != "adapted"]
    assert [notice.kind for notice in told] == ["outage", "long_outage", "recovered"]
    assert "failing for 10 min" in told[1].text and "upstream is down" in told[1].text


@pytest.mark.parametrize(("world", "patience"), [("embedded", 12 * HOUR), ("minecraft", 900)])
def test_the_patience_depends_on_the_world(stub, clock, open_gateway, world, patience):
    away_until(stub, clock, math.inf, 500)
    with open_gateway(world=world) as gateway, pytest.raises(RunPaused, match=r"has been failing for .*upstream"):
        answers_of(gateway, questions(3))
    assert clock.now() == pytest.approx(patience, abs=1)


def test_all_calls_go_at_once_again_soon_after_an_outage(stub, clock, open_gateway):
    away_until(stub, clock, 300, 503)
    with open_gateway() as gateway:
        seconds_for(gateway, clock, questions(70))
        TimedService(stub, clock, seconds=2)
        assert seconds_for(gateway, clock, questions(32, start=71)) == 2
