import json

import jsonschema_rs
import pytest
from hypothesis import given
from hypothesis import strategies as st

from brain.models.provider import Reply
from brain.models.verdict import judge
from brain.schemas import TEXT, record, whole

SCHEMA = record(words=TEXT, count=whole(0, 9)) | {"additionalProperties": False}
GOOD = '{"words": "hi", "count": 3}'


@pytest.mark.parametrize(
    ("text", "fault", "thinking"),
    [
        (GOOD, None, None),
        (f"\ufeff{GOOD}\r\n", None, None),
        (f"```json\n{GOOD}\n```", "fenced", None),
        (f"Here you are:\n```\n{GOOD}```\nAnything else?", "fenced", None),
        (f"<think>Use {{braces}}.</think>\n{GOOD}", None, "Use {braces}."),
        (f"Hmm.</think>```json\n{GOOD}\n```", "fenced", "Hmm."),
    ],
)
def test_an_answer_is_found_in_its_usual_wrappings(text, fault, thinking):
    assert judge(Reply(text), SCHEMA) == (json.loads(GOOD), fault, None, thinking)


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("", "invalid_json"),
        (GOOD[:-1], "invalid_json"),
        (GOOD + GOOD, "invalid_json"),
        (f"I would say {GOOD}", "invalid_json"),
        (GOOD.replace("3", "NaN"), "invalid_json"),
        (GOOD.replace("3", "1e999"), "invalid_json"),
        (GOOD.replace("3", "9" * 5000), "invalid_json"),
        (GOOD.replace("hi", "x" * 300_000), "invalid_json"),
        ("[" * 100_000, "invalid_json"),
        (f"[{GOOD}]", "wrong_shape"),
        ("null", "wrong_shape"),
        ('{"words": "hi"}', "wrong_shape"),
        (GOOD.replace("3", "10"), "wrong_shape"),
        (GOOD.replace("3", "true"), "wrong_shape"),
        (GOOD.replace("3", '"3"'), "wrong_shape"),
        (GOOD.replace("3", '3, "extra": 1'), "wrong_shape"),
        (GOOD.replace("3", "[" * 400 + "]" * 400), "invalid_json"),
    ],
    ids=lambda value: value[:30],
)
def test_nothing_is_guessed_from_a_bad_answer(text, fault):
    assert judge(Reply(text), SCHEMA)[:2] == (None, fault)


@pytest.mark.parametrize(
    ("written", "words"),
    [
        ("```a``` </think>", "```a``` </think>"),
        ("two\nlines", "two\nlines"),
        ("[" * 99, "[" * 99),
        (r"\ud83d", "\ufffd"),
        (r"\ud83d\ude00", "😀"),
    ],
)
def test_odd_words_stay_words_that_can_be_stored(written, words):
    assert judge(Reply(GOOD.replace("hi", written)), SCHEMA).value["words"] == words


def test_a_whole_number_with_a_point_reaches_the_mind_as_an_integer():
    assert repr(judge(Reply(GOOD.replace("3", "3.0")), SCHEMA).value["count"]) == "3"


def test_a_reply_at_its_limit_counts_if_it_is_whole_but_a_blocked_one_never_does():
    assert judge(Reply(GOOD, fault="cut_off"), SCHEMA)[:2] == (json.loads(GOOD), None)
    assert judge(Reply(GOOD, fault="blocked"), SCHEMA)[:2] == (None, "blocked")


@given(st.integers(0, len(GOOD)), st.integers(0, 3), st.text(st.characters(), max_size=6))
def test_a_reply_is_either_valid_or_a_fault(at, cut, noise):
    verdict = judge(Reply(GOOD[:at] + noise + GOOD[at + cut :]), SCHEMA)
    assert verdict.fault if verdict.value is None else jsonschema_rs.is_valid(SCHEMA, verdict.value)
