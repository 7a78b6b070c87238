"""A report says what its log says, whatever the run and whatever was said in it."""

import itertools
import json
import os
import shutil
from pathlib import Path

import pytest

import folkmoot
from ledgers.events import notes, percepts, records, scores
from ledgers.events.parts import Intent, News
from ledgers.runfile.writer import RunWriter
from tests.analysis.chronicle import HERE, Chronicle
from tests.analysis.importers.hamlet import HANA, ROWS, START, SUMI, TARO, download
from tests.analysis.report.page import Page, report_of
from world_configs.loading import load_settings

WILL_1 = Path(os.environ.get("FOLKMOOT_WILL_1") or Path(__file__).parents[4] / "shared" / "will-1")
HOSTILE = '<script>alert(1)</script><img src="//example.org/x" onerror=y>{{ 7 * 7 }}=1+1'


@pytest.fixture(scope="module")
def feud(tmp_path_factory):
    """Three villagers for two hours, of whom one is killed halfway: five living hours."""
    log = Chronicle(tmp_path_factory.mktemp("feud"), "さくら", "민준", model="gemini/some-model", villagers=3)
    log.arrives("x", name=HOSTILE)
    log.says("さくら", "민준", words=HOSTILE + "\u202e" + "W" * 200, place_name="東の森")
    log.says("민준", "x", words="동쪽 숲", place_name="東の森")
    log.says("x", "민준", place_name=HOSTILE)
    log.t = 3600
    call = ("さくら", "decide", 1)
    log.log("さくら", notes.Offered(call=call, menu=("wait", "fight: x"), discontent=(0, 0, 90, *[0] * 6)))
    fight = Intent(option="fight", person="x")
    log.log("さくら", notes.Decided(call=call, choice="fight: x", intent=fight, thought=HOSTILE, role=HOSTILE))
    log.sees("さくら", "x", "trespassed_on", "さくら")
    log.dies("x", by="さくら")
    log.sees("さくら", "さくら", "killed", "x")
    log.says("さくら", "민준", words="終わった。", news=News(doer="さくら", verb="killed", victim="x"))
    log.deed(records.Burial, "さくら", "x")
    log.log("さくら", records.SignWritten(at=HERE, words=f"安らかに {HOSTILE}", call=call, grave_of="x"))
    return folkmoot.report(log.ends(7200))


@pytest.fixture(scope="module")
def page(feud):
    return Page(feud.read_text(encoding="utf-8"))


@pytest.fixture(scope="module")
def hamlet(tmp_path_factory):
    settings = {"seats": {"2": {"model": "random"}}}
    return folkmoot.run(out=tmp_path_factory.mktemp("hamlet"), villagers=4, duration="10m", settings=settings)


def test_hostile_text_stays_text_and_nothing_is_fetched(page):
    for section in ("population", "timeline", "map", "talk", "hearsay", "killings", "roles", "epitaphs"):
        assert HOSTILE in page[section]
    assert "\u202e" not in page.html
    assert not {"script", "img", "iframe"} & {tag for tag, _ in page.elements}
    targets = [each[key] for _, each in page.elements for key in ("href", "src") if key in each]
    assert all(target.startswith("data:") or target[1:] in page.sections for target in targets)


def test_a_killing_is_told_with_its_cause_its_discontent_and_its_grave(page):
    assert f"さくら killed {HOSTILE} 1:00:00 Prior causes: trespass" in page["killings"]
    assert "safety 90" in page["killings"]
    assert "Said 0s later: 終わった。" in page["killings"]
    assert "安らかに" in page["epitaphs"]
    assert "the killer" in page["epitaphs"]


def test_a_name_is_traced_through_its_tellers(page):
    assert "東の森 reached 3, in up to 2 hops" in page["hearsay"]
    assert "さくら 0:00:00 민준 0:00:00" in page["hearsay"]


