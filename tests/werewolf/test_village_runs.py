"""Whole villages with games in them: secrecy, the audit, replay, resuming, and what is shown."""
# ruff: noqa: F811

import json
import subprocess
import sys
import time
from itertools import zip_longest

import pytest
import tomlkit
from hypothesis import example, given, settings
from hypothesis import strategies as st

import folkmoot
from brain.models import baseline
from brain.models.providers.rules import draw
from folkmoot.scenarios.werewolf.village.chance import gap_and_p, p_of_count
from folkmoot.scenarios.werewolf.village.host import VillageHost
from ledgers.calls import Answer
from ledgers.draws import chance, stream
from ledgers.runfile.reader import RunReader
from tests.analysis.forgery import Forgery
from tests.analysis.mutation import breaches
from tests.folkmoot.engine.rehearsal import Rehearsal
from tests.folkmoot.viewer.onlooking import Client
from tests.studies.conftest import stub  # noqa: F401
from tests.werewolf.table import PHASES

pytestmark = pytest.mark.filterwarnings("ignore:.*breaches rule:RuntimeWarning")
SEVEN = ["wolf", "wolf", "seer", "bodyguard", "madman", "villager"]
PEOPLE = [{"name": f"P{seat}", "start_at": [seat - 5, 1]} for seat in range(1, 10)]
GAME = {"at": 20, "do": "werewolf", "who": [f"P{seat}" for seat in range(1, 8)]}
SMALL = {"villagers": 9, "people": PEOPLE, "interventions": [GAME | {"every": 300}], "duration": 600, "minds": "inline"}


class Twin(Rehearsal):
    """P1 is a villager, and P8 and P9 look on. What is said by day and voted is the same whatever the deal."""

    def __init__(self, deal, shared, secret):
        self._shared, self._secret, self.times = shared, secret, {}
        rules = {"werewolf.deal": ["villager", *deal], "werewolf.rounds": 1, "nature.day": 100}
        super().__init__(**SMALL | rules | {"interventions": [GAME]})
        self.lives(130)

    def submit(self, request, t):
        super().submit(request, t)
        self.times[request.key] = t

    def result(self, key, timeout=None):
        request, phase = self._open.pop(key), PHASES.get(key.purpose)
        if key.purpose == "decide":
            menu = request.schema["properties"]["choice"]["enum"]
            choice = "watch_game" if "watch_game" in menu else "wait"
            return Answer(key, baseline.answer(request, stream(0, *key)) | {"choice": choice})
        value = draw(request.schema, stream(self._secret if phase == "divine" else self._shared, *key))
        if phase == "confer":
            value["words"] = f"secret {self._secret}"
        if phase in ("vote", "attack", "guard"):
            options = request.schema["properties"][phase]["enum"]
            value[phase] = min(options, key=lambda name: chance(self._shared, phase, request.facts["day"], name))
        return Answer(key, value | ({"thought": f"secret {self._secret}"} if phase and key.villager != "v001" else {}))

    @property
    def public(self):
        """What all are told, and when, from the records alone."""
        for event in self.events:
            if event.kind == "tallied":
                yield event.t, (event.data.day, event.data.phase, None if event.data.guarded else event.data.chosen)
            elif event.kind == "game_ended":
                yield event.t, self._secret  # the roles are shown

    def asked_before(self, t):
        outsiders = (each for each in self.requests if each.key.villager in ("v001", "v008", "v009"))
        return [(self.times[each.key], each) for each in outsiders if self.times[each.key] < t]


def compared(deal, other, shared):
    twins = Twin(deal, shared, 100), Twin(other, shared, 101)
    steps = zip_longest(*(twin.public for twin in twins), fillvalue=(130, None))
    parting = next((min(one[0], two[0]) for one, two in steps if one[1] != two[1]), 130)
    return [twin.asked_before(parting) for twin in twins]


def test_neither_a_player_nor_an_onlooker_is_asked_otherwise_for_what_it_may_not_know():
    reached = set()

    @settings(max_examples=5)
    @example(SEVEN, SEVEN[::-1], 3)
    @given(st.permutations(SEVEN), st.permutations(SEVEN), st.integers(0, 99))
    def holds(deal, other, shared):
        one, two = compared(deal, other, shared)
        assert one == two
        reached.update((each.key.purpose, each.facts.get("day")) for _, each in one if each.key.villager == "v001")
        reached.update("watched" for _, each in one if each.key.villager > "v007" and "voted out" in each.prompt)

    holds()
    assert {("ww_vote", 1), ("summary", None), "watched"} <= reached


def test_a_leak_to_onlookers_is_found(monkeypatch):
    monkeypatch.setattr(VillageHost, "in_game", {"talk": "aloud", "confer": "aloud"})
    one, two = compared(SEVEN, SEVEN, shared=3)
    assert one != two


