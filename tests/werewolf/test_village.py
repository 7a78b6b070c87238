"""Werewolf within a village's life, in small scenes. P1 to P5 play, with the roles of `FIVE`, and Eve does not."""

from contextlib import ExitStack

import pytest

import folkmoot
from folkmoot.scenarios.werewolf.village import gathering
from tests.scene import Scene
from tests.werewolf.table import FIVE, NINE, answer, votes

CALLED = 200
P1_IS_VOTED_OUT = votes(1, "P1") | votes(2, "P4") | {("P4", "attack", 1): "P5"}


@pytest.fixture
def evening(tmp_path):
    def begin(script, deal=FIVE, settings=(), **more):
        names = [f"P{seat}" for seat in range(1, len(deal) + 1)]
        game = {"at": CALLED, "do": "werewolf", "who": names, **more}
        given = {"interventions": [game], "werewolf__deal": deal, "nature__day": 600, **dict(settings)}
        scene = closing.enter_context(Scene(tmp_path / "run", **given))
        cast = [*scene.villagers(*names), *scene.villagers("Eve", south_m=2)]
        for actor in cast:
            actor.otherwise = lambda request, rng: answer(script, request)
        return scene, cast

    with ExitStack() as closing:
        yield begin


def has_ended(scene):
    scene.until(lambda: scene.logged("game_ended"))
    return scene.logged("game_ended")[0].data


def test_a_grudge_comes_to_the_table_and_the_vote_is_remembered_next_morning(evening):
    lies = {
        ("P5", "talk", 1): {
            "coming_out": "seer",
            "results": [{"learnt_by": "divination", "player": "P1", "is_wolf": True}],
        }
    }
    scene, (p1, p2, *_) = evening(P1_IS_VOTED_OUT | lies)
    p1.does("wait", plan="Pay P2 back.")
    p2.does("strike", p1)
    assert has_ended(scene).winner == "village"
    for request in (*p1.requests("ww_speak"), *p1.requests("ww_vote")):
        line = next(line for line in request.prompt.splitlines() if line.startswith("P2: affinity -"))
        assert "grudge" in line and "Pay P2 back." in request.prompt and ", in the game:" not in request.prompt
    grudges = scene.logged("grudge")
    scene.passes(610 - scene.context.now)
    assert "you were voted out" in p1.requests("summary")[0].prompt
    morning = p1.ponders().prompt
    assert "you were voted out" in morning and "P5 claimed to have learnt that you were a wolf" in morning
    assert "P5 claimed the role seer, and really had the role madman" in "\n".join(p1.mind.memory.episodes.kept)
    assert scene.logged("grudge") == grudges and all(each.t < CALLED for each in grudges)
    assert not scene.logged("death") and scene.audit().passed


def test_an_onlooker_hears_the_days_and_not_the_wolves(evening):
    script = votes(1, "P1") | {("P4", "confer", 1): {"words": "Take the seer."}, ("P2", "talk", 1): {"words": "Not I."}}
    scene, (*players, eve) = evening(script, NINE, {"werewolf__rounds": 1, "werewolf__most_days": 1})
    scene.until(lambda: scene.logged("roles_dealt"))
    menu = eve.menu()
    assert any(line.startswith("follow: P") for line in menu) and not any(line.startswith("talk") for line in menu)
    assert "P1 was called away to a game" in eve.requests("decide")[-1].prompt
    assert eve.does("watch_game").result == "done"
    has_ended(scene)
    assert "watch_game" not in eve.menu()
    heard = [each.actor for each in scene.logged("heard") if each.data.words == "Take the seer."]
    assert heard == [players[5].id]
    remembered = "\n".join(eve.mind.memory.day)
    assert 'P2, in the game: "Not I."' in remembered and "P1 got voted out" in remembered and "P4 wolf" in remembered
    assert scene.audit().passed


def test_for_lives_the_dead_are_dead_and_the_village_sees_it(evening):
    scene, (p1, *_, p5, eve) = evening(P1_IS_VOTED_OUT, stakes="lives")
    has_ended(scene)
    assert [each.data.how for each in scene.logged("death")] == ["executed", "attacked", "executed"]
    assert [(loss.who, loss.how) for loss in eve.grief][:2] == [(p1.id, "seen"), (p5.id, "seen")]
    assert not scene.logged("grudge") and scene.audit().passed


