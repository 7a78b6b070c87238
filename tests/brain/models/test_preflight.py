"""What is found out before a run starts."""

import pytest

from brain.models.preflight import preflight
from brain.models.routes import route_for
from ledgers.errors import SetupError
from tests.brain.models.office import settings_for
from tests.stubs import ANTHROPIC, GEMINI, GEMINI_STRONG, KEY, OLLAMA, OPENAI
from world_configs.settings import Settings

each_provider = pytest.mark.parametrize("model", [GEMINI, ANTHROPIC, OLLAMA, OPENAI])


def told(*model, **settings):
    return " ".join(preflight(settings_for(*model, **settings)))


def refusal(*model, **settings):
    with pytest.raises(SetupError) as caught:
        told(*model, **settings)
    assert "\n" not in str(caught.value)
    return str(caught.value)


def test_a_key_alone_starts_nothing(stub):
    assert preflight(Settings()) == []
    assert route_for(Settings(), strong=True).spec == "baseline"


@each_provider
def test_checking_spends_nothing_and_says_that_no_strong_model_was_named(stub, model):
    assert f"{model} also takes the turning points" in told(model)
    assert stub.log == []


def test_each_paid_model_has_its_price_told_and_so_is_the_default_cap(stub):
    lines = told(GEMINI, strong_model=GEMINI_STRONG)
    assert f"{GEMINI} is priced at $0.25 in and $1.50 out" in lines
    assert f"{GEMINI_STRONG} is priced at $0.50 in and $3.00 out" in lines
    assert "pauses before it spends more than $5.00" in lines
    assert "turning points" not in lines
    assert "--budget" not in told(GEMINI, budget=1) + told(OLLAMA)


@pytest.mark.parametrize("value", ["", "  \n"])
def test_a_missing_key_names_its_variable(stub, monkeypatch, value):
    for variable in ("GEMINI_API_KEY", "GOOGLE_API_KEY", "ANTHROPIC_API_KEY", "ANTHROPIC_AUTH_TOKEN"):
        monkeypatch.setenv(variable, value)
    assert "set ANTHROPIC_API_KEY" in refusal(ANTHROPIC)
    assert "set GEMINI_API_KEY" in refusal(GEMINI)
    assert "set GEMINI_API_KEY" in refusal("baseline", strong_model=GEMINI)


def test_openai_itself_needs_a_key_but_a_local_server_does_not(stub, monkeypatch):
    stub.key = ""
    monkeypatch.delenv("OPENAI_API_KEY")
    assert "priced" in told(OPENAI)
    monkeypatch.delenv("OPENAI_BASE_URL")
    with pytest.raises(SetupError, match="Set OPENAI_API_KEY"):
        route_for(settings_for(OPENAI), strong=False).connect()


def test_a_key_pasted_with_quotes_and_a_line_end_works(stub, monkeypatch):
    monkeypatch.setenv("GEMINI_API_KEY", f'"{KEY}"\r\n')
    assert "priced" in told(GEMINI)


def test_a_key_pasted_with_typographic_quotes_is_refused_without_being_shown(stub, monkeypatch):
    monkeypatch.setenv("GEMINI_API_KEY", f"“{KEY}”")
    assert refusal(GEMINI) == "GEMINI_API_KEY holds characters that no key has. Copy the key again."


@pytest.mark.parametrize(
    ("model", "variable"), [(GEMINI, "GEMINI_API_KEY"), (OPENAI, "OPENAI_API_KEY"), (ANTHROPIC, "ANTHROPIC_API_KEY")]
)
def test_a_wrong_key_is_reported_but_not_repeated(stub, model, variable):
    stub.key = "another"
    message = refusal(model)
    assert f"Set {variable}" in message and "[key]" in message and KEY not in message


@pytest.mark.parametrize(
    ("model", "fix"),
    [
        (GEMINI, "GOOGLE_GEMINI_BASE_URL"),
        (OLLAMA, "`ollama serve`"),
        (OPENAI, "OPENAI_BASE_URL"),
        (ANTHROPIC, "ANTHROPIC_BASE_URL"),
    ],
)
def test_an_unreachable_server_is_named_with_its_fix(nobody_home, model, fix):
    message = refusal(model)
    assert f"cannot reach http://127.0.0.1:{nobody_home.getsockname()[1]}" in message and fix in message


