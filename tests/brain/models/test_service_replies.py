"""What is made of the replies and errors that real services are known to send."""

import json
from datetime import UTC, datetime

import pytest

from brain.models.preflight import preflight
from brain.models.provider import Outage, Refusal, Trouble, Usage
from brain.models.routes import route_for
from brain.models.verdict import judge
from ledgers.errors import RunPaused, SetupError
from tests.brain.models.office import SCHEMA, question, settings_for
from tests.brain.models.services import FREE, GOOD, always, completion, connect, error
from tests.stubs import ANTHROPIC, GEMINI, KEY, OLLAMA, OPENAI

ANSWER = json.dumps(GOOD)
each_provider = pytest.mark.parametrize("model", [GEMINI, ANTHROPIC, OLLAMA, OPENAI])


def reply_to(stub, model, *sent):
    always(stub, *sent)
    return connect(stub, model).ask(question(), 7)


def trouble_from(stub, model, *sent):
    with pytest.raises(Trouble) as caught:
        reply_to(stub, model, *sent)
    return caught.value


@each_provider
def test_the_version_that_was_served_is_reported(stub, model):
    name = model.partition("/")[2]
    assert connect(stub, model).ask(question(), 7).served == (name if model == OLLAMA else f"{name}-001")


@pytest.mark.parametrize(
    "message",
    [
        {"content": "", "reasoning_content": ANSWER},
        {"content": None, "reasoning": f"I am {{very}} hungry, so:\n```json\n{ANSWER}\n```"},
        {"content": f"<think>{ANSWER}</think>"},
        {"content": f"<think>\n{ANSWER}"},
    ],
)
def test_an_answer_left_in_the_thinking_is_taken_and_the_fault_recorded(stub, office, message):
    always(stub, 200, completion(message))
    assert (office.ask_one(OPENAI), office.faults) == (GOOD, ["in_thinking"])


@pytest.mark.parametrize(
    ("message", "finish", "fault"),
    [
        ({"reasoning_content": ANSWER}, "length", "cut_off"),
        ({"content": f"<think>{ANSWER}"}, "length", "cut_off"),
        ({"content": f"<think>```json\n{ANSWER}\n``` Or"}, "length", "cut_off"),
        ({"reasoning_content": f"{ANSWER} No, wait."}, "stop", "invalid_json"),
        ({"reasoning_content": '{"choice": "fly"}'}, "stop", "invalid_json"),
        ({"reasoning_content": ANSWER, "content": "I will not."}, "stop", "invalid_json"),
    ],
)
def test_a_draft_is_never_taken(stub, message, finish, fault):
    assert judge(reply_to(stub, OPENAI, 200, completion(message, finish)), SCHEMA)[:2] == (None, fault)


def test_a_trace_that_fills_the_limit_is_cut_off_whatever_the_server_calls_it(stub):
    full = completion({"reasoning_content": ANSWER}) | {"usage": {"prompt_tokens": 50, "completion_tokens": 2048}}
    assert judge(reply_to(stub, OPENAI, 200, full), SCHEMA)[:2] == (None, "cut_off")


def test_content_in_parts_is_read(stub):
    parts = [{"type": "thinking", "thinking": [{"type": "text", "text": "Hmm."}]}, {"type": "text", "text": ANSWER}]
    assert judge(reply_to(stub, OPENAI, 200, completion({"content": parts})), SCHEMA) == (GOOD, None, None, "Hmm.")


def test_one_generation_that_groq_rejects_is_a_bad_answer(stub, office):
    replies = [(400, error("Failed to generate JSON.", code="json_validate_failed", failed_generation="{oops"))]
    stub.intercept = lambda sent: replies.pop() if replies else None
    assert office.ask_one(OPENAI) is not None
    assert (office.faults, office.attempts[0].raw) == (["invalid_json", None], "{oops")


VIOLENCE = {"hate": {"filtered": False, "severity": "safe"}, "violence": {"filtered": True, "severity": "medium"}}
AZURE = error("The prompt was filtered.", code="content_filter", innererror={"content_filter_result": VIOLENCE})
RATED = [{"category": "HARM_CATEGORY_HARASSMENT", "blocked": True}]
CLAUDE_REFUSES = {"content": [], "model": "m", "stop_reason": "refusal", "stop_details": {"category": "general_harms"}}


@pytest.mark.parametrize(
    ("model", "status", "body", "reason"),
    [
        (OPENAI, 403, error("Your input was flagged", code=403, metadata={"reasons": ["violence"]}), "violence"),
        (OPENAI, 200, error("This model requires moderation", code=403), "requires moderation"),
        (OPENAI, 400, AZURE, "The prompt was filtered. (content_filter, violence: medium)"),
        (OPENAI, 200, completion({}, "content_filter", content_filter_results=VIOLENCE), "violence: medium"),
        (OPENAI, 200, completion({"refusal": "I cannot help."}), "I cannot help."),
        (GEMINI, 200, {"promptFeedback": {"blockReason": "PROHIBITED_CONTENT"}}, "PROHIBITED_CONTENT"),
        (GEMINI, 200, {"candidates": [{"finishReason": "SAFETY", "safetyRatings": RATED}]}, "HARASSMENT"),
        (ANTHROPIC, 200, CLAUDE_REFUSES, "refusal: general_harms"),
        (ANTHROPIC, 400, error("Output blocked by content filtering policy"), "content filtering policy"),
    ],
)
def test_a_filter_is_blocked_and_keeps_its_reason(stub, model, status, body, reason):
    verdict = judge(reply_to(stub, model, status, body), SCHEMA)
    assert verdict.fault == "blocked" and reason in verdict.detail


