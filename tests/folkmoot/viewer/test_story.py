"""What the viewer tells of a run is what the run holds."""

import asyncio
import math
from unittest import mock

import pytest

import folkmoot
from analysis.logbook import Logbook
from brain.mind import Mind
from folkmoot.engine import checkpoint
from folkmoot.viewer import log_query, minds, why
from folkmoot.viewer.log_query import LogQuery
from folkmoot.viewer.overview import RunOverview
from folkmoot.viewer.wording import Narrator
from ledgers.runfile.writer import RunWriter
from tests.analysis.neighbours import NOTE, PLAN, VIEW
from tests.folkmoot.viewer.onlooking import EVERY_TOPIC, HOSTILE, Client
from tests.scene import Scene
from world_configs.people import Person


def test_why_walks_from_a_killing_through_the_grudge_to_the_trespass(feud):
    steps = Client(feud.folder).ask("why", seq=feud.logged("death")[0].seq)
    assert [step["text"] for step in steps if step["kind"] != "offered"] == [
        "Ada killed Bo",
        "Ada attacked Bo",
        "Ada set out to fight Bo",
        "Ada chose fight: Bo",
        "Ada formed a grudge against Bo, for a trespass",
        "Ada witnessed that Bo trespassed on Ada",
        "Bo trespassed on Ada",
        "Bo set out to enter the house of Ada",
        "Bo chose enter house: Ada",
    ]


def test_why_follows_a_rumour_back_to_the_deed_and_says_where_it_was_cut(feud, monkeypatch):
    client, said = Client(feud.folder), feud.logged("said")[0].seq
    assert "Ada killed Bo" in [step["text"] for step in client.ask("why", seq=said)]
    monkeypatch.setattr(why, "MOST_STEPS", 4)
    steps = client.ask("why", seq=said)
    assert len(steps) <= 4
    assert any(step["more"] for step in steps)


def test_a_villagers_page_holds_nothing_from_later(feud):
    client, death = Client(feud.folder), feud.logged("death")[0]
    before, after = (client.ask("villager", who="v003", t=t) for t in (death.t - 0.01, death.t))
    assert before["ledgers"]["Grief"] == []
    assert [line["text"] for line in after["ledgers"]["Grief"]] == ["Ada killed Bo"]


def test_the_last_decision_comes_with_its_menu_and_the_very_prompt_that_was_sent(feud):
    client = Client(feud.folder)
    decision = client.ask("villager", who="v001", t=feud.logged("attack")[0].t)["decision"]
    request = next(each for each in feud.requests if list(each.key) == decision["call"])
    call = client.ask("call", **dict(zip(("who", "purpose", "ordinal"), decision["call"], strict=True)))
    assert (decision["choice"], decision["menu"]) == ("fight: Bo", request.schema["properties"]["choice"]["enum"])
    assert (call["system"], call["prompt"]) == (request.system, request.prompt)
    assert '"fight: Bo"' in call["answer"]


@pytest.mark.parametrize("is_forked", [False, True])
def test_a_mind_made_again_from_the_log_is_the_one_in_the_checkpoint(hamlet, is_forked, tmp_path, monkeypatch):
    monkeypatch.setattr(minds, "_BOOKMARK_EVENTS", 150)
    monkeypatch.setattr(log_query, "_STRETCH", 1000)
    changes = {"memory.episodes": 10, "memory.summaries": 1, "duration": "12m"}
    run = folkmoot.fork(hamlet, at="10m", out=tmp_path, settings=changes) if is_forked else hamlet
    with RunWriter.reopen(run.folder) as writer:
        saved = checkpoint.unpack(writer.last_checkpoint().state).minds
    reader = LogQuery(run.folder)
    logbook = Logbook(reader)
    assert len(saved) >= 6
    for who, state in saved.items():
        biography = minds.MindHistory(reader, who, logbook.history[0])
        made = asyncio.run(biography.at(logbook.last_seq)).mind.state
        real = Mind(logbook.settings, (), Person(), state).state
        assert (made.memory, made.ledgers, made.beliefs) == (real.memory, real.ledgers, real.beliefs)
        assert (made.feelings.goal, made.role, made.card) == (real.feelings.goal, real.role, real.card)


def test_the_timeline_marks_what_stats_counts(hamlet, neighbours):
    assert neighbours.stats()["agreements_broken"] > 0
    for run in (hamlet, neighbours):
        marks, stats = [mark["kind"] for mark in Client(run.folder).ask("chronicle")["marks"]], run.stats()
        assert marks.count("agreement_settled") == stats["agreements_broken"]
        assert (marks.count("marriage"), marks.count("birth")) == (stats["marriages"], stats["births"])


def test_the_gauges_are_those_of_each_menu(hamlet):
    gauges = Client(hamlet.folder).ask("gauges", who="v002")
    menus = hamlet.events(villager="v002", kind="offered")
    assert len(gauges["axes"]) == 9
    assert gauges["readings"] == [[menu["t"], menu["data"]["discontent"]] for menu in menus]


