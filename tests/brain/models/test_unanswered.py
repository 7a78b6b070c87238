"""A model that never answers, or stops answering."""

import pytest

import folkmoot
from ledgers.errors import RunPaused
from ledgers.runfile.reader import RunReader
from tests.brain.models.office import answers_of, question, questions
from tests.stubs import ERROR_MARK, GEMINI, GEMINI_STRONG, OPENAI

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")  # a failed audit


def always(stub, fault):
    stub.fault_share, stub.faults = 1, [fault]


def fail_for(stub, ordinals):
    prompts = {question(ordinal).prompt for ordinal in ordinals}
    stub.answer = lambda asked, drawn: {} if asked.prompt in prompts else drawn


def village(folder, villagers=16, duration="40s", **options):
    return folkmoot.run(out=folder, model=OPENAI, villagers=villagers, duration=duration, minds="inline", **options)


@pytest.mark.parametrize(
    ("fault", "words", "needs"),
    [
        ("cut_off", "cut off at the limit of 100 tokens", {"settings": {"models.cheap.max_output_tokens": 8192}}),
        ("blocked", r"filters or refuses the prompts \(.+\)\. Relax", {"model": None}),
        ("invalid_json", f"not JSON .*it wrote: {ERROR_MARK}", {"model": None}),
        ("wrong_shape", "do not fit the schema .*required", {"model": None}),
    ],
)
def test_it_pauses_within_a_few_dozen_calls_with_the_cause_and_the_fix(stub, office, fault, words, needs):
    always(stub, fault)
    with pytest.raises(RunPaused, match=words) as pause:
        office.ask(questions(500), OPENAI, max_output_tokens=100, concurrency=8)
    assert pause.value.needs == needs and "budget" not in str(pause.value)
    assert len({asked.prompt for asked in stub.log}) <= 36
    assert {call.state for call in office.reader.calls()} == {"pending"}


def test_a_budget_spent_on_bad_answers_is_not_advised_to_grow(stub, office):
    always(stub, "cut_off")
    with pytest.raises(RunPaused, match="cut off") as pause:
        office.ask(questions(32), OPENAI, budget=0.022, max_output_tokens=2048)
    assert len(stub.log) < 12 and "budget" not in f"{pause.value} {pause.value.needs}"


def test_a_model_that_nearly_always_fails_pauses(stub, office):
    fail_for(stub, (ordinal for ordinal in range(1, 41) if ordinal % 8))
    with pytest.raises(RunPaused, match="no valid answers"):
        office.ask(questions(40))


def test_scattered_failures_do_not_pause_though_they_end_together(stub, office):
    fail_for(stub, range(1, 41, 2))
    stub.latency = 0.05
    assert office.ask(questions(40), concurrency=0).count(None) == 20


def test_a_strong_model_that_never_answers_pauses_though_the_cheap_one_does(stub, office):
    fail_for(stub, range(1, 25, 2))
    with office.open(strong_model=GEMINI_STRONG) as gateway:
        for ordinal in range(1, 23):
            answers_of(gateway, [question(ordinal, strong=bool(ordinal % 2))])
        with pytest.raises(RunPaused, match=f"{GEMINI_STRONG} gives no valid answers") as pause:
            answers_of(gateway, [question(23, strong=True)])
    assert pause.value.needs == {"strong_model": None}


def test_the_pause_can_be_switched_off(stub, office):
    always(stub, "invalid_json")
    assert office.ask(questions(20), gateway={"pause_on_unanswered": False}) == [None] * 20


def test_a_pause_before_the_first_answer_leaves_no_trace_in_the_log(stub, tmp_path):
    clean = list(village(tmp_path / "clean").events())
    always(stub, "blocked")
    with pytest.raises(RunPaused, match="no valid answers"):
        village(tmp_path / "run", settings={"models.cheap.concurrency": 1})
    stub.fault_share = 0
    assert list(folkmoot.resume(tmp_path / "run").events()) == clean


def test_of_a_model_that_stops_answering_only_what_the_village_needed_first_stays_unanswered(stub, tmp_path):
    stub.answer = lambda asked, drawn: drawn if len(stub.log) < 40 else {}
    with pytest.raises(RunPaused, match="no valid answers"):
        village(tmp_path, duration="90s", settings={"models.cheap.concurrency": 1})
    paused, failed = folkmoot.open_run(tmp_path), RunReader(tmp_path).spending().calls_failed
    assert failed < 12 and paused.audit().passed and folkmoot.replay(paused)["identical"]
    stub.answer = None
    with pytest.warns(RuntimeWarning, match="is not a result"):  # so short a run has few calls besides
        run = folkmoot.resume(paused)
    assert run.status()["state"] == "finished" and run.audit().passed and folkmoot.replay(run)["identical"]
    assert RunReader(tmp_path).spending().calls_failed == failed


@pytest.mark.parametrize("mend", ["as advised", "another model"])
def test_a_village_that_was_always_cut_off_goes_on_when_mended(stub, tmp_path, mend):
    always(stub, "cut_off")
    with pytest.raises(RunPaused) as pause:
        village(tmp_path, villagers=32)
    assert len(stub.log) <= 2 * 64
    stub.fault_share = 0
    run = folkmoot.resume(tmp_path, **(pause.value.needs if mend == "as advised" else {"model": GEMINI}))
    assert run.status()["state"] == "finished" and folkmoot.replay(run)["identical"]
    assert list(run.events(kind="unanswered")) == [] and RunReader(tmp_path).spending().calls_failed == 0
