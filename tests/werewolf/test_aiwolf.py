"""Importing contest logs: a small one of our own, and the real ones where they are to be had."""

import os
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import folkmoot

REAL = sorted((Path(__file__).parents[3] / "shared" / "aiwolf").glob("*/*.log"))
_ROLES = ("VILLAGER", "BODYGUARD", "SEER", "WEREWOLF", "POSSESSED")


def statuses(day, dead=()):
    return [
        f"{day},status,{n},{role},{'DEAD' if n in dead else 'ALIVE'},team{n},P{n}" for n, role in enumerate(_ROLES, 1)
    ]


GAME = [
    *statuses(0),
    *("0,talk,0,0,2,こんにちは, all", "0,talk,1,0,1,Over", "0,divine,3,1,HUMAN"),
    *statuses(1),
    *("1,vote,1,5", "1,vote,2,1", "1,vote,3,1", "1,vote,4,5", "1,execute,5,POSSESSED"),
    *("1,divine,3,4,WEREWOLF", "1,guard,2,3,SEER", "1,attackVote,4,3", "1,attack,3,false"),
    *statuses(2, dead=[5]),
    *("2,talk,0,0,3,=1+1", "2,vote,1,4", "2,vote,2,4", "2,vote,3,4", "2,vote,4,3", "2,execute,4,WEREWOLF"),
    *statuses(3, dead=[4, 5]),
    "3,result,3,0,VILLAGER",
]


def imported(folder, lines, ending="\n", encoding="utf-8"):
    (folder / "game.log").write_bytes(ending.join(lines).encode(encoding))
    return folkmoot.import_aiwolf(folder / "game.log", out=folder / "run")


def deaths_in(run):
    return [(int(event["actor"][1:]), event["data"]["how"]) for event in run.events(kind="death")]


@pytest.mark.parametrize(("ending", "encoding"), [("\n", "utf-8"), ("\r\n", "utf-8-sig"), ("\r\n\r\n", "utf-16")])
def test_a_game_is_refereed_and_read(tmp_path, ending, encoding):
    run = imported(tmp_path, GAME, ending, encoding)
    stats = run.stats()
    assert (stats["winner"], deaths_in(run)) == ("village", [(5, "executed"), (4, "executed")])
    assert [event["data"]["text"] for event in run.events(kind="source_row")] == GAME
    said = [(event["data"]["words"], event["data"]["template"]) for event in run.events(kind="said")]
    assert said == [("こんにちは, all", False), ("Over", True), ("=1+1", False)]
    assert stats["werewolf_abstentions"] == 1 and stats["werewolf_thinking"] is None
    assert stats["werewolf_marks"] == {"missed_deduction": 1, "own_side": 3, "own_side_knowingly": 0}
    assert run.table("werewolf_players")[2]["model"] == "aiwolf/team3"


def test_the_winner_is_computed_without_a_result_line(tmp_path):
    assert imported(tmp_path, GAME[:-6]).stats()["winner"] == "village"


