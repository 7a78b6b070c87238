from pathlib import Path

import pytest

import folkmoot

pytestmark = pytest.mark.usefixtures("threads")


def test_an_arena_takes_more_seeds_and_entrants_later(cli):
    folkmoot.arena(["baseline", "random"], scenarios="tokens", out="x", seeds=1)
    folkmoot.arena("x", seeds=2)
    results = folkmoot.arena(["random+planning", "baseline", "random"], scenarios="tokens", out="x", seeds=2)
    assert [row["seeds"] for row in results.rows] == [2, 2, 2]
    assert any(each.startswith("The order is unsure. With 2 seeds") for each in results.warnings)
    assert "folkmoot arena" in cli("experiment", "x").err


@pytest.mark.parametrize(
    ("words", "complaint"),
    [
        (["baseline", "baseline+zeroshot"], "cannot be told apart"),
        (["baseline", "randon"], 'Did you mean "random"?'),
        (["baseline", "random+reflexion"], '"reflection"'),
        (["baseline", "random", "--scenario", "village"], "has no score"),
        (["baseline", "random", "--scenario", "tokens", "--scenario", "tokens"], "given twice"),
        (["baseline", "random", "--set", "seats.1.model=random"], "those of its entrants"),
    ],
)
def test_a_slip_is_refused(cli, words, complaint):
    status, _, err = cli("arena", *words, "--out", "x")
    assert (status, complaint in err, Path("x").exists()) == (2, True, False)
