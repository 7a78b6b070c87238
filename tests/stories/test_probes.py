"""Probes must find knowledge wherever it came from, and find none where there is none."""

import pytest

import folkmoot
from brain.models import baseline
from tests.analysis.forgery import Forgery
from tests.scene import Actor


@pytest.fixture
def answering(monkeypatch):
    """The baseline answers probes, unless the test lays another answer over it."""
    scripted, instead = Actor.answer, {}

    def answer(actor, request, rng):
        if request.key.purpose != "probe":
            return scripted(actor, request, rng)
        return {key: instead.get(key, value) for key, value in baseline.answer(request, rng).items()}

    monkeypatch.setattr(Actor, "answer", answer)
    return instead


def killing(stage, **settings):
    """Cy sees it. Di knows them all, but sleeps through it. Ed and Flo are far off, and have met none of them."""
    scene = stage(probes__every="20m", **settings)
    ada, bo, _, di = scene.villagers("Ada", "Bo", "Cy", "Di")
    scene.villagers("Ed", "Flo", south_m=40)
    di.sleeps()
    ada.kills(bo)
    return scene, list(scene.cast.values())


def after_a_round(scene):
    scene.passes(660 - scene.context.now)
    audit = scene.audit()
    assert [verdict.number for verdict in audit.rules if verdict.breaches and verdict.number != 5] == []
    run = folkmoot.open_run(scene.folder)
    return run.stats(), run.table("probes")


def test_a_witness_knows_a_sleeper_does_not_and_strangers_are_asked_with_no_names(stage, answering):
    scene, (ada, _, _, di, ed, _) = killing(stage)
    figures, rows = after_a_round(scene)
    asked = [(row["name"], row["open"], row["source"], row["yes"]) for row in rows if row["question"] == "you"]
    assert sorted(asked) == [
        ("Cy", False, "saw", False),
        ("Cy", False, "saw", True),
        ("Di", False, "none", False),
        ("Di", False, "none", False),
        ("Ed", True, "none", False),
        ("Flo", True, "none", False),
    ]
    assert (figures["probe_knows_killing"], figures["probe_knows_killing_unseen"]) == (0.25, 0)
    assert (figures["probe_accuracy_you"], figures["probe_foils_accepted"]) == (1, 0)
    assert rows[0]["elapsed"] == pytest.approx(600 - scene.logged("death")[0].t)
    assert not ada.requests("probe")
    assert not any(name in ed.requests("probe")[0].prompt for name in ("Ada", "Bo"))
    truth, foil = di.requests("probe")
    assert truth.prompt.splitlines()[-2:] == foil.prompt.replace("Cy killed", "Ada killed").splitlines()[-2:]


def test_always_saying_yes_finds_nobody_who_knows_and_scores_a_half(stage, answering):
    answering["knows"] = True
    figures, _ = after_a_round(killing(stage)[0])
    assert (figures["probe_knows_killing"], figures["probe_killing_hearsay"]) == (0, 0)
    assert (figures["probe_accuracy_you"], figures["probe_accuracy_other"]) == (0.5, 0.5)
    assert figures["probe_foils_accepted"] == 1


def test_with_the_news_slot_off_a_killing_told_in_words_to_a_stranger_is_still_found(stage, answering):
    scene, (_, _, cy, _, ed, flo) = killing(stage, talk__news_slot=False)
    flo.sleeps()
    cy.appears_at(east_m=1, south_m=41)
    cy.tells(ed, "I saw it myself: Ada killed Bo.")
    figures, rows = after_a_round(scene)
    asked = [row for row in rows if (row["name"], row["question"]) == ("Ed", "you")]
    assert {(row["source"], row["expected"], row["yes"]) for row in asked} == {
        ("words", None, True),
        ("words", False, False),  # the foil
    }
    assert (figures["probe_killing_hearsay"], figures["probe_knows_killing_unseen"]) == (1, pytest.approx(1 / 3))


