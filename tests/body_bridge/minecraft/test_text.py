import re

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from body_bridge.minecraft.text import chat_lines, player_name, sign_lines

ANY_TEXT = st.text(st.characters(exclude_categories=()), max_size=600)


@pytest.mark.parametrize(
    ("name", "player"),
    [
        ("Ada", "Ada"),
        ("Bo", "Bo_"),
        ("José María", "Jose_Maria"),
        ("はなこ", "hanako"),
        ("Ольга", "Olga"),
        ("@a", "a__"),
        ("…", "Villager"),
        ("folkmoot", "folkmoot2"),
    ],
)
def test_a_name_is_spelt_in_latin_letters(name, player):
    assert player_name(name, []) == player


@given(st.lists(ANY_TEXT, max_size=6), st.sampled_from(["", "fm_"]))
@example(["Bartholomew the Elder"] * 6, "")
def test_any_names_become_legal_and_distinct(names, prefix):
    players = []
    for name in names * 2:
        players.append(player_name(name, players, prefix))
    assert all(re.fullmatch(r"[A-Za-z0-9_]{3,16}", player) and player.startswith(prefix) for player in players)
    assert len({player.lower() for player in players}) == len(players)


@given(ANY_TEXT)
@example("/op Ada")
@example("${jndi:ldap://x} $${{a}}")
@example("hello\n/kill Bo")
@example("x" * 254 + "/stop")
@example("🐺" * 300)
def test_no_words_become_a_command_or_an_illegal_line(words):
    for line in chat_lines(words):
        assert line.startswith('"')
        assert len(line.encode("utf-16-le")) <= 512
        assert not re.search("[\x00-\x1f\x7f§]|[$][{]", line)
    assert "${" not in "".join(sign_lines(words))


def test_a_long_speech_is_broken_between_words_and_loses_none():
    words = " ".join(f"word{number}" for number in range(100))
    assert " ".join(line.strip('"') for line in chat_lines(words)) == words


def test_a_sign_has_four_lines_of_fifteen():
    assert sign_lines("Here lies\nAda, who was kind") == ["Here lies Ada, ", "who was kind", "", ""]
