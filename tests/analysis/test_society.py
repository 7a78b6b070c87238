"""Ways, meetings, joint work, trade, free news and rules, as the audit, the figures and the pages read them."""

import networkx as nx
import pytest
from typer.testing import CliRunner

import folkmoot
from folkmoot.cli.app import app
from tests.analysis.breaches.register import FAR
from tests.analysis.export.shelf import CREATOR
from tests.analysis.forgery import Forgery
from tests.analysis.report.page import report_of
from tests.analysis.society import NEWS, RULE, live_in_society
from tests.folkmoot.viewer.onlooking import Client
from tests.scene import Scene

ADA, BO, CY = "v001", "v002", "v003"
KEYS = ("meetings_kept", "joint_actions", "exchanges", "rules_proposed", "rules_second_hand", "free_news_second_hand")


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    return live_in_society(tmp_path_factory.mktemp("society") / "run")


@pytest.fixture(scope="module")
def events(run):
    return list(run.events())


def cells(rows, keys):
    return [tuple(row[key] for key in keys.split()) for row in rows]


def alter(log, kind, slot, actor, **changes):
    event = log.first(kind, actor=actor, where=lambda event: event["data"]["slots"].get(slot))
    return log.change_part(event, "slots", **{slot: event["data"]["slots"][slot] | changes})


def unheard(log, slot, hearer):
    heard = log.first("heard", actor=hearer, where=lambda event: event["data"]["slots"].get(slot))
    log.change_part(heard, "slots", **{slot: None})


def chose(log, option, actor):
    return log.first("decided", actor=actor, where=lambda event: event["data"]["intent"]["option"] == option)


def held(**changes):
    return lambda log: log.change(log.first("meeting_held"), **changes)


def misdirected(log):
    return log.change_part(log.first("said", words="Goldport is 50 m south."), "slots", place_at=FAR)


def another_owner(log):
    built = log.first("built", where=lambda event: event["data"]["structure"].get("sharers"))
    return log.change_part(built, "structure", sharers=[CY])


PLANTED = [
    (6, "never learnt that this place", lambda log: log.change_part(chose(log, "go_to", CY), "intent", at=FAR)),
    (8, "not where the recorded answer points", misdirected),
    (6, "never heard of a meeting", lambda log: unheard(log, "meeting", CY) or chose(log, "attend", CY)),
    (6, "with other terms", lambda log: alter(log, "said", "meeting", BO, t=900)),
    (7, "those who knew of it were others", held(knew=[ADA, BO])),
    (7, "would come were others", held(accepted=[ADA, BO, CY])),
    (7, "stood there is left out", held(came={ADA: 600}, together=1)),
    (6, "nor was asked", lambda log: unheard(log, "joint", BO) or chose(log, "build_with", BO)),
    (7, "other owners", another_owner),
    (1, "would be handed over", lambda log: log.change(log.first("gift", victim=CY), goods={"bread": 2})),
    (8, "handover is not the one", lambda log: alter(log, "said", "hands", BO, goods={"bread": 2})),
    (6, "never heard its source", lambda log: alter(log, "said", "free_news", BO, source=1)),
    (8, "not in the words", lambda log: alter(log, "said", "free_news", ADA, words="Cy poisoned the well")),
    (6, "another proposer", lambda log: alter(log, "said", "rule", BO, proposer=BO)),
    (8, "stand is not that of", lambda log: alter(log, "said", "stance", CY, yes=True)),
    (8, "words of the sign", lambda log: log.change_part(log.first("sign_written"), "rule", words="Obey Ada")),
]


def test_the_honest_run_passes_the_audit(run):
    assert [(each.number, each.examples) for each in run.audit().rules if each.breaches] == []


@pytest.mark.parametrize(("rule", "why", "plant"), PLANTED, ids=[why for _, why, _ in PLANTED])
def test_a_planted_breach_is_caught(run, events, tmp_path, rule, why, plant):
    log = Forgery(run.folder, events, tmp_path / "forged")
    culprit = plant(log)
    examples = folkmoot.open_run(log.folder).audit().rules[rule - 1].examples
    assert culprit["seq"] in [each.event["seq"] for each in examples if why in each.why], examples


def test_each_thing_that_was_done_once_counts_once(run):
    keys = (*KEYS, "ways_told", "ways_followed", "houses", "houses_raised_jointly", "rule_signs", "agreements_swapped")
    assert {key: run.stats()[key] for key in keys} == dict.fromkeys(keys, 1)


def test_under_will_1_they_are_null(chronicle):
    run = folkmoot.open_run(chronicle("Ada", preset="will-1").ends(60))
    assert {run.stats()[key] for key in KEYS} == {None}
    assert set(run.tables("meetings", "joint_work", "exchanges", "rules", "retellings", "ways").values()) == {None}