def place_on(track, t):
    place = max(place for place, fix in enumerate(track) if fix[0] <= t)
    since, x, z, walking = track[place]
    until, to_x, to_z, _ = track[place + 1] if walking else (math.inf, x, z, False)
    share = (t - since) / (until - since)
    return x + (to_x - x) * share, z + (to_z - z) * share


def test_a_walker_is_drawn_near_where_it_really_was_across_the_ends_of_reels(tmp_path):
    truth = {}
    with Scene(tmp_path) as scene:
        (ada,) = scene.villagers("Ada")
        ada.begins("scout", "west")
        while not scene.logged("walked") or len(truth) < 100:
            scene.passes(1)
            truth[scene.context.now] = scene.context.senses.around.position_of(ada.id)
    with mock.patch("folkmoot.viewer.playback.reel_seconds", return_value=3):
        client = Client(tmp_path)
    tracks = {number: client.ask("reel", number=number)["people"][ada.id]["track"] for number in range(40)}
    errors = [math.dist(place_on(tracks[t // 3], t), (at.x, at.z)) for t, at in truth.items()]
    assert max(at.distance_to(min(truth.values())) for at in truth.values()) > 20
    assert max(errors) < 3


def test_a_search_finds_what_the_feed_shows_in_any_case_or_width(feud):
    client = Client(feud.folder)
    found = client.ask("feed", t=0, topics=EVERY_TOPIC, search="ｅｌｍＷＩＣＫ  cy")
    assert [entry["words"] for entry in found["entries"]] == [f"Ada killed Bo. {HOSTILE} at Elmwick"]
    assert client.ask("feed", t=0, topics="deeds", search="killed")["found"] == 1
    assert client.ask("feed", t=0, topics=EVERY_TOPIC, search="%")["found"] == 0


def test_the_feeds_pages_hold_each_utterance_once(hamlet):
    spoken = [entry["seq"] for entry in Client(hamlet.folder).whole_feed() if entry["kind"] == "said"]
    assert spoken[::-1] == [event["seq"] for event in hamlet.events(kind="said")]


def test_a_rumour_is_placed_where_each_villager_met_it(feud):
    client, heard = Client(feud.folder), feud.logged("heard", feud.cast["v004"])[0]
    (item,) = client.ask("hearsay", search="ada killed")["news"]["items"]
    (said,) = client.ask("feed", t=0, topics="speech", search="elmwick")["entries"]
    assert said["spreads"] == {"name": "place:elmwick", "news": item["key"]}
    last = client.ask("spread", key=item["key"])["contacts"][-1]
    assert (last["who"], last["teller"], last["hops"], last["at"]) == ("v004", "v003", 1, list(heard.data.heard_from))
    assert [place["name"] for place in client.ask("chronicle")["places"]] == ["Elmwick"]


def test_hearsay_lists_what_the_command_counts_and_finds_words_in_any_order(feud):
    client, totals = Client(feud.folder), folkmoot.open_run(feud.folder).hearsay()["totals"]
    listed = client.ask("hearsay")
    assert {kind: listed[kind]["found"] for kind in totals} == {kind: totals[kind]["items"] for kind in totals}
    assert [each["item"] for each in client.ask("hearsay", search="BO  kill")["news"]["items"]] == ["Ada killed Bo"]


@pytest.mark.parametrize(
    "preset",
    ["tokens", "group-sum", "sally-anne", "craft-ladder", pytest.param("werewolf", marks=pytest.mark.werewolf)],
)
def test_every_event_and_villager_of_every_scenario_can_be_shown(preset, tmp_path):
    folkmoot.run(preset, out=tmp_path, duration="90s")
    client, chronicle = Client(tmp_path), RunOverview()
    for event in LogQuery(tmp_path).events():
        chronicle.observe(event)
        assert "v00" not in Narrator(chronicle).entry(event)["text"]
    people = client.ask("reel", number=0)["people"]
    assert people.keys() == chronicle.people.keys()
    assert all(life["track"] and client.ask("villager", who=who, t=90)["facts"] for who, life in people.items())


def test_leave_releases_denials_and_plans_are_told_in_words(neighbours):
    client = Client(neighbours.folder)
    told = {each[part] for each in client.whole_feed() for part in ("text", "note")}
    assert told >= {
        "Ada released Bo from their agreement",
        "Ada gave Bo 5m more to deliver",
        "Cy counts an agreement with Di as unmet: Cy tried to deliver, and could not",
        "Nobody heard Cy’s news: the people in it were not named aloud",
        "denies that Cy stole from Ada",
        "lets Bo use the house, chest",
        "no longer lets Cy use the house",
        "Bo took, with leave, from Ada",
    }
    early, late = (client.ask("villager", who="v001", t=t) for t in (5, 1e9))
    assert "plan" not in dict(early["facts"]) and early["memories"]["Standing note"] == []
    assert dict(late["facts"])["plan"] == PLAN
    lines = {title: [line["text"] for line in lines] for title, lines in (late["memories"] | late["ledgers"]).items()}
    assert (lines["Standing note"], lines["Views of people"]) == ([NOTE], [f"Bo: {VIEW}"])
    assert lines["Invitations"] == ["Bo may use Ada’s house", "Bo may use Ada’s chest"]