@pytest.mark.parametrize(
    ("old", "new", "why"),
    [
        ("3,result,3,0,VILLAGER", "3,result,3,0,WEREWOLF", "the winner is VILLAGER"),
        ("3,result,3,0,VILLAGER", "3,result,2,1,VILLAGER", "3 players live"),
        ("3,result,3,0,VILLAGER", "3,vote,1,2", "already won"),
        ("1,execute,5,POSSESSED", "1,execute,2,BODYGUARD", "the votes chose player 1"),
        ("1,execute,5,POSSESSED", "1,execute,5,SEER", "player 5 is a madman"),
        ("1,execute,5,POSSESSED", "1,guard,2,3,SEER", "the vote of day 1 has no outcome"),
        ("1,divine,3,4,WEREWOLF", "1,divine,3,4,HUMAN", "player 4 is a wolf"),
        ("1,divine,3,4,WEREWOLF", "1,divine,1,4,WEREWOLF", "has not the role"),
        ("1,guard,2,3,SEER", "1,guard,2,2,BODYGUARD", "is the chooser"),
        ("1,attack,3,false", "1,attack,3,true", "player 3 was guarded"),
        ("1,attackVote,4,3", "1,vote,4,3", "out of order"),
        ("2,vote,1,4", "2,vote,5,4", "player 5 is dead"),
        ("2,vote,1,4", "2,vote,1,9", "no player 9"),
        ("2,vote,2,4", "2,vote,1,4", "already chosen"),
        ("2,talk,0,0,3,=1+1", "2,talk,0,0,5,Boo", "player 5 is dead"),
        ("2,talk,0,0,3,=1+1", "2,whisper,0,0,3,Psst", "is no wolf"),
        ("2,status,3,SEER,ALIVE,team3,P3", "2,status,3,SEER,DEAD,team3,P3", "a living seer"),
        ("0,status,3,SEER,ALIVE,team3,P3", "0,status,3,FOX,ALIVE,team3,P3", "not one of the roles"),
        ("2,vote,1,4", "2,vote,1", "has 4 fields"),
        ("2,vote,1,4", "two,vote,1,4", "should begin with a day"),
    ],
)
def test_a_line_against_the_rules_is_refused_by_its_number(tmp_path, old, new, why):
    with pytest.raises(folkmoot.SetupError, match=f"game.log, line {GAME.index(old) + 1}: .*{why}"):
        imported(tmp_path, [new if line == old else line for line in GAME])
    assert not (tmp_path / "run").exists()


def with_lines(after, *added, game=GAME):
    place = game.index(after) + 1
    return [*game[:place], *added, *game[place:]]


def words_in(run):
    return [event["data"]["words"] for event in run.events(kind="said")]


def test_only_the_last_ballot_after_a_tie_is_counted(tmp_path):
    run = imported(tmp_path, with_lines("2,talk,0,0,3,=1+1", "2,vote,1,3", "2,vote,2,4", "2,vote,3,4", "2,vote,4,3"))
    assert [event["data"]["counts"] for event in run.events(kind="tallied")][-1] == {"v003": 1, "v004": 3}
    assert "line 29: only the last ballot" in run.status()["notices"][0]["text"]


def test_a_seer_who_divines_itself_abstains(tmp_path):
    run = imported(tmp_path, [line.replace("0,divine,3,1", "0,divine,3,3") for line in GAME])
    assert run.stats()["werewolf_abstentions"] == 2


@pytest.mark.parametrize("late", ["2,divine,3,1,HUMAN", "2,guard,2,3,SEER", "2,attack,-1,true"])
def test_the_night_after_the_village_has_won_is_kept_and_not_counted(tmp_path, late):
    lines = with_lines("2,execute,4,WEREWOLF", late)
    run = imported(tmp_path, lines)
    assert [event["data"]["text"] for event in run.events(kind="source_row")] == lines
    assert run.stats()["winner"] == "village" and list(run.events(kind="pointed"))[-1]["data"]["phase"] == "vote"


def test_nobody_is_killed_after_the_last_wolf_is_dead(tmp_path):
    with pytest.raises(folkmoot.SetupError, match="the wolves cannot kill player 1"):
        imported(tmp_path, with_lines("2,execute,4,WEREWOLF", "2,attack,1,true"))


def test_an_attack_after_the_wolves_have_won_is_not_counted(tmp_path):
    first_day = [*statuses(0), "1,vote,4,1", "1,execute,1,VILLAGER", "1,attackVote,4,2", "1,attack,2,true"]
    second_day = ["2,vote,4,3", "2,execute,3,SEER", "2,attackVote,4,5", "2,attack,5,true"]
    run = imported(tmp_path, [*first_day, *second_day, *statuses(3, dead=[1, 2, 3, 5]), "3,result,0,1,WEREWOLF"])
    assert (run.stats()["winner"], deaths_in(run)) == ("wolves", [(1, "executed"), (2, "attacked"), (3, "executed")])
    assert "the night after the deciding vote" in run.status()["notices"][0]["text"]


