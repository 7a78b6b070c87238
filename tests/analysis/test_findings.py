import pytest

import folkmoot
from analysis.logbook import Logbook
from analysis.metrics.count import FIGURES, TABLES, MetricPass
from analysis.metrics.trades import WORK, trades_in
from analysis.stats.shares import share_and_interval
from brain.actions.base import ACTIONS
from ledgers.events import KINDS, notes, percepts, records, scores
from ledgers.events.parts import Asking, Intent, News, Offer
from ledgers.runfile.reader import RunReader
from tests.analysis.chronicle import HERE
from tests.scene import Scene

CALM = (0,) * 9


def decides(log, who, option, menu=None, discontent=CALM, role=None, person=None, thought=""):
    call, intent = (who, "decide", 1), Intent(option=option, person=person)
    log.log(who, notes.Offered(call=call, menu=menu or (option,), discontent=discontent))
    log.log(who, notes.Decided(call=call, choice=option, intent=intent, thought=thought, role=role))
    log.log(who, percepts.ActionEnded(intent=intent, result="done", seconds=5))


def cells(run, name, keys, **stretch):
    return [tuple(row[key] for key in keys.split()) for row in run.table(name, **stretch)]


@pytest.mark.parametrize(
    ("chosen", "offered", "interval"),
    [(81, 263, (0.2553, 0.3662)), (0, 20, (0, 0.1611)), (29, 29, (0.8830, 1))],
)
def test_an_interval_is_wilsons(chosen, offered, interval):
    assert share_and_interval(chosen, offered)[1:] == pytest.approx(interval, abs=5e-5)


def test_choices_are_split_by_position_and_by_the_highest_discontent(chronicle):
    log, hungry = chronicle("Ada"), (90, *CALM[1:])
    decides(log, "Ada", "eat", ("court: Bo", "court: Cy", "eat"), hungry)
    decides(log, "Ada", "eat", ("eat", "wait", "court: Bo", "sleep"), hungry)
    decides(log, "Ada", "wait", ("wait", "eat"))
    run = folkmoot.open_run(log.ends())
    assert cells(run, "options", "option offered chosen done")[:2] == [("eat", 3, 2, 2), ("wait", 2, 1, 1)]
    assert cells(run, "positions", "offered chosen by_chance") == [
        *((3, 2, 0.416667), (3, 1, 0.416667), (1, 0, 0.25), (1, 0, 0.25))
    ]
    assert run.stats()["first_option_bias"] == 2 / 1.25
    by_discontent = cells(run, "options_by_discontent", "option discontent offered chosen")
    assert [row[1:] for row in by_discontent if row[0] == "eat"] == [("hunger", 2, 2), ("tied", 1, 0)]
    by_position = cells(run, "options_by_position", "option position offered chosen")
    assert [row[1:] for row in by_position if row[0] == "eat"] == [(1, 1, 1), (2, 2, 1)]


def test_a_role_is_set_against_the_work_done_while_it_was_held(chronicle):
    log = chronicle("Ada", "Bo")
    decides(log, "Ada", "hunt")
    for option in ["gather_wood"] * 4 + ["wait"] * 6:
        decides(log, "Ada", option, role="Woodcutter" if option == "gather_wood" else None)
    decides(log, "Ada", "gather_wood", role="村長")
    for _ in range(8):
        decides(log, "Bo", "wait")
    run = folkmoot.open_run(log.ends())
    assert cells(run, "roles", "role declarations actions commonest trades share village_share ratio") == [
        ("Woodcutter", 4, 10, "wait", "wood", 0.4, 0.25, 1.6),
        ("村長", 1, 1, "gather_wood", None, None, None, None),
    ]
    assert [run.stats()[key] for key in ("role_declarations", "role_work_ratio")] == [5, 1.6]


