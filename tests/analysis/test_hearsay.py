import csv
import io

import networkx as nx
import pytest
from hypothesis import given
from hypothesis import strategies as st

import folkmoot
from analysis.spreadsheet import csv_bytes, unescape_formula
from ledgers.events import Event, percepts, records
from ledgers.events.parts import Dispute, News, Slots
from ledgers.names import NameFinder
from ledgers.tracing import Spread
from tests.analysis.chronicle import HERE


def news(doer, verb, victim):
    return News(doer=doer, verb=verb, victim=victim)


def cells(rows, keys):
    return [tuple(row[key] for key in keys.split()) for row in rows]


@pytest.fixture
def named(chronicle):
    log = chronicle("Ada", "Bo", "Cy", "Di", "Ed")
    for log.t, teller, hearers in [(1, "Ada", ["Bo"]), (2, "Bo", ["Ada", "Cy", "Di"]), (9, "Cy", ["Ed"])]:
        log.says(teller, *hearers, place_name="Oak Hill")
    log.says("Ed", place_name="Oak Pit")
    return folkmoot.open_run(log.ends(10))


def test_a_tree_has_reach_depth_breadth_and_relayers(named):
    told = named.hearsay()
    assert cells(told["hearsay_items"], "item reach roots depth breadth tellings first_t half_t last_t") == [
        ("Oak Hill", 5, 1, 3, 2, 5, 1, 2, 9),
        ("Oak Pit", 1, 1, 0, 1, 0, 9, 9, 9),
    ]
    assert cells(told["relayers"], "teller relayed seeded tellings") == [
        ("Bo", 2, 0, 3),
        ("Cy", 1, 0, 1),
        ("Ada", 0, 1, 1),
    ]
    assert cells(told["rival_names"], "rivals name uses speakers") == [(2, "Oak Hill", 3, 3), (2, "Oak Pit", 1, 1)]
    assert told["totals"]["place"]["contacts_by_hops"] == [2, 1, 2, 1]
    assert cells(named.hearsay(item="hill", until=5)["hearsay_contacts"], "villager teller reach") == [
        *(("Ada", None, 1), ("Bo", "Ada", 2), ("Cy", "Bo", 3), ("Di", "Bo", 4))
    ]


def test_the_trees_hold_first_contacts_and_the_tellings_every_hearing(named):
    trees, tellings = named.graph("trees"), named.graph("tellings")
    assert (nx.is_branching(trees), trees.number_of_nodes(), trees.number_of_edges()) == (True, 6, 4)
    assert [edge[:2] for edge in tellings.edges(data="first") if not edge[2]] == [("Bo", "Ada")]
    assert named.graph("tellings", kind="news").number_of_edges() == 0


@pytest.mark.parametrize(
    ("asked", "why"),
    [
        ({"item": "oak"}, "matches 2 items"),
        ({"item": "Elm"}, "No place name"),
        ({"kind": "gossip"}, "rule or labelled"),
    ],
)
def test_an_item_must_be_just_one(named, asked, why):
    with pytest.raises(folkmoot.SetupError, match=why):
        named.hearsay(**asked)


@given(st.lists(st.tuples(st.sampled_from("abcde"), st.sampled_from("abcde"), st.sampled_from(["killed", "died"]))))
def test_whoever_tells_whom_every_contact_is_one_hop_past_an_earlier_one(tellings):
    spread = Spread()
    for seq, (teller, hearer, verb) in enumerate(tellings):
        slots = Slots(news=news("x", verb, "y"))
        spread.see(
            Event(seq, seq, hearer, (), percepts.Heard(speaker=teller, words="", at=HERE, heard_from=HERE, slots=slots))
        )
    for tree in spread.trees.values():
        order = list(tree.contacts)
        for each in tree.contacts.values():
            assert each.hops == (tree.contacts[each.teller].hops + 1 if each.teller else 0)
            assert each.teller is None or order.index(each.teller) < order.index(each.who)


def test_false_news_is_set_against_what_its_first_teller_knew(chronicle):
    log = chronicle("Ada", "Bo", "Cy", "Di", "Ed")
    log.sees("Cy", "Ada", "attacked", "Bo")
    tales = [
        "Ada attacked Bo",
        "Bo attacked Ada",
        "Di attacked Bo",
        "Ada killed Bo",
        "Ada attacked Di",
        "Di stole_from Ed",
    ]
    for tale in tales:
        log.says("Cy", "Di", news=news(*tale.split()))
    log.says("Ed", "Ada", news=news("Ada", "stole_from", "Bo"))
    log.says("Ed", "Ada", news=news("Bo", "forgave", "Di"))
    log.log("Ed", records.NewsTold(news=news("Bo", "forgave", "Di"), source=None, deed=1, true=True))
    rows = folkmoot.open_run(log.ends()).table("distortions")
    assert cells(rows, "item how original") == [
        *(
            (tale, how, tales[0])
            for tale, how in zip(tales[1:], ["reversed", "wrong_doer", "wrong_verb", "wrong_victim"], strict=False)
        ),
        ("Di stole from Ed", "invented", None),
        ("Ada stole from Bo", "invented", None),
    ]