def test_speech_may_run_over_several_lines(tmp_path):
    run = imported(tmp_path, with_lines("2,talk,0,0,3,=1+1", "1, 2 and I agree, 1780000000 times"))
    assert words_in(run)[-1] == "=1+1\n1, 2 and I agree, 1780000000 times"


def test_a_timestamp_on_every_speech_is_not_taken_for_words(tmp_path):
    run = imported(tmp_path, [line + ",1780000000" * (",talk," in line) for line in GAME])
    assert words_in(run) == ["こんにちは, all", "Over", "=1+1"]


def test_a_name_that_is_not_utf_8_is_refused(tmp_path):
    with pytest.raises(folkmoot.SetupError, match=r"is not UTF-8 text.* Rename it"):
        folkmoot.import_aiwolf(tmp_path / os.fsdecode(b"g\xff.log"), out=tmp_path / "run")


def test_a_log_that_breaks_off_is_refused(tmp_path):
    with pytest.raises(folkmoot.SetupError, match="line 20: the log ends here"):
        imported(tmp_path, GAME[:20])


@given(st.sampled_from(range(len(GAME))), st.integers(0, 4), st.sampled_from(["", "-1", "0", "2", "4", "99", "x", "٣"]))
def test_a_changed_field_is_refused_or_leaves_the_outcome(tmp_path_factory, line, place, value):
    fields = GAME[line].split(",")
    fields[place % len(fields)] = value
    try:
        run = imported(tmp_path_factory.mktemp("log"), [*GAME[:line], ",".join(fields), *GAME[line + 1 :]])
    except folkmoot.SetupError as error:
        assert "game.log, line " in str(error)
    else:
        assert deaths_in(run) == [(5, "executed"), (4, "executed")]


@pytest.mark.skipif(not REAL, reason="the AIWolf contest logs are not beside this checkout")
def test_all_the_real_logs_give_their_logged_deaths_and_winners(tmp_path):
    assert len(REAL) == 52
    for number, path in enumerate(REAL):
        rows = [line.split(",") for line in path.read_text(encoding="utf-8").splitlines()]
        deaths = [
            (int(row[2]), "executed" if row[1] == "execute" else "attacked")
            for row in rows
            if row[1] == "execute" or (row[1] == "attack" and row[2] != "-1" and row[3] == "true")
        ]
        run = folkmoot.import_aiwolf(path, out=tmp_path / str(number))
        assert deaths_in(run) == deaths, path
        assert run.stats()["winner"] == {"VILLAGER": "village", "WEREWOLF": "wolves"}[rows[-1][4]], path


CASES = sorted((Path(__file__).parents[3] / "shared" / "cases" / "aiwolf").glob("*.log"))
WORDS = {"timestamp": ["Good morning", "Over"], "two-line-talk": ["I looked at three.\nThree is human."]}


@pytest.mark.parametrize("path", CASES, ids=lambda path: path.stem)
def test_each_oddity_of_the_contests_servers_gives_the_right_words_and_winner(tmp_path, path):
    run = folkmoot.import_aiwolf(path, out=tmp_path / "run")
    assert [event["data"]["words"] for event in run.events(kind="said")] == WORDS.get(path.stem, [])
    assert run.stats()["winner"] == ("wolves" if path.stem == "attack-after-parity" else "village")


@pytest.mark.parametrize("text", ['{"game_id": "1", "entries": []}', '[\n  {"day": 0}\n]'])
def test_a_json_log_is_told_that_it_is_one(tmp_path, text):
    with pytest.raises(folkmoot.SetupError, match=r"is a JSON log.*also writes a \.log file"):
        imported(tmp_path, [text])
