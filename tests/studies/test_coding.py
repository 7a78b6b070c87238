"""Applying codebooks, by pattern and by a model, and measuring agreement."""

import json
import re
import shutil
from pathlib import Path

import pytest

import folkmoot
from folkmoot.studies.coding.metrics import kappa
from tests.analysis.report.page import report_of
from tests.analysis.test_will_1 import WILL_1
from tests.stubs import GEMINI, OLLAMA
from tests.studies.study import THEFT, WORDS
from world_configs.codebook import read_codebooks, shipped_codebooks

MEANS = '[codes.greeting]\nmeans = "The speaker greets someone."'


@pytest.fixture
def book(tmp_path):
    def write(text):
        (tmp_path / "book.toml").write_text(text, encoding="utf-8")
        return tmp_path / "book.toml"

    return write


def by_rule(word):
    """A model that gives the code to each text that holds a word."""

    def answer(asked, drawn):
        texts = [json.loads(line) for line in re.findall(r'^\{"number".*', asked.prompt, re.MULTILINE)]
        return {str(each["number"]): ["greeting"] * (word in each["words"]) for each in texts}

    return answer


def saying(run, word):
    return [row["seq"] for row in run.table("speech") if word in row["words"]]


@pytest.mark.skipif(not WILL_1.is_dir(), reason="needs the study's logs")
def test_the_study_has_the_eleven_utterances_about_killing_that_its_author_counted(tmp_path, book):
    run = folkmoot.import_will(WILL_1, out=tmp_path / "will")
    assert folkmoot.code(run, book('[codes.killing]\npattern = "殺"'))["codes"][0]["coded"] == 11
    assert run.stats()["codes"] == {"killing": 11}


def test_a_rumour_in_plain_words_has_a_reach_once_it_is_coded(stage, book):
    rumour = {"at": 30, "do": "tell", "who": "Ada", "label": "well", "words": WORDS, "news": THEFT}
    scene = stage("will-1", interventions=[rumour], language="en", talk__overhearing=False)
    (ada, cy), _ = scene.villagers("Ada", "Cy"), scene.villagers("Bo", east_m=30)
    scene.passes(30)
    ada.tells(cy, "Bo robbed you, I hear.")
    scene.audit()
    run = folkmoot.open_run(scene.folder)
    assert run.stats()["reach"] == {"well": 1}
    folkmoot.code(run, book('[codes.well]\npattern = "robbed"'))
    assert (run.stats()["codes"], run.stats()["reach"]) == ({"well": 1}, {"well": 2})
    assert [row["teller_name"] for row in run.hearsay(item="well")["hearsay_contacts"]] == [None, "Ada"]


def test_a_code_applies_to_the_texts_that_it_names(copy, book):
    folkmoot.code(
        copy, book('[codes.a]\npattern = "worst"\non = "thoughts"\n[codes.b]\npattern = "^yes$"\non = ["answers"]')
    )
    yeses = sum(row["answer"] == "yes" for row in copy.table("answers"))
    assert copy.stats()["codes"] == {"a": len(list(copy.events(kind="decided"))), "b": yeses}


