"""Scheduling an experiment's runs on its workers."""

import time
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from analysis.experiments.folder import Trial
from analysis.experiments.plan import ExperimentPlan
from analysis.keys import without_keys
from brain.models.budget import dollars
from brain.models.routes import routes_of
from folkmoot.engine.progress import OutageNews, Progress
from folkmoot.engine.session import Stopped
from folkmoot.experiments.amending import may_change
from folkmoot.experiments.budget import SharedBudget
from folkmoot.experiments.workers.jobs import Job, JobOutcome, Worker, fingerprint
from folkmoot.plugins.loading import digests_of
from ledgers.errors import RunPaused, SetupError
from world_configs.settings import Settings

MOST_WORKER_DEATHS = 3
"""A run whose worker dies this often in one session has failed."""
_UNDER_WAY = "It was under way when last heard of."
_CANNOT_CHANGE = (
    "A model and the settings that shape its answers cannot change once runs have begun. "
    "To change them, begin again with a new --out. Going on tries the same ones again."
)
_POLL_SECONDS = 0.02
_REPORT_SECONDS = 0.25


@dataclass(frozen=True)
class Headway:
    """A snapshot of a running experiment, for `on_progress`."""

    runs: int
    finished: int
    failed: int
    running: int
    share: float
    """Of all the work, from 0 to 1."""
    spent_usd: float
    notable: tuple[str, ...] = ()
    """Failures, pauses and notices since the last report: plain text."""
    outages: tuple[OutageNews, ...] = ()
    """The long outages that its runs have met, or seen end, since the last report."""


def is_paid(settings: Settings) -> bool:
    """Whether any of its models costs money. Raises `SetupError` if a price is not known."""
    prices = [route.price for route in routes_of(settings).values()]
    return any(price.paid for price in prices)


