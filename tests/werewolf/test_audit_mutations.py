"""The audit finds faults in the code of the game, which it could not if it called that code."""

import pytest

import folkmoot
from folkmoot.scenarios.werewolf import referee, rules
from ledgers import labels
from tests.analysis.mutation import breaches, mutate, unshuffled

pytestmark = pytest.mark.filterwarnings("ignore:.*breaches rule:RuntimeWarning")


@pytest.mark.parametrize(
    ("function", "replacement", "number", "why"),
    [
        (labels.shuffled, unshuffled, 4, "lists of players is not random"),
        (referee.WerewolfGame.allies_of, lambda self, who: {}, 6, "other roles were dealt"),
        (rules.winner_among, lambda wolves, living: "wolves" if living < 9 else None, 7, "has not won"),
    ],
)
def test_a_fault_in_the_game_is_a_breach(tmp_path, monkeypatch, function, replacement, number, why):
    mutate(monkeypatch, function, replacement)
    assert why in breaches(folkmoot.run("werewolf-9", out=tmp_path, minds="inline").audit(), number)
