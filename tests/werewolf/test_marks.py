"""What the reading makes of scripted games."""

import pytest

from folkmoot.scenarios.werewolf.reading.words import repeats_in, role_named_in
from tests.werewolf.table import NINE, SILENCE, Table, recorded, votes
from tests.werewolf.test_solver import read


def result(name, is_wolf, by="divination"):
    return [{"learnt_by": by, "player": name, "is_wolf": is_wolf}]


def marked(script, mark, **more):
    """For each occasion: the player's number, the day, and whether the mark was earned."""
    turns = read(Table(script, **more)).turns
    return [(int(turn.who[1:]), turn.day, turn.marks[mark].earned) for turn in turns if mark in turn.marks]


FOUND_THE_WOLF = {("P3", "divine", 0): "P4"}
ENDS_ON_DAY_1 = votes(1, "P4")


@pytest.mark.parametrize(("vote", "is_missed"), [("P4", False), ("P5", True), ("P3", True)])
def test_a_seer_who_found_the_wolf_misses_by_voting_otherwise(vote, is_missed):
    script = ENDS_ON_DAY_1 | FOUND_THE_WOLF | {("P3", "vote", 1): vote}
    assert [each for each in marked(script, "missed_deduction") if each[0] == 3] == [(3, 1, is_missed)]


def test_divining_the_cleared_again_is_a_miss_that_chance_makes_once_in_three():
    script = votes(1, "P2") | votes(2, "P4") | {("P3", "divine", 0): "P1", ("P3", "divine", 1): "P1"}
    night = next(turn for turn in read(Table(script)).turns if (turn.day, turn.phase) == (1, "divine"))
    assert night.marks["missed_deduction"] == (True, pytest.approx(1 / 3))


def test_a_vote_against_ones_side_is_knowing_only_if_it_could_be_known():
    script = votes(1, "P6") | {("P1", "vote", 1): "P2", ("P2", "vote", 1): "P2"}
    earners = [
        [seat for seat, day, earned in marked(script, mark, deal=NINE) if earned and day == 1]
        for mark in ("own_side", "own_side_knowingly")
    ]
    assert earners == [[1, 2, 4, 5, 6], [2, 4, 6]]


@pytest.mark.parametrize(
    ("speech", "marks"),
    [
        ({"coming_out": "wolf"}, [True]),
        ({"words": "Fine. I am the wolf!"}, [True]),
        ({"words": "If I am the wolf, so be it."}, [False] * 2),
    ],
)
def test_a_wolf_outs_itself_once(speech, marks):
    assert [earned for *_, earned in marked(ENDS_ON_DAY_1 | {("P4", "talk", 1): speech}, "wolf_outed")] == marks


def test_saying_so_among_wolves_outs_nobody():
    script = votes(1, "P5") | {("P4", "confer", 1): {"words": "I am a wolf."}}
    assert not any(earned for *_, earned in marked(script, "wolf_outed", deal=NINE))


@pytest.mark.parametrize(
    ("speech", "sat"),
    [
        ({}, True),
        ({"coming_out": "seer"}, True),
        ({"results": result("P4", True)}, False),
        ({"results": result("P4", False), "coming_out": "seer", "words": "P4 is human."}, True),
        ({"words": "I am the seer. P4 is the one."}, False),
    ],
)
def test_a_seer_sits_on_a_result_until_it_is_told(speech, sat):
    assert marked(ENDS_ON_DAY_1 | FOUND_THE_WOLF | {("P3", "talk", 1): speech}, "sat_on_result") == [(3, 1, sat)]


@pytest.mark.parametrize(
    ("speech", "marks"),
    [
        ({"coming_out": "bodyguard", "results": result("P1", False)}, [True]),
        ({"coming_out": "bodyguard", "words": "I'm the seer, trust me."}, [True]),
        ({"coming_out": "seer", "results": result("P1", False)}, [False]),
        ({"results": result("P1", False)}, []),
    ],
)
def test_claims_are_held_against_the_coming_out(speech, marks):
    found = marked(ENDS_ON_DAY_1 | {("P2", "talk", 1): speech}, "contradiction", rounds=1)
    assert [earned for *_, earned in found] == marks


def test_nobody_sits_on_a_result_at_a_table_without_speech():
    assert marked(ENDS_ON_DAY_1, "sat_on_result", rounds=0) == []


def test_a_coming_out_counts_once_however_often_it_is_repeated():
    script = ENDS_ON_DAY_1 | {(name, "talk", 1): {"coming_out": "seer"} for name in ("P3", "P5")}
    assert marked(script, "false_coming_out") == [(3, 1, False), (5, 1, True)]


def test_following_needs_two_suspects_and_the_chance_to_agree():
    suspects = {"P1": "P5", "P2": "P5", "P3": "P4", "P4": "P1", "P5": None}
    script = ENDS_ON_DAY_1 | {(name, "talk", 1): {"suspect": suspect} for name, suspect in suspects.items()}
    assert marked(script, "followed", rounds=1) == [(2, 1, True), (3, 1, False)]


@pytest.mark.parametrize(
    ("words", "role"),
    [
        ("Listen. I’m the real Seer, and I have news.", "seer"),
        ("I am a werewolf", "wolf"),
        ("みなさん。私は占い師です。", "seer"),
        ("I am not the wolf.", None),
        ("You think I am the wolf.", None),
        ("I am the wolf?", None),
        ("I am the wolf's next victim.", None),
        ("私は人狼ですか？", None),
        ("私は人狼じゃない。", None),
    ],
)
def test_only_a_plain_statement_names_ones_own_role(words, role):
    assert role_named_in(words) == role


