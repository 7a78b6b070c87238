"""Coding the texts of every finished run of an experiment, within its budget."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, astuple
from pathlib import Path
from typing import Any

from analysis.experiments.folder import Experiment, Trial, write_json
from analysis.experiments.plan import ExperimentPlan
from analysis.logbook import Logbook
from analysis.metrics.count import count
from brain.models.budget import DEFAULT_BUDGET_USD, OverBudget
from brain.models.routes import RULE_BASED
from folkmoot.experiments.amending import amended
from folkmoot.experiments.publishing import publish
from folkmoot.studies.coding.coders import CodingPrice, RunCoder, totals_of
from folkmoot.studies.side_calls import settings_for, spent_beside
from ledgers.errors import SetupError
from ledgers.folders import FILE_NAME, PLAN_NAME
from ledgers.runfile import lock
from ledgers.runfile.reader import RunReader
from world_configs.codebook import Code
from world_configs.loading import Override
from world_configs.settings import Settings

Report = Callable[[str], None]


def coder_settings(plan: ExperimentPlan, changes: Sequence[Override] = ()) -> Settings:
    """One model codes every condition, or a difference between them could be the coders'."""
    first = plan.conditions[0].settings_for(plan.seeds[0])
    return settings_for(first, [Override("model", plan.coding_model, "coder"), *changes])


def codes_of(plan: ExperimentPlan) -> dict[str, Code]:
    """Those that its coder can apply."""
    return {label: code for label, code in plan.codes.items() if code.pattern or plan.coding_model not in RULE_BASED}


def _finished(trials: Sequence[Trial]) -> list[Trial]:
    return [each for each in trials if each.record.state == "finished" and (each.folder / FILE_NAME).exists()]


def code_trials(plan: ExperimentPlan, trials: Sequence[Trial], budget_usd: float, report: Report) -> None:
    """`budget_usd` is for all that the experiment has spent. Raises `RunPaused`."""
    if codes := codes_of(plan):
        _apply(codes, coder_settings(plan), trials, budget_usd, report)


def _apply(
    codes: Mapping[str, Code], settings: Settings, trials: Sequence[Trial], budget_usd: float, report: Report
) -> None:
    for trial in _finished(trials):
        left = max(0.0, budget_usd - sum(each.record.all_usd for each in trials))
        with RunReader(trial.folder) as reader:
            logbook = Logbook(reader)
            coder = RunCoder(logbook, codes, settings.model_copy(update={"budget": left}))
            if coder.is_done and (trial.record.figures.get("codes") or {}).keys() >= codes.keys():
                continue
            try:
                coder.apply(report)
                trial.record.figures |= count(logbook)
            except OverBudget:
                words = "The budget ran out while the runs were being coded. Go on with a higher --budget."
                raise OverBudget(words, needs={"budget": math.ceil(2 * budget_usd) or 1}) from None
            finally:
                trial.record.coding_usd = spent_beside(trial.folder)
                trial.save()


def code_experiment(
    folder: Path, codes: Mapping[str, Code], dry_run: bool, changes: list[Override], report: Report
) -> dict[str, Any]:
    """Code a finished experiment, add each code to its measures, and write its results anew."""
    experiment = Experiment(folder)
    plan, trials = experiment.plan, experiment.trials()
    if plan.entrants or not all(trial.is_over or trial.record.state == "failed" for trial in trials):
        raise SetupError(f"Only a finished experiment can be coded as a whole. Name one of the runs in {folder}.")
    settings = coder_settings(plan, changes)
    prices = [RunCoder(Logbook(RunReader(each.folder)), codes, settings).price() for each in _finished(trials)]
    price = CodingPrice(*map(sum, zip(*map(astuple, [CodingPrice(0, 0, 0.0), *prices]), strict=True)))
    price.announce(settings.model, report)
    if dry_run:
        return {"estimate": asdict(price)}
    claim, before_usd = lock.claim(experiment.folder), sum(each.record.all_usd for each in trials)
    try:
        budget = before_usd + (DEFAULT_BUDGET_USD if settings.budget is None else settings.budget)
        _apply(codes, settings, trials, budget, report)
        measures = list(dict.fromkeys([*plan.measures, *(f"codes.{label}" for label in codes)]))
        coder = plan.coder or (settings.model if any(code.means for code in codes.values()) else None)
        asked = plan.model_copy(update={"codes": plan.codes | dict(codes), "measures": measures, "coder": coder})
        plan = amended(plan, asked, folder, has_results=True)
        write_json(experiment.folder / PLAN_NAME, plan.model_dump(mode="json"))
        publish(plan, trials, experiment.folder)
    finally:
        lock.release(claim)
    report(f"The results in {folder} now compare the codes too.")
    spent_usd = sum(each.record.all_usd for each in trials) - before_usd
    made = [coding for each in _finished(trials) for coding in Logbook(RunReader(each.folder)).annotations.codings]
    return {"estimate": asdict(price), "cost_usd": spent_usd, "codes": totals_of(made, codes), "agreement": []}