def test_a_model_codes_in_batches_priced_first_and_is_named_as_the_coder(copy, book, stub, cli):
    stub.answer, words = by_rule("Good"), ("code", copy.folder, "--codebook", book(MEANS), "--model", GEMINI, "--json")
    estimate = json.loads(cli(*words, "--dry-run").out)["estimate"]
    assert not stub.log and not (copy.folder / "annotations.json").exists()
    assert cli(*words).status == 0
    assert len(stub.log) == estimate["calls"] == -(-copy.stats()["utterances"] // 20) > 1
    assert 0 < stub.account()["spent_usd"] < estimate["cost_usd"]
    rows = copy.table("coded")
    assert [row["seq"] for row in rows] == saying(copy, "Good") != []
    assert {(row["labelled"], row["coder"]) for row in rows} == {("model-labelled", GEMINI)}
    assert f"model-labelled by {GEMINI}" in report_of(copy).html


def test_coding_goes_on_after_a_pause_and_after_the_run_has_grown_without_paying_again(copy, book, stub):
    stub.answer = by_rule("Good")
    with pytest.raises(folkmoot.RunPaused, match="Give the same command again"):
        folkmoot.code(copy, book(MEANS), model=GEMINI, budget=0)
    assert copy.stats()["codes"] is None
    folkmoot.code(copy, book(MEANS), model=GEMINI)
    batches, before = len(stub.log), copy.stats()
    folkmoot.resume(copy, duration=900)
    assert copy.stats()["codes"] == {"greeting": None} and copy.stats()["reach"]["greeting"] is None
    assert copy.stats(until=600)["codes"]["greeting"] > 0
    folkmoot.code(copy, book(MEANS), model=GEMINI)
    new = copy.stats()["utterances"] - before["utterances"]
    assert len(stub.log) - batches <= new // 20 + 2 and copy.stats()["codes"]["greeting"] == len(saying(copy, "Good"))


def test_a_text_that_is_blocked_takes_no_other_with_it_and_a_broken_model_gives_no_count(copy, book, stub, cli):
    stub.answer, stub.script = by_rule("Good"), ["blocked", "blocked"]
    found = folkmoot.code(copy, book(MEANS), model=OLLAMA, settings={"models.cheap.concurrency": 1})
    assert found["codes"][0]["unanswered"] == 0 and copy.stats()["codes"] == {"greeting": len(saying(copy, "Good"))}
    stub.fault_share, stub.faults = 1, ["invalid_json"]
    words = ("--codebook", book(MEANS + " "), "--model", GEMINI, "--set", "gateway.pause_on_unanswered=false")
    assert cli("code", copy.folder, *words[:1], book('[codes.other]\nmeans = "Anything."'), *words[2:]).status == 1
    assert copy.stats()["codes"]["other"] is None


def test_a_second_model_and_a_users_labels_are_set_beside_the_first(copy, book, stub, tmp_path):
    stub.answer = by_rule("Good")
    folkmoot.code(copy, book(MEANS), model=GEMINI)
    stub.answer, good, every = by_rule(""), saying(copy, "Good"), saying(copy, "")
    other = [seq for seq in every if seq not in good]
    sheet = [
        "Seq;words;greeting",
        f"{good[0]};a;1",
        f"{good[1]};b;0",
        f"{other[0]};c;no",
        f"{other[1]};d;0",
        f"{other[2]};e;",
    ]
    (tmp_path / "mine.csv").write_text("\r\n".join(sheet), encoding="utf-8-sig")
    found = folkmoot.code(copy, book(MEANS), model=OLLAMA, labels=tmp_path / "mine.csv")
    pairs = {(row["first"], row["second"]): (row["texts"], row["share"], row["kappa"]) for row in found["agreement"]}
    assert pairs[GEMINI, "mine.csv"] == (4, 0.75, 0.5)
    assert pairs[GEMINI, OLLAMA] == (len(every), pytest.approx(len(good) / len(every), abs=1e-3), 0)
    assert copy.stats()["codes"] == {"greeting": len(good)}


def test_kappa_is_cohens():
    assert (kappa(20, 5, 10, 15), kappa(3, 0, 0, 7), kappa(0, 0, 0, 9)) == (0.4, 1, None)


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ('[codes.a]\npattern = "("', "line 1: .*pattern is not valid"),
        ('[codes.a]\npattern = "(a{999}){999}"', "counts in the pattern's braces"),
        ('[codes.a]\npattern = "a"\nmeans = "b"', 'either "pattern" or "means"'),
        ('[codes.a]\npatern = "a"', 'line 2: .*Did you mean "codes.a.pattern"'),
        ('[codes."a.b"]\npattern = "a"', "a label is 1 to 40"),
        ('[codes.a]\npattern = "a"\non = "dreams"', 'must be "speech"'),
        ("seed = 1", '"codes" is missing'),
        (MEANS, "takes a language model, and baseline is none"),
    ],
)
def test_a_codebook_that_cannot_be_applied_is_refused(studied, book, text, why):
    with pytest.raises(folkmoot.SetupError, match=why):
        folkmoot.code(studied, book(text))
    assert not (studied.folder / "annotations.json").exists()


@pytest.mark.parametrize(
    ("sheet", "why"),
    [
        ("seq,b\n1,1", "first row has"),
        ("seq,a\n1,1", 'line 2: seq "1" is no text'),
        ("seq,a\nSEQ,maybe", "Write 1 or 0"),
    ],
)
def test_labels_that_do_not_fit_are_refused_before_any_coding(studied, book, tmp_path, sheet, why):
    (tmp_path / "mine.csv").write_text(sheet.replace("SEQ", str(saying(studied, "")[0])))
    with pytest.raises(folkmoot.SetupError, match=why):
        folkmoot.code(studied, book('[codes.a]\npattern = "a"'), labels=tmp_path / "mine.csv")


def test_the_codebooks_that_come_with_folkmoot_can_be_used_together():
    assert len(read_codebooks(shipped_codebooks())) == 12


def test_annotations_of_format_1_open(copy):
    shutil.copy(Path(__file__).with_name("annotations-1.json"), copy.folder / "annotations.json")
    stats = copy.stats()
    assert stats["interviews"]["kept"] == 4 and stats["coders"] == {"kept": "model-labelled: ollama/pebble"}
    assert stats["codes"] == {"kept": None}, "they were made of another log"
