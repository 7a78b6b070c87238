"""A server that refuses or ignores part of a request is asked in another way, and each reply says how."""

import json
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from brain.models.provider import Outage, Refusal
from brain.models.verdict import judge
from brain.schemas import TEXT, record
from tests.brain.models.office import SCHEMA, question, questions
from tests.brain.models.services import FREE, GOOD, always, connect, error, refuses
from tests.stubs import ANTHROPIC, GEMINI, GEMINI_STRONG, OLLAMA, OPENAI

LIST = record(names={"type": "array", "items": TEXT, "maxItems": 2})
SHOWN = "schema in prompt"
CLAUDE_5 = "anthropic/claude-sonnet-5-5"


def answered(provider, request=None):
    """The reply, and what the provider said each time that it changed how it asks."""
    request, changes = request or question(), []
    while len(changes) < 20:
        try:
            return provider.ask(request, 7), changes
        except Outage as outage:
            assert (outage.kind, outage.billed) == ("adapted", False)
            changes.append(str(outage))
    raise AssertionError(changes)


@pytest.mark.parametrize("model", [OLLAMA, OPENAI])
def test_a_server_that_ignores_the_schema_still_gets_its_shape_across(stub, office, model):
    def drop_schema(sent):
        sent.body.pop("format", None)
        sent.body.pop("response_format", None)

    stub.intercept = drop_schema
    nested = record(slots=record(whom=TEXT, what=TEXT))
    (answer,) = office.ask([question(schema=nested)], model)
    assert list(answer["slots"]) == ["whom", "what"]
    assert json.loads(stub.log[0].shown) == nested


@pytest.mark.parametrize("model", [GEMINI, ANTHROPIC])
def test_a_service_that_shows_the_schema_itself_gets_the_prompt_unchanged(stub, model):
    reply, _ = answered(connect(stub, model))
    assert stub.log[0].shown == "" and SHOWN not in reply.adapted


def test_the_reservation_covers_a_schema_that_is_sent_twice(stub, office):
    stub.bytes_per_token, stub.script = 1, ["dropped"]
    office.ask([question(schema=record(**{f"key{n}": TEXT for n in range(100)}))], OPENAI)
    assert office.attempts[0].held_usd >= stub.log[0].usd


@pytest.mark.parametrize(
    ("model", "sign", "status", "body", "labels"),
    [
        (OPENAI, "json_schema", 400, error("This response_format type is unavailable now"), ["no json_schema"]),
        (OPENAI, "response_format", 400, error("Unknown field response_format"), ["no JSON mode", "no json_schema"]),
        (OPENAI, '"seed"', 422, {"detail": [{"loc": ["body", "seed"], "msg": "Extra inputs"}]}, ["no seed"]),
        (OPENAI, '"seed"', 400, [error('Unknown name "seed": Cannot find field.', code=400)], ["no seed"]),
        (OPENAI, "maxItems", 400, error("'maxItems' is not permitted"), ["no bounds in schema"]),
        (OPENAI, "maxItems", 400, {"message": "Has features that xgrammar lacks"}, ["no bounds in schema"]),
        (OPENAI, "json_schema", 500, error("JSON schema conversion failed"), ["no json_schema"]),
        (OLLAMA, "properties", 500, {"error": "invalid JSON schema in format"}, ["no json_schema"]),
        (GEMINI, "maxItems", 400, error("The schema has too many states for serving"), ["no bounds in schema"]),
        (GEMINI, "application/json", 400, error("JSON mode is not enabled"), ["no JSON mode", "no json_schema"]),
        (ANTHROPIC, "json_schema", 400, error("Grammar compilation rate limit hit"), ["no json_schema", "no seed"]),
        (ANTHROPIC, "json_schema", 429, error("Grammar compilation rate limit hit"), ["no json_schema", "no seed"]),
    ],
)
def test_what_a_server_refuses_is_done_without_from_then_on(stub, model, sign, status, body, labels):
    refuses(stub, sign, status, body)
    provider = connect(stub, model)
    reply, changes = answered(provider, question(schema=LIST))
    assert judge(reply, LIST).value is not None
    assert reply.adapted == (*labels, SHOWN)
    assert all(f"HTTP {status}: " in change for change in changes)
    assert answered(provider, question(2, schema=LIST))[1] == []


