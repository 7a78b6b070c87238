"""An experiment or an arena, read alike from its own folder and from a dataset of it."""

import dataclasses
import functools
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import Any, Self

from pydantic import ValidationError

from analysis.experiments.folder import Experiment, RunRecord, Trial, is_experiment
from analysis.experiments.measures import stored_measures, value_of
from analysis.experiments.outputs import outputs_of
from analysis.experiments.plan import ExperimentPlan
from analysis.export.redaction import WITHHELD, redacted
from analysis.export.table_files import Row, TableField, TableSpec, read, same
from analysis.unanswered import UnansweredShare, count_unanswered
from ledgers.errors import SetupError
from ledgers.runfile import archive, database
from ledgers.runfile.archive import DatasetArchive
from ledgers.runfile.reader import RunReader
from ledgers.runfile.replica import Replica

PLAN = "plan.json"
"""An experiment uses another file name, so that a dataset is never mistaken for an experiment's folder."""
RUNS = TableSpec(
    "runs",
    "Every run that was planned, however it went. Only finished ones count in the results.",
    (
        TableField("run", "string", "Its name. `DATASET/NAME` opens it in any command."),
        TableField("condition", "string", "Its condition."),
        TableField("seed", "integer", "Its seed."),
        TableField("state", "string", "`finished`, `paused`, `failed` or `waiting`."),
        TableField("breaches", "array", "The rules of the audit that it broke."),
        TableField("spent_usd", "number", "What it cost, with what is held for attempts that reported no usage."),
        TableField("lost_usd", "number", "What may have been spent on answers that never came back."),
        TableField("code", "array", "A fingerprint of each version of Folkmoot's source that worked on it."),
        TableField("untold", "array", "The tables that it cannot tell, and so has no rows in. Null if it has no log."),
        TableField(
            "unanswered_share", "number", "The share of its calls that got no valid answer. Null if it made none."
        ),
        TableField("not_a_result", "boolean", "Whether it ran to its end, and `failed` for its unanswered calls."),
    ),
)
_RECORDED = RUNS.names[3:8]
_FIRST_RUNS = dataclasses.replace(RUNS, fields=RUNS.fields[:9])
"""The table as the first release wrote it, whose results took in every finished run."""


