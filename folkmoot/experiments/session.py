"""One session of an experiment or an arena: checking its plan, running what is left, and writing what came of it."""

import os
import time
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from pathlib import Path

from analysis.experiments.cautions import beforehand
from analysis.experiments.folder import (
    DRAFT_SUFFIX,
    OUTPUTS,
    Experiment,
    Trial,
    is_experiment,
    trials_of,
    write_json,
)
from analysis.experiments.plan import ExperimentPlan
from brain.models.budget import DEFAULT_BUDGET_USD, dollars
from brain.models.preflight import preflight
from brain.strategies.modules import strategies_of
from folkmoot.engine import launch
from folkmoot.engine.scenario import scenario_named
from folkmoot.engine.session import Stopped
from folkmoot.engine.signals import on_stop_signals
from folkmoot.experiments.amending import amended
from folkmoot.experiments.budget import SharedBudget, reconcile_spending
from folkmoot.experiments.coding import code_trials, coder_settings, codes_of
from folkmoot.experiments.options import require_few_enough
from folkmoot.experiments.planning import Proposal
from folkmoot.experiments.plugin_measures import require_measures, take_measures
from folkmoot.experiments.publishing import Results, publish
from folkmoot.experiments.runner import Headway, Runner, is_paid
from folkmoot.experiments.workers.pool import start_workers
from folkmoot.plugins.loading import plugins_named
from ledgers.errors import RunPaused, SetupError
from ledgers.folders import PLAN_NAME
from ledgers.runfile import lock
from ledgers.runfile.writer import make_room
from world_configs.settings import Settings

_ORPHAN_SECONDS = 30


def conduct(
    proposal: Proposal, engine: str, jobs: object, on_progress: Callable[[Headway], None] | None
) -> tuple[Results, RunPaused | None]:
    """Also returns why runs are left unfinished, if any are. A `SetupError` comes before anything is spent."""
    asked, folder, told = proposal
    plan, trials = taken_up(asked, folder)
    left = [trial for trial in trials if not trial.is_over]
    kinds = samples(plan, left)
    told = [*told, *beforehand(plan), *_check(plan, kinds, engine)]
    measures = require_measures(plan, trials)
    with ExitStack() as leaving:
        try:
            workers = start_workers(engine, jobs, list(kinds.values()), len(left), leaving)
            if not is_experiment(folder):
                make_room(folder, f"the {plan.kind}", spare=[PLAN_NAME + DRAFT_SUFFIX])
            leaving.callback(lock.release, lock.claim(folder))
            plan, trials = _open(asked, folder)
            budget = DEFAULT_BUDGET_USD if plan.budget is None else plan.budget
            runner = Runner(plan, trials, workers, SharedBudget(budget, trials, len(workers) * (engine == "ray")))
            runner.tell(*told)
            with ExitStack() as working, on_stop_signals(runner.stop):
                for worker in workers:
                    working.callback(worker.close)
                pause = runner.run(on_progress)
            try:
                code_trials(plan, trials, budget, lambda line: None)
                take_measures(plan, trials, measures)
            except RunPaused as fault:  # no results are written, since they would lack some runs' values
                raise pause or RunPaused(f"{fault} No run is lost.", needs=fault.needs) from fault
        except KeyboardInterrupt:
            raise Stopped from None
        return publish(plan, trials, folder), pause


def taken_up(asked: ExperimentPlan, folder: Path, *, is_ours: bool = False) -> tuple[ExperimentPlan, list[Trial]]:
    """The plan that this folder would follow, and how its runs stand. Nothing is changed."""
    require_few_enough(asked)
    if is_experiment(folder):
        begun = Experiment(folder)
        if not is_ours and begun.is_busy:
            raise SetupError(f"Another process is working on {folder}. Wait for it to end, or stop it.")
        has_results = any(trial.record.state == "finished" for trial in begun.trials())
        asked = amended(begun.plan, asked, folder, has_results)
    return asked, trials_of(asked, folder.absolute())


def _open(asked: ExperimentPlan, folder: Path) -> tuple[ExperimentPlan, list[Trial]]:
    plan, trials = taken_up(asked, folder, is_ours=True)  # another process may have come and gone before the lock
    for trial in trials:
        if not trial.is_over:
            _outwait(trial)
            reconcile_spending(trial)
            trial.judge(plan)
            for name in OUTPUTS:  # they would be taken for those of this session
                (folder / name).unlink(missing_ok=True)
    write_json(folder / PLAN_NAME, plan.model_dump(mode="json"))
    return plan, trials


def _outwait(trial: Trial) -> None:
    """The workers of a runner that was killed take a moment to pause, and may spend until they have."""
    deadline = time.monotonic() + _ORPHAN_SECONDS
    while lock.is_claimed(trial.folder):
        if time.monotonic() > deadline:
            raise SetupError(f"{trial.folder} is being written by another process. Wait for it to end, or stop it.")
        time.sleep(0.1)


def samples(plan: ExperimentPlan, trials: Sequence[Trial]) -> dict[str, Settings]:
    """The settings of one of these runs for each condition."""
    seeds = {trial.condition: trial.seed for trial in trials}
    return {each.name: each.settings_for(seeds[each.name]) for each in plan.conditions if each.name in seeds}


def _check(plan: ExperimentPlan, kinds: dict[str, Settings], engine: str) -> list[str]:
    told, is_here = [], engine != "ray" or not os.environ.get("RAY_ADDRESS")
    if engine == "ray" and plan.branch_at:
        raise SetupError("Runs that share a past must be on one machine. Use --engine local.")
    if kinds and any(code.means for code in codes_of(plan).values()):
        preflight(coder_settings(plan))
    for name, settings in kinds.items():
        if engine == "ray" and settings.world != "embedded":
            raise SetupError(f"{name}: a run in Minecraft cannot move between machines. Use --engine local.")
        try:
            plugins_named(settings.plugins)
            if is_here:
                told += launch.check(settings.model_copy(update={"budget": 0}))
            else:  # the keys and the models' servers may be on the cluster's nodes alone
                scenario_named(settings.scenario).check(settings)
                strategies_of(settings)
                is_paid(settings)
        except SetupError as error:
            raise SetupError(f"{name}: {error}") from None
    if plan.budget is None and any(map(is_paid, kinds.values())):
        told.append(f"No --budget was given, so all runs together spend at most {dollars(DEFAULT_BUDGET_USD)}.")
    return told