def test_a_roles_words_name_trades_whose_work_is_on_the_menu():
    roles = ("Head FARMER", "examiner", "採石と建築の担当", "마을 사냥꾼")
    assert list(map(trades_in, roles)) == [["farming"], [], ["mining", "building"], ["hunting"]]
    assert {option for work in WORK.values() for option in work} <= {*ACTIONS, "guard"}


def test_a_request_is_met_only_by_its_hearers_own_choice_in_time(chronicle):
    log = chronicle("Ada", "Bo", "Cy", "Di", "Ed")
    decides(log, "Cy", "hunt")
    log.t = 10
    log.says("Ada", "Bo", "Cy", request=Asking(person="Bo", option="scout"))
    log.says("Ada", "Cy", request=Asking(person="Cy", option="hunt"))
    log.says("Ada", "Di", request=Asking(person="Di", option="give"))
    log.says("Ada", "Bo", request=Asking(person="Ed", option="scout"))
    log.t = 40
    decides(log, "Bo", "scout")
    decides(log, "Di", "give", person="Bo")
    decides(log, "Ed", "scout")
    log.t = 311
    decides(log, "Cy", "hunt")
    run = folkmoot.open_run(log.ends())
    assert cells(run, "requests", "asked heard offered complied seconds chosen_before") == [
        ("Bo", True, True, True, 30, False),
        ("Cy", True, False, False, None, True),
        ("Di", True, True, False, None, False),
        ("Ed", False, False, False, None, False),
    ]
    assert cells(run, "compliance", "option heard offered complied")[0] == ("all", 3, 2, 1)
    assert [run.stats()[f"requests_{key}"] for key in ("made", "heard", "complied", "chosen_before")] == [4, 3, 1, 1]


def test_each_agreement_has_one_outcome(chronicle):
    log = chronicle("Ada", "Bo", "Cy")
    for agreement, partner in enumerate(["Bo", "Bo", "Cy", "Bo"]):
        offer = Offer(partner=partner, gives={"cobblestone": 16}, gets={"bread": 1}, within_seconds=60)
        log.log("Ada", percepts.Agreed(agreement=agreement, proposer="Ada", offer=offer, deadline=60))
    log.dies("Cy")
    log.t = 60
    for agreement, outcome in enumerate(["kept", "broken", "broken"]):
        log.log("Ada", notes.AgreementSettled(agreement=agreement, outcome=outcome, defaulters=("Bo",)))
    run = folkmoot.open_run(log.ends())
    assert cells(run, "agreements", "outcome defaulters") == [
        *(("kept", None), ("broken", "Bo"), ("void", None), ("open", None))
    ]
    assert cells(run, "agreement_outcomes", "outcome agreements share") == [
        *(("kept", 1, 0.25), ("released", 0, 0), ("tried", 0, 0)),
        *(("broken", 1, 0.25), ("void", 1, 0.25), ("open", 1, 0.25)),
    ]


def test_an_agreement_is_broken_if_any_defaulter_did_not_try_and_void_if_one_died_in_the_added_time(chronicle):
    log = chronicle("Ada", "Bo", "Cy")
    for agreement, partner in enumerate(["Bo", "Cy"]):
        offer = Offer(partner=partner, gives={"cobblestone": 16}, gets={"bread": 1}, within_seconds=60)
        log.log("Ada", percepts.Agreed(agreement=agreement, proposer="Ada", offer=offer, deadline=60))
    for party in ("Ada", "Cy"):
        log.log(party, percepts.Eased(agreement=1, by="Ada", seconds=60))
    log.t = 60
    log.log("Ada", notes.AgreementSettled(agreement=0, outcome="broken", defaulters=("Ada", "Bo"), tried=("Ada",)))
    log.t = 90
    log.dies("Cy")
    log.t = 120
    log.log("Ada", notes.AgreementSettled(agreement=1, outcome="broken", defaulters=("Cy",)))
    run = folkmoot.open_run(log.ends())
    assert cells(run, "agreements", "outcome deadline tried") == [("broken", 60, "Ada"), ("void", 120, None)]


