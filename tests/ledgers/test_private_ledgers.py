from collections import Counter

from hypothesis import given
from hypothesis import strategies as st

from brain.perception import ledger_rules
from ledgers.agreements import Agreement, AgreementLedger
from ledgers.buildings import door, house_planks
from ledgers.crafting import RECIPES, plan
from ledgers.events import Percept
from ledgers.events.parts import News
from ledgers.news import GRAVITY, NewsLedger
from ledgers.private import Ledgers
from ledgers.sight import Walls
from ledgers.space import Position
from tests.folkmoot.engine.rehearsal import LIVELY, Rehearsal

goods = st.dictionaries(st.sampled_from(["bread", "coal"]), st.integers(1, 9), min_size=1)
people = st.sampled_from(["a", "b", "c"])


def test_the_fold_over_a_log_gives_the_ledgers_that_the_minds_hold():
    village = Rehearsal(model="random", **LIVELY).lives(500)
    minds = village.builder.engine.context.minds.minds
    folded = {who: Ledgers(who) for who in minds}
    for event in village.events:
        if isinstance(event.data, Percept) and event.actor in folded:
            folded[event.actor].observe(event, ledger_rules(village.settings))
    assert folded == {who: mind.state.ledgers for who, mind in minds.items()}
    assert any(ledgers.grudges.held and ledgers.news.tales for ledgers in folded.values())


@given(st.lists(goods, max_size=4), st.lists(goods, max_size=6))
def test_every_piece_given_pays_off_exactly_one_piece_owed(debts, gifts):
    ledger = AgreementLedger([Agreement(n, "b", dict(debt), {"wheat": 1}, 0, n) for n, debt in enumerate(debts)])
    for gift in gifts:
        ledger.credit("b", gift, given=True)
        ledger.credit("c", gift, given=True)
    owed, given_in_all = sum(map(Counter, debts), Counter()), sum(map(Counter, gifts), Counter())
    assert sum((Counter(each.to_give) for each in ledger.open), Counter()) == owed - given_in_all


@given(st.lists(st.tuples(people, st.sampled_from(list(GRAVITY)), people, st.none() | people), max_size=30))
def test_news_is_kept_once_gravest_first_and_reads_the_same_once_restored(tellings):
    ledger = NewsLedger()
    for seq, (doer, verb, victim, teller) in enumerate(tellings):
        ledger.enter(News(doer=doer, verb=verb, victim=victim), teller, seq, seq)
    restored, gravities = NewsLedger(list(ledger.tales)), [GRAVITY[tale.verb] for tale in ledger.tales]
    assert len({(tale.doer, tale.verb, tale.victim) for tale in ledger.tales}) == len(ledger.tales)
    assert gravities == sorted(gravities, reverse=True)
    assert all(restored.gravest_of(who) == ledger.gravest_of(who) for who in "abc")


@given(
    st.dictionaries(st.sampled_from(list(RECIPES)), st.integers(1, 5), min_size=1, max_size=2),
    st.dictionaries(st.sampled_from(["oak_log", "oak_planks", "stick", "cobblestone", "coal"]), st.integers(1, 30)),
)
def test_a_plan_with_what_it_lacks_added_ends_holding_what_was_wanted(wanted, carried):
    made = plan(wanted, carried)
    stock = Counter(carried) + Counter(made.missing)
    for item, times in made.steps:
        stock.subtract({part: each * times for part, each in RECIPES[item].needs.items()})
        assert min(stock.values()) >= 0
        assert stock["crafting_table"] or not RECIPES[item].table
        stock[item] += times * RECIPES[item].makes
    assert stock >= Counter(wanted)


@given(st.integers(-1, 1), st.integers(-1, 1), st.integers(-16, 16), st.integers(-4, 6), st.integers(-16, 16))
def test_nobody_outside_sees_into_a_finished_house(in_x, in_z, x, y, z):
    middle = Position(0, 0, 0)
    walls = Walls([*house_planks(middle), door(middle), door(middle).shifted(dy=1)])
    inside, outside = Position(in_x, 0, in_z), Position(x, max(y, -1) if max(abs(x), abs(z)) < 6 else y, z)
    assert walls.is_clear(inside, outside) == walls.is_clear(outside, inside)
    assert max(abs(x), abs(z)) <= 2 or not walls.is_clear(inside, outside)
