"""An estimate for a language model errs high."""

import pytest

import folkmoot
from brain.models import baseline
from brain.models.prices import Price
from brain.models.routes import Route
from folkmoot.engine.tokens import at_length
from ledgers.calls import Answer
from ledgers.draws import stream
from tests.folkmoot.engine.rehearsal import Rehearsal
from tests.stubs import GEMINI
from tests.stubs.fixtures import stub  # noqa: F401

VILLAGE = {"villagers": 3, "duration": 300, "nature.day": 60, "model": GEMINI, "minds": "inline", "budget": 100}


@pytest.mark.parametrize(
    ("language", "sentence", "bytes_per_token"),
    [("en", "I will gather wood by the river. ", 2.65), ("ja", "川のそばで木を集めます。", 2.2)],
)
def test_the_estimate_covers_a_talkative_model(stub, tmp_path, language, sentence, bytes_per_token):  # noqa: F811
    """The stub counts about as SmolLM2's tokenizer does."""

    def talkative(asked, drawn):
        fields = asked.schema["properties"]
        talks = [choice for choice in fields.get("choice", {}).get("enum", ()) if choice.startswith("talk")]
        texts = [key for key in drawn if fields[key] == {"type": "string"}]
        drawn |= {key: (drawn[key] + sentence * 20)[: 200 if key in ("thought", "words") else 60] for key in texts}
        drawn |= {key: (sentence * 80)[:length] for key, length in (("plan", 300), ("note", 600)) if key in fields}
        return drawn | ({"choice": talks[0]} if talks else {"leave": False} if "leave" in drawn else {})

    stub.answer, stub.bytes_per_token = talkative, bytes_per_token
    settings = VILLAGE | {"language": language}
    spent, estimate = folkmoot.run(out=tmp_path, settings=settings).stats(), folkmoot.estimate(settings=settings)
    assert spent["utterances"] > 10
    for key in ("tokens_in", "tokens_out", "cost_usd"):
        assert 1 <= estimate[key] / spent[key] < 3, key


def test_the_rehearsed_model_writes_a_plan_a_note_and_views_as_long_as_a_mind_keeps_them():
    village = Rehearsal(**{"villagers": 3, "nature.day": 60})
    village.result = lambda key, timeout=None: Answer(key, at_length_of(village._open.pop(key), village.settings))
    events = village.lives(200).events
    nights = [event.data for event in events if event.kind == "summary"]
    assert {len(event.data.plan) for event in events if event.kind == "decided"} == {450}
    assert {len(night.note) for night in nights} == {900}
    assert {len(view) for night in nights for view in night.views.values()} == {180}


def at_length_of(request, settings):
    rng = stream(1, *request.key)
    return at_length(baseline.answer(request, rng), request, settings, rng)


def test_a_language_is_known_by_code_or_name_and_an_unknown_one_counts_as_the_dearest():
    def written(language):
        return folkmoot.estimate(settings=VILLAGE | {"language": language, "duration": 30})["tokens_out"]

    assert written("en") == written("en-GB") == written("english") < written("de") < written("ja") < written("Amharic")


def test_thinking_is_counted_up_to_the_limit_on_a_reply():
    def estimate(**model):
        return folkmoot.estimate(settings=VILLAGE | {"duration": 30, "models.cheap": model})

    plain, thinking, held = estimate(), estimate(thinking="high"), estimate(thinking="high", max_output_tokens=500)
    assert thinking["tokens_out"] - plain["tokens_out"] == pytest.approx(1.1 * 4000 * plain["calls"], abs=1)
    assert held["tokens_out"] == round(1.1 * 500 * plain["calls"])


def test_a_price_that_is_about_to_rise_is_taken_at_its_height(monkeypatch):
    monkeypatch.setattr("time.time", lambda: 0)
    monkeypatch.setattr(Route, "price_at", lambda _, when: Price(2, 4) if when > 10 * 3600 else Price(1, 2))
    estimate = folkmoot.estimate(settings=VILLAGE | {"duration": 30})
    assert estimate["cost_usd"] == pytest.approx(
        (2 * estimate["tokens_in"] + 4 * estimate["tokens_out"]) / 1e6, abs=1e-5
    )


def test_a_model_is_not_expected_to_end_a_game_as_soon_as_baseline_does():
    settings = {"craft_ladder.rungs": ["furnace"]}
    quick, slow = (folkmoot.estimate("craft-ladder", settings=settings | more) for more in ({}, {"model": GEMINI}))
    assert slow["calls"] > quick["calls"]


def test_a_schema_that_also_goes_into_the_prompt_is_counted_again(monkeypatch):
    def tokens_in(model):
        prices = {"models.cheap.input_price": 1, "models.cheap.output_price": 1}
        return folkmoot.estimate(settings={"villagers": 3, "duration": "2m", "model": model} | prices)["tokens_in"]

    monkeypatch.delenv("OPENAI_BASE_URL", raising=False)
    once = tokens_in("openai/m")
    monkeypatch.setenv("OPENAI_BASE_URL", "http://127.0.0.1:9/v1")
    assert tokens_in("openai/m") == tokens_in("ollama/m") > once * 1.05