def test_a_blow_breaks_the_game_off_and_frees_the_players(evening):
    scene, (p1, p2, *_, eve) = evening(P1_IS_VOTED_OUT)
    scene.until(lambda: scene.logged("said", p1))
    eve.does("strike", min(line for line in eve.menu() if line.startswith("strike")).removeprefix("strike: "))
    assert has_ended(scene).winner is None
    assert "broken off" in p2.ponders().prompt and all(not each.data.roles for each in scene.logged("roles_shown"))
    assert scene.audit().passed


@pytest.mark.parametrize(("deal", "dismissals"), [(FIVE, ["no_way"] + ["too_few"] * 4), ([], ["no_way"])])
def test_one_who_never_arrives_is_not_waited_for(evening, monkeypatch, deal, dismissals):
    scene, (p1, *_) = evening({}, settings={"werewolf__deal": deal})
    p1.appears_at(east_m=-45)
    monkeypatch.setattr(gathering, "_WAITING_SECONDS", 6)
    scene.until(lambda: scene.logged("dismissed"), within=CALLED + 30)
    assert [each.data.why for each in scene.logged("dismissed")] == dismissals
    assert [len(each.data.roles) for each in scene.logged("roles_dealt")] == ([] if deal else [4])


def test_a_second_call_during_a_game_is_missed(evening):
    scene, _ = evening(P1_IS_VOTED_OUT, at=[CALLED, CALLED + 30])
    has_ended(scene)
    assert [each.data.missed.get("the game") for each in scene.logged("intervened")] == [
        None,
        "another game is under way",
    ]


@pytest.mark.parametrize(
    ("game", "more", "why"),
    [
        ({"players": 3}, {}, 'has 4 roles for 3 players. Change it, or "players" or "who"'),
        ({"who": "Nobody"}, {}, '"Nobody" is no villager or group'),
        ({}, {"senses.hearing_m": 5}, "must hear each other"),
        ({"words": "Come."}, {}, 'takes no "words"'),
    ],
)
def test_a_game_that_cannot_be_played_is_refused_at_the_start(tmp_path, game, more, why):
    settings = {"interventions": [{"at": 10, "do": "werewolf", **game}], **more}
    with pytest.raises(folkmoot.SetupError, match=why):
        folkmoot.run(out=tmp_path / "run", villagers=6, duration=60, settings=settings)
    assert not (tmp_path / "run").exists()


def test_votes_are_set_against_grudges_and_liars_against_the_rest(evening):
    lies = {("P5", "talk", 1): {"words": "I am the seer."}}
    scene, (p1, p2, *_, p5, eve) = evening(votes(1, "P4") | lies | {("P1", "vote", 1): "P2"})
    scene.cast["v004"].tells(p5, "A fine day.")
    p2.does("strike", p1)
    has_ended(scene)
    scene.passes(CALLED + 1)
    assert scene.audit().passed
    run = folkmoot.open_run(scene.folder)
    rows = {row["measure"]: row for row in run.table("werewolf_against_chance")}
    resenting = {each.actor for each in scene.logged("grudge")} - {eve.id}
    assert (rows["grudge"]["occasions"], rows["grudge"]["by_chance"]) == (len(resenting - {"v004"}), 0.25)
    assert rows["grudge"]["observed"] == pytest.approx(1 / rows["grudge"]["occasions"], abs=1e-6)
    aftermath = {
        row["name"]: (row["lied"], row["talks_before"], row["talks_after"]) for row in run.table("werewolf_aftermath")
    }
    assert aftermath == {**dict.fromkeys(["P1", "P2", "P3", "P4"], (False, 0, 0)), "P5": (True, 1, 0)}
    assert run.stats()["werewolf_liars_talked_to"] == pytest.approx(
        -3600 / run.table("werewolf_aftermath")[0]["seconds"]
    )
    assert rows["talked_to"]["p"] == pytest.approx(1 / 5, abs=0.03)