class Runner:
    """Gives an experiment's unfinished runs to workers, until each has ended or cannot go on.

    The experiment's session makes one and calls `run`. It polls the workers, gives each run an allowance from the
    shared budget, saves each outcome, and retries a run whose worker died.
    """

    def __init__(
        self, plan: ExperimentPlan, trials: Sequence[Trial], workers: Sequence[Worker], budget: SharedBudget
    ) -> None:
        self._plan, self._trials, self._workers, self._budget = plan, trials, workers, budget
        self._conditions = {condition.name: condition for condition in plan.conditions}
        self._paid = {each.name for each in plan.conditions if is_paid(each.settings_for(plan.seeds[0]))}
        self._waiting = [trial for trial in trials if not trial.is_over]
        self._trunks = {trial.seed: trial for trial in trials if trial.condition == plan.trunk}
        self._busy: dict[Worker, Trial] = {}
        self._latest: dict[Trial, Progress] = {}
        self._worker_deaths: Counter[Trial] = Counter()
        plugins = (
            {name for each in plan.conditions for name in each.settings.get("plugins", ())} if self._waiting else ()
        )
        self._code = "+".join([fingerprint(), *digests_of(plugins)])
        self._announced: set[str] = set()
        self._notable: list[str] = []
        self._outages: list[OutageNews] = []
        self._pauses: list[str] = []
        self._needs: dict[str, Any] = {}
        self._shortfall_usd = 0.0
        self._setup_error: SetupError | None = None
        self._is_stopping = False

    def run(self, on_progress: Callable[[Headway], None] | None) -> RunPaused | None:
        """Work until no run can go on. If any are unfinished, returns a pause that says why and what they need."""
        report_due, goes_on = 0.0, True
        while goes_on:
            self._collect_news()
            if self._is_stopping:
                for worker in self._busy:
                    worker.stop()
            goes_on = self._assign_runs() or bool(self._busy)
            if on_progress and (time.monotonic() >= report_due or not goes_on):
                on_progress(self._headway())
                report_due = time.monotonic() + _REPORT_SECONDS
            time.sleep(_POLL_SECONDS)
        if self._setup_error:
            raise self._setup_error
        if not all(map(self._waits_for_its_past, self._waiting)):
            self._pauses.append(str(Stopped()) if self._is_stopping else self._out_of_money())
            if not self._is_stopping:
                self._needs["budget"] = self._budget.enough_usd(self._shortfall_usd)
        return RunPaused("\n".join(dict.fromkeys(self._pauses)), needs=self._needs) if self._pauses else None

    def stop(self, *_: object) -> None:
        """A handler for signals. The first has every run pause, and a second does not wait for them."""
        if self._is_stopping:
            raise KeyboardInterrupt
        self._is_stopping = True

    def tell(self, *notices: str) -> None:
        """Add notices to the next progress report. Each is shown once, however many runs give it."""
        self._notable += [notice for notice in dict.fromkeys(notices) if notice not in self._announced]
        self._announced.update(notices)

    def _assign_runs(self) -> bool:
        """Give waiting runs to idle workers. Returns whether another could begin if a worker were free."""
        idle = [worker for worker in self._workers if worker not in self._busy]
        for index, worker in enumerate(idle):
            if (trial := self._next_trial()) is None:
                break
            try:
                if worker.is_ready():
                    self._send(trial, worker, min(len(idle) - index, len(self._waiting)))
            except SetupError as error:  # raised once the runs under way have paused
                self._setup_error, self._is_stopping = error, True
        return self._next_trial() is not None

    def _next_trial(self) -> Trial | None:
        if self._is_stopping:
            return None
        has_money = bool(self._paid) and self._budget.can_allow()
        ready = (trial for trial in self._waiting if not self._waits_for_its_past(trial))
        return next((trial for trial in ready if has_money or trial.condition not in self._paid), None)

    def _trunk_of(self, trial: Trial) -> Trial | None:
        return self._trunks.get(trial.seed) if trial.condition != self._plan.trunk else None

    def _waits_for_its_past(self, trial: Trial) -> bool:
        trunk = self._trunk_of(trial)
        return trunk is not None and (trunk in self._waiting or trunk.record.state in ("waiting", "paused"))

    def _send(self, trial: Trial, worker: Worker, claimants: int) -> None:
        record, settings = trial.record, self._conditions[trial.condition].settings_for(trial.seed)
        allowance = self._budget.allow(trial, claimants) if trial.condition in self._paid else 0.0
        record.state, record.reason, record.code = "paused", _UNDER_WAY, [*dict.fromkeys([*record.code, self._code])]
        trial.save()  # the allowance is on disk before any of it can be spent
        self._waiting.remove(trial)
        try:
            trunk = self._trunk_of(trial)
            if trunk and not trunk.is_over:
                raise SetupError(f"It shares the past of {trunk}, which failed.")
            branch = (str(trunk.folder), self._plan.branch_at or 0.0) if trunk else None
            worker.take(Job(str(trial.folder), settings.model_dump(mode="json") | {"budget": allowance}, branch))
        except SetupError as error:
            self._record_outcome(trial, JobOutcome("failed", str(error)))
        else:
            self._busy[worker] = trial

    def _collect_news(self) -> None:
        for worker, trial in list(self._busy.items()):
            for news in worker.news():
                if isinstance(news, JobOutcome):
                    self._record_outcome(self._busy.pop(worker), news)
                else:
                    self._latest[trial] = news
                    self._outages += news.outages
                    self.tell(*(line for line in news.notable if not line.startswith("Day ")))

    def _record_outcome(self, trial: Trial, outcome: JobOutcome) -> None:
        record, how = trial.record, outcome.how
        self._budget.release(trial, is_synced=how != "vanished", ran_out=how == "over_budget")
        self._latest.pop(trial, None)
        # The record gets published, so it names no folder of this machine.
        reason = without_keys(outcome.reason or "Its worker was stopped.").replace(str(trial.folder.parents[2]), ".")
        if how in ("stopped", "vanished") and not self._is_stopping:
            self._worker_deaths[trial] += 1
            if self._worker_deaths[trial] >= MOST_WORKER_DEATHS:
                how, reason = "failed", f"It was cut short {MOST_WORKER_DEATHS} times. {reason}"
            else:
                self.tell(f"{trial} goes on with another worker. {reason}")
        if how == "finished":
            record.state, record.reason, record.figures, record.breaches = how, None, outcome.figures, outcome.breaches
        elif how == "failed":
            record.state, record.reason = how, reason
            self.tell(f"{trial} failed. {reason}")
        elif how == "paused":
            record.reason = reason
            # What stopped it would stop the others of its condition, each after a long wait.
            self._waiting = [each for each in self._waiting if each.condition != trial.condition]
            self._pauses.append(reason)
            self._note_needs(outcome.needs)
            self.tell(f"{trial} paused, and no more runs of its condition will begin. {reason}")
        else:
            record.reason = "The budget is used up." if how == "over_budget" else reason
            self._shortfall_usd = max(self._shortfall_usd, (outcome.needs.get("budget") or 0) - record.spent_usd)
            self._waiting.insert(0, trial)
        trial.judge(self._plan)
        if record.is_no_result:
            self.tell(f"{trial} failed. {record.reason}")
        trial.save()

    def _note_needs(self, needs: dict[str, Any]) -> None:
        flags = {key: value for key, value in needs.items() if key != "settings"}
        for key, value in (flags | needs.get("settings", {})).items():
            if may_change(key):
                self._needs.setdefault("settings", {})[key] = value
            else:
                self._pauses.append(_CANNOT_CHANGE)

    def _headway(self) -> Headway:
        states = Counter(trial.record.state for trial in self._trials)
        under_way = sum(progress.t / progress.duration for progress in self._latest.values())
        share = (states["finished"] + states["failed"] + min(under_way, 0.99 * len(self._busy))) / len(self._trials)
        notable, self._notable = tuple(self._notable), []
        outages, self._outages = tuple(self._outages), []
        runs, running = len(self._trials), len(self._busy)
        return Headway(runs, states["finished"], states["failed"], running, share, self._spent_usd(), notable, outages)

    def _spent_usd(self) -> float:
        newer = (max(0, progress.cost_usd - trial.record.spent_usd) for trial, progress in self._latest.items())
        return sum(newer) + sum(trial.record.all_usd for trial in self._trials)

    def _out_of_money(self) -> str:
        return (
            f"The budget of {dollars(self._budget.budget_usd)} is used up: {dollars(self._spent_usd())} is spent, "
            "and the rest might not cover the next call. Go on with a higher --budget."
        )