def test_a_model_without_a_system_role_reads_it_in_the_prompt(stub):
    refuses(stub, "systemInstruction", 400, error("Developer instruction is not enabled for models/gemma-3"))
    reply, _ = answered(connect(stub, "gemini/gemma-3-27b-it"))
    assert (stub.log[0].prompt, reply.adapted) == ("You are Ada.\n\nIt is hour 1.", ("no system message",))


def test_a_bound_that_the_server_no_longer_gets_is_still_held_to(stub, office):
    refuses(stub, "maxItems", 400, error("'maxItems' is not permitted"))
    names = iter([["a", "b", "c"], ["a"]])
    stub.answer = lambda asked, drawn: {"names": next(names)}
    assert office.ask([question(schema=LIST)], OPENAI) == [{"names": ["a"]}]
    assert office.faults == ["adapted", "wrong_shape", None]
    assert office.attempts[0].held_usd == 0


def test_calls_refused_together_take_one_step_and_not_one_each(stub):
    together = threading.Barrier(16, timeout=60)

    def intercept(sent):
        if sent.body["response_format"]["type"] != "json_schema":
            return None
        together.wait()
        return 400, error("This response_format type is unavailable now")

    stub.intercept, provider = intercept, connect(stub, OPENAI)
    with ThreadPoolExecutor(16) as pool:
        outcomes = list(pool.map(lambda request: answered(provider, request), questions(16)))
    assert {(reply.adapted, len(changes)) for reply, changes in outcomes} == {(("no json_schema", SHOWN), 1)}


@pytest.mark.parametrize("model", [GEMINI_STRONG, CLAUDE_5, OLLAMA, "openai/pebble"])
def test_a_server_that_refuses_everything_ends_in_a_refusal(stub, model):
    always(stub, 400, error("Bad seed, thinking, max_completion_tokens, system role, schema keyword, response_format"))
    with pytest.raises(Refusal, match="Bad seed"):
        answered(connect(stub, model, thinking="off"))


@pytest.mark.parametrize(
    ("settings", "sign"),
    [
        ({"temperature": 0.3}, "temperature"),
        ({"thinking": "high"}, "reasoning_effort"),
        ({"max_output_tokens": 9000}, "max_tokens"),
    ],
)
def test_what_the_user_set_is_never_dropped(stub, settings, sign):
    refuses(stub, sign, 400, error(f"Unsupported value for {sign}"))
    with pytest.raises(Refusal, match=sign):
        connect(stub, "openai/pebble", **settings).ask(question(), 7)


def test_a_default_limit_too_large_for_the_server_is_lowered(stub):
    too_large = error("'max_tokens' or 'max_completion_tokens' is too large. The maximum context length is 4096.")
    stub.intercept = lambda sent: (400, too_large) if sent.body["max_tokens"] > 3000 else None
    provider = connect(stub, "openai/pebble")
    assert "max_output_tokens 2048" in answered(provider)[0].adapted
    assert stub.log[0].limit == provider.max_output_tokens == 2048


def thinking_of(asked):
    config = asked.body["generationConfig"].get("thinkingConfig", {})
    return next((value for name, value in config.items() if not name.startswith("include")), None)


@pytest.mark.parametrize(
    ("name", "sent", "adapted"),
    [
        ("gemini-3.7-flash", "LOW", ("thinking low",)),
        ("gemini-3.1-pro-preview", "LOW", ("thinking low",)),
        ("gemini-2.5-pro", 128, ("thinking 128 tokens",)),
        ("gemini-3-flash-preview", "MINIMAL", ()),
    ],
)
def test_off_is_the_lowest_level_that_a_gemini_has(stub, name, sent, adapted):
    reply = connect(stub, f"gemini/{name}", thinking="off").ask(question(), 7)
    assert (thinking_of(stub.log[0]), reply.adapted, stub.log[0].limit) == (sent, adapted, 8192)


