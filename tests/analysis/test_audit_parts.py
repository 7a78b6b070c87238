"""The audit's own geometry, its test of order, and how rules are hooked in."""

import itertools
import random
from types import SimpleNamespace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import folkmoot
from analysis.audit import geometry, menus
from analysis.audit.auditor import Auditor
from analysis.audit.menus import FairMenus, OrderTest
from analysis.audit.rule import Rule
from analysis.logbook import Logbook
from ledgers import sight
from ledgers.buildings import house_planks
from ledgers.errors import SetupError
from ledgers.runfile.reader import RunReader
from ledgers.space import Position

SPOTS = st.builds(Position, st.integers(-12, 12), st.integers(-3, 3), st.integers(-12, 12))


def both_walls(blocks):
    walls = geometry.Walls()
    for block in blocks:
        walls.add(block)
    return walls, sight.Walls(list(blocks))


@settings(max_examples=150)
@given(SPOTS, SPOTS, st.integers(0, 999), st.sampled_from([3, 60, 600]))
def test_the_audit_and_the_senses_differ_only_on_a_line_that_runs_exactly_between_blocks(a, b, seed, count):
    rng = random.Random(seed)
    blocks = [Position(rng.randint(-9, 9), rng.randint(-2, 4), rng.randint(-9, 9)) for _ in range(count)]
    audits, senses = both_walls(blocks)
    spans = [q - p for p, q in zip(a, b, strict=True)]
    length = max(map(abs, spans))
    grazes = any(2 * (span * step % length) == length for span in spans for step in range(1, length))
    assert not (audits.hide(a, b) and senses.is_clear(a, b))
    assert grazes or audits.hide(a, b) != senses.is_clear(a, b)
    assert audits.hide(a, b) == audits.hide(b, a)
    assert geometry.distance_m(a, b) == a.distance_to(b)


def test_a_line_between_two_blocks_is_hidden_only_if_both_are_walls():
    a, b, one, other = Position(0, 0, 0), Position(2, 0, 1), Position(1, 1, 0), Position(1, 1, 1)
    assert [both_walls(blocks)[0].hide(a, b) for blocks in ([one], [other], [one, other])] == [False, False, True]


def test_nobody_behind_a_house_can_see_in():
    middle = Position(0, 0, 0)
    walls, _ = both_walls(house_planks(middle))
    assert all(walls.hide(middle, Position(x, 0, z)) for x in range(-20, 21) for z in range(-20, -2))


def verdict_on(lists):
    rule = FairMenus(SimpleNamespace(behaviour=1))
    test = OrderTest(rule, "the lists")
    for items in lists:
        test.see(None, items)
    return FairMenus.verdict([rule])


def fair(count, rng, most=8):
    return [rng.sample("abcdefgh", rng.randint(2, most)) for _ in range(count)]


def test_a_fair_shuffle_holds_however_long_the_run():
    assert verdict_on(fair(20_000, random.Random(1))).verdict == "held"


@pytest.mark.parametrize("rate", [0.5, 0.2, 0.05])
def test_false_alarms_are_no_commoner_than_stated(monkeypatch, rate):
    monkeypatch.setattr(menus, "FALSE_ALARM_RATE", rate)
    every_run = list(itertools.product(itertools.permutations("abc"), repeat=4))
    assert 0 < sum(verdict_on(lists).breaches > 0 for lists in every_run) <= rate * len(every_run)


def test_too_few_lists_leave_the_order_untested():
    verdict = verdict_on(["abc"] * 5)
    assert verdict.verdict == "untested"
    assert "whether the lists were shuffled, as there were too few to tell" in verdict.unseen


@pytest.mark.parametrize("order", ["ab", "ba", "cadb", [str(n) for n in range(500)]])
def test_a_fixed_order_is_found_also_after_a_long_fair_stretch(order):
    assert verdict_on([*fair(2000, random.Random(2)), *[order] * 80]).verdict == "breached"


def test_an_item_that_is_put_first_in_a_fifth_of_the_lists_is_found():
    rng = random.Random(3)
    lists = [rng.sample("abcdefgh", 8) for _ in range(3000)]
    for items in lists[::5]:
        items.sort(key=lambda item: item != "e")
    assert verdict_on(lists).verdict == "breached"


@pytest.fixture(scope="module")
def logbook(tmp_path_factory):
    return Logbook(RunReader(folkmoot.run(out=tmp_path_factory.mktemp("run"), villagers=2, duration=20).folder))


@pytest.mark.parametrize(
    ("hook", "advice"),
    [("on_herd", 'Did you mean "on_heard"?'), ("on_promt", 'Did you mean "on_prompt"?'), ("on_zzzzzzzz", "on_KIND")],
)
def test_a_misspelt_hook_is_refused(logbook, hook, advice):
    misspelt = type("Mine", (Rule,), {"number": 1, hook: lambda *_: None})
    with pytest.raises(SetupError, match=f'Mine has "{hook}"') as error:
        Auditor(logbook, "", [misspelt])
    assert advice in str(error.value)


def test_the_core_rules_work_without_any_feature(logbook):
    auditor = Auditor(logbook, "", [])
    for event in logbook.events():
        auditor.see(event)
    audit = auditor.close()
    assert (audit.passed, audit.rules[0].verdict) == (True, "held")
