"""What is done to a village: what villagers make of it, and what the log, the audit and the pages make of it."""

import json
import os
import subprocess
import sys
import time

import pytest
import tomlkit
from hypothesis import given
from hypothesis import strategies as st

import folkmoot
from ledgers.runfile.reader import RunReader
from tests.analysis.forgery import Forgery
from tests.analysis.report.page import report_of
from tests.folkmoot.viewer.onlooking import Client
from tests.studies.study import EVERYTHING, INTERVENTIONS, PLAIN, THEFT, WORDS
from world_configs.loading import load_settings
from world_configs.studies import Scheduled

RUMOUR = {"at": 60, "do": "tell", "who": "Ada", "label": "well", "words": WORDS, "news": THEFT}


def planned(stage, *interventions, **settings):
    scene = stage(interventions=list(interventions), **settings)
    return scene, *scene.villagers("Ada", "Bo", "Cy", within_m=4), *scene.villagers("Di", east_m=30)


def test_founders_begin_with_the_past_that_the_settings_give(studied):
    system = {call["call"][0]: call["system"] for call in studied.calls(until=1)}
    assert "Your past: You and Bo were driven out.\nYour group: exiles\nThe others of your group: Bo" in system["v001"]
    assert "driven out" not in system["v002"]
    first = {(row["owner"], row["other"]): row["affinity"] for row in studied.table("affinity", until=1)}
    assert first == {("v001", "v002"): 40, ("v001", "v003"): -35}
    assert next(studied.events(kind="items", villager="Bo"))["data"]["change"] == {"bread": 9}
    assert "killings_with_prior_cause" not in studied.stats()["fixed_by_settings"], "-35 opens the gate with no grudge"


def test_a_planted_rumour_is_remembered_passed_on_and_traced_to_its_intervention(stage):
    scene, ada, bo, cy, di = planned(stage, RUMOUR)
    scene.passes(60)
    assert f'someone whom you did not see told you: "{WORDS}"' in ada.ponders().prompt
    assert WORDS not in bo.ponders().prompt and ada.grudges_against(bo) == []
    ada.tells(cy, "Bo stole from you, Cy.", news=(bo, "stole_from", cy))
    assert "Bo stole from you" not in di.ponders().prompt
    assert scene.audit().passed
    run = folkmoot.open_run(scene.folder)
    assert run.stats()["reach"] == {"well": 3}
    contacts = run.hearsay(item="well")["hearsay_contacts"]
    assert [(row["villager_name"], row["how"], row["hops"]) for row in contacts] == [
        ("Ada", "told", 0),
        ("Bo", "heard", 1),
        ("Cy", "heard", 1),
    ]
    assert [(row["item"], row["how"]) for row in run.table("distortions")] == [("Bo stole from Cy", "planted")]


def test_a_story_without_news_travels_in_free_words_and_is_nobodys_own(stage):
    scene, ada, _, cy, _ = planned(stage, RUMOUR | {"news": None, "words": "The well is poisoned."})
    scene.passes(60)
    ada.tells(cy, "They say the well is bad.", tell={"says": "the well is bad", "source": "1"})
    assert scene.audit().passed
    stats = folkmoot.open_run(scene.folder).stats()
    assert (stats["reach"], stats["free_news_begun"], stats["free_news_retold"]) == ({"well": 3}, 0, 1)


def test_a_staged_killing_is_seen_by_its_witnesses_alone_and_is_nobodys_choice(stage):
    deed = {"who": "Ada", "did": "killed", "whom": "Bo"}
    scene, ada, bo, cy, di = planned(stage, {"at": 60, "do": "stage", "deed": deed, "who": "Di", "label": "it"})
    di.sleeps()
    scene.passes(90)
    assert {event.actor for event in scene.logged("witnessed")} == {ada.id, di.id}
    assert di.grudges_against(ada) == ["killing_seen"] and cy.grief == [] and bo.id not in scene.context.lives
    assert scene.audit().passed
    stats = folkmoot.open_run(scene.folder).stats()
    assert (stats["deaths"], stats["killings"], stats["killers"], stats["reach"]) == (1, 0, 0, {"it": 2})


def test_news_of_a_staged_theft_is_true_and_the_goods_have_moved(stage):
    scene, ada, bo, cy, di = planned(
        stage, {"at": 60, "do": "stage", "deed": THEFT, "who": "Ada", "goods": {"bread": 9}}
    )
    cy.has(bread=2)
    scene.passes(70)
    assert (bo.carries, cy.carries, cy.grudges_against(bo)) == ({"bread": 2}, {}, ["theft"])
    ada.tells(cy, "Bo stole from you.", news=(bo, "stole_from", cy))
    assert [event.data.true for event in scene.logged("news_told")] == [True]
    assert not scene.logged("theft") and not scene.logged("witnessed", di)