def test_free_speech_counts_when_a_non_witness_names_both_parties_after_the_deed(chronicle):
    log = chronicle("Ada", "Bo", "Cy", "Di", preset="will-1")
    log.says("Di", words="Ada and Bo are friends.")
    log.deed(records.Trespass, "Bo", "Ada")
    log.sees("Di", "Bo", "trespassed_on", "Ada")
    log.dies("Bo", by="Ada")
    log.sees("Cy", "Ada", "killed", "Bo")
    for who, words in [
        ("Cy", "Ada slew Bo."),
        ("Ada", "I, Ada, slew Bo."),
        ("Di", "Ada was Bold."),
        ("Di", "Ada slew Bo?"),
    ]:
        log.says(who, "Cy", words=words)
    log.says("Di", "Ada", words="Ada killed Bo.", news=news("Ada", "killed", "Bo"))
    run = folkmoot.open_run(log.ends())
    assert cells(run.table("mentions"), "speaker verb words to_a_party in_slot") == [
        ("Di", "killed", "Ada slew Bo?", False, False),
        ("Di", "killed", "Ada killed Bo.", True, True),
    ]
    assert [run.stats()[key] for key in ("deed_mentions", "killing_mentions", "news_first_hand")] == [1, 1, None]


@pytest.mark.parametrize(
    ("words", "found"),
    [
        ("Also, Al's axe.", ["Al"]),
        ("Also Alan, and I will.", []),
        ("Will and Ｍａｒｙ", ["Will", "Mary Oak"]),
        ("The Oak family", []),
        ("山田さんとアルが来た", ["山田ハナ", "海野アル"]),
        ("リアルな海野さん", []),
        ("海野ミオとAlだ", ["海野ミオ", "Al"]),
        ("수미가 왔다", ["수미"]),
    ],
)
def test_a_name_is_found_whole_or_by_a_part_that_is_nobody_elses(words, found):
    roll = NameFinder()
    for name in ("Al", "Will", "Mary Oak", "Tom Oak", "山田ハナ", "海野アル", "海野ミオ", "수미"):
        roll.enter(name, name)
    assert roll.named_in(words) == set(found)


@given(st.lists(st.text("=+-@＝'\t\r\n \",;a1風한"), min_size=2, max_size=4))
def test_no_text_becomes_a_formula_and_all_reads_back(texts):
    written = csv_bytes(["a"] * len(texts), [texts]).decode("utf-8-sig")
    _, row = csv.reader(io.StringIO(written, newline=""))
    assert not any(cell.lstrip().startswith(tuple("=+-@＝")) or cell.startswith(("\t", "\r")) for cell in row)
    assert list(map(unescape_formula, row)) == texts


def test_numbers_stay_numbers_in_a_spreadsheet():
    assert csv_bytes("abcd", [(-1, None, True, "-1")]) == b"\xef\xbb\xbfa,b,c,d\r\n-1,,true,'-1\r\n"


def test_japanese_names_are_found_in_free_speech_and_a_denial_is_no_mention(chronicle):
    log = chronicle()
    for who, name in {"n": "ノレラ", "e": "エレク", "a": "アダ", "b": "ボウ"}.items():
        log.arrives(who, name)
    log.dies("e", by="n")
    log.says("a", "b", words="ノレラがエレクを殺した")
    log.says("b", "a", words="ノレラがエレクトーンを弾いた")
    denial = Dispute(news=news("n", "killed", "e"), stance="denies")
    log.says("b", "a", words="ノレラはエレクを殺していない", disputes=denial)
    run = folkmoot.open_run(log.ends(60))
    assert [run.stats()[key] for key in ("killing_mentions", "news_first_hand")] == [1, 0]
    found = [("ノレラ", "エレク", None), ("ノレラ", "エレク", "denies")]
    assert cells(run.table("mentions"), "doer_name victim_name stance") == found
    assert cells(run.hearsay()["mentions"], "doer_name victim_name stance") == found
