"""A game is an ordinary run: it audits, replays, resumes and exports, and planted faults are found."""

import gzip
from pathlib import Path

import pytest

import folkmoot
from folkmoot.engine import checkpoint
from tests.analysis.forgery import Forgery
from tests.folkmoot.engine.rehearsal import Rehearsal
from tests.werewolf.table import NINE, SILENCE, recorded, votes

_SCRIPT = votes(1, "P5") | votes(2, "P4") | votes(3, "P6") | {
    ("P3", "talk", 1): {"coming_out": "seer", "suspect": "P5"},
    ("P8", "vote", 1): SILENCE,
    ("P4", "attack", 1): "P8",
    ("P6", "attack", 1): "P8",
}  # fmt: skip
_A_FOURTH_DAY = {"kind": "phase_began", "actor": None, "data": {"day": 4, "phase": "vote"}}


@pytest.fixture(scope="module")
def game(tmp_path_factory):
    return recorded(tmp_path_factory.mktemp("werewolf") / "game", _SCRIPT, NINE, rounds=1)


def _heard_at_night(log):
    return log.first("heard", after=log.first("phase_began", phase="confer"))


FAULTS = {
    "it is not the player's choice": (1, lambda log: log.change(log.first("pointed"), target="v009")),
    "had not failed to answer": (1, lambda log: log.change(log.first("abstained"), cause=[1])),
    "the thought is not": (2, lambda log: log.change(log.first("deliberated"), thought="Planted.")),
    "the coming-out or the claims": (2, lambda log: log.change_part(log.first("said"), "slots", coming_out="wolf")),
    "the options are not": (4, lambda log: log.change(log.first("deliberated"), options=["v001", "v001"])),
    "other roles were dealt": (6, lambda log: log.change(log.first("role_learnt"), allies={"v004": "wolf"})),
    "not for this player": (6, lambda log: log.change(log.first("secret_learnt"), actor="v001")),
    "the result is wrong": (6, lambda log: log.change(log.first("secret_learnt", how="medium"), wolf=True)),
    "what is not public": (6, lambda log: log.change(log.first("announced", what="verdict"), role="madman")),
    "no wolf heard the wolves": (6, lambda log: log.change(_heard_at_night(log), actor="v001")),
    "in the night was seen": (6, lambda log: log.change(log.first("death"), how="attacked")),
    "gives another result": (7, lambda log: log.change(log.first("tallied", phase="attack"), guarded=True)),
    "not the one chosen": (7, lambda log: log.change(log.first("tallied"), chosen="v001")),
    "not what happened": (7, lambda log: log.change(log.first("announced", what="verdict"), counts={"v005": 9})),
    "has not won": (7, lambda log: log.change(log.first("game_ended"), winner="wolves")),
    "though a side has won": (7, lambda log: log.change(log.first("scored"), **_A_FOURTH_DAY)),
    "not this player's turn": (11, lambda log: log.erase(log.first("said"))),
    "passed over": (11, lambda log: log.erase(log.first("pointed", phase="guard"))),
    "did not hear": (11, lambda log: log.erase(log.first("heard"))),
}  # fmt: skip


def test_a_game_passes_the_audit_replays_and_exports(game, tmp_path):
    assert game.audit().passed
    assert folkmoot.replay(game)["identical"]
    dataset = folkmoot.open_run(folkmoot.export(game, out=tmp_path / "dataset", creators="Family, Given"))
    assert dataset.table("werewolf_turns") == game.table("werewolf_turns")
    assert dataset.stats()["winner"] == "village"


@pytest.mark.parametrize("why", FAULTS)
def test_a_planted_fault_is_found(game, tmp_path, why):
    (number, plant), log = FAULTS[why], Forgery(game.folder, list(game.events()), tmp_path / "forged")
    plant(log)
    assert any(why in breach.why for breach in folkmoot.open_run(log.folder).audit().rules[number - 1].examples)


def test_a_game_goes_on_the_same_from_a_checkpoint_at_any_instant():
    whole, broken = Rehearsal("werewolf").lives(3600), Rehearsal("werewolf")
    while not (engine := broken.builder.engine).is_over:
        broken.lives(engine.context.now + 1.5)
        broken.builder.start(broken.settings, checkpoint.unpack(checkpoint.pack(engine.snapshot())))
    assert broken.events == whole.events


def test_a_kept_game_with_maps_beliefs_and_a_strategy_opens_and_is_played_out(tmp_path):
    """It stopped on day 2, and is never made again."""
    kept = Path(__file__).with_name("kept") / "format-1.db.gz"
    (tmp_path / "run.db").write_bytes(gzip.decompress(kept.read_bytes()))
    run = folkmoot.open_run(tmp_path)
    assert (run.status()["events"], run.stats()["deaths"], run.stats()["winner"]) == (155, 2, None)
    assert list(run.calls(villager="v002"))[-1]["image"].startswith(b"\x89PNG")
    folkmoot.resume(run, duration="1h")
    assert run.status()["events"] > 155 and run.stats()["winner"] and run.audit().passed


def test_minds_in_processes_play_the_same_game_and_a_seat_can_have_its_own_model(tmp_path):
    settings = {"seats.2.model": "random", "mind.tom_order": 2}
    runs = [
        folkmoot.run("werewolf", out=tmp_path / minds, minds=minds, settings=settings)
        for minds in ("inline", "process")
    ]
    assert list(runs[0].events()) == list(runs[1].events())
    assert [each["model"] for each in runs[0].table("werewolf_players")] == ["baseline", "random", *["baseline"] * 3]


@pytest.mark.parametrize(("villagers", "model", "seed"), [(3, "baseline", 1), (9, "random", 2), (16, "baseline", 3)])
def test_tables_of_any_size_finish_without_a_breach(tmp_path, villagers, model, seed):
    roles = {
        "wolf": max(1, villagers // 4),
        "madman": villagers // 8,
        "seer": 1 + villagers // 16,
        "medium": villagers // 9,
    }
    settings = {f"werewolf.roles.{role}": count for role, count in roles.items()} | {"werewolf.rounds": 1}
    run = folkmoot.run("werewolf", out=tmp_path / "run", villagers=villagers, model=model, seed=seed, settings=settings)
    assert run.audit().passed and run.stats()["winner"] in ("village", "wolves")
