"""From what the user names to a plan and its folder."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from analysis.experiments.folder import Experiment, is_experiment
from analysis.experiments.plan import ExperimentPlan
from folkmoot.api.folders import folder_for
from folkmoot.experiments.arena_plan import NO_PAUSE, arena_plan, check_changes, seated
from folkmoot.experiments.design import read_design
from folkmoot.experiments.options import ExperimentOptions
from ledgers.errors import SetupError
from world_configs.loading import as_overrides
from world_configs.stored import read_back, with_changes

Out = str | os.PathLike[str] | None


class Proposal(NamedTuple):
    plan: ExperimentPlan
    folder: Path
    told: Sequence[str] = ()


def propose_experiment(source: str, out: Out, options: ExperimentOptions) -> Proposal:
    """`source` is a preset, a file, or the folder of an experiment that is to go on."""
    if _is_a_folder(source, out):
        return _going_on(source, "experiment", options)
    plan, told = read_design(source, options)
    return Proposal(plan, folder_for(out, source), told)


def propose_arena(entrants: Sequence[str], games: Sequence[str], out: Out, options: ExperimentOptions) -> Proposal:
    """In place of entrants, the folder of an arena that is to go on."""
    check_changes(options)
    if len(entrants) == 1 and _is_a_folder(entrants[0], out):
        if games:
            raise SetupError("To add a scenario, name the entrants and all the scenarios again, with --out.")
        plan, folder, _ = _going_on(entrants[0], "arena", options)
    else:
        plan, folder = arena_plan(entrants, games, options), folder_for(out, "arena")
    return Proposal(seated(plan), folder)


def _is_a_folder(source: str, out: Out) -> bool:
    """With another `--out`, a name is a preset's even where an experiment's folder has it too."""
    return is_experiment(source) and (out is None or Path(source).resolve() == Path(out).resolve())


def _going_on(source: str, kind: str, options: ExperimentOptions) -> Proposal:
    plan = Experiment(source).plan
    if plan.kind != kind:
        raise SetupError(f"{source} holds an {plan.kind}. Go on with `folkmoot {plan.kind}`.")
    asked = [*options.changes, *as_overrides(NO_PAUSE if plan.entrants else {})]
    conditions = [
        each.model_copy(update={"settings": with_changes(read_back(each.settings), asked).model_dump(mode="json")})
        for each in plan.conditions
    ]
    changes = {"conditions": conditions, "seeds": options.seeds(plan.seeds), "budget": options.budget}
    return Proposal(plan.model_copy(update=changes), folder_for(source, kind))