def test_a_password_in_an_address_is_not_shown(nobody_home, monkeypatch):
    monkeypatch.setenv("OLLAMA_HOST", f"http://ada:hunter22@127.0.0.1:{nobody_home.getsockname()[1]}")
    assert "hunter22" not in refusal(OLLAMA)


@each_provider
def test_a_misspelt_model_gets_the_nearest_that_the_server_has(stub, model):
    assert f'Did you mean "{model}"?' in refusal(model[:-1])


def test_a_model_that_ollama_lacks_can_be_pulled(stub):
    assert "`ollama pull qwen3:8b`" in refusal("ollama/qwen3:8b")


def test_a_gemini_id_as_google_lists_it_works(stub):
    assert "priced at $0.25 in" in told(GEMINI.replace("/", "/models/"))


def test_an_address_without_its_path_gets_a_hint(stub, monkeypatch):
    monkeypatch.setenv("OPENAI_BASE_URL", stub.url)
    assert "end OPENAI_BASE_URL with /v1" in told(OPENAI)


def test_an_ollama_that_would_cut_prompts_is_refused(stub):
    stub.ollama_version = "0.12.5"
    assert "Upgrade it to 0.12.6 or later" in refusal(OLLAMA)
    for stub.ollama_version in ("0.12.6-rc1", "0.0.0", "1.0.0"):
        assert told(OLLAMA)


def test_what_an_ollama_model_cannot_do_is_found_out(stub):
    stub.ollama_capabilities, stub.context = ["completion"], 2048
    assert "a context of only 2048 tokens" in told(OLLAMA)
    assert "cannot think" in refusal(OLLAMA, thinking="on")
    stub.ollama_capabilities = ["embedding"]
    assert "does not write text" in refusal(OLLAMA)


def test_a_model_with_no_known_price_needs_both_from_the_settings(stub):
    assert "models.cheap.input_price" in refusal("openai/pebble")
    assert "models.strong.input_price" in refusal(GEMINI, strong_model="openai/pebble")
    assert "No price is known" in refusal("openai/pebble", input_price=1)
    assert "priced at $1.00 in and $2.00 out" in told("openai/pebble", input_price=1, output_price=2)
    assert "--budget" not in told("openai/pebble", input_price=0, output_price=0)


def test_a_price_below_the_list_is_pointed_out(stub):
    assert "below its list price of $0.25 in and $1.50 out" in told(GEMINI, input_price=0, output_price=0)


@pytest.mark.parametrize(
    ("spec", "hint"),
    [
        ("gemini-3.1-flash-lite", 'Did you mean "gemini/gemini-3.1-flash-lite"?'),
        ("google/gemini-3.1-flash-lite", 'Did you mean "gemini/gemini-3.1-flash-lite"?'),
        ("claude-haiku-4-5", 'Did you mean "anthropic/claude-haiku-4-5"?'),
        ("claude/claude-haiku-4-5", 'Did you mean "anthropic/claude-haiku-4-5"?'),
        ("vertex/gemini-3.7-flash", 'write "gemini/gemini-3.7-flash" and set GOOGLE_GENAI_USE_VERTEXAI=true'),
        ("olama/pebble", 'Did you mean "ollama/pebble"?'),
        ("Baseline", 'Did you mean "baseline"?'),
        ("", "Write baseline, random, gemini/ID"),
        ("ollama", "Write ollama/NAME"),
        ("gemini/a?key=b", "does not name a model"),
        ("ollama/two\nlines", "does not name a model"),
        ("random/7", 'Write just "random"'),
    ],
)
def test_a_bad_spec_gets_a_suggestion(stub, spec, hint):
    assert hint in refusal(spec)


def test_a_table_for_no_model_is_not_silently_ignored(stub):
    assert 'Did you mean "strong"?' in refusal("baseline", models={"strnog": {"temperature": 1}})
    assert f'models."{OPENAI}" are not used' in told("baseline", models={OPENAI: {"temperature": 1}})


def test_a_role_overrides_its_models_table_and_lends_nothing_to_another_model():
    def tunings(**settings):
        models = {OLLAMA: {"temperature": 1, "context": 999}, "strong": {"max_output_tokens": 77}}
        routes = (route_for(settings_for(OLLAMA, temperature=0, models=models, **settings), role) for role in (0, 1))
        return [(route.tuning.temperature, route.tuning.context, route.tuning.max_output_tokens) for route in routes]

    assert tunings() == [(0, 999, 8192), (0, 999, 77)]
    assert tunings(strong_model="ollama/boulder") == [(0, 999, 8192), (None, 6221, 77)]
