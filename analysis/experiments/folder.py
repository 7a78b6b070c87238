"""An experiment's folder: its plan, its runs, and the runner's record of each."""

import json
import os
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal, TypeVar

from pydantic import BaseModel, ValidationError

from analysis.experiments.plan import FORMAT, ExperimentPlan
from analysis.keys import without_keys
from analysis.metrics.base import FIXED, fixed_by
from analysis.unanswered import UnansweredShare, count_unanswered, from_totals
from ledgers.errors import SetupError
from ledgers.folders import FILE_NAME, PLAN_NAME
from ledgers.runfile import lock
from ledgers.runfile.reader import RunReader
from ledgers.runfile.stretches import stretches_in

OUTPUTS = ("results.json", "summary.json", "runs.json", "report.html", "leaderboard.json", "leaderboard.html")
"""Written anew whenever a session ends."""
DRAFT_SUFFIX = ".new"
NOT_A_RESULT = "Not a result:"
_Stored = TypeVar("_Stored", bound=BaseModel)


class RunRecord(BaseModel):
    state: Literal["waiting", "paused", "failed", "finished"] = "waiting"
    reason: str | None = None
    spent_usd: float = 0.0
    """What its run file showed when last seen, with what is held for attempts that reported no usage."""
    pledged_usd: float | None = None
    """While it is on another machine, the most that `spent_usd` can come to."""
    lost_usd: float = 0.0
    """What may have been spent on answers that never came back. It counts against the budget."""
    coding_usd: float = 0.0
    """What coding its texts has cost. It counts against the budget."""
    code: list[str] = []
    """A fingerprint of each version of Folkmoot's source that has worked on it."""
    behaviours: list[int] = []
    """Those of its stretches. The first release did not keep this, and had behaviour 1."""
    breaches: list[int] = []
    """The rules of the audit that it broke."""
    figures: dict[str, Any] = {}
    """What `stats` gave when it finished."""
    calls: UnansweredShare | None = None
    """How its calls stood when last seen. The first release did not keep this."""

    def judge(self, calls: UnansweredShare, plan: ExperimentPlan) -> None:
        """A run that ended with too many calls unanswered has failed, except in an arena, which scores that."""
        self.calls = calls
        if self.state == "finished" and calls.failure and not plan.entrants:
            self.state, self.reason = "failed", f"{NOT_A_RESULT} {calls.failure}"

    @property
    def all_usd(self) -> float:
        return self.spent_usd + self.lost_usd + self.coding_usd

    @property
    def is_no_result(self) -> bool:
        """Whether it ran to its end, and failed only for its unanswered calls."""
        return self.state == "failed" and (self.reason or "").startswith(NOT_A_RESULT)


@dataclass(eq=False)
class Trial:
    """One condition on one seed."""

    condition: str
    seed: int
    folder: Path
    record: RunRecord

    def __str__(self) -> str:
        return f"{self.condition}, seed {self.seed}"

    @property
    def record_path(self) -> Path:
        return self.folder.with_suffix(".json")

    @property
    def is_over(self) -> bool:
        """Whether a resume skips it. A run that is no result is only made again once its folder is removed."""
        return self.record.state == "finished" or (self.record.is_no_result and (self.folder / FILE_NAME).exists())

    def judge(self, plan: ExperimentPlan) -> None:
        """By its run file, or by its figures if the file is gone."""
        try:
            reader = RunReader(self.folder)
            calls = count_unanswered(reader)
            self.record.behaviours = sorted({each.behaviour for each in stretches_in(reader.meta)})
        except SetupError:
            figures = self.record.figures if self.record.state == "finished" else {}
            calls = from_totals(figures.get("calls") or 0, figures.get("calls_failed") or 0)
        self.record.judge(calls, plan)

    def save(self) -> None:
        write_output(self.record_path, self.record.model_dump())


class Experiment:
    """An experiment or an arena, finished or not."""

    def __init__(self, folder: str | os.PathLike[str]) -> None:
        self.folder = Path(folder).expanduser().absolute()
        if not is_experiment(self.folder):
            raise SetupError(f"{folder} holds no {PLAN_NAME}. Give the folder that an experiment was written to.")
        self.plan = _read(self.folder / PLAN_NAME, ExperimentPlan)

    @property
    def is_busy(self) -> bool:
        return lock.is_claimed(self.folder)

    def trials(self) -> list[Trial]:
        return trials_of(self.plan, self.folder)

    def papers(self) -> list[Path]:
        """Its files, other than those of the runs."""
        paths = [*(self.folder / name for name in (PLAN_NAME, *OUTPUTS)), *(each.record_path for each in self.trials())]
        return [path for path in paths if path.is_file()]


def is_experiment(folder: str | os.PathLike[str]) -> bool:
    return os.path.isfile(os.path.join(os.path.expanduser(folder), PLAN_NAME))  # noqa: PTH111, PTH113, PTH118 - these never raise


def trials_of(plan: ExperimentPlan, folder: Path) -> list[Trial]:
    """Seed by seed, so that an experiment that stops early has whole pairs."""
    trials = []
    for seed in plan.seeds:
        for condition in plan.conditions:
            trial = Trial(condition.name, seed, folder / "runs" / condition.folder_name / str(seed), RunRecord())
            if trial.record_path.exists():
                trial.record = _read(trial.record_path, RunRecord)
                if trial.record.state == "finished" and trial.record.calls is None:
                    _judge_as_first_stored(trial, plan)
                if trial.record.figures and FIXED not in trial.record.figures:  # the first release did not keep it
                    trial.record.figures[FIXED] = fixed_by([condition.settings_for(seed)])
            trials.append(trial)
    return trials


def _judge_as_first_stored(trial: Trial, plan: ExperimentPlan) -> None:
    """The first release counted every finished run. One whose figures show no failed call need not be opened."""
    figures = trial.record.figures
    if figures.get("calls_failed"):
        trial.judge(plan)
    else:
        trial.record.judge(from_totals(figures.get("calls") or 0, 0), plan)


def write_json(path: Path, value: object) -> None:
    write_whole(path, _as_json(value).encode())


def write_output(path: Path, value: object) -> None:
    """A page, or else JSON. Errors and figures can quote a model or a server, so API keys are taken out."""
    write_whole(path, without_keys(value if isinstance(value, str) else _as_json(value)).encode())


def _as_json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, indent=1, allow_nan=False) + "\n"


def write_whole(path: Path, content: bytes) -> None:
    """Write atomically: after a crash the file is either the old one or the new one."""
    draft = path.with_name(path.name + DRAFT_SUFFIX)
    path.parent.mkdir(parents=True, exist_ok=True)
    with draft.open("wb") as file:
        file.write(content)
        file.flush()
        os.fsync(file.fileno())
    draft.replace(path)


def _read(path: Path, shape: type[_Stored]) -> _Stored:
    try:
        stored = json.loads(path.read_bytes())
        if isinstance(stored, dict) and isinstance(found := stored.get("format"), int) and found > FORMAT:
            words = f"{path} has format {found}, from a newer Folkmoot; this one reads up to {FORMAT}."
            raise SetupError(f"{words} Upgrade Folkmoot.")
        return shape.model_validate(stored)
    except (ValueError, RecursionError) as error:
        how = error.errors()[0]["msg"] if isinstance(error, ValidationError) else "it is not JSON"
        raise SetupError(f"{path} is damaged ({how}). Copy the experiment's whole folder again.") from None
