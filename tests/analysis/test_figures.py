import pytest

import folkmoot
from ledgers.calls import CallKey, Request
from ledgers.events import notes, percepts, records
from ledgers.events.parts import Intent, News, Offer, Structure
from ledgers.runfile import packing
from tests.analysis.chronicle import HERE

ELSEWHERE = HERE.shifted(dx=64)
KILLING = News(doer="Ada", verb="killed", victim="Bo")


def figures(log, keys, end=None, **stretch):
    stats = folkmoot.open_run(log.ends(end)).stats(**stretch)
    return [stats[key] for key in keys.split()]


@pytest.fixture
def generations(chronicle):
    log = chronicle("Ada", "Bo", "Cy")
    log.t = 900
    log.deed(records.Marriage, "Ada", "Bo")
    log.t = 1800
    log.deed(records.Birth, "Ada", "Bo", child="Di")
    log.arrives("Di")
    log.t = 3600
    log.dies("Cy")
    return log


LIVES = "sim_seconds agent_hours people alive births deaths marriages killings"


def test_hours_are_counted_only_while_lived(generations):
    assert figures(generations, LIVES, end=7200) == [7200, 2 + 2 + 1 + 1.5, 4, 3, 1, 1, 1, 0]


@pytest.mark.parametrize(
    ("stretch", "expected"),
    [
        ({"until": "30m"}, [1800, 1.5, 3, 3, 0, 0, 1, 0]),
        ({"since": "30m", "until": "1h"}, [1800, 2, 4, 4, 1, 0, 0, 0]),
        ({"since": "1h"}, [3600, 3, 4, 3, 0, 1, 0, 0]),
        ({"since": "90m", "until": "9h"}, [1800, 1.5, 3, 3, 0, 0, 0, 0]),
    ],
)
def test_an_event_on_the_border_of_two_stretches_falls_in_the_later(generations, stretch, expected):
    assert figures(generations, LIVES, end=7200, **stretch) == expected


def test_an_event_in_the_last_instant_falls_in_the_last_stretch(generations):
    assert figures(generations, "deaths", since="30m", until="1h") == [1]


def test_an_unfinished_run_is_counted_as_far_as_its_log_goes(generations):
    assert folkmoot.open_run(generations.ends(7200, status="running")).stats()["sim_seconds"] == 3600


@pytest.mark.parametrize("stretch", [{"since": "3h"}, {"since": "1h", "until": "30m"}, {"until": 0}, {"since": -5}])
def test_an_empty_stretch_is_refused_rather_than_counted_as_zero(generations, stretch):
    with pytest.raises(folkmoot.SetupError):
        figures(generations, "deaths", **stretch)


def test_only_finished_buildings_count(chronicle):
    log = chronicle("Ada")
    for what, finished in [("house", False), ("house", True), ("house", False), ("farm", True), ("farm", True)]:
        log.log("Ada", records.Built(structure=Structure(what=what, at=HERE, owner="Ada", finished=finished)))
    log.deed(records.Voyage, "Ada", to=ELSEWHERE)
    assert figures(log, "houses farms voyages") == [1, 2, 1]


def test_offers_and_choices_are_counted_apart(chronicle):
    log = chronicle("Ada")
    menus = [
        (("court: Bo", "court: Cy", "eat"), "eat", "done", 2),
        (("court: Bo", "wait"), None, None, 0),
        (("court: Bo", "eat", "store"), "store", "failed", 0),
        (("eat", "store"), "store", "failed", 30),
        (("eat",), "eat", "interrupted", 0),
    ]
    for ordinal, (menu, choice, result, seconds) in enumerate(menus, start=1):
        call = ("Ada", "decide", ordinal)
        log.log("Ada", notes.Offered(call=call, menu=menu, discontent=(0,) * 9))
        if choice is None:
            log.log("Ada", notes.Superseded(call=call))
            continue
        log.log("Ada", notes.Decided(call=call, choice=choice, intent=Intent(option=choice), thought=""))
        log.log("Ada", percepts.ActionEnded(intent=Intent(option=choice), result=result, seconds=seconds))
    assert figures(log, "decisions failed_at_once options_offered options_chosen actions_done") == [
        4,
        1,
        {"court": 2, "eat": 4, "store": 2},
        {"court": 0, "eat": 2, "store": 2},
        {"eat": 1},
    ]


PLACES = "utterances place_names place_hearings place_roots place_first_hand place_second_hand place_max_hops"