def quota(quota_id, message="You exceeded your current quota, please check your plan and billing details."):
    return error(message, code=429, details=[{"violations": [{"quotaId": quota_id}]}, {"retryDelay": "33s"}])


DAILY = quota("GenerateRequestsPerDayPerProjectPerModel-FreeTier")
BROKE_OFF = completion({"content": "{"}, "error", error={"code": 502, "message": "Provider went away"})


@pytest.mark.parametrize(
    ("model", "status", "body", "kind", "billed", "words"),
    [
        (OPENAI, 200, error("Slow down", code=429), "rate_limit", False, "HTTP 429: Slow down"),
        (OPENAI, 200, error("Top up", code=402), "no_credit", False, "HTTP 402: Top up"),
        (OPENAI, 200, error("Failed", code=502, metadata={"raw": "GPU lost"}), "server_error", True, "GPU lost"),
        (OPENAI, 200, BROKE_OFF, "server_error", True, "HTTP 502: Provider went away"),
        (OPENAI, 200, completion({"content": ANSWER}, "error"), "server_error", True, "ended with error"),
        (OLLAMA, 200, {"error": "the runner stopped"}, "server_error", True, "the runner stopped"),
        (OPENAI, 403, error("This key is disabled"), "bad_key", False, "disabled"),
        (OPENAI, 400, error("x is not a valid model ID"), "no_model", False, "valid model"),
        (OPENAI, 429, error("Rate limit exceeded: free-models-per-day"), "no_quota", False, "per-day"),
        (OPENAI, 429, error("Request too large for tokens per min"), "too_long", False, "too large"),
        (GEMINI, 429, DAILY, "no_quota", False, "PerDay"),
        (GEMINI, 429, quota("PerMinute", "Quota exceeded, limit: 0, model: m"), "no_quota", False, "limit: 0"),
        (GEMINI, 429, quota("PerMinute", "Quota exceeded, limit: 10, model: m"), "rate_limit", False, "limit: 10"),
        (GEMINI, 429, error("Your prepayment credits are depleted.", code=429), "no_credit", False, "depleted"),
        (GEMINI, 503, error("The model is overloaded.", code=503), "server_error", False, "overloaded"),
        (GEMINI, 500, error("Internal error.", code=500), "server_error", True, "Internal"),
        (GEMINI, 200, {}, "garbled", True, "did not answer as its API should"),
        (ANTHROPIC, 529, error("Overloaded", type="overloaded_error"), "server_error", False, "Overloaded"),
        (ANTHROPIC, 400, error("Your credit balance is too low"), "no_credit", False, "credit balance"),
        (ANTHROPIC, 400, error("You have reached your specified API usage limits"), "no_credit", False, "usage"),
        (ANTHROPIC, 200, b"<html>Sign in</html>", "garbled", True, "did not answer as its API should"),
    ],
)
def test_an_error_has_its_kind_and_the_servers_words(stub, model, status, body, kind, billed, words):
    trouble = trouble_from(stub, model, status, body)
    assert (trouble.kind, trouble.billed) == (kind, billed) and words in str(trouble)
    assert isinstance(trouble, Outage if kind in ("rate_limit", "server_error", "garbled") else Refusal)


def test_a_daily_quota_pauses_at_once_with_the_remedy(stub, office):
    always(stub, 429, DAILY)
    with pytest.raises(RunPaused, match="daily quota is used up"):
        office.ask_one(GEMINI)
    assert office.faults == ["no_quota"]


def test_a_daily_quota_that_names_its_true_wait_is_waited_for(stub):
    trouble = trouble_from(stub, OPENAI, 429, error("Limit on tokens per day reached"), {"Retry-After": "420"})
    assert (trouble.kind, trouble.retry_after) == ("rate_limit", 420)


@each_provider
@pytest.mark.parametrize(
    ("fault", "kind"), [("rate_limit",) * 2, ("server_error",) * 2, ("dropped",) * 2, ("half_sent", "dropped")]
)
def test_no_sdk_retries_by_itself(stub, model, fault, kind):
    stub.script = [fault]
    with pytest.raises(Outage) as caught:
        connect(stub, model).ask(question(), 7)
    assert (caught.value.kind, len(stub.log)) == (kind, 1)


