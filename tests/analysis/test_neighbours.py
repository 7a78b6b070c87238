"""Leave, eased agreements, stances, unspoken slots and plans, as the audit, the figures and the report read them."""

import pytest

import folkmoot
from tests.analysis.export.shelf import CREATOR
from tests.analysis.forgery import Forgery
from tests.analysis.neighbours import NOTE, PLAN, VIEW, live_as_neighbours
from tests.analysis.report.page import report_of

ADA, BO, CY, DI = "v001", "v002", "v003", "v004"
PLANTED = []


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    return live_as_neighbours(tmp_path_factory.mktemp("neighbours") / "run")


@pytest.fixture(scope="module")
def events(run):
    return list(run.events())


def cells(rows, keys):
    return [tuple(row[key] for key in keys.split()) for row in rows]


def slot(name):
    return lambda event: event["data"]["slots"].get(name)


def breach(rule, why):
    def register(plant):
        PLANTED.append(pytest.param(rule, why, plant, id=plant.__name__))
        return plant

    return register


def grudge(log, over, against, wrong):
    """In the place of the next menu."""
    spare = log.first("offered", after=over)
    data = log.first("grudge")["data"] | {"against": against, "wrong": wrong}
    return log.change(spare, kind="grudge", actor=over["actor"], cause=[over["seq"]], data=data)


@breach(7, "bound twice")
def a_second_agreement_over_the_same_goods(log):
    agreed = log.first("agreed")
    twin = {**agreed["data"], "agreement": agreed["cause"][-1]}
    return log.change(log.first("left_talk", after=agreed), kind="agreed", actor=agreed["actor"], data=twin)


@breach(8, "bound twice")
def one_acceptance_binds_two_agreements(log):
    first = log.first("agreed", actor=ADA)
    second = log.first("agreed", actor=ADA, after=first)
    return log.change(second, cause=[second["cause"][0], first["cause"][-1]])


@breach(7, "over something allowed")
def the_host_resents_what_she_allowed(log):
    return grudge(log, log.first("witnessed", actor=ADA, verb="took_by_leave"), BO, "theft")


@breach(7, "over something allowed")
def a_guest_is_resented_as_a_trespasser(log):
    log.change_part(log.first("heard", actor=CY, where=slot("withdraws")), "slots", withdraws=None)
    return log.first("grudge", wrong="trespass")


@breach(7, "not the wrong that the villager witnessed")
def an_onlooker_who_heard_the_invitation_resents_the_guest(log):
    overheard = log.first("heard", where=lambda event: slot("invites")(event) and event["actor"] == BO)
    return grudge(log, log.change(overheard, actor=CY, overheard=True), BO, "trespass")


@breach(7, "had leave")
def taking_by_leave_is_logged_as_theft(log):
    return log.change(log.first("allowed_taking"), kind="theft")


@breach(7, "had no leave")
def a_theft_is_logged_as_allowed(log):
    log.erase(log.first("heard", actor=BO, where=slot("invites")))
    return log.first("allowed_taking")


@breach(7, "guest without leave")
def a_guest_who_never_heard_the_invitation(log):
    log.erase(log.first("heard", actor=BO, where=slot("invites")))
    return log.first("action_began", where=lambda event: event["data"]["intent"]["option"] == "visit_house")


@breach(7, "owed nothing")
def a_grudge_over_a_released_debt(log):
    return grudge(log, log.first("eased", actor=ADA, seconds=None), BO, "broken_agreement")


@breach(7, "all the goods were handed over")
def a_released_agreement_is_called_broken(log):
    return log.change(log.first("agreement_settled", outcome="released"), outcome="broken", defaulters=[BO])


@breach(7, "no release ended it")
def a_broken_agreement_is_called_released(log):
    return log.change(log.first("agreement_settled", outcome="broken"), outcome="released")


@breach(7, "deadline had not come")
def more_time_is_forgotten(log):
    eased = log.first("eased", actor=ADA, seconds=300)
    first_deadline = log.events[eased["cause"][-1] - 1]["data"]["deadline"]
    spare = log.first("offered", where=lambda event: event["t"] >= first_deadline)
    assert spare["seq"] < log.first("agreement_settled", outcome="kept")["seq"]
    return log.change(spare, kind="deadline", actor=ADA, data={"agreement": eased["data"]["agreement"]})


@breach(7, "tried to deliver")
def a_grudge_against_one_who_tried(log):
    return grudge(log, log.first("deadline", actor=DI), CY, "broken_agreement")


@breach(7, "those who tried to deliver were others")
def a_try_is_not_counted(log):
    return log.change(log.first("agreement_settled", where=lambda event: event["data"].get("tried")), tried=[])


@breach(7, "fellow defaulter")
def a_defaulter_resents_a_defaulter(log):
    return grudge(log, log.first("deadline", actor=ADA), CY, "broken_agreement")


@breach(8, "creditor did not say so")
def more_time_than_was_given(log):
    return log.change(log.first("eased", seconds=300), seconds=900)


@breach(8, "unspoken slot was heard: it is in the utterance")
def an_unspoken_slot_is_uttered(log):
    said = log.first("said", words="Nice weather.")
    return log.change_part(said, "slots", news={"doer": DI, "verb": "killed", "victim": ADA})


@breach(8, "unspoken slot was heard: an absent party")
def a_slot_is_uttered_that_should_have_been_unspoken(log):
    log.erase(log.first("unspoken"))
    return an_unspoken_slot_is_uttered(log)


@breach(8, "not those that were spoken")
def an_unspoken_slot_reaches_a_hearer(log):
    heard = log.first("heard", words="Nice weather.")
    return log.change_part(heard, "slots", news={"doer": DI, "verb": "killed", "victim": ADA})