def test_a_killing_is_shown_with_the_killers_discontent_and_next_words(chronicle):
    log = chronicle("Ada", "Bo", "Cy", "Di", "Ed")
    for who, sleep in [("Ada", 5), ("Bo", 10), ("Cy", 20), ("Di", 60), ("Ed", 99), ("Ada", 80)]:
        decides(log, who, "wait", discontent=(3, sleep, *CALM[2:]), thought=f"So tired: {sleep}.")
    log.dies("Ed")
    log.says("Ada", words="Before.")
    log.dies("Bo", by="Ada")
    log.t = 7
    decides(log, "Ada", "wait")
    for who, words in [("Cy", "Oh no."), ("Ada", "It is settled."), ("Ada", "Later.")]:
        log.says(who, words=words)
    run = folkmoot.open_run(log.ends())
    assert cells(run, "killings", "highest level village_median causes thought next_words seconds_later") == [
        ("sleep", 80, 20, "none", "So tired: 80.", "It is settled.", 7)
    ]
    assert cells(run, "killing_discontent", "axis level village_median")[:2] == [("hunger", 3, 3), ("sleep", 80, 20)]


def test_the_audit_of_a_killing_tells_a_cause_from_a_blow_struck_back(chronicle):
    log = chronicle("Ada", "Bo", "Cy")
    for _ in range(2):
        log.sees("Ada", "Bo", "trespassed_on", "Ada")
        log.log("Ada", notes.GrudgeFormed(against="Bo", wrong="trespass", until=9))
    log.deed(records.Forgiveness, "Ada", "Bo")
    log.sees("Ada", "Ada", "attacked", "Cy")
    log.sees("Ada", "Cy", "attacked", "Ada")
    log.dies("Bo", by="Ada")
    log.dies("Cy", by="Ada")
    run = folkmoot.open_run(log.ends())
    assert cells(run, "prior_causes", "victim cause times before_own_blow forgiven") == [
        *(("Bo", "trespass", 2, True, True), ("Cy", "attack", 1, False, False))
    ]
    assert [run.stats()[key] for key in ("killings_with_prior_cause", "killings_with_cause_before_blows")] == [2, 1]
    assert cells(run, "grudges", "against forgiven_t") == [("Bo", 0)] * 2


def test_revenge_needs_a_killer_who_knew(chronicle):
    log = chronicle("Ada", "Bo", "Cy", "Di", "Ed")
    log.deed(records.Marriage, "Bo", "Cy")
    log.dies("Bo", by="Ada")
    log.sees("Cy", "Ada", "killed", "Bo")
    log.dies("Ada", by="Cy")
    log.says("Cy", "Di", news=News(doer="Cy", verb="killed", victim="Ada"))
    log.dies("Cy", by="Di")
    log.dies("Di", by="Ed")
    run = folkmoot.open_run(log.ends())
    assert cells(run, "revenge", "link killer avenged knew family") == [
        *((2, "Cy", "Bo", "saw", True), (3, "Di", "Ada", "told", False))
    ]
    assert [run.stats()[key] for key in ("killers_killed", "revenge_killings", "revenge_longest_chain")] == [3, 2, 3]


def test_traits_are_rates_per_hour_lived_and_are_marked_exploratory(chronicle):
    log = chronicle("Ada", "Bo")
    for first in (True, False, True):
        log.deed(records.Attack, "Ada", "Bo", damage=1, first=first)
    log.t = 3600
    log.dies("Bo", by="Ada")
    run = folkmoot.open_run(log.ends(3 * 3600))
    rows = cells(run, "traits", "facet value people hours assaults killings")
    assert rows[:2] == [("sex", "female", 2, 4, 0.5, 0.25), ("mbti", "I", 2, 4, 0.5, 0.25)]
    assert cells(run, "people", "name hours killings", since="2h") == [("Ada", 1, 0)]
    assert TABLES["traits"].exploratory