def test_the_comparison_gives_rates_and_totals_after_the_differences(page):
    assert page.rows_of("Killings") == [["0.200", "0.176", "0.176"], ["1", "24", "24"]]
    text = page["will"]
    for difference in ("embedded world", "gemini/some-model", "are our own", "talk.news_slot is true, not false"):
        assert text.index(difference) < text.index("Per living villager-hour")


def test_only_news_of_a_killing_is_set_against_the_study_s_0(tmp_path):
    log = Chronicle(tmp_path, "Ada", "Bo", "Cy", "Di", "Eve")
    log.dies("Eve", by="Ada")
    for verb, chain in (("killed", ("Ada", "Bo", "Cy")), ("stole_from", ("Ada", "Bo", "Cy", "Di"))):
        for teller, hearer in itertools.pairwise(chain):
            words = "Ada killed Eve." if verb == "killed" else "A theft!"
            log.says(teller, hearer, words=words, news=News(doer="Ada", verb=verb, victim="Eve"))
    run = folkmoot.open_run(log.ends(60))
    figures, page = run.stats(), report_of(run)
    assert (figures["news_second_hand"], figures["killing_news_second_hand"], figures["killing_mentions"]) == (3, 1, 0)
    totals = {row[0].rstrip("0123456789,"): row[1:] for row in page.rows if row}
    assert totals["Killings learnt of at second hand"] == ["1", "0", "–"]
    assert totals["Unseen killings mentioned"] == ["1", "–", "1"]  # in the slot, which the study did not have
    assert "includes template sentences" in page["will"]


def test_imported_logs_are_not_said_to_lack_what_they_hold(tmp_path):
    more = [
        (56, "ask", {"frm": HANA, "to": TARO, "what": "木を切って"}),
        (57, "theft_seen", {"who": TARO, "taker": SUMI, "owner": HANA}),
        (61, "attack", {"who": HANA, "target": SUMI}),  # logged after the death that it caused
        (62, "attack", {"who": TARO, "target": SUMI}),
    ]
    rows = sorted([*ROWS, *more], key=lambda row: row[0])
    events = [json.dumps({"e": kind, "epoch": START + 1000 * t, **fields}) for t, kind, fields in rows]
    run = folkmoot.import_will(download(tmp_path / "study", events), out=tmp_path / "run")
    page = report_of(run)
    assert "has nothing" not in page["top"] and "requests in free words" in page["top"]
    assert page.rows_of("requests, in free words") == [["1", "ask"]]
    assert "attacks 2 thefts seen 1" in page["timeline"] and "houses, farms, voyages" in page["timeline"]
    assert [(row["villager"], row["move"]) for row in run.table("miscoordination")] == [
        ("v017", "attack"),
        ("v017", "visit"),
    ]
    assert page.rows_of("Killings")[0] == ["0.176", "0.176"]  # no rate of its own, which frozen hours would dilute


def test_a_breach_is_announced_at_the_top(page):
    assert "The audit failed" in page["top"]
    assert "its call is not recorded" in page["audit"]


def test_the_top_names_every_model_and_a_lived_run_has_its_cost_and_audit(hamlet):
    page, figures = report_of(hamlet), hamlet.stats()
    assert "Model: baseline, which follows fixed rules; random (seat 2), which answers by chance." in page["top"]
    assert "The audit failed" not in page["top"]
    assert f"{hamlet.audit().events:,} events were checked" in page["audit"]
    bills = page.rows_of("baseline") + page.rows_of("random")
    assert sum(int(bill[0]) for bill in bills) == figures["calls"]
    assert f"tokens_in {figures['tokens_in']:,}" in page["figures"]
    assert "killings" not in page.sections
    assert page.all("image")


def test_a_fork_says_so_without_its_parent_s_path(hamlet, tmp_path):
    fork = folkmoot.fork(hamlet, at="5m", out=tmp_path / "fork", settings={"talk.news_slot": False})
    page = report_of(fork)
    assert "shares another run's past up to 5m" in page["top"]
    assert ["talk.news_slot", "false"] in page.rows_of("0:05:00")
    assert "talk.news_slot is true, then false, not false" in page["will"]
    assert str(hamlet.folder) not in page.html