def test_a_villager_notices_goods_that_come_and_go(stage):
    give, take = (
        {"at": at, "do": do, "who": "Ada", "goods": {"bread": n}} for at, do, n in ((30, "give", 3), (40, "take", 5))
    )
    scene, ada, *_ = planned(stage, give, take)
    scene.passes(45)
    prompt = ada.ponders().prompt
    assert "you found 3 bread among your things" in prompt and "3 bread went missing" in prompt
    assert ada.carries == {}


def test_a_famine_leaves_next_to_nothing_to_gather_until_it_is_over(tmp_path):
    famine = {"at": "20m", "do": "remove", "what": "food", "lasts": "20m"}
    run = folkmoot.run(out=tmp_path, villagers=6, duration="1h", settings={"interventions": [famine]})
    before, during, after = (run.stats(since=1200 * n + 5, until=1200 * (n + 1))["food_gathered"] for n in range(3))
    assert before > 10 and during == 0 and after > 10


def test_what_is_removed_from_an_area_is_still_found_outside_it(stage):
    scene, *_ = planned(stage, {"at": 30, "do": "remove", "what": "wood", "near": [0, 0], "within_m": 20, "lasts": 60})
    origin = scene.context.world.origin

    def metres_to_trees():
        return [origin.distance_to(at) for at in scene.context.senses.around.find("oak_log", origin, 60, 500)]

    before = metres_to_trees()
    scene.passes(40)
    assert metres_to_trees() == [metres for metres in before if metres > 20] != before
    scene.passes(60)
    assert metres_to_trees() == before


def test_one_whose_subject_has_died_is_logged_as_missed(studied):
    (missed,) = (row for row in studied.table("interventions") if not row["done"])
    assert (missed["t"], missed["missed"]) == (450, "Cy (dead)")
    assert (studied.stats()["interventions_done"], studied.stats()["interventions_missed"]) == (11, 1)


def test_a_setting_that_is_set_holds_from_then_on_also_in_minds_of_their_own(tmp_path):
    change = {"at": 300, "do": "set", "settings": {"talk.news_slot": False}}
    settings = PLAIN | {"villagers": 4, "duration": 600, "interventions": [change]}
    inline, apart = (folkmoot.run(out=tmp_path / how, settings=settings, minds=how) for how in ("inline", "process"))
    assert list(inline.events()) == list(apart.events())
    slots = {
        (call["t"] > 300, "news" in call["schema"]["properties"])
        for call in apart.calls()
        if call["call"][1] == "speak"
    }
    assert slots == {(False, True), (True, False)}


def test_a_run_with_interventions_passes_the_audit_and_replays(studied):
    assert studied.audit().passed
    assert folkmoot.replay(studied)["identical"]


@pytest.mark.parametrize("stop", [150.05, 200, 400.05, 600])
def test_it_goes_on_alike_from_a_checkpoint_in_the_middle_of_any(studied, tmp_path, stop):
    fork = folkmoot.fork(studied, at=stop, out=tmp_path / "fork", settings={"duration": stop})
    assert list(folkmoot.resume(fork, duration=700).events()) == list(studied.events())


@pytest.mark.skipif(os.name != "posix", reason="sends POSIX signals")
def test_it_resumes_after_a_kill(stub, tmp_path):
    settings = EVERYTHING | {"model": "ollama/pebble"}
    whole = folkmoot.run(out=tmp_path / "whole", settings=settings)
    (tmp_path / "s.toml").write_text(
        tomlkit.dumps({k: v for k, v in settings.items() if "." not in k} | {"nature": {"day": 300}})
    )
    attempts, stub.latency = len(stub.log), 0.01
    with subprocess.Popen(
        [sys.executable, "-m", "folkmoot", "run", tmp_path / "s.toml", "--out", tmp_path / "cut"]
    ) as cut:
        while len(stub.log) < 1.6 * attempts and cut.poll() is None:
            time.sleep(0.01)
        cut.kill()
    assert RunReader(tmp_path / "cut").meta["status"] == "running"
    stub.latency = 0
    assert list(folkmoot.resume(tmp_path / "cut").events()) == list(whole.events())