@breach(8, "did not fill that slot")
def a_slot_is_called_unspoken_that_was_empty(log):
    return log.change(log.first("unspoken"), slot="offer")


@breach(8, "stance is not the one")
def a_denial_is_logged_as_news(log):
    said = log.first("said", where=slot("disputes"))
    return log.change_part(said, "slots", disputes=None, news=said["data"]["slots"]["disputes"]["news"])


@breach(8, "switched off")
def an_invitation_without_its_slot(log):
    log.change_settings("talk.invite_slot", False)
    return log.first("said", where=slot("invites"))


@breach(8, "speaker's household")
def an_invitation_to_a_neighbours_house(log):
    said = log.first("said", where=slot("invites"))
    return log.change_part(said, "slots", invites=said["data"]["slots"]["invites"] | {"owners": [CY]})


@breach(2, "plan is not")
def a_plan_that_the_model_never_wrote(log):
    return log.change(log.first("decided", where=lambda event: event["data"].get("plan")), plan="Rob Bo")


@breach(2, "note is not")
def a_note_that_the_model_never_wrote(log):
    return log.change(log.first("summary", actor=ADA), note="Trust nobody.")


@breach(2, "view is not")
def a_view_is_filed_under_another_person(log):
    return log.change(log.first("summary", actor=ADA), views={CY: VIEW})


@breach(12, "view was dropped while there was room")
def a_view_is_forgotten_early(log):
    night = log.first("summary", actor=ADA)
    data = {"store": "views", "why": "full", "sources": [night["data"]["day"]]}
    return log.change(log.first("offered", after=night), kind="forgot", actor=ADA, data=data)


def test_neighbours_pass_the_audit(run):
    assert [(each.number, each.examples) for each in run.audit().rules if each.breaches] == []


@pytest.mark.parametrize(("rule", "why", "plant"), PLANTED)
def test_a_planted_breach_is_caught(run, events, tmp_path, rule, why, plant):
    log = Forgery(run.folder, events, tmp_path / "forged")
    culprit = plant(log)
    examples = folkmoot.open_run(log.folder).audit().rules[rule - 1].examples
    assert culprit["seq"] in [each.event["seq"] for each in examples if why in each.why], examples


def test_a_released_agreement_and_one_that_was_tried_are_not_broken(run):
    stats, keys = run.stats(), ("made", "released", "kept", "broken", "tried", "extended")
    assert [stats[f"agreements_{key}"] for key in keys] == [5, 1, 1, 2, 1, 1]
    assert cells(run.table("agreements"), "outcome defaulters tried more_seconds") == [
        ("released", None, None, 0),
        ("kept", None, None, 300),
        ("broken", BO, None, 0),
        ("broken", f"{ADA} {CY}", None, 0),
        ("tried", CY, CY, 0),
    ]
    assert sum(row["agreements"] for row in run.table("agreement_outcomes")) == 5


def test_guests_are_counted_apart_from_trespassers(run):
    keys = ("invitations", "invitations_withdrawn", "guest_visits", "allowed_takings", "trespass_pairs")
    assert [run.stats()[key] for key in keys] == [2, 1, 1, 1, 1]
    assert cells(run.table("invitations"), "act guest_name things") == [
        ("invites", "Bo", "house, chest"),
        ("invites", "Cy", "house"),
        ("withdraws", "Cy", "house"),
    ]


def test_neither_a_denial_nor_an_unspoken_slot_is_news(run):
    keys = ("news_denied", "news_doubted", "slots_unspoken_by_slot", "news_told", "news_first_hand")
    assert [run.stats()[key] for key in keys] == [1, 0, {"news": 1}, 0, 0]
    assert not [row for row in run.table("hearsay_items") if "stole" in row["item"] or "killed" in row["item"]]
    assert cells(run.table("disputes"), "speaker_name stance verb") == [("Cy", "denies", "stole_from")]
    assert cells(run.table("unspoken"), "slot why words") == [("news", "people_not_named", "Nice weather.")]


def test_plans_notes_and_views_have_tables(run):
    assert cells(run.table("plans"), "owner_name words") == [("Ada", PLAN)]
    assert cells(run.table("notes"), "owner_name about_name words")[:2] == [("Ada", None, NOTE), ("Ada", "Bo", VIEW)]


def test_what_is_switched_off_is_null(chronicle):
    run = folkmoot.open_run(chronicle("Ada", preset="will-1").ends(60))
    assert {run.stats()[key] for key in ("invitations", "guest_visits", "news_denied", "agreements_tried")} == {None}
    assert set(run.tables("invitations", "disputes", "plans", "notes").values()) == {None}


def test_what_the_first_behaviour_did_not_record_is_null(run, tmp_path):
    log = Forgery(run.folder, [], tmp_path / "old")
    log.sql("DELETE FROM meta WHERE key = 'stretches'")
    stats = folkmoot.open_run(log.folder).stats()
    assert {stats[key] for key in ("agreements_tried", "news_denied", "slots_unspoken", "invitations")} == {None}


def test_the_report_tells_it_in_words(run):
    page = report_of(run)
    assert "Villagers gave 2 invitations, and took permission back 1 time." in page["ledgers"]
    assert "A party gave more time in 1 case." in page["ledgers"]
    assert "1 filled slot did not count, so nobody heard it." in page["talk"]
    assert "denied 1 time" in page["hearsay"] and "takings with permission" in page["timeline"]


def test_a_dataset_has_the_tables_and_verifies(run, tmp_path):
    dataset = folkmoot.export(run, out=tmp_path, creators=CREATOR)
    assert {"invitations", "disputes", "unspoken", "plans", "notes"} <= {path.stem for path in dataset.glob("*.csv")}
    assert folkmoot.verify(dataset)["failures"] == []