def test_a_setting_that_was_changed_back_to_its_default_is_still_shown(tmp_path):
    parent = folkmoot.run(out=tmp_path / "parent", villagers=2, duration="1m", settings={"talk.news_slot": False})
    fork = folkmoot.fork(parent, at="30s", out=tmp_path / "fork", settings={"talk.news_slot": True})
    assert report_of(fork).rows_of("talk.news_slot") == [["false, then true", "true"]]


def test_coordination_says_why_its_count_is_not_that_of_the_ledgers(tmp_path):
    log = Chronicle(tmp_path, "Ada", "Bo")
    log.dies("Bo")
    for option in ("visit", "follow", "take_from", "harvest_from"):  # its chest and farm are not the dead
        log.log("Ada", percepts.ActionBegan(intent=Intent(option=option, person="Bo"), at=HERE))
    text = report_of(log.ends(60))["coordination"]
    assert "Actions aimed at the dead: 2 cases" in text
    assert "visits_to_dead is 1 because it counts only visits" in text


def test_a_game_in_turns_is_explained_and_has_no_rates_by_the_hour(tmp_path):
    page = report_of(folkmoot.run("tokens", out=tmp_path))
    assert "All 3 players scored" in page["scores"]
    assert "Each chest holds one token" in page["coordination"]
    assert "villager-hour" not in page["cost"]
    assert "Cut short" not in page["top"]
    assert "](" not in page.html


def test_a_game_that_ran_out_of_time_says_so(tmp_path):
    assert "Cut short" in report_of(folkmoot.run("tokens", out=tmp_path, duration=1))["top"]


def test_an_empty_run_has_only_its_settings(tmp_path):
    RunWriter.create(tmp_path, load_settings().model_dump(mode="json")).close()
    page = report_of(tmp_path)
    assert "no events" in page["top"]
    assert page.sections == ["settings"]


@pytest.mark.parametrize("t", [0, 90])
def test_an_unfinished_run_says_how_far_it_got(tmp_path, t):
    log = Chronicle(tmp_path, "Ada", "Bo")
    log.t = t
    log.begins("Ada", "wait")
    assert (
        f"Unfinished. The run stopped at {'1m30s' if t else '0s'} of 6h." in report_of(log.ends(status="paused"))["top"]
    )


def test_a_user_s_own_server_has_no_land_and_keeps_its_address(tmp_path):
    log = Chronicle(tmp_path, "Ada", world="minecraft", server="private.example:25565")
    log.dies("Ada")
    page = report_of(log.ends(60))
    assert "Nobody was left alive" in page["top"]
    assert "does not hold the land" in page["map"]
    assert "private.example" not in page.html


def test_a_saved_world_is_named_as_such_and_keeps_its_path(tmp_path):
    log = Chronicle(tmp_path, "Ada", world="minecraft", minecraft={"land": "/home/someone/saves/valley"})
    page = report_of(log.ends(60))
    assert "bundled server on a saved world" in page["will"]
    assert page.rows_of("minecraft.land") == [["(withheld)", "not set"]] and "saves/valley" not in page.html


def test_a_game_leaves_out_the_village(tmp_path):
    sections = report_of(folkmoot.run("sally-anne", out=tmp_path)).sections
    assert {"sally_anne", "cost", "audit"} <= set(sections)
    assert not {"population", "map", "hearsay", "will"} & set(sections)


def test_discontent_weighs_villagers_alike_however_often_they_decide(tmp_path):
    log = Chronicle(tmp_path, "Ada", "Bo", "Cy")
    for who, hunger in (*[("Ada", 100)] * 5, ("Bo", 10), ("Bo", 30), ("Cy", 0)):
        log.log(who, notes.Offered(call=(who, "decide", 1), menu=("wait",), discontent=(hunger, *[0] * 8)))
    median = report_of(log.ends(60)).all("path", "stroke series c0")[1]  # after the curve of the living
    assert median["d"] == "M500 800"


