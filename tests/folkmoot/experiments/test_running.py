import html
import shutil
from pathlib import Path

import pytest

import folkmoot
from analysis.experiments.folder import Experiment
from analysis.experiments.results import results_of
from folkmoot.engine import launch
from folkmoot.experiments.workers.jobs import JobOutcome
from ledgers.runfile import lock
from tests.folkmoot.experiments.bench import FREE, read

pytestmark = pytest.mark.usefixtures("threads")
KEPT = Path(__file__).parents[2] / "analysis" / "experiments" / "kept"


def page(folder):
    return html.unescape(Path(folder, "report.html").read_text(encoding="utf-8"))


def test_results_come_from_ordinary_runs_that_share_their_people(cli, design):
    status, out, err = cli("experiment", design(FREE), "--out", "x")
    assert (status, "4 of 4 runs finished" in err) == (0, True)
    runs = {(run["condition"], run["seed"]): folkmoot.open_run(Path("x", run["folder"])) for run in read("x/runs.json")}
    people = {key: [event["data"] for event in run.events(kind="arrived")] for key, run in runs.items()}
    assert people["rules", 1] == people["chance", 1] != people["rules", 2]
    differences = [runs["chance", seed].stats()["calls"] - runs["rules", seed].stats()["calls"] for seed in (1, 2)]
    assert read("x/results.json")[1]["difference"] == sum(differences) / 2
    assert all("Too few seeds" in text for text in (out, err, page("x")))
    assert "Run with baseline, random." in page("x")


def test_the_question_is_on_the_page_and_so_is_a_later_change_of_it(design):
    for question in ("Is chance slower?", "Is chance dearer?"):
        folkmoot.experiment(design(f'question = "{question}"{FREE}'), out="x", seeds=1)
    assert "<strong>Is chance dearer?</strong>" in page("x")
    assert 'another question, in place of "Is chance slower?"' in page("x")


def test_a_failed_run_is_reported_and_tried_again_next_time(cli, design, monkeypatch):
    def faulty(settings, *rest, real=launch.launch):
        return 1 / 0 if (settings.model, settings.seed) == ("random", 2) else real(settings, *rest)

    with monkeypatch.context() as patch:
        patch.setattr(launch, "launch", faulty)
        status, out, _ = cli("experiment", design(FREE), "--out", "x")
    assert status == 1
    assert all("1 run failed, and the figures lack (chance, seed 2): ZeroDivisionError" in t for t in (out, page("x")))
    assert [row["left_out"] for row in read("x/results.json")] == [[2], [2]]
    assert cli("experiment", "x").status == 0
    assert [row["pairs"] for row in read("x/results.json")] == [2, 2]


def test_a_run_that_keeps_killing_its_worker_fails(design, threads, monkeypatch):
    taken = []
    monkeypatch.setattr(
        threads, "carry_out", lambda _, errand: taken.append(errand) or JobOutcome("stopped", "It died.")
    )
    with pytest.warns(RuntimeWarning, match="failed"):
        results = folkmoot.experiment(design(FREE), out="x", seeds=1)
    assert (len(taken), {run["reason"] for run in results.runs}) == (6, {"It was cut short 3 times. It died."})


def test_a_breach_of_the_audit_is_flagged(cli, design, threads, monkeypatch):
    monkeypatch.setattr(threads, "carry_out", lambda *_: JobOutcome("finished", figures={"turns": 1}, breaches=[6]))
    assert cli("experiment", design(FREE), "--out", "x").status == 1
    assert "The audit fails for (rules, seed 1)" in page("x")
    assert "calls is null in every run" in page("x")


def test_null_values_are_counted_where_they_fall(design, threads, monkeypatch):
    def some_null(_, errand):
        return JobOutcome("finished", figures={"turns": 1, "calls": 5 if errand.settings["seed"] > 3 else None})

    monkeypatch.setattr(threads, "carry_out", some_null)
    assert folkmoot.experiment(design(FREE), out="x", seeds=6).warnings[:2] == [
        "calls is null in 6 runs (3 of rules, 3 of chance), and those seeds are left out of it.",
        "Too few seeds are left for calls: with 3 pairs, no test can reject.",
    ]


def test_things_can_be_added_openly_and_nothing_is_run_twice(design):
    folkmoot.experiment(design(FREE), out="x", seeds=1)
    first = Path("x/runs/rules/1.json").stat().st_mtime_ns
    results = folkmoot.experiment(design(FREE.replace('"calls"', '"calls", "revisits"')), out="x")
    assert Path("x/runs/rules/1.json").stat().st_mtime_ns == first
    assert [row["pairs"] for row in results.rows] == [2, 2, 2]
    added = [warning.split(".")[0] for warning in results.warnings if warning.startswith("Added")]
    assert added == ["Added after runs had finished: 1 seed", "Added after runs had finished: the measure revisits"]