@dataclasses.dataclass(frozen=True)
class ExperimentSource:
    """An experiment's plan and runs, from its folder or from a dataset of it.

    `export` and `verify` use it to compute the experiment's results from the exported runs, and `trajectories` to find
    the runs.
    """

    plan: ExperimentPlan
    """With secrets and local paths redacted."""
    trials: dict[str, Trial]
    """By the name of its run."""
    openers: dict[str, Callable[[], RunReader]]
    """For those that have a log."""
    recorded: dict[str, dict[str, Any]] = dataclasses.field(default_factory=dict)
    """The figures that the runner noted as each run finished."""
    is_judged: bool = True
    """Whether runs with too many calls unanswered are left out of its results."""

    @classmethod
    def of_experiment(cls, experiment: Experiment) -> Self:
        if experiment.is_busy:
            raise SetupError(f"{experiment.folder} is still being worked on. Wait for it to end, or stop it.")
        plan = ExperimentPlan.model_validate(redacted(experiment.plan.model_dump(mode="json")))
        shown = dict(zip((each.name for each in experiment.plan.conditions), plan.conditions, strict=True))
        trials: dict[str, Trial] = {}
        openers: dict[str, Callable[[], RunReader]] = {}
        recorded = {}
        for trial in experiment.trials():
            condition = shown[trial.condition]
            name = f"runs/{condition.folder_name}/{trial.seed}"
            has_a_log = trial.record.state == "finished" or _has_a_log(trial)
            is_no_result = trial.record.is_no_result and has_a_log
            trials[name] = _trial(name, condition.name, trial.seed, trial.record.model_dump(), is_no_result)
            if trial.record.state == "finished":
                recorded[name] = redacted(trial.record.figures)
            if has_a_log:
                openers[name] = functools.partial(RunReader, trial.folder)
        return cls(plan, trials, openers, recorded)

    @classmethod
    def of_dataset(cls, dataset: DatasetArchive) -> Self:
        dataset.require_whole(PLAN, RUNS.file())
        try:
            plan = ExperimentPlan.model_validate(dataset.json(PLAN))
            with dataset.open(RUNS.file()) as stream:
                spec = RUNS if b'"not_a_result":' in stream.readline(archive.LONGEST_LINE) else _FIRST_RUNS
            rows = (dict(zip(spec.names, row, strict=True)) for row in read(dataset, spec, "jsonl"))
            trials = {
                row["run"]: _trial(row["run"], row["condition"], row["seed"], row, bool(row.get("not_a_result")))
                for row in rows
            }
        except ValidationError as error:
            raise dataset.damaged(f"{PLAN} or {RUNS.file()}: {archive.complaint(error)}") from None
        names = (run.name for run in dataset.manifest.runs)
        openers = {name: functools.partial(_reader_in, dataset, name) for name in names}
        return cls(plan, trials, dict(openers), is_judged=spec is RUNS)

    def judge(self, name: str, calls: UnansweredShare) -> None:
        """Give a run the count of calls that its exported log shows."""
        if name in self.trials:
            self.trials[name].record.judge(
                calls if self.is_judged else dataclasses.replace(calls, failure=None), self.plan
            )

    def recounted(self) -> list[str]:
        """After `conclusions`: the measures that now come out otherwise than when the experiment ran."""
        return [
            measure
            for measure in self.plan.measures or ["score"]
            if not all(
                same(value_of(measure, figures), value_of(measure, self.trials[name].record.figures))
                for name, figures in self.recorded.items()
            )
        ]

    def rows(self, untold: Mapping[str, list[str]]) -> Iterator[Row]:
        for name, trial in self.trials.items():
            recorded = (getattr(trial.record, key) for key in _RECORDED)
            share = trial.record.calls.share if trial.record.calls else None
            yield name, trial.condition, trial.seed, *recorded, untold.get(name), share, trial.record.is_no_result

    def conclusions(self, dataset: DatasetArchive, figures: Mapping[str, Mapping[str, Any]]) -> dict[str, Any]:
        """The rows and the page of its findings, by file name, worked out from the dataset's runs."""
        for name, trial in self.trials.items():
            if name in figures and trial.record.calls is None:
                self.judge(name, count_unanswered(_reader_in(dataset, name)))
            trial.record.figures = dict(figures.get(name, {})) if trial.record.state == "finished" else {}
            if trial.record.figures and self.plan.measure_plugins:
                trial.record.figures |= stored_measures(_reader_in(dataset, name).meta)
        outputs = outputs_of(
            self.plan, [*self.trials.values()], lambda each: _reader_in(dataset, each.folder.as_posix())
        )
        return {name: found for name, found in outputs.items() if name != "runs.json"}  # the table `runs` stands for it


def experiment_at(given: Path) -> ExperimentSource | None:
    """None unless the path names a whole experiment, or a dataset of one."""
    if is_experiment(given):
        return ExperimentSource.of_experiment(Experiment(given))
    found = None if (given / database.FILE_NAME).is_file() else archive.find(given)
    if not (found and not found[1] and found[0].manifest.experiment):
        return None
    return dataclasses.replace(ExperimentSource.of_dataset(found[0]), is_judged=True)


def _trial(name: str, condition: str, seed: int, record: Mapping[str, Any], is_no_result: bool) -> Trial:
    """A run that is no result starts as finished, since that verdict is reached again from its exported log."""
    kept = {key: record[key] for key in _RECORDED} | ({"state": "finished"} if is_no_result else {})
    reason = WITHHELD if kept["state"] in ("paused", "failed") else None
    return Trial(condition, seed, Path(name), RunRecord(reason=reason, **kept))


def _has_a_log(trial: Trial) -> bool:
    """A run may have failed because its file was damaged, and the others can still be published."""
    try:
        return bool(RunReader(trial.folder).meta)
    except SetupError:
        return False


def _reader_in(dataset: DatasetArchive, name: str) -> RunReader:
    return RunReader(Replica(dataset, name))