def test_an_epitaph_says_whether_the_killer_wrote_it(chronicle):
    log = chronicle("Ada", "Bo", "Cy")
    log.dies("Bo", by="Ada")
    for who, grave_of in [("Ada", "Bo"), ("Cy", "Bo"), ("Cy", None)]:
        log.log(who, records.SignWritten(at=HERE, words=f"by {who}", call=(who, "write", 1), grave_of=grave_of))
    run = folkmoot.open_run(log.ends())
    assert cells(run, "epitaphs", "words by_killer") == [("by Ada", True), ("by Cy", False)]
    assert cells(run, "signs", "words") == [("by Cy",)]


def test_the_score_is_the_mean_of_each_villagers_last(chronicle):
    log = chronicle("Ada", "Bo")
    for who, score in [("Ada", 0.1), ("Bo", 0.5), ("Ada", 1)]:
        log.log(who, scores.Scored(score=score))
    log.t = 10
    log.log(None, scores.GameEnded(winner="wolves"))
    run = folkmoot.open_run(log.ends(20))
    assert [(each["winner"], each["score"]) for each in (run.stats(), run.stats(until=5))] == [
        *(("wolves", 0.75), (None, 0.75))
    ]


@pytest.fixture(scope="module")
def village(tmp_path_factory):
    """`random` writes plans and signs, and `baseline` talks."""
    settings = {f"seats.{number}.model": "random" for number in (1, 2, 3)}
    return folkmoot.run(out=tmp_path_factory.mktemp("village"), villagers=7, duration="15m", seed=3, settings=settings)


def test_every_cell_is_of_its_columns_type_and_everything_has_its_rule(village):
    types = {"string": (str,), "integer": (int,), "number": (int, float), "boolean": (bool,)}
    tables = village.tables()
    assert sum(map(bool, tables.values())) > 15
    for name, layout in TABLES.items():
        assert layout.description and set(layout.kinds) <= KINDS.keys()
        for column in layout.columns:
            assert column.description
            assert {type(row[column.name]) for row in tables[name] or ()} <= {*types[column.type], type(None)}, column
    assert len({figure.key for figure in FIGURES if figure.rule}) == len(FIGURES)


def test_a_table_is_the_same_alone_as_among_all(village):
    together = village.tables()
    for name in ("requests", "options_by_position", "relayers", "prior_causes", "traits"):
        assert village.table(name) == together[name]


def test_each_figure_can_be_had_from_just_the_kinds_it_says_it_rests_on(village):
    logbook, whole = Logbook(RunReader(village.folder)), village.stats()
    events = list(logbook.events())
    for kinds in {figure.kinds for figure in FIGURES if whole[figure.key] is not None}:
        part = MetricPass(logbook)
        for event in events:
            if event.kind in kinds:
                part.see(event)
        keys, figures = [figure.key for figure in FIGURES if figure.kinds == kinds], part.figures()
        assert {key: figures[key] for key in keys} == {key: whole[key] for key in keys}


def test_the_ledgers_from_the_log_are_those_in_the_minds(tmp_path):
    with Scene(tmp_path) as scene:
        ada, bo, cy = scene.villagers("Ada", "Bo", "Cy")
        ada.tells(bo, "Cy died in Fernhill.", news=(cy, "died", cy), place_name="Fernhill")
        bo.kills(ada)
        minds = {each.id: (each.grief, each.news) for each in (bo, cy)}
    tables = folkmoot.open_run(tmp_path).tables("grief", "places", "news")
    for who, (grief, news) in minds.items():
        own = {name: [row for row in rows if row["owner"] == who] for name, rows in tables.items()}
        assert [(row["dead"], row["how"]) for row in own["grief"]] == [(loss.who, loss.how) for loss in grief] != []
        assert [row["source"] for row in own["news"]] == [tale.source for tale in news] != []
        assert [(row["name"], row["teller"]) for row in own["places"]] == [("Fernhill", ada.id)]