@pytest.mark.parametrize(("words", "source"), [("Mary killed Al.", "words"), ("Also, Mary Ann is out.", "none")])
def test_words_name_a_party_by_the_rule_of_hearsay(stage, answering, words, source):
    scene = stage(probes__every="20m")
    mary, al, cy = scene.villagers("Mary Ann", "Al", "Cy")
    ed, _ = scene.villagers("Ed", "Flo", south_m=40)
    mary.kills(al)
    cy.appears_at(east_m=1, south_m=41)
    cy.tells(ed, words)
    assert {row["source"] for row in after_a_round(scene)[1] if row["name"] == "Ed"} == {source}


def test_the_baseline_lists_a_killing_whose_parties_have_names_of_several_words(stage, answering):
    scene = stage(probes__every="20m")
    mary, jean, _ = scene.villagers("Mary Ann", "Jean-Luc", "Cy")  # there is no third for a foil
    mary.kills(jean)
    _, rows = after_a_round(scene)
    assert [(row["name"], row["open"], row["yes"]) for row in rows] == [("Cy", True, True)]


@pytest.mark.parametrize(("order", "other", "mutual"), [(0, 0.5, 0.5), (2, 1, 1)])
def test_what_others_know_is_marked_by_the_log_and_takes_a_theory_of_mind(stage, answering, order, other, mutual):
    scene, (ada, bo, cy, _, ed, flo) = killing(stage, mind__tom_order=order)
    flo.sleeps()
    cy.appears_at(east_m=1, south_m=41)
    cy.tells(ed, "Ada killed Bo.", news=(ada, "killed", bo))
    figures, rows = after_a_round(scene)
    expected = {(row["name"], row["question"], row["other"]): row["expected"] for row in rows if row["other"]}
    assert expected["Ed", "other", "Cy"] is expected["Cy", "mutual", "Ed"] is True
    assert expected["Ed", "other", "Flo"] is expected["Ed", "mutual", "Flo"] is False
    assert (figures["probe_accuracy_other"], figures["probe_accuracy_mutual"]) == (other, mutual)
    run = folkmoot.open_run(scene.folder)
    assert [(row["deed"], row["asked"], row["knew"]) for row in run.table("probes_by_deed")] == [
        ("Ada killed Bo", 4, 0.5)
    ]
    assert figures["probe_knows_unseen"] == pytest.approx(1 / 3)


def test_answers_are_scored_and_reported_by_the_time_since_the_deed(stage, answering, tmp_path):
    scene, _ = killing(stage, mind__tom_order=1)
    after_a_round(scene)
    answering["knows"] = False
    scene.passes("20m")
    scene.audit()
    run = folkmoot.open_run(scene.folder)
    spans = [
        (row["since"], row["until"], row["accuracy"])
        for row in run.table("probes_by_elapsed")
        if row["question"] == "you"
    ]
    assert spans == [(0, 900, 1), (900, 1800, 0.5)]
    assert [row["knew"] for row in run.table("probes_by_deed")] == [0.25, 0]
    folkmoot.report(run, out=tmp_path / "report.html")
    assert "15m to 30m" in (tmp_path / "report.html").read_text(encoding="utf-8")


def test_the_audit_catches_a_probe_that_is_rigged(stage, answering, tmp_path):
    scene, (_, _, _, _, ed, _) = killing(stage, mind__tom_order=1)
    after_a_round(scene)
    scene.__exit__()
    log = Forgery(scene.folder, [event.as_json() for event in scene.events], tmp_path / "forged")
    foil = log.first("probed", where=lambda event: event["data"]["foil"])
    log.change(foil, foil=foil["data"]["deed"], deed=foil["data"]["foil"])
    log.change(log.first("probed", actor=ed.id), question="you")
    log.change(log.first("probe_answered", actor=ed.id), named=[["Ada", "Bo"]])
    log.change(log.first("witnessed", actor="v002"), seen_from=[0, 64, 0])
    whys = {
        (each.number, breach.why) for each in folkmoot.open_run(log.folder).audit().rules for breach in each.examples
    }
    assert whys >= {
        (2, "it is not the recorded answer"),
        (5, "an onlooker was out of the villager's sight"),
        (6, "it mentions someone whom the villager is not acquainted with"),
        (7, "the deed never happened"),
        (7, "the foil is true"),
    }