def test_a_fork_can_add_one_and_name_those_whose_names_were_drawn(studied, tmp_path):
    name = next(studied.events(kind="arrived", villager="v005"))["data"]["persona"]["name"]
    added = {"interventions": [{"at": 550, "do": "tell", "who": name, "words": "Rain is coming.", "label": "rain"}]}
    (tmp_path / "more.toml").write_text(tomlkit.dumps(added))
    fork = folkmoot.fork(studied, at=550, add=tmp_path / "more.toml", out=tmp_path / "fork")
    assert list(fork.events(until=550)) == list(studied.events(until=550))
    assert [row["label"] for row in fork.table("interventions", since=501)] == ["rain", "give-3"]
    assert fork.audit().passed and folkmoot.replay(fork)["identical"]
    with pytest.raises(folkmoot.SetupError, match="the past is shared up to 560 s"):
        folkmoot.fork(studied, at=560, add=tmp_path / "more.toml", out=tmp_path / "late")


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"who": "Adda"}, '"Adda" is no villager or group. Did you mean "Ada"?'),
        ({"news": THEFT | {"who": "exiles"}}, '"exiles" is no villager.'),
        ({"at": "2h"}, "it is due at 2h, and the run ends at 11m40s"),
        ({"at": -5}, "must be at least 0"),
        ({"who": "Di", "at": 10}, "Di arrives at 1m"),
        ({"words": None}, '"tell" needs "words"'),
        ({"goods": {"bread": 1}}, '"tell" takes no "goods"'),
        ({"do": "whisper"}, 'must be "tell"'),
        ({"label": "a.b"}, "a label is 1 to 40"),
        ({"until": 5}, '"until" ends a repetition'),
        ({"do": "give", "words": None, "news": None, "goods": {"bred": 1}}, 'Did you mean "bread"?'),
        (
            {"do": "set", "words": None, "news": None, "who": None, "settings": {"seed": 2}},
            "cannot be set during a run",
        ),
        ({"do": "set", "words": None, "news": None, "who": None, "settings": {"talk.turnz": 2}}, '"talk.turns"'),
        ({"do": "arrive", "words": None, "news": None, "who": None, "person": {"name": "Ada"}}, "is used twice"),
        (
            {"do": "arrive", "words": None, "news": None, "who": None, "person": {"start_at": [0, 900]}},
            "off the island",
        ),
    ],
)
def test_what_cannot_be_done_is_refused_before_anything_is_written(tmp_path, changes, words):
    with pytest.raises(folkmoot.SetupError) as refusal:
        folkmoot.run(out=tmp_path / "run", settings=PLAIN | {"interventions": [INTERVENTIONS[1], RUMOUR | changes]})
    assert words in str(refusal.value) and not (tmp_path / "run").exists()


def test_a_share_of_the_duration_becomes_a_time_once():
    settings = load_settings(
        "village", {"duration": "1h", "interventions": [RUMOUR | {"who": "all", "at": ["25%", "end"]}]}
    )
    assert settings.model_dump()["interventions"][0]["at"] == [900, 3600]


@given(st.floats(0, 1000), st.none() | st.floats(10, 500), st.floats(0, 3000))
def test_the_times_that_are_set_are_as_many_as_are_counted(at, every, end):
    entry, times = Scheduled(at=round(at, 3), every=every and round(every, 3)), [-0.001]
    while (due := entry.next_time(round(times[-1] + 0.001, 3))) is not None and due <= round(end, 3):
        times.append(due)
    assert len(times) - 1 == entry.count_until(round(end, 3))


BREACHES = {
    "did not tell this villager that": lambda log: log.change(log.first("informed"), words="Something else."),
    "its words are not those": lambda log: log.change(log.first("intervened", do="tell"), words="Something else."),
    "the log of deeds says otherwise": lambda log: log.change(log.first("intervened", do="tell"), true=True),
    "did not name these goods": lambda log: log.change(log.first("items", why="intervention"), change={"coal": 9}),
    "no intervention caused it": lambda log: log.change(log.first("items", why="dug"), why="intervention"),
    "not the deed that the intervention names": lambda log: log.change(log.first("staged"), doer="v001"),
    "no intervention of that kind": lambda log: log.change(log.first("moved"), cause=[1]),
    "did not set that": lambda log: log.change(log.first("settings_changed"), changes={"talk.turns": 9}),
    "due more often than it is logged": lambda log: log.erase(log.first("intervened", do="remove")),
    "give nobody this past": lambda log: log.change(log.first("briefed"), story="You are a king."),
    "no such question": lambda log: log.change(log.first("interviewed"), question="Who is Zed?"),
}


@pytest.mark.parametrize("why", BREACHES)
def test_the_audit_finds_what_no_intervention_did(studied, tmp_path, why):
    log = Forgery(studied.folder, list(studied.events()), tmp_path / "forged")
    BREACHES[why](log)
    found = [example.why for rule in folkmoot.open_run(log.folder).audit().rules for example in rule.examples]
    assert any(why in each for each in found), found


def test_why_the_timeline_and_the_report_show_them(copy):
    client, grudge = Client(copy.folder), next(copy.events(kind="grudge", since=400))
    steps = [step["text"] for step in client.ask("why", seq=grudge["seq"])]
    assert "Staged, and chosen by nobody: Di killed Cy" in steps
    assert "The intervention murder staged that Di killed Cy, before Ada" in steps
    assert json.dumps(client.ask("chronicle")["marks"]).count('"intervened"') == 12
    page = report_of(copy).html
    assert "told Ada the false news that Bo stole from Cy" in page and "Food gathered a minute" in page