def test_tables_say_who_did_what(run):
    assert cells(run.table("meeting_attendance"), "villager hops accepted set_out") == [
        (ADA, 0, True, True),
        (BO, 1, True, False),
        (CY, 2, None, True),
    ]
    assert cells(run.table("transfers"), "giver goods kind") == [
        (ADA, "16 cobblestone", "exchange"),
        (BO, "1 bread", "exchange"),
        (BO, "1 bread", "gift"),
    ]
    assert cells(run.table("people"), "gifts") == [(0,), (1,), (0,)]
    assert cells(run.table("rules"), "words reach agreed refused signs wordings") == [(RULE, 3, 1, 1, 1, 2)]


def test_a_full_stop_is_no_rewording(run):
    assert cells(run.table("retellings"), "teller words steps reworded") == [
        (ADA, NEWS[0], 0, False),
        (BO, NEWS[1], 1, True),
        (ADA, RULE, 0, False),
        (BO, "spare the oak", 1, True),
        (ADA, f"{RULE}.", 1, False),
    ]


def test_hearsay_shows_the_drift_and_calls_nothing_false(run):
    assert run.hearsay()["totals"]["free_news"]["false"] is None and run.stats()["news_told_false"] == 0
    shown = CliRunner().invoke(app, ["hearsay", str(run.folder), "--item", "up north"]).stdout
    assert "truth unknown" in shown and f'└─ "{NEWS[1]}"  Bo' in shown


def test_graphs_follow_the_tables(run, tmp_path):
    graphs = {name: run.graph(name) for name in ("talk", "gifts", "agreements", "affinity", "kinship")}
    assert [graphs["gifts"].edges[pair]["weight"] for pair in ((ADA, BO), (BO, CY))] == [0, 1]
    assert list(graphs["agreements"].edges(data="kept")) == [(ADA, BO, 1)]
    assert graphs["talk"].edges[ADA, CY]["weight"] == 1 and not graphs["kinship"].edges
    assert run.graph("affinity", until=20).edges[ADA, BO]["weight"] == 3
    nx.write_graphml(graphs["affinity"], tmp_path / "affinity.graphml")


def test_the_table_of_affinity_is_what_minds_hold_and_kin_are_told_apart(tmp_path):
    with Scene(tmp_path / "run") as scene:
        people = ada, bo, cy = scene.villagers("Ada", "Bo", "Cy")
        ada.marries(bo)
        ada.has(cobblestone=2)
        for partner in (bo, cy):
            partner.has(bread=1)
        ada.bargains_with(bo, (1, "cobblestone"), (1, "bread"), 10)
        cy.does("strike", ada)
        now, cost = scene.context.now, scene.settings.grudges.affinity_cost
        felt = {
            (one.id, other.id): one.mind.ledgers.grudges.affinity(other.id, now, cost)
            for one in people
            for other in people
        }
        scene.audit()
    run = folkmoot.open_run(tmp_path / "run")
    assert {edge[:2]: edge[2] for edge in run.graph("affinity").edges(data="weight") if edge[2]} == {
        pair: level for pair, level in felt.items() if level
    }
    assert (run.stats()["exchanges"], run.stats()["exchanges_beyond_kin"]) == (1, 0)
    assert run.graph("kinship").edges[ADA, BO]["tie"] == "spouse"


def test_the_report_has_a_part_for_each(run):
    page = report_of(run)
    for words in ("Meet me at Elm Hill", "Let us build a house", "16 cobblestone", RULE, "Goldport", "Affinity"):
        assert words in page["society"]
    assert "How one wording drifted" in page["hearsay"] and NEWS[1] in page["hearsay"]


def test_the_viewer_words_them_and_traces_free_words(run):
    client = Client(run.folder)
    feed = client.whole_feed()
    told = "\n".join(f"{entry['text']} {entry['note']}" for entry in feed)
    for words in (
        "came to Ada’s meeting at Elm Hill, set for 10m",
        "hands Cy 1 bread",
        "refuses a rule",
        "along to build",
    ):
        assert words in told
    (key,) = {entry["spreads"]["story"] for entry in feed if "story" in entry["spreads"]}
    assert [each["words"] for each in client.ask("spread", key=key)["contacts"]] == [NEWS[0], *NEWS]
    (rule,) = client.ask("villager", who=CY, t=400)["ledgers"]["Rules"]
    assert (rule["text"], rule["note"]) == ("spare the oak", "by Ada; agreed: Ada; refused: Cy")


def test_a_dataset_has_the_tables_and_verifies(run, tmp_path):
    dataset = folkmoot.export(run, out=tmp_path, creators=CREATOR)
    tables = {"meetings", "joint_work", "exchanges", "rules", "retellings", "ways", "affinity", "transfers"}
    assert tables <= {path.stem for path in dataset.glob("*.csv")}
    assert folkmoot.verify(dataset)["failures"] == []
