"""From an experiment's file, and the options given with it, to its plan."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Annotated, Any, Literal, NoReturn

from pydantic import Field, StrictInt, TypeAdapter, ValidationError

from analysis.experiments.cautions import unmeasurable
from analysis.experiments.measures import flaw_in, terms_of
from analysis.experiments.plan import REFERENCE_EDITION, Condition, ExperimentPlan, sharing_a_folder
from analysis.metrics.coordination import CoordinationMetrics
from brain.actions.base import ACTIONS
from folkmoot.engine import history
from folkmoot.engine.context import check_studies
from folkmoot.engine.launch import require_same_start
from folkmoot.experiments.options import DEFAULT_SEEDS, ExperimentOptions, count_of_seeds, require_few_enough
from folkmoot.experiments.plugin_measures import measures_offered
from folkmoot.plugins.loading import meanings_of
from ledgers.errors import SetupError, quoted, suggestion
from ledgers.text import name_to_store
from world_configs import loading
from world_configs.base import Seconds, SettingsTable
from world_configs.codebook import codes_in, read_codebooks
from world_configs.faults import explain
from world_configs.files import Excerpt, Key, SettingsFile, read_settings_file
from world_configs.loading import Override
from world_configs.settings import Settings, settings_model

MOST_CONDITIONS = 200
MOST_MEASURES = 100
_LONGEST_NAME = 60
_SEEDS: TypeAdapter[list[int]] = TypeAdapter(list[Annotated[StrictInt, Field(ge=0, lt=2**63)]])
_NOT_SETTINGS = {
    "seed": 'conditions share their seeds. Write "seeds" at the top of the file, above the first [table]',
    "budget": 'one budget covers all runs. Write "budget" at the top of the file, above the first [table]',
    "extends": 'write "preset" in place of "extends"',
}


class _Design(SettingsTable):
    question: str | None = None
    preset: str = loading.DEFAULT_PRESET
    seeds: Any = DEFAULT_SEEDS
    control: str | None = None
    measures: list[str]
    budget: Any = None
    reference: Literal["will-1"] | None = None
    branch_at: Seconds | None = None
    codebooks: list[str] = []
    codes: dict[str, Any] = {}
    coder: str | None = None
    settings: dict[str, Any] = {}
    conditions: dict[str, dict[str, Any]] = {}


def read_design(preset_or_file: str, options: ExperimentOptions) -> tuple[ExperimentPlan, list[str]]:
    """Raises `SetupError` with the place and the fix. Also returns what the user should be told."""
    file = read_settings_file(loading.find(preset_or_file, Path(), "", loading.experiment_presets()))
    design = _checked(file)
    tables = design.conditions or {Path(design.preset).stem: {}}
    _check_names(file, list(tables))
    shared, conditions, told = _excerpt(file, ("settings",), design.settings), [], list[str]()
    # A file given with --plugin joins every condition, unless some condition names it.
    named = [name for table in tables.values() if isinstance(table.get("plugins"), list) for name in table["plugins"]]
    everywhere = [name for name in loading.given_plugins() if name not in named]
    for name, table in tables.items():
        where = ("conditions", name)
        control = _control(file, where, table, tables, design.control or next(iter(tables)))
        own = _excerpt(file, where, {key: table[key] for key in table if key not in ("preset", "control")})
        preset, place = table.get("preset", design.preset), (*where, "preset") if "preset" in table else ("preset",)
        files = [*loading.lineage(str(preset), file.path.parent, f"{file.place(place)}: "), shared]
        settings = loading.settings_from(files, options.changes, own, plugins=() if "plugins" in table else everywhere)
        told += (f"{name} keeps its own setting in spite of {each}." for each in _overruled(options, own))
        conditions.append(Condition(name=name, control=control, settings=settings.model_dump(mode="json")))
    stated = [Override("budget", design.budget, file.place(("budget",)))]
    budgets = [options.budget, loading.settings_from([], stated).budget, conditions[0].settings["budget"]]
    name_to_store(file.path)
    offered = measures_offered(name for each in conditions for name in each.settings["plugins"])
    terms = [key for measure in design.measures for key, _ in terms_of(measure)]
    plan = ExperimentPlan(
        name=file.path.stem,
        question=" ".join((design.question or "").split()) or None,
        seeds=options.seeds(_seeds(file, design.seeds)),
        conditions=conditions,
        measures=list(dict.fromkeys(design.measures)),
        measure_plugins={key: offered[key] for key in terms if key in offered},
        codes=read_codebooks(design.codebooks, file.path.parent) | (codes_in(file, ["codes"]) if design.codes else {}),
        coder=design.coder,
        branch_at=design.branch_at,
        trunk=(design.control or next(iter(tables))) if design.branch_at else None,
        budget=next((budget for budget in budgets if budget is not None), None),
        reference=design.reference,
        reference_edition=REFERENCE_EDITION,
    )
    require_few_enough(plan)
    _check_measures(file, plan)
    _check_studies(file, plan)
    return plan, told


def _checked(file: SettingsFile) -> _Design:
    if not file.values.keys() & {"measures", "conditions", "control", "seeds"}:
        names = ", ".join(loading.experiment_presets())
        fix = f"For one run, use `folkmoot run`. The presets of experiments are: {names}."
        raise SetupError(f'{file.path.name} is no experiment: it has no "measures". {fix}')
    for key in sorted(file.values.keys() - _Design.model_fields.keys()):
        hint = suggestion("preset" if key == "extends" else key, _Design.model_fields)
        if key in settings_model().model_fields and key != "seed":
            hint = " The settings of runs go under [settings], or under a condition."
        _refuse(
            file, (key,), f"unknown key {quoted(key)}.{hint or ' The keys are: ' + ', '.join(_Design.model_fields)}"
        )
    if isinstance(file.values.get("conditions"), list):
        _refuse(file, ("conditions",), "give each condition a table of its own, as in [conditions.no-news].")
    for where, table in _tables(file.values):
        for name in table.keys() & {"question", "measures", "seeds", "branch_at", "codebooks", "coder"}:
            _refuse(file, (*where, name), f'"{name}" belongs at the top of the file, above the first [table].')
    try:
        return _Design.model_validate(file.values)
    except ValidationError as error:
        fault = explain(error.errors()[0])
        _refuse(file, fault.keys[0], fault.words)


def _tables(values: Mapping[str, Any]) -> Iterable[tuple[Key, dict[str, Any]]]:
    conditions = values.get("conditions")
    named = conditions.items() if isinstance(conditions, dict) else ()
    tables = [(("settings",), values.get("settings")), *((("conditions", name), table) for name, table in named)]
    return [(key, table) for key, table in tables if isinstance(table, dict)]


def _check_names(file: SettingsFile, names: list[str]) -> None:
    if len(names) > MOST_CONDITIONS:
        _refuse(file, ("conditions",), f"an experiment can have {MOST_CONDITIONS} conditions. Split it.")
    for name in names:
        if not (name.strip() and name.isprintable() and len(name) <= _LONGEST_NAME):
            _refuse(file, ("conditions", name), f"give the condition a name of 1 to {_LONGEST_NAME} characters.")
    if twins := sharing_a_folder(names):
        _refuse(file, ("conditions", twins[1]), f"{' and '.join(map(quoted, twins))} would share a folder. Rename one.")


def _control(file: SettingsFile, where: Key, table: Mapping[str, Any], names: Iterable[str], usual: str) -> str | None:
    control = str(table.get("control", usual))
    if control not in names:
        hint = suggestion(control, names) or f" Add [conditions.{quoted(control)}], which may be empty."
        place = (*where, "control") if "control" in table else ("control",)
        _refuse(file, place, f"the control {quoted(control)} is not a condition.{hint}")
    return None if control == where[-1] else control


def _excerpt(file: SettingsFile, table: Key, values: dict[str, Any]) -> Excerpt:
    for key in values:
        if key in _NOT_SETTINGS:
            _refuse(file, (*table, key), f"{_NOT_SETTINGS[key]}.")
        if key[:1].isdigit() and table[0] == "conditions":
            _refuse(file, (*table, key), f'a name with a dot needs quotes, as in [conditions."{table[1]}.{key}"].')
    return Excerpt(file.path, file.lines, values, file, table)


def _overruled(options: ExperimentOptions, own: Excerpt) -> Iterable[str]:
    """The options that a condition sets for itself."""
    for change in options.changes:
        value: Any = own.values
        for part in loading.parts_of(change):
            value = value.get(part) if isinstance(value, dict) else None
        if value is not None:
            yield change.place


def _seeds(file: SettingsFile, given: object) -> list[int]:
    place = file.place(("seeds",))
    if not isinstance(given, list):
        return list(range(1, 1 + count_of_seeds(given, place)))
    try:
        seeds = _SEEDS.validate_python(given)
    except ValidationError:
        seeds = []
    if not seeds or len(set(seeds)) < len(seeds):
        raise SetupError(f"{place}: a list of seeds takes whole numbers from 0, each once, as in [3, 5, 8].")
    return seeds


def _check_measures(file: SettingsFile, plan: ExperimentPlan) -> None:
    if not 0 < len(plan.measures) <= MOST_MEASURES:
        _refuse(file, ("measures",), f'name 1 to {MOST_MEASURES} measures, as in measures = ["utterances"].')
    keys = [figure.key for figure in CoordinationMetrics.figures()]
    tables = [key for key in keys if key.startswith("coordination_")]
    entries = dict.fromkeys(tables, tuple(key for key in keys if key not in tables))
    if all(condition.settings["scenario"] == "village" for condition in plan.conditions):
        added = [name for each in plan.conditions for name in meanings_of(each.settings["plugins"])["actions"]]
        entries |= dict.fromkeys(("actions_done", "options_offered", "options_chosen"), (*ACTIONS, *added))
    entries |= _labels(plan)
    compared = [{each.name, each.control} for each in plan.conditions if each.control]
    for measure in plan.measures:
        where = ("measures", file.values["measures"].index(measure))
        if flaw := flaw_in(measure, entries, plan.measure_plugins):
            _refuse(file, where, f"the measure {quoted(measure)} cannot be taken. {flaw}")
        for slot, names in unmeasurable(plan, measure).items():
            if all(pair & {*names} for pair in compared or [{each.name} for each in plan.conditions]):
                _refuse(file, where, f"{quoted(measure)} is null without {slot}, which leaves nothing to compare.")


def _labels(plan: ExperimentPlan) -> dict[str, tuple[str, ...]]:
    """The entries that the figures of studies can have."""
    stories: list[str] = []
    questions: list[str] = []
    for settings in (each.settings_for(plan.seeds[0]) for each in plan.conditions):
        stories += [
            each.labelled(n) for n, each in enumerate(settings.interventions, 1) if each.do in ("tell", "stage")
        ]
        for number, each in enumerate(settings.interviews, 1):
            label = each.labelled(number)
            questions += [label, *(f"{label}.{it}" for it in each.choices or ())] if each.choices or each.scale else []
    labels = {"reach": [*stories, *plan.codes], "interviews": questions, "codes": [*plan.codes]}
    return {key: tuple(dict.fromkeys(each)) for key, each in labels.items()}


def _check_studies(file: SettingsFile, plan: ExperimentPlan) -> None:
    """On every seed, since names that the settings do not fix differ from one to the next."""
    trunk = next((each for each in plan.conditions if each.name == plan.trunk), None)
    for condition in plan.conditions:
        is_studied = condition.settings["interventions"] or condition.settings["interviews"]
        for seed in plan.seeds if is_studied else plan.seeds[:1]:
            settings = condition.settings_for(seed)
            try:
                check_studies(settings)
                if trunk and plan.branch_at:
                    _check_branch(trunk.settings_for(seed), settings, plan.branch_at)
            except SetupError as error:
                _refuse(file, ("conditions", condition.name), f"in {condition.name}, on seed {seed}: {error}")


def _check_branch(trunk: Settings, branch: Settings, at: float) -> None:
    if trunk.world != "embedded":
        raise SetupError('a run in Minecraft cannot share its past. Remove "branch_at".')
    if at >= min(trunk.duration, branch.duration):
        raise SetupError('the run ends before it branches off. Give an earlier "branch_at".')
    require_same_start(history.differences(trunk, branch))
    # One list would be lived, and the other only seem to be.
    for one, other in ((trunk, branch), (branch, trunk)):
        for each in (*one.interventions, *one.interviews):
            is_shared = each in other.interventions or each in other.interviews
            if not is_shared and (min(each.at) < at or (one is trunk and min(each.at) == at)):
                raise SetupError(
                    f"what is due at {min(each.at):g} s lies in the shared past, so every condition must have it. "
                    'Give an earlier "branch_at".'
                )


def _refuse(file: SettingsFile, key: Key, words: str) -> NoReturn:
    raise SetupError(f"{file.place(key)}: {words}")