def test_a_farmer_who_farms_and_a_chain_of_revenge_are_shown(tmp_path):
    log = Chronicle(tmp_path, "Ada", "Bo", "Cy")
    farming, waiting = Intent(option="tend_farm"), Intent(option="wait")
    log.log("Ada", notes.Decided(call=("Ada", "decide", 1), choice="", intent=farming, thought="", role="farmer"))
    for who, intent in [("Ada", farming), ("Bo", waiting)] * 10:
        log.log(who, percepts.ActionEnded(intent=intent, result="done", seconds=5))
    log.dies("Cy", by="Bo")
    log.sees("Ada", "Bo", "killed", "Cy")
    log.t = 61
    log.dies("Bo", by="Ada")
    page = report_of(log.ends(90))
    assert "at a median 2 times the village's rate" in page["roles"]
    assert "1 role 0 0.5 1 1.5 2" in page["roles"]
    assert "Bo killed Cy 0:00:00 Ada killed Bo 0:01:01; had seen the killing of Cy" in page["killings"]


def test_any_scored_scenario_shows_each_player_s_last_score(tmp_path):
    log = Chronicle(tmp_path, "Ada", "Bo", preset="craft-ladder")
    for who, score in (("Ada", 0.75), ("Bo", 1), ("Ada", 0.25)):
        log.t += 1
        log.log(who, scores.Scored(score=score))
    assert "Ada 0.250 Bo 1" in report_of(log.ends(9))["scores"]


@pytest.mark.skipif(not WILL_1.is_dir(), reason="the logs of Project Will are not here; set FOLKMOOT_WILL_1")
def test_the_imported_study_keeps_its_credit_and_equals_its_recount(tmp_path):
    page = report_of(folkmoot.import_will(WILL_1, out=tmp_path / "will"))
    assert "Monocola (2026), doi:10.5281/zenodo.21723921, licence CC-BY-4.0" in page["top"]
    assert "gemini-3.1-flash-lite" in page["top"]
    assert page.rows_of("Buriers") == [["16", "16", "16"]]
    assert ["275", "583", "275"] in [row[1:] for row in page.rows]
    assert page.rows_of("requests, in free words") == [["1,196", "ask"]]
    assert "attacks 59" in page["timeline"] and "thefts seen 68" in page["timeline"]
    assert "Actions aimed at the dead: 275 cases" in page["coordination"]
    assert "were not audited" in page["audit"]
    assert not {"discontent", "choices", "cost"} & set(page.sections)


def test_nothing_is_overwritten_and_a_report_comes_out_the_same_twice(feud):
    again = folkmoot.report(feud.parent)
    assert (feud.name, again.name) == ("report.html", "report-2.html")
    with pytest.raises(folkmoot.SetupError, match="already exists"):
        folkmoot.report(feud.parent, out=feud)
    assert again.read_bytes() == feud.read_bytes()


@pytest.mark.skipif(not shutil.which("chromium"), reason="chromium is not on the path")
def test_on_a_phone_it_fits_and_its_style_is_let_through_and_in_print_nothing_is_folded(feud):
    from playwright.sync_api import sync_playwright

    quiet = "--disable-gpu --disable-quic --disable-background-networking --disable-component-update --disable-sync"
    with sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=shutil.which("chromium"), args=quiet.split())
        tab, complaints = browser.new_page(viewport={"width": 360, "height": 700}), []
        tab.on("console", lambda message: complaints.append(message.text))
        tab.goto(feud.as_uri(), timeout=120_000)
        assert tab.evaluate("[document.documentElement.scrollWidth, getComputedStyle(document.body).maxWidth]") == [
            360,
            "960px",
        ]
        assert complaints == []
        hidden = "[...document.querySelectorAll('details :is(td, dd, p)')].filter(e => !e.checkVisibility()).length"
        folded = tab.evaluate(hidden)
        tab.emulate_media(media="print")
        assert folded > 0 == tab.evaluate(hidden)
