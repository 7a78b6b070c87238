import pytest

import folkmoot
from brain.prompts.memory import TheoryWording
from folkmoot.studies.probes import engine
from ledgers.runfile.reader import RunReader
from tests.folkmoot.engine.rehearsal import LIVELY, Rehearsal
from tests.stubs import GEMINI
from tests.stubs.fixtures import stub  # noqa: F401

PROBED = {"probes.every": 61.3, "probes.verbs": ["killed", "attacked", "married", "stole_from", "trespassed_on"]}
BRAWL = {**LIVELY, "model": "random", "seed": 4}
_NAMING_EVENTS = {"talk", "agreement", "source", "deed", "accepts", "sources", "id", "origin", "about", "meeting"}


def _names_an_event(key, value):
    return key in _NAMING_EVENTS or (key in ("to", "call") and isinstance(value, int))


def life_of(village):
    """Its events without those of probes, renumbered as if those had never been there."""

    def is_of_a_probe(event):
        call = getattr(event.data, "call", None)
        return event.kind == "onlookers" or (call and call.purpose == "probe")

    events = [event for event in village.events if not is_of_a_probe(event)]
    numbers = {event.seq: number for number, event in enumerate(events, 1)}

    def renumbered(value, is_seq=False):
        if isinstance(value, dict):
            days = value.get("store") == "summaries"
            return {key: renumbered(each, _names_an_event(key, each) and not days) for key, each in value.items()}
        if isinstance(value, list):
            return [renumbered(each, is_seq) for each in value]
        return numbers[value] if is_seq and value else value

    return [
        (event.t, event.kind, event.actor, renumbered(list(event.cause), True), renumbered(event.as_json()["data"]))
        for event in events
    ]


def prompts_of(village):
    return [each for each in village.requests if each.key.purpose != "probe"]


@pytest.fixture(scope="module")
def probed():
    return Rehearsal(**BRAWL, **PROBED).lives(600)


def test_a_village_that_is_probed_lives_the_same_life(probed):
    plain = Rehearsal(**BRAWL).lives(600)
    assert {event.data.question for event in probed.events if event.kind == "probed"} >= {"you", "other", "mutual"}
    assert any(event.kind == "death" for event in plain.events)
    assert life_of(probed) == life_of(plain)
    assert prompts_of(probed) == plain.requests


def test_a_brawl_asks_fewer_probes_than_the_estimate_allows_for(probed):
    asked = len(probed.requests) - len(prompts_of(probed))
    most = engine.ProbeEngine().extra_calls(probed.settings.model_copy(update={"duration": 600}), living=12)
    assert most / 10 < asked <= most


def test_nor_do_probes_disturb_minds_with_a_theory_and_a_strategy():
    minds = {**BRAWL, "mind.tom_order": 2, "mind.tom_flip_rate": 0.2, "mind.strategy": "reflection"}
    plain, probed = Rehearsal(**minds).lives(300), Rehearsal(**minds, **PROBED).lives(300)
    assert len(probed.requests) > len(plain.requests)
    assert any(TheoryWording.heading in request.prompt for request in plain.requests)
    assert life_of(probed) == life_of(plain)
    assert prompts_of(probed) == plain.requests


def test_a_theory_of_mind_adds_its_lines_to_prompts_and_nothing_else(probed):
    theorists = Rehearsal(**BRAWL, **{"mind.tom_order": 2}).lives(600)
    assert life_of(theorists) == life_of(probed)
    for with_lines, without in zip(theorists.requests, prompts_of(probed), strict=True):
        kept = [
            line
            for line in with_lines.prompt.split("\n")
            if line != TheoryWording.heading and "believed by" not in line
        ]
        assert ("\n".join(kept), with_lines.schema) == (without.prompt, without.schema)


def test_a_round_of_probes_survives_a_checkpoint_at_any_instant(probed):
    first = next(event.t for event in probed.events if event.kind == "probed")
    disturbed = Rehearsal(**BRAWL, **PROBED)
    for instant in (first - 1, first, first + 5, first + 12.5, first + 33):
        disturbed.lives(instant).builder.change(disturbed.settings, {})
    assert disturbed.lives(first + 90).events == [event for event in probed.events if event.t <= first + 90]


def test_a_fork_can_start_probes_which_are_billed_and_replayed_like_any_call(stub, tmp_path):  # noqa: F811
    settings = {key: value for key, value in BRAWL.items() if key != "villagers"}
    parent = folkmoot.run(out=tmp_path / "parent", villagers=6, duration=280, settings=settings)
    changes = {**PROBED, "model": GEMINI, "budget": 1, "minds": "inline"}
    run = folkmoot.fork(parent, at=200, out=tmp_path / "fork", settings=changes)
    probes = [call for call in run.calls() if call["call"][1] == "probe"]
    assert parent.stats()["probes_put"] is None
    assert run.stats()["probes_put"] == len(probes) > 0
    assert all(call["model"] == GEMINI and call["cost_usd"] > 0 for call in probes)
    assert RunReader(run).spending(model=GEMINI).cost_usd == pytest.approx(stub.account()["spent_usd"])
    assert run.audit().passed
    assert folkmoot.replay(run)["identical"]
