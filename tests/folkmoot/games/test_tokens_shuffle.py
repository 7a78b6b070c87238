import pytest

import folkmoot
from ledgers import labels
from tests.analysis.mutation import breaches, mutate, unshuffled


def test_chests_in_a_fixed_order_breach_rule_4(tmp_path, monkeypatch):
    mutate(monkeypatch, labels.shuffled, unshuffled)
    with pytest.warns(RuntimeWarning, match="breaches rule 4"):
        run = folkmoot.run("tokens", out=tmp_path, villagers=6, model="random", minds="inline")
    assert "is not random" in breaches(run.audit(), 4)
