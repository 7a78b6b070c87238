"""Asking villagers questions, in a run and from outside it."""

import json

import pytest

import folkmoot
from folkmoot.studies import side_calls
from ledgers.runfile.reader import RunReader
from tests.analysis.export.shelf import CREATOR
from tests.analysis.report.page import report_of
from tests.stubs import GEMINI
from tests.studies.study import EVERYTHING, PLAIN, TRUST


def life_of(run):
    """All that villagers were asked and answered, apart from interviews."""
    return [
        (call["call"], call["t"], call["prompt"], call["answer"])
        for call in run.calls()
        if call["call"][1] != "interview"
    ]


def test_a_run_with_interviews_has_the_same_life_as_one_without(studied, tmp_path):
    quiet = folkmoot.run(out=tmp_path, settings=EVERYTHING | {"interviews": []})
    assert life_of(studied) == life_of(quiet)
    happenings = (
        [(e["t"], e["kind"], e["actor"]) for e in run.events() if e["kind"] != "interviewed"]
        for run in (studied, quiet)
    )
    assert next(happenings) == next(happenings)


def test_answers_are_averaged_by_label_and_those_at_the_very_end_are_kept(studied):
    rows, means = studied.table("answers"), studied.stats()["interviews"]
    trust = [row["value"] for row in rows if row["label"] == "trust"]
    assert len(trust) == 5 + 6 + 5 and means["trust"] == pytest.approx(sum(trust) / 16)
    knows = {row["villager_name"]: row["answer"] for row in rows if row["label"] == "knows"}
    assert knows["Ada"] == knows["Di"] == "yes"
    assert (
        means["knows"]
        == means["knows.yes"]
        == pytest.approx(1 - means["knows.no"])
        == [*knows.values()].count("yes") / 5
    )


def test_a_villager_who_is_asked_later_is_shown_just_what_it_would_have_been_shown_then(copy):
    folkmoot.interview(copy, TRUST["question"], scale=(1, 5), at=333.333)
    then = {call["call"][0]: (call["system"], call["prompt"]) for call in copy.calls(since=333.333, until=333.334)}
    later = {key.villager: sent[:2] for key, sent in RunReader(copy.folder / side_calls.FOLDER).prompts()}
    assert later == then and len(later) == 6


def test_it_answers_from_what_it_knew_then_and_the_log_is_left_as_it_was(copy):
    log = (copy.folder / "run.db").read_bytes()
    before, after = (folkmoot.interview(copy, "Who was killed?", who="Ada", at=at)[0]["answer"] for at in (399, 410))
    assert "Di killed Cy" in after and "Di killed Cy" not in before
    assert (copy.folder / "run.db").read_bytes() == log


def test_a_run_can_be_interviewed_while_it_is_being_written(tmp_path, monkeypatch):
    monkeypatch.setattr("folkmoot.engine.session._REPORT_SECONDS", 0)
    monkeypatch.setattr("folkmoot.engine.session._FLUSH_SECONDS", 0)
    answers = []

    def ask(progress):
        if progress.t > 60 and not answers:
            answers.extend(folkmoot.interview(tmp_path / "run", "How are you?", who="exiles", label="mood"))

    run = folkmoot.run(out=tmp_path / "run", settings=PLAIN, duration=120, on_progress=ask)
    assert [each["name"] for each in answers] == ["Ada", "Bo"] and answers[0]["t"] < 120
    assert [row["label"] for row in run.table("answers")] == ["mood", "mood"]


def test_the_command_prints_json_lines_and_pays_for_each_answer_once(copy, cli, stub):
    words = ("interview", copy.folder, "Whom do you like?", "--choices", 'Bo, "Di, the stranger"', "--model", GEMINI)
    status, out, _ = cli(*words, "--label", "likes")
    answers = list(map(json.loads, out.splitlines()))
    assert status == 0 and len(answers) == len(stub.log) == 5
    assert all({"villager", "name", "t", "question", "answer"} <= each.keys() for each in answers)
    assert {each["answer"] for each in answers} <= {"Bo", "Di, the stranger"}
    assert cli(*words, "--label", "likes").out == out and len(stub.log) == 5
    stats = copy.stats()
    assert sum(row["label"] == "likes" for row in copy.table("answers")) == 5
    assert stats["annotation_cost_usd"] == pytest.approx(stub.account()["spent_usd"]) and stats["cost_usd"] == 0


def test_the_budget_stops_it_and_a_bad_answer_is_no_answer(copy, cli, stub):
    words = ("interview", copy.folder, "Well?", "--who", "ada", "--scale", "1,5", "--model", GEMINI, "--label", "x")
    assert cli(*words, "--budget", "0").status == 3 and not stub.log
    stub.script = ["blocked"] * 2
    assert cli(*words).status == 1
    assert (copy.stats()["interviews"]["x"], copy.stats()["interviews_unanswered"]) == (None, 1)
    assert cli(*words).status == 0 and copy.stats()["interviews_unanswered"] == 0


@pytest.mark.parametrize(
    ("words", "why"),
    [
        (["--who", "Adda"], 'Did you mean "Ada"?'),
        (["--who", "Cy"], "Cy had died by then, at 6m40s"),
        (["--who", "Di", "--at", "10"], "At 10s the run has no villager or group"),
        (["--at", "1h"], "The run has lived 11m40s"),
        (["--scale", "5,1"], "the lowest answer and then the highest"),
        (["--scale", "1,5", "--choices", "a,b"], "not both"),
        (["--choices", "a"], "two or more different answers"),
        (["--label", "trust"], "takes other answers"),
        (["--set", "talk.turns=2"], "has no effect here"),
    ],
)
def test_a_question_that_cannot_be_put_is_refused(studied, cli, words, why):
    status, _, err = cli("interview", studied.folder, "Well?", *words)
    assert status == 2 and why in err and not (studied.folder / side_calls.FOLDER).exists()


def test_answers_and_codes_go_into_a_dataset_that_verifies(copy, tmp_path):
    folkmoot.interview(copy, "Is /home/you/ far?", who="Bo", label="far")
    (tmp_path / "book.toml").write_text('[codes.well]\npattern = "stole"')
    folkmoot.code(copy, tmp_path / "book.toml")
    dataset = folkmoot.export(copy, out=tmp_path / "set", creators=CREATOR)
    assert folkmoot.verify(dataset)["passed"]
    published, names = folkmoot.open_run(dataset), ("answers", "coded", "interventions")
    assert published.tables(*names) == copy.tables(*names) and published.stats() == copy.stats()
    assert all((dataset / f"{name}.csv").exists() for name in names)
    assert "Is /home/you/ far?" in report_of(copy).html
    with pytest.raises(folkmoot.SetupError, match="never changes"):
        folkmoot.interview(dataset, "Well?")