def test_the_lowest_level_of_an_unknown_gemini_is_found_from_its_refusal(stub):
    refuses(stub, "MINIMAL", 400, error("Thinking level is unsupported: THINKING_LEVEL_MINIMAL"))
    assert answered(connect(stub, "gemini/gemini-9", thinking="off"))[0].adapted == ("thinking low",)
    assert thinking_of(stub.log[0]) == "LOW"


@pytest.mark.parametrize(("sign", "sent"), [('"none"', "minimal"), ("reasoning_effort", None)])
def test_off_is_the_lowest_effort_that_an_openai_server_takes(stub, sign, sent):
    refuses(stub, sign, 400, error("Unsupported value for reasoning_effort"))
    answered(connect(stub, "openai/pebble", thinking="off"))
    assert stub.log[0].body.get("reasoning_effort") == sent


@pytest.mark.parametrize(
    ("level", "refused", "thinking", "effort"),
    [
        (None, "nothing", None, None),
        ("off", "nothing", {"type": "disabled"}, None),
        ("off", "disabled", {"type": "adaptive", "display": "summarized"}, "low"),
        ("high", "nothing", {"type": "adaptive", "display": "summarized"}, "high"),
        ("medium", "adaptive", {"type": "enabled", "budget_tokens": 2048}, None),
    ],
)
def test_claude_is_asked_to_think_in_a_way_that_it_takes(stub, level, refused, thinking, effort):
    refuses(stub, refused, 400, error(f"thinking.type.{refused} is not supported for this model"))
    answered(connect(stub, CLAUDE_5, thinking=level))
    assert (stub.log[0].body.get("thinking"), stub.log[0].body["output_config"].get("effort")) == (thinking, effort)


def test_a_choice_that_claude_capitalises_is_the_choice_and_free_text_is_untouched(stub):
    stub.answer = lambda asked, drawn: GOOD | {"inner_thought": "EAT", "choice": "Eat"}
    reply, _ = answered(connect(stub, ANTHROPIC))
    assert judge(reply, SCHEMA).value == GOOD | {"inner_thought": "EAT"}
    assert "capitals of a choice" in reply.adapted


thinkers = pytest.mark.parametrize("model", [GEMINI_STRONG, CLAUDE_5, OLLAMA, "openai/pebble"])


@thinkers
def test_a_model_that_thinks_unasked_has_room_to_answer(stub, model):
    stub.thinking = "Hmm. " * 4000
    reply, _ = answered(connect(stub, model))
    assert 5000 < reply.usage.tokens_out < stub.log[0].limit


@pytest.mark.parametrize(("capabilities", "sizes"), [(["completion"], (2048, 8192)), (["thinking"], (8192, 14336))])
def test_ollama_gets_the_larger_context_only_for_a_model_that_can_think(stub, capabilities, sizes):
    stub.ollama_capabilities = capabilities
    answered(connect(stub, OLLAMA))
    assert (stub.log[0].limit, stub.log[0].context) == sizes


def thinks_less(body):
    return any(sign in json.dumps(body) for sign in ('"LOW"', '"low"', '"think": false'))


def think_without_end_unless_told(stub):
    stub.thinking = "Hmm."
    stub.intercept = lambda sent: (
        stub.script.append("cut_off") if sent.is_question and not thinks_less(sent.body) else None
    )


@thinkers
def test_a_model_that_thinks_as_long_as_it_may_answers_every_call(stub, office, model):
    stub.prices[model.partition("/")[2]] = (0, 0)
    think_without_end_unless_told(stub)
    assert None not in office.ask(questions(20), model, concurrency=1, **FREE)
    assert office.faults.count("cut_off") == 8


def test_one_overlong_thought_changes_only_that_call(stub, office):
    stub.thinking, stub.script = "Hmm.", ["cut_off"]
    office.ask(questions(4), GEMINI_STRONG, concurrency=1)
    assert [asked.prompt for asked in stub.log if thinks_less(asked.body)] == ["It is hour 1."]


def test_a_level_that_the_user_set_stays_after_a_cut_off(stub, office):
    stub.thinking, stub.script = "Hmm.", ["cut_off"]
    office.ask_one(GEMINI_STRONG, thinking="high")
    assert [thinking_of(asked) for asked in stub.log] == ["HIGH", "HIGH"]
