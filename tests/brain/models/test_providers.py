"""What each provider sends, and what it makes of the reply."""

import json
from collections import Counter

import jsonschema_rs
import pytest
from hypothesis import given
from hypothesis import strategies as st

from brain.models.provider import Usage
from brain.models.providers import failures, openai, wire
from brain.models.providers.rules import draw
from brain.schemas import TEXT, YES_OR_NO, one_of, or_null, record, whole
from ledgers.errors import RunPaused, SetupError
from tests.brain.models.office import SCHEMA, question, questions
from tests.stubs import ANTHROPIC, GEMINI, GEMINI_STRONG, OLLAMA, OPENAI

each_provider = pytest.mark.parametrize("model", [GEMINI, ANTHROPIC, OLLAMA, OPENAI])
FIXED = {"inner_thought": "お腹が空いた", "choice": "eat", "how_many": None}


@each_provider
def test_the_model_gets_the_request_and_the_run_keeps_both_sides(stub, office, model):
    stub.answer = lambda asked, drawn: FIXED
    assert office.ask_one(model) == FIXED
    (asked,), (call,), (attempt,) = stub.log, office.reader.calls(), office.attempts
    assert (asked.system, asked.prompt) == ("You are Ada.", "It is hour 1.")
    assert list(asked.schema["properties"]) == list(SCHEMA["properties"])  # a model writes the keys in this order
    assert asked.schema["properties"]["choice"]["enum"] == SCHEMA["properties"]["choice"]["enum"]
    assert office.reader.prompt(call.key) == (asked.system, asked.prompt, SCHEMA)
    assert (call.model, call.answer, attempt.counted, attempt.held_usd) == (model, FIXED, True, 0)
    assert call.cost_usd == pytest.approx(stub.account()["spent_usd"])


@each_provider
def test_a_thinking_trace_is_kept_and_billed_but_is_no_part_of_the_answer(stub, office, model):
    stub.thinking, stub.answer = "Bread first. " * 40, lambda asked, drawn: FIXED
    assert office.ask_one(model, thinking="low") == FIXED
    (attempt,) = office.attempts
    assert attempt.thinking == stub.thinking
    assert attempt.tokens_out > 130
    assert attempt.cost_usd == pytest.approx(stub.account()["spent_usd"])


@pytest.mark.parametrize(
    ("model", "sent"),
    [
        (GEMINI, lambda body: body["generationConfig"]),
        (OLLAMA, lambda body: body["options"]),
        (OPENAI, lambda body: body),
        (ANTHROPIC, lambda body: body),
    ],
)
def test_temperature_and_limit_are_sent_only_as_set(stub, office, model, sent):
    stub.ollama_capabilities = ["completion"]
    office.ask_one(model)
    office.ask_one(model, temperature=0, max_output_tokens=99)
    assert [(sent(asked.body).get("temperature"), asked.limit) for asked in stub.log] == [(None, 2048), (0, 99)]


@pytest.mark.parametrize(
    ("model", "thinking", "sent"),
    [
        (GEMINI, None, {"includethoughts": True}),
        (GEMINI, "high", {"includethoughts": True, "thinkinglevel": "HIGH"}),
        (GEMINI, False, {"includethoughts": True, "thinkinglevel": "MINIMAL"}),
        ("gemini/gemini-2.5-flash", "off", {"includethoughts": False, "thinkingbudget": 0}),
        ("gemini/gemini-2.5-flash", "low", {"includethoughts": True, "thinkingbudget": 1024}),
        ("gemini/gemini-2.0-flash", None, {}),
    ],
)
def test_gemini_is_asked_to_think_in_the_words_of_its_generation(stub, office, model, thinking, sent):
    stub.prices[model.removeprefix("gemini/")] = (1, 1)
    office.ask_one(model, thinking=thinking)
    config = stub.log[0].body["generationConfig"].get("thinkingConfig", {})
    assert {name.replace("_", "").lower(): value for name, value in config.items()} == sent