@pytest.mark.parametrize(
    ("words", "complaint"),
    [
        (["x", "--villagers", "4"], "villagers was 3 and is now 4"),
        (["x", "--set", "models.cheap.temperature=1"], "temperature was null and is now 1.0"),
        (["x", "--seeds", "1"], "seed 2 would be dropped"),
        (["theory-of-mind", "--out", "x"], "would be dropped"),
        (["theory-of-mind", "--out", "x/runs"], "is not empty"),
        (["theory-of-mind", "--out", "x/runs.json"], "is a file"),
    ],
)
def test_nothing_can_be_changed_or_dropped(cli, words, complaint):
    shutil.copytree(KEPT, "x")
    status, _, err = cli("experiment", *words)
    assert (status, complaint in err) == (2, True)
    assert {path.name: path.read_bytes() for path in Experiment("x").papers()} == {
        path.name: path.read_bytes() for path in Experiment(KEPT).papers()
    }


def test_a_second_process_is_refused(cli):
    shutil.copytree(KEPT, "x")
    with lock.claim(Path("x")):
        assert cli("experiment", "x") == (2, "", "Another process is working on x. Wait for it to end, or stop it.\n")


def test_the_kept_experiment_of_format_1_gives_its_results_and_goes_on():
    kept = Experiment(KEPT)
    figures = {(each.condition, each.seed): folkmoot.open_run(each.folder).stats() for each in kept.trials()}
    assert results_of(kept.plan, figures) == read(KEPT, "results.json")
    shutil.copytree(KEPT, "x")
    shares = {"unanswered_share": 0, "control_unanswered_share": 0}
    rows = folkmoot.experiment("x", out="x", engine="ray").rows  # nothing is left to run
    assert rows == [row | shares for row in read(KEPT, "results.json")]
    results = folkmoot.experiment("x", seeds=3)
    assert results.runs[:4] == [run | {"unanswered_share": 0} for run in read(KEPT, "runs.json")]
    assert results.rows[0]["pairs"] == 3


@pytest.mark.parametrize(
    ("name", "text", "complaint"),
    [("experiment.json", '{"format": 2}', "Upgrade Folkmoot"), ("runs/rules/1.json", "{", "is damaged")],
)
def test_a_newer_or_damaged_folder_is_refused(cli, name, text, complaint):
    shutil.copytree(KEPT, "x")
    Path("x", name).write_text(text)
    status, _, err = cli("experiment", "x")
    assert (status, complaint in err) == (2, True)


def test_a_run_and_an_experiment_given_for_each_other_are_named(cli):
    Path("x/runs/rules/1").mkdir(parents=True)
    Path("x/runs/rules/1/run.db").touch()
    Path("x/experiment.json").touch()
    for words, advice in [
        (("stats", "x"), "It is an experiment"),
        (("run", "x"), "It is an experiment"),
        (("experiment", "x/runs/rules/1"), "It is one run"),
    ]:
        status, _, err = cli(*words)
        assert (status, advice in err) == (2, True)


def test_a_run_changed_by_hand_does_not_count(design):
    folkmoot.experiment(design(FREE), out="x", seeds=1)
    Path("x/runs/rules/1.json").unlink()
    folkmoot.resume("x/runs/rules/1", model="random")
    with pytest.warns(RuntimeWarning):
        assert "changed outside the experiment: model" in folkmoot.experiment("x").runs[0]["reason"]


def test_a_name_stays_text_and_stays_in_the_folder(design):
    text = FREE.replace("conditions.chance", 'conditions."../<script>日本"')
    assert folkmoot.experiment(design(text), out="x", seeds=1).runs[1]["folder"] == "runs/script-日本/1"
    assert "<script>" not in Path("x/report.html").read_text(encoding="utf-8")


def test_replicate_will_sets_the_original_beside_our_spread():
    results = folkmoot.experiment("replicate-will", out="x", seeds=2, villagers=2, duration="5m")
    people = next(row for row in results.summary if row["measure"] == "people")
    assert (results.rows, people["median"], people["reference"]) == ([], 2, 42)
    counted = [
        row for row in results.summary if not row["measure"].startswith(("codes.", "interviews.", "reach.", "options_"))
    ]
    assert all((row["reference"] is None) == ("fixed_by_settings" in row) for row in counted)
    assert "only rates can be set beside it" in page("x")
    assert "Monocola" in page("x")