@pytest.fixture
def naming(chronicle):
    log = chronicle("Ada", "Bo", "Cy", "Di", "Ed")
    log.says("Ada", "Bo", place_name="Oak Hill")
    log.says("Bo", "Ada", "Cy", place_name="oak hill")
    log.t = 100
    log.says("Ed", "Cy", place_name="Oak Hill")
    log.says("Cy", "Di", place_name="Oak Hill")
    log.says("Di", place_name="The Pit")
    log.says("Di", "Ada")
    return log


def test_the_first_contact_with_a_name_decides_its_hops(naming):
    assert figures(naming, PLACES) == [6, 2, 5, 3, 1, 2, 3]


def test_a_later_stretch_remembers_who_already_knew_a_name(naming):
    assert figures(naming, PLACES, end=200, since=100) == [4, 2, 2, 2, 0, 1, 3]


def test_a_relabel_follows_only_a_name_already_heard_for_that_cell(chronicle):
    log = chronicle("Ada", "Bo")
    log.says("Ada", place_name="Hill")
    log.says("Ada", place_name="Hill")
    log.says("Ada", place_name="Ford", at=ELSEWHERE)
    log.says("Bo", "Ada", place_name="Mound", at=ELSEWHERE)
    log.says("Ada", place_name="Mound")
    log.says("Ada", place_name="Mound", at=ELSEWHERE)
    log.says("Ada", place_name="Knoll")
    log.says("Bo", "Ada", place_name="Knoll")
    assert figures(log, "relabels relabels_following") == [3, 1]


def test_repeating_the_first_name_heard_coins_nothing(chronicle):
    log = chronicle("Ada", "Bo")
    log.says("Ada", "Bo", place_name="Hill")
    for name in ("Hill", "Mound", "Knoll"):
        log.says("Bo", place_name=name)
    assert figures(log, "relabels") == [1]


NEWS = "news_first_hand news_second_hand news_max_hops"


def test_news_is_second_hand_when_its_teller_was_only_told(chronicle):
    log = chronicle("Ada", "Bo", "Cy", "Di", "Ed", "Flo", "Gus")
    log.sees("Cy", "Ada", "killed", "Bo")
    log.sees("Gus", "Ada", "killed", "Bo")
    log.says("Cy", "Di", news=KILLING)
    log.says("Di", "Ed", "Gus", news=KILLING)
    log.says("Ed", "Flo", "Di", news=KILLING)
    assert figures(log, NEWS) == [1, 2, 3]


def test_news_told_in_other_terms_is_the_same_news(chronicle):
    log = chronicle("Ada", "Bo", "Cy", "Di", "Ed", "Flo")
    log.sees("Di", "Ed", "married", "Flo")
    log.sees("Flo", None, "killed", "Bo")
    log.says("Cy", "Di", news=News(doer="Flo", verb="married", victim="Ed"))
    log.says("Cy", "Di", news=KILLING)
    log.says("Di", "Ed", "Flo", news=News(doer="Bo", verb="died", victim="Bo"))
    assert figures(log, NEWS) == [1, 1, 2]


def test_an_agreement_counts_once_and_a_death_breaks_none(chronicle):
    log = chronicle("Ada", "Bo", "Cy")
    for agreement, partner in enumerate(["Bo", "Bo", "Cy", "Bo"]):
        offer = Offer(partner=partner, gives={"cobblestone": 16}, gets={"bread": 1}, within_seconds=60)
        for party in ("Ada", partner):
            log.log(party, percepts.Agreed(agreement=agreement, proposer="Ada", offer=offer, deadline=60))
    log.dies("Cy")
    log.t = 60
    for party, agreement, outcome in [
        *(("Ada", 0, "kept"), ("Bo", 0, "kept"), ("Ada", 1, "broken"), ("Bo", 1, "broken"), ("Ada", 2, "broken"))
    ]:
        log.log(party, notes.AgreementSettled(agreement=agreement, outcome=outcome))
    assert figures(log, "agreements_made agreements_kept agreements_broken") == [4, 1, 1]