@pytest.mark.parametrize(
    ("model", "field", "thinking", "sent"),
    [
        (OLLAMA, "think", "off", False),
        (OLLAMA, "think", True, True),
        (OLLAMA, "think", None, None),
        (OPENAI, "reasoning_effort", "high", "high"),
        (OPENAI, "reasoning_effort", None, None),
    ],
)
def test_the_others_are_asked_to_think_in_theirs(stub, office, model, field, thinking, sent):
    office.ask_one(model, thinking=thinking)
    assert stub.log[0].body.get(field) == sent


@pytest.mark.parametrize(
    ("model", "thinking", "limit"),
    [
        (GEMINI, "low", 8192),
        (GEMINI_STRONG, None, 8192),
        (GEMINI_STRONG, "off", 8192),
        (GEMINI, "off", 2048),
        (OLLAMA, None, 8192),
        (ANTHROPIC, "low", 8192),
        ("openai/gpt-5-mini", None, 8192),
    ],
)
def test_a_model_that_thinks_gets_room_for_it(stub, office, model, thinking, limit):
    office.ask_one(model, thinking=thinking)
    assert stub.log[0].limit == limit


def test_a_server_that_wants_the_newer_name_for_the_limit_gets_it(stub, office):
    assert None not in office.ask(questions(3), "openai/gpt-5-mini", concurrency=1)
    assert office.faults == ["adapted", None, None, None]


@each_provider
def test_a_prompt_that_is_too_long_pauses_the_run_and_is_never_cut(stub, office, model):
    stub.context = 500
    with pytest.raises(RunPaused, match="larger context"):
        office.ask([question(prompt="word " * 900)], model, context=500)
    assert ([fault for fault in office.faults if fault != "adapted"], stub.log) == (["too_long"], [])


def test_a_larger_context_lets_that_run_go_on(stub, office):
    long = [question(prompt="word " * 900)]
    with pytest.raises(RunPaused):
        office.ask(long, OLLAMA, context=500)
    assert office.ask(long, OLLAMA, context=2000) != [None]


@each_provider
def test_a_schema_beyond_what_the_service_takes_is_still_held_to(stub, office, model):
    properties = {"const": {"const": "x"}, "pattern": {"type": "string", "maxLength": 3}, "spare": record(a=TEXT)}
    schema = {"type": "object", "properties": properties, "required": ["const", "pattern"]}
    words = iter(["much too long", "ok"])
    stub.answer = lambda asked, drawn: {"const": drawn["const"], "pattern": next(words)}
    assert office.ask([question(schema=schema)], model) == [{"const": "x", "pattern": "ok"}]
    assert office.faults == ["wrong_shape", None]


@pytest.mark.parametrize(
    ("low", "high", "numbers"),
    [(0.5, 2, [n / 10 for n in range(5, 21)]), (0, 0.1, [n / 100 for n in range(11)]), (-95, 95.5, range(-90, 91, 10))],
)
def test_ollama_which_ignores_the_bounds_of_a_number_gets_a_list_of_them(stub, office, low, high, numbers):
    office.ask([question(schema=record(weight={"type": "number", "minimum": low, "maximum": high}))], OLLAMA)
    assert stub.log[0].schema["properties"]["weight"] == {"enum": list(numbers)}


def test_openai_enforces_a_schema_that_only_needs_closing(stub, office):
    inner = {"type": "object", "properties": {"a": TEXT}, "required": ["a"]}
    office.ask([question(schema=record(goal=or_null(inner)))], OPENAI)
    assert stub.log[0].body["response_format"]["json_schema"]["strict"]


