"""The audit finds faults in the product's code, which it could not if it called that code."""

import pytest

import folkmoot
from body_bridge.embedded.world import EmbeddedSurroundings
from brain import schemas
from ledgers import draws, labels, sight
from ledgers.space import Position
from tests.analysis.mutation import breaches, mutate, unshuffled


def audit_of(folder, villagers=6, duration="5m", **settings):
    return folkmoot.run(out=folder, villagers=villagers, duration=duration, minds="inline", settings=settings).audit()


pytestmark = pytest.mark.filterwarnings("ignore:.*breaches rule:RuntimeWarning")


def without_range(observer, spot, walls, range_m):
    return observer.alive and observer.awake and walls.is_clear(observer.at, spot)


def half_the_distance(self, other):
    return abs(complex(self.x - other.x, self.z - other.z)) / 2


def test_senses_without_a_range_breach_rule_5(tmp_path, monkeypatch):
    # The world leaves out far-off people before the senses are asked, so it has to be broken too.
    near = EmbeddedSurroundings.people_near
    monkeypatch.setattr(EmbeddedSurroundings, "people_near", lambda self, at, range_m: near(self, at, 2 * range_m))
    assert audit_of(tmp_path / "honest").passed
    mutate(monkeypatch, sight.can_perceive, without_range)
    assert "out of range" in breaches(audit_of(tmp_path / "broken"), 5)


def test_a_wrong_measure_of_distance_breaches_rule_5(tmp_path, monkeypatch):
    mutate(monkeypatch, Position.distance_to, half_the_distance)
    assert "out of range" in breaches(audit_of(tmp_path), 5)


def test_seeing_through_walls_breaches_rule_5(tmp_path, monkeypatch):
    builders = {"goods.start_with": {"oak_planks": 64}}
    assert audit_of(tmp_path / "honest", **builders).passed
    mutate(monkeypatch, sight.Walls.is_clear, lambda self, a, b: True)
    assert "behind a wall" in breaches(audit_of(tmp_path / "broken", **builders), 5)


def test_hailing_from_too_far_breaches_rule_11(tmp_path, monkeypatch):
    mutate(monkeypatch, Position.distance_to, half_the_distance)
    assert "could not have been hailed" in breaches(audit_of(tmp_path), 11)


def as_given(labels, seed, call):
    return list(labels)


def targets_as_given(labels, seed, call):
    import random

    texts, rng = list(labels), random.Random(str(call))
    places = {option: rng.random() for option in sorted({text.partition(": ")[0] for text in texts})}
    return sorted(texts, key=lambda text: places[text.partition(": ")[0]])


def waiting_last(labels, seed, call):
    import random

    texts, rng = sorted(labels), random.Random(str(call))
    places = {text.partition(": ")[0]: rng.random() for text in texts} | {"wait": 1}
    return sorted(texts, key=lambda text: (places[text.partition(": ")[0]], rng.random()))


@pytest.mark.parametrize("order", [unshuffled, as_given])
def test_menus_without_a_shuffle_breach_rule_4_even_in_a_short_run(tmp_path, monkeypatch, order):
    mutate(monkeypatch, labels.shuffled, order)
    assert "options is not random" in breaches(audit_of(tmp_path, villagers=3, duration="1m"), 4)


def test_targets_without_a_shuffle_breach_rule_4(tmp_path, monkeypatch):
    mutate(monkeypatch, labels.shuffled, targets_as_given)
    found = breaches(audit_of(tmp_path), 4)
    assert "targets is not random" in found
    assert "options" not in found


def test_an_option_that_is_always_last_breaches_rule_4(tmp_path, monkeypatch):
    mutate(monkeypatch, labels.shuffled, waiting_last)
    assert "options is not random" in breaches(audit_of(tmp_path, duration="10m"), 4)


def test_a_run_shuffled_with_another_salt_passes(tmp_path, monkeypatch):
    usual = labels.shuffled("abcdefgh", 1, ("v001", "decide", 1))
    with monkeypatch.context() as patch:
        patch.setattr(labels, "whole_numbers", lambda count, *name: draws.whole_numbers(count, *name, "salt"))
        assert labels.shuffled("abcdefgh", 1, ("v001", "decide", 1)) != usual
        run = folkmoot.run(out=tmp_path, villagers=6, duration="5m", minds="inline")
    verdict = run.audit().rules[3]
    assert (verdict.verdict, "too few" in verdict.unseen) == ("held", False)


def test_tidying_that_rewrites_words_breaches_rule_2(tmp_path, monkeypatch):
    mutate(monkeypatch, schemas.tidy, lambda words, characters: words.upper()[:characters])
    assert "not those of the recorded answer" in breaches(audit_of(tmp_path, duration="1m"), 2)