@pytest.fixture(scope="module")
def village(tmp_path_factory):
    return folkmoot.run("werewolf-village", out=tmp_path_factory.mktemp("games") / "run", settings=SMALL)


def test_two_games_pass_the_audit_replay_and_are_each_shown(village, tmp_path):
    assert village.audit().passed and folkmoot.replay(village)["identical"]
    games, figures = village.table("werewolf_results"), village.stats()
    assert figures["werewolf_games"] == 2 and figures["winner"] == games[1]["winner"] and figures["score"] is None
    assert [row["game"] for row in village.table("werewolf_players")] == [1] * 7 + [2] * 7
    assert village.stats(since=games[0]["ended_t"] + 1)["werewolf_games"] == 1
    folkmoot.report(village, out=tmp_path / "report.html")
    page = (tmp_path / "report.html").read_text(encoding="utf-8")
    assert "Game 1, at" in page and "Game 2, at" in page and 'id="talk"' in page
    dataset = folkmoot.export(village, out=tmp_path / "dataset", creators=["Folkmoot"])
    assert folkmoot.verify(dataset)["passed"] and folkmoot.open_run(dataset).table("werewolf_results") == games


def test_the_viewer_has_each_game_and_hides_its_secrets_but_not_the_village(village):
    client, games = Client(village.folder), village.table("werewolf_results")
    shown, hidden = (client.ask("chronicle", veiled=veiled)["games"] for veiled in (False, True))
    assert [each["start"] for each in hidden] == [each["began_t"] for each in games]
    assert all(each["roles"] for each in shown) and not any(each["roles"] for each in hidden)
    kinds = {entry["kind"] for entry in client.whole_feed(veiled=True)}
    assert {"decided", "said", "announced"} <= kinds
    assert kinds.isdisjoint({"roles_dealt", "deliberated", "secret_learnt", "came_out", "pointed"})
    during = games[0]["began_t"] + 20
    pages = [client.ask("villager", who=who, t=during, veiled=True) for who in ("v001", "v009")]
    assert "were dealt" not in json.dumps(pages) and pages[1]["decision"]
    calls = [{"who": "v001", "purpose": purpose, "ordinal": 1, "veiled": True} for purpose in ("ww_speak", "decide")]
    assert [client.get("/api/call", params=call).status_code for call in calls] == [409, 200]
    found = client.ask("feed", t=during, topics="speech", search="suspect", veiled=True)["entries"]
    assert found and all(entry["t"] <= during for entry in found)


@pytest.mark.parametrize(
    ("kind", "changes", "number", "why"),
    [
        ("summoned", {"stakes": "lives"}, 1, "no intervention called"),
        ("summoned", {"actor": "v009"}, 1, "not those who were called"),
        ("roles_shown", {"roles": {"v001": "wolf", "v002": "wolf"}}, 6, "other roles were dealt"),
        ("game_watched", {"seen_from": [0, 0, 0]}, 5, "the onlooker was"),
        ("game_watched", {"roles": {"v001": "wolf"}}, 6, "not public"),
        ("beliefs_stated", {"living": 1}, 2, "the beliefs are not those"),
    ],
)
def test_the_audit_finds_a_planted_fault(village, tmp_path, kind, changes, number, why):
    forgery = Forgery(village.folder, list(village.events()), tmp_path / "forged")
    forgery.change(forgery.first(kind), **changes)
    assert why in breaches(folkmoot.open_run(forgery.folder).audit(), number)


def test_it_resumes_from_a_kill_in_the_middle_of_a_game(stub, tmp_path):
    given = SMALL | {"model": "ollama/pebble", "duration": 130, "interventions": [GAME]}
    whole = folkmoot.run(out=tmp_path / "whole", settings=given)
    (tmp_path / "s.toml").write_text(tomlkit.dumps(given))
    command = [sys.executable, "-m", "folkmoot", "run", tmp_path / "s.toml", "--out", tmp_path / "cut"]
    attempts, stub.latency = len(stub.log), 0.03
    with subprocess.Popen(command) as cut:
        while len(stub.log) < 1.8 * attempts and cut.poll() is None:
            time.sleep(0.01)
        cut.kill()
    reader = RunReader(tmp_path / "cut")
    assert reader.meta["status"] == "running" and "game_ended" not in reader.event_counts()
    assert any(next(whole.events(kind="roles_dealt"))["t"] < t for t in reader.checkpoint_times())
    stub.latency = 0
    assert list(folkmoot.resume(tmp_path / "cut").events()) == list(whole.events())


def test_chance():
    assert p_of_count(3, [0.5] * 3) == 0.25 and p_of_count(1, [0.1, 0.2]) == pytest.approx(2 * (1 - 0.9 * 0.8))
    gap, p = gap_and_p([([-3], [0, 0, 0, 1])] * 2)
    assert gap == -3.25 and p == pytest.approx(1 / 25, abs=0.015)