@pytest.mark.parametrize(
    ("counts", "usage"),
    [
        ({"prompt_tokens": 9, "completion_tokens": 2, "total_tokens": 50}, Usage(9, 41)),
        ({"prompt_tokens": 9, "completion_tokens": 2, "prompt_tokens_details": {"cached_tokens": 4}}, Usage(9, 2, 4)),
        ({"prompt_tokens": 9, "completion_tokens": 2, "prompt_tokens_details": {"cached_tokens": 40}}, Usage(9, 2)),
        (
            {"prompt_tokens": 9, "completion_tokens": 2, "prompt_tokens_details": {"cache_write_tokens": 7}},
            Usage(9, 2, 0, 7),
        ),
        ({"prompt_tokens": 0, "completion_tokens": 0}, None),
        ({"prompt_tokens": 9, "completion_tokens": -5}, None),
        ({"prompt_tokens": "9", "completion_tokens": 2}, None),
        (None, None),
    ],
)
def test_only_counts_that_can_be_true_are_believed(counts, usage):
    assert openai._reply_in({"choices": [{"message": {"content": "{}"}}], "usage": counts}).usage == usage


@pytest.mark.parametrize(
    ("given", "address"),
    [
        ("", "http://127.0.0.1:11434"),
        ("localhost", "http://localhost:11434"),
        ("0.0.0.0", "http://127.0.0.1:11434"),
        (":9000", "http://127.0.0.1:9000"),
        (' "localhost:80"\r\n', "http://localhost"),
        ("[::1]:9000", "http://[::1]:9000"),
        ("https://localhost/ollama", "https://localhost/ollama"),
    ],
)
def test_an_address_is_read_as_ollama_reads_it(monkeypatch, given, address):
    monkeypatch.setenv("OLLAMA_HOST", given)
    assert str(wire.address_from("OLLAMA_HOST", "http://127.0.0.1:11434", port=11434)) == address


@pytest.mark.parametrize("given", ["ftp://localhost", "http://", "local host", "localhost:port", "localhost:99999"])
def test_what_is_no_address_is_refused(monkeypatch, given):
    monkeypatch.setenv("OLLAMA_HOST", given)
    with pytest.raises(SetupError, match="OLLAMA_HOST is not an address"):
        wire.address_from("OLLAMA_HOST", "http://127.0.0.1:11434", port=11434)


@pytest.mark.parametrize(
    ("headers", "seconds"),
    [
        ({"retry-after": "7"}, 7),
        ({"retry-after-ms": "250", "retry-after": "1"}, 0.25),
        ({"retry-after": "Wed, 21 Oct 2015 07:28:00 GMT"}, 0),
        ({"retry-after": "-3"}, 0),
        ({"retry-after": "nan"}, None),
        ({"retry-after": "soon"}, None),
        ({}, None),
    ],
)
def test_a_servers_delay_is_read_in_each_spelling(headers, seconds):
    assert failures.delay_in(headers) == seconds


LEAVES = [TEXT, YES_OR_NO, whole(-3, 3), one_of("ab"), {"const": 1}, {"type": "number", "minimum": 0.5, "maximum": 2}]
LEAVES += [{"type": ["string", "null"], "minLength": 40, "maxLength": 41}, {"type": "string", "maxLength": 2}]
SCHEMAS = st.recursive(
    st.sampled_from(LEAVES),
    lambda parts: (
        parts.map(or_null)
        | parts.map(lambda part: {"type": "array", "items": part, "maxItems": 2})
        | st.dictionaries(st.sampled_from("xyz"), parts).map(lambda properties: record(**properties))
    ),
)


@given(SCHEMAS, st.randoms(use_true_random=False))
def test_the_random_model_always_fits_the_schema(schema, rng):
    assert jsonschema_rs.is_valid(schema, draw(schema, rng))


def test_the_random_model_is_uniform_free_and_fixed_by_the_seed(office):
    answers = office.ask(questions(900), "random")
    counts = Counter(answer["choice"] for answer in answers)
    assert len(counts) == 3 and all(250 < count < 350 for count in counts.values())
    assert office.beside("same").ask(questions(9)[::-1], "random") == answers[:9][::-1]
    assert office.beside("other").ask(questions(9), "random", seed=2) != answers[:9]
    spent = office.reader.spending()
    assert (spent.cost_usd, spent.held_usd) == (0, 0)
    sent = "You are Ada.It is hour 1." + json.dumps(SCHEMA, separators=(",", ":"), ensure_ascii=False)
    assert office.attempts[0].tokens_in == pytest.approx(len(sent) / 4, abs=1)