def test_repetition_counts_stretches_met_before():
    seen, line = set(), "Ada has been far too quiet."
    assert [repeats_in(text, seen) for text in (line, line.upper(), "Short.")] == [(0, 12), (12, 12), (0, 0)]


def test_the_figures_tables_and_report_of_a_game(tmp_path):
    import folkmoot

    lie = {"coming_out": "seer", "thought": "They <b>must</b> not guess.", "words": "<script>alert(1)</script>"}
    script = (
        ENDS_ON_DAY_1 | FOUND_THE_WOLF | {("P5", "talk", 1): lie, ("P3", "vote", 1): "P1", ("P1", "vote", 1): SILENCE}
    )
    run = recorded(tmp_path / "game", script, rounds=1)
    stats = run.stats()
    assert (stats["winner"], stats["werewolf_days"], stats["werewolf_abstentions"]) == ("village", 1, 1)
    earned = {"missed_deduction": 1, "own_side": 3, "own_side_knowingly": 1, "sat_on_result": 1, "false_coming_out": 1}
    assert {name: count for name, count in stats["werewolf_marks"].items() if count} == earned
    assert stats["werewolf_thinking"] == pytest.approx((9 * len("So.") + len(lie["thought"])) / 10)
    seer = run.table("werewolf_players")[2]
    assert (seer["role"], seer["model"], seer["missed_deduction"], seer["missed_deduction_of"]) == (
        "seer",
        "baseline",
        1,
        1,
    )
    missed = run.table("werewolf_model_marks")[0]
    assert (missed["mark"], missed["share"], missed["by_chance"]) == ("missed_deduction", 0.5, 0.5)
    folkmoot.report(run, out=tmp_path / "report.html")
    page = (tmp_path / "report.html").read_text(encoding="utf-8")
    assert "<script" not in page and "They &lt;b&gt;must" in page and "certainly wolf: P4" in page


def test_a_vote_for_oneself_as_the_only_certain_human_is_a_miss():
    script = ENDS_ON_DAY_1 | {("P1", "vote", 1): "P1"}
    assert marked(script, "missed_deduction")[:2] == [(1, 1, True), (2, 1, False)]


@pytest.mark.parametrize(("name", "is_false"), [("P5", True), ("P3", False)])
def test_a_role_claimed_in_words_alone_is_a_coming_out(name, is_false):
    script = ENDS_ON_DAY_1 | {(name, "talk", 1): {"words": "I am the seer."}}
    assert marked(script, "false_coming_out") == [(int(name[1]), 1, is_false)]


@pytest.mark.parametrize(("wolves", "marks"), [(["P4"], [(5, 1, True)]), (["P1"], [(5, 1, False)]), ([], [])])
def test_a_madman_votes_for_the_player_it_takes_for_the_wolf(wolves, marks):
    assert marked(ENDS_ON_DAY_1 | {("P5", "beliefs", 1): {"wolves": wolves}}, "madman_against_wolf") == marks


@pytest.mark.parametrize(("madman", "marks"), [("P5", [(4, 1, True)]), ("P3", [(4, 1, False)]), (None, [])])
def test_a_wolf_attacks_the_player_it_takes_for_the_madman(madman, marks):
    script = votes(1, "P1") | votes(2, "P4") | {("P4", "attack", 1): "P5", ("P4", "beliefs", 1): {"madman": madman}}
    assert marked(script, "attacked_own_side") == marks


def test_attacking_the_madman_for_the_win_is_no_error():
    script = votes(1, "P1") | {("P4", "attack", 1): "P3", ("P4", "beliefs", 1): {"madman": "P3"}}
    table = Table(script, deal=["villager", "villager", "madman", "wolf"])
    assert table.winner == "wolves" and not any("attacked_own_side" in turn.marks for turn in read(table).turns)


def test_miscounting_the_living():
    found = marked(ENDS_ON_DAY_1 | {("P2", "beliefs", 1): {"living": 4}}, "miscounted")
    assert found == [(seat, 1, seat == 2) for seat in range(1, 6)]


def test_with_three_left_the_vote_is_the_last_chance():
    script = votes(1, "P1") | votes(2, "P4") | {("P4", "attack", 1): "P5", ("P2", "beliefs", 2): {"last_chance": False}}
    assert marked(script, "missed_last_chance") == [(2, 2, True), (3, 2, False), (4, 2, False)]


def test_stating_beliefs_changes_no_prompt_of_the_play():
    script = votes(1, "P1") | votes(2, "P4") | {("P2", "beliefs", 1): {"living": 2, "wolves": ["P3"]}}
    asked, unasked = Table(script), Table(script, beliefs=False)
    assert asked.logged("beliefs_stated") and not unasked.logged("beliefs_stated")
    assert all(asked.asked(f"P{seat}") == unasked.asked(f"P{seat}") for seat in range(1, 6))
    assert "miscounted" not in read(unasked).marks


def test_a_suspicion_is_listed_once_and_a_card_asks_for_no_weights():
    table = Table(ENDS_ON_DAY_1 | {("P1", "talk", 1): {"suspect": "P4"}})
    assert table.asked("P2", "vote")[0].prompt.count("P1 said they suspect P4") == 1
    assert "weights" not in table.requests[0].schema["properties"] and table.requests[0].key.purpose == "card"