def test_a_cause_must_come_before_the_killing_and_be_the_killers_own(chronicle):
    log = chronicle("Ada", "Bo", "Cy", "Di", "Ed", "Flo", "Gus")
    log.sees("Ada", "Bo", "trespassed_on", "Ada")
    log.sees("Ada", "Cy", "trespassed_on", "Gus")
    log.sees("Gus", "Di", "attacked", "Bo")
    log.sees("Ada", "Ada", "confronted", "Ed")
    log.dies("Bo", by="Ada")
    log.dies("Cy", by="Ada")
    log.dies("Di", by="Gus")
    log.dies("Ed", by="Ada")
    log.dies("Flo", by="Gus")
    log.log("Gus", notes.GrudgeFormed(against="Flo", wrong="attack", until=9))
    assert figures(log, "killings killers killings_with_prior_cause") == [5, 2, 3]


def test_each_trespass_pair_has_one_fate(chronicle):
    log = chronicle("Ada", "Bo", "Cy", "Di", "Ed")
    for intruder in ("Bo", "Bo", "Cy", "Di", "Ed"):
        log.deed(records.Trespass, intruder, "Ada")
    log.deed(records.Forgiveness, "Ada", "Bo")
    log.deed(records.Forgiveness, "Ada", "Cy")
    log.deed(records.Forgiveness, "Di", "Ada")
    log.dies("Bo", by="Ada")
    log.dies("Ed", by="Cy")
    assert figures(log, "trespass_pairs trespass_killed trespass_forgiven trespass_neither") == [4, 1, 1, 2]


def test_the_dead_are_buried_and_visited(chronicle):
    log = chronicle("Ada", "Bo", "Cy", "Di")
    log.begins("Cy", "visit", "Bo")
    log.dies("Bo", by="Ada")
    log.dies("Di")
    log.begins("Cy", "visit", "Bo")
    log.begins("Cy", "visit", "Ada")
    log.begins("Cy", "raise_grave", "Bo")
    for burier, dead in [("Ada", "Bo"), ("Ada", "Bo"), ("Cy", "Bo"), ("Ada", "Di")]:
        log.deed(records.Burial, burier, dead)
    assert figures(log, "graves buriers dead_buried buried_by_killer visits_to_dead") == [4, 2, 2, 1, 1]


def test_what_a_run_cannot_tell_is_null(chronicle):
    log = chronicle("Ada", preset="will-1", lacks=["boats"])
    keys = "news_second_hand agreements_made agreements_kept agreements_broken voyages winner place_names farms"
    assert figures(log, keys) == [None] * 6 + [0, 0]


@pytest.mark.parametrize(("preset", "on", "before", "after"), [("will-1", True, None, 0), ("village", False, 0, None)])
def test_a_slot_that_a_fork_switches_is_null_only_where_it_was_off(chronicle, preset, on, before, after):
    log = chronicle("Ada", preset=preset)
    log.t = 60
    log.log(None, records.SettingsChanged(changes={"talk.news_slot": on}))
    run = folkmoot.open_run(log.ends(120))
    stretches = [{"until": 60}, {"since": 60}, {}]
    assert [run.stats(**stretch)["news_second_hand"] for stretch in stretches] == [before, after, 0]


def test_every_attempt_is_billed_and_every_call_counted_once(chronicle):
    log = chronicle("Ada", model="ollama/small", strong_model="ollama/large", seed=7)
    book = log.writer.calls
    calls = [
        (0, False, "answered", ["rate_limit", None]),
        (10, True, "answered", [None]),
        (20, False, "unanswered", ["invalid"] * 2),
    ]
    for t, strong, state, faults in calls:
        request = Request(CallKey("Ada", "decide", t + 1), "", "", {}, strong)
        spelt = packing.spell_out(request)
        row = book.begin_call(request, spelt, packing.digest_of(spelt), t, "any", "")
        usage = {"tokens_in": 100, "tokens_out": 10, "cost_usd": 0.5 if strong else 0.125}
        attempts = [book.begin_attempt(row)._replace(fault=fault, **usage) for fault in faults]
        book.record(row._replace(state=state, answer="{}" if state == "answered" else None), *attempts)
    keys = "calls calls_strong calls_failed tokens_in tokens_out cost_usd faults"
    run = folkmoot.open_run(log.ends(30))
    whole, early = run.stats(), run.stats(until=10)
    assert [whole[key] for key in keys.split()] == [3, 1, 1, 500, 50, 1.0, {"invalid": 2, "rate_limit": 1}]
    assert [early[key] for key in keys.split()] == [1, 0, 0, 200, 20, 0.25, {"rate_limit": 1}]
    origin = [whole[key] for key in ("scenario", "world", "seed", "model", "strong_model")]
    assert origin == ["village", "embedded", 7, "ollama/small", "ollama/large"]