@pytest.mark.parametrize("counts", [{"thoughtsTokenCount": 2047}, {"totalTokenCount": 2147}])
def test_usage_without_candidates_is_cut_off_and_billed(stub, office, counts):
    always(stub, 200, {"usageMetadata": {"promptTokenCount": 100, **counts}})
    assert (office.ask_one(GEMINI), office.faults) == (None, ["cut_off", "cut_off"])
    assert office.attempts[0].cost_usd == pytest.approx((100 * 0.25 + 2047 * 1.5) / 1e6)


def test_claudes_cache_is_billed_at_its_own_rates(stub):
    counts = {"input_tokens": 100, "cache_read_input_tokens": 2000, "cache_creation_input_tokens": 400}
    message = {"content": [], "model": "m", "stop_reason": "end_turn", "usage": counts | {"output_tokens": 10}}
    usage = reply_to(stub, ANTHROPIC, 200, message).usage
    assert usage == Usage(2500, 10, 2000, 400)
    assert route_of(ANTHROPIC).price.of(usage) == pytest.approx((100 + 2000 * 0.1 + 400 * 1.25 + 10 * 5) / 1e6)


def route_of(model, **settings):
    return route_for(settings_for(model, **settings), strong=False)


def at(*moment):
    return datetime(*moment, tzinfo=UTC).timestamp()


def test_a_price_follows_the_date_and_the_hour(monkeypatch):
    flash = route_of("gemini/gemini-3.7-flash")
    assert [flash.price_at(at(2027, 1, 1) + seconds).output for seconds in (-1, 0)] == [3.75, 7.5]
    monkeypatch.setenv("OPENAI_BASE_URL", "https://api.deepseek.com")  # only looked up in the table of prices
    night, day = (route_of("openai/deepseek-chat").price_at(at(2025, 6, 2, hour)) for hour in (20, 12))
    assert night.output == pytest.approx(day.output / 2)


@pytest.mark.parametrize("settings", [{}, {"input_price": 2, "output_price": 9}])
def test_the_worst_case_allows_for_writing_the_whole_prompt_to_the_cache(stub, settings):
    price = route_of("openai/gpt-5.6", **settings).price
    assert price.written == pytest.approx(price.input * 1.25)
    assert price.worst_case(5000, 10) >= price.of(Usage(5000, 10, 0, 5000)) > price.of(Usage(5000, 10))


def told(model, **settings):
    return " ".join(preflight(settings_for(model, **settings)))


def test_a_variant_of_a_listed_model_starts_at_its_price(stub):
    assert "priced at $0.40 in" in told(f"{OPENAI}:nitro")


@pytest.mark.parametrize("status", [400, 401, 403])
def test_a_server_that_will_not_list_its_models_starts(stub, status):
    stub.intercept = lambda sent: None if sent.is_question else (status, error("Missing scopes: api.model.read"))
    assert "could not be checked" in told(OPENAI)
    assert stub.log == []


def test_a_model_that_is_served_but_not_listed_starts(stub):
    stub.intercept = lambda sent: None if sent.is_question else (200, {"data": [{"id": "boulder"}]})
    assert "does not list pebble" in told("openai/pebble", **FREE)
    with pytest.raises(SetupError, match="does not have the model"):
        told("openai/gravel", **FREE)


def headers_of(stub, model):
    seen = []
    stub.intercept = lambda sent: seen.append(sent.headers)
    connect(stub, model).ask(question(), 7)
    return seen[0]


def test_a_server_without_a_key_is_sent_none_from_the_sdks_other_variables(stub, monkeypatch):
    stub.key = ""
    monkeypatch.delenv("OPENAI_API_KEY")
    monkeypatch.setenv("OPENAI_ADMIN_KEY", "admin-key-0123456789")
    assert "Authorization" not in headers_of(stub, OPENAI)


@pytest.mark.parametrize(
    ("model", "usual", "other"),
    [(GEMINI, "GEMINI_API_KEY", "GOOGLE_API_KEY"), (ANTHROPIC, "ANTHROPIC_API_KEY", "ANTHROPIC_AUTH_TOKEN")],
)
def test_the_makers_other_variable_works_and_is_named_when_wrong(stub, office, monkeypatch, model, usual, other):
    monkeypatch.delenv(usual)
    monkeypatch.setenv(other, KEY)
    assert office.ask_one(model) is not None
    stub.key = "another"
    with pytest.raises(SetupError, match=rf"\[key\].* Set {other}"):
        told(model)


@pytest.mark.parametrize("model", [OPENAI, ANTHROPIC])
def test_a_key_in_the_sdks_custom_headers_never_reaches_the_run(stub, office, monkeypatch, model):
    secret = "proxy-key-0123456789"
    monkeypatch.setenv(f"{model.partition('/')[0].upper()}_CUSTOM_HEADERS", f"X-Proxy-Auth: Bearer {secret}")
    stub.intercept = lambda sent: (401, error(f"Refused {sent.headers['X-Proxy-Auth']}"))
    with pytest.raises(RunPaused, match=r"Refused Bearer \[key\]"):
        office.ask_one(model)
    assert not office.holds(secret)
