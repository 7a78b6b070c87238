"""What may differ when an experiment goes on. Things can be added, but nothing is changed or dropped."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from analysis.experiments.plan import ExperimentPlan, dotted
from analysis.report.wording import counted
from ledgers.errors import SetupError, quoted
from world_configs.settings import Settings

_INCIDENTAL = {"budget", "gateway", "minds", "minecraft", "server"}
_SHAPING = ("temperature", "max_output_tokens", "thinking")
"""The settings of a model that bear on its answers. Prices, limits and time-outs may be put right."""
_WHY_IT_MATTERS = "A choice made with results in view makes findings look surer than they are."


def amended(begun: ExperimentPlan, asked: ExperimentPlan, folder: Path, has_results: bool) -> ExperimentPlan:
    if clash := next(_clashes(begun, asked), None):
        raise SetupError(
            f"{folder} holds another {begun.kind}: {clash}. Give a new folder, "
            f"or go on with that one by giving its folder alone: folkmoot {begun.kind} {folder}"
        )
    notes = [f"Added after runs had finished: {each}. {_WHY_IT_MATTERS}" for each in _additions(begun, asked)]
    budget = begun.budget if asked.budget is None else asked.budget
    kept = {"name": begun.name, "question": asked.question or begun.question, "budget": budget}
    return asked.model_copy(update=kept | {"amendments": begun.amendments + notes * has_results})


def may_change(key: str) -> bool:
    """Whether an experiment that has begun may change the setting with this dotted key."""
    return key.partition(".")[0] in _INCIDENTAL or (key.startswith("models.") and not key.endswith(_SHAPING))


def first_difference(before: Settings, after: Settings) -> str | None:
    """Among the settings that bear on what happens."""
    old, new = _essence(before), _essence(after)
    keys = (key for key in {**old, **new} if old.get(key) != new.get(key))
    return next((f"{key} was {quoted(old.get(key))} and is now {quoted(new.get(key))}" for key in keys), None)


def _additions(begun: ExperimentPlan, asked: ExperimentPlan) -> Iterator[str]:
    """An arena tests nothing, so it may take new entrants without a word."""
    if seeds := len(asked.seeds) - len(begun.seeds):
        yield counted(seeds, "seed")
    if begun.question and asked.question not in (None, begun.question):
        yield f"another question, in place of {quoted(begun.question)}"
    known = [each.name for each in begun.conditions]
    yield from (f"the condition {each.name}" for each in asked.conditions if each.name not in known and not each.game)
    yield from (f"the code {label}" for label, code in asked.codes.items() if begun.codes.get(label) != code)
    yield from (f"the measure {each}" for each in asked.measures if each not in begun.measures)


def _clashes(begun: ExperimentPlan, asked: ExperimentPlan) -> Iterator[str]:
    if missing := [seed for seed in begun.seeds if seed not in asked.seeds]:
        yield f"it has {counted(len(begun.seeds), 'seed')}, and seed {missing[0]} would be dropped"
    yield from (f"its measure {each} would be dropped" for each in begun.measures if each not in asked.measures)
    if (begun.branch_at, begun.trunk) != (asked.branch_at, asked.trunk):
        yield "its runs would share another past"
    conditions = {condition.name: condition for condition in asked.conditions}
    for old in begun.conditions:
        new = conditions.get(old.name)
        if new is None:
            yield f"its condition {old.name} would be dropped"
        elif new.control != old.control:
            yield f"{old.name} was compared with {old.control or 'nothing'}"
        else:
            seeds = [*old.by_seed] or begun.seeds[:1]
            differences = (first_difference(old.settings_for(seed), new.settings_for(seed)) for seed in seeds)
            yield from (f"in {old.name}, {difference}" for difference in differences if difference)


def _essence(settings: Settings) -> dict[str, Any]:
    values = settings.model_dump(mode="json", exclude=_INCIDENTAL)
    values["models"] = {name: {key: model[key] for key in _SHAPING} for name, model in values["models"].items()}
    return dotted(values)
