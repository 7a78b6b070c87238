"""A dataset's `METHODS.md`: what was done, written from its runs, for an author to adapt for a paper."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from analysis.experiments.plan import ExperimentPlan, dotted
from analysis.export import odd
from analysis.export.documents import escaped, markdown_table, page
from analysis.export.metadata import DatasetMetadata
from analysis.export.threats import threats
from analysis.report.wording import clock, counted, percent
from analysis.setting_words import changed_values, entry_in_words, setting_in_words
from ledgers.runfile.stretches import as_json
from world_configs.settings import Settings, settings_model


def methods(metadata: DatasetMetadata, plan: ExperimentPlan | None) -> str:
    heading = f"# Methods: {escaped(metadata.title)}"
    risks = "## Threats to validity", "\n".join(f"- {escaped(each)}" for each in threats(metadata, plan))
    if metadata.sources:
        origins = (escaped(f"The data are from {each.credit}. {each.changes}") for each in metadata.sources)
        nothing_run = "Folkmoot simulated nothing here. For the model and the method, see the source."
        return page(heading, *origins, nothing_run, *_software(metadata), *risks)
    by_condition = _by_condition(metadata, plan)
    return page(
        heading,
        "Folkmoot wrote this from the runs in this dataset. Check it and adapt it before you put it in a paper.",
        *map(escaped, metadata.abstract[:1]),
        *odd.description(metadata, plan),
        *(_conditions(plan, by_condition) if plan else _settings_of_the_run(metadata.descriptions[0].history)),
        *_founders(by_condition),
        *_interventions(by_condition),
        *_forks(metadata, plan),
        *_models(metadata),
        *_software(metadata),
        *risks,
        *_wording(metadata),
    )


def _conditions(plan: ExperimentPlan, settings: Mapping[str, Settings]) -> Iterator[str]:
    rows = []
    for condition in plan.conditions:
        own = settings[condition.name]
        base = settings[condition.control] if condition.control else settings_model()(seed=own.seed)
        rows.append(map(escaped, (condition.name, condition.control or "none", _listed(_differences(base, own)))))
    yield "## Conditions"
    yield f"Each condition was planned on {counted(len(plan.seeds), 'seed')}: {', '.join(map(str, plan.seeds))}."
    yield markdown_table(("Condition", "Control", "How it differs from its control, or from the defaults"), rows)
    if plan.measures:
        yield escaped(f"The measures were {', '.join(plan.measures)}.")
    if any(each.control for each in plan.conditions):
        yield (
            "A run is one observation. Each condition was compared with its control by a permutation test on runs "
            "paired by seed, with Holm's correction. `results.json` has the tests."
        )
    yield from map(escaped, plan.amendments)


def _settings_of_the_run(history: Sequence[Settings]) -> Iterator[str]:
    yield "## Conditions"
    yield f"There was one run, and no control. Its settings differed from the defaults in: {_from_default(history[0])}."
    if changed := _differences(history[0], history[-1]):
        yield f"By its end, forks and resumes had changed: {escaped(_listed(changed))}."


def _from_default(settings: Settings) -> str:
    return escaped(_listed(_differences(settings_model()(), settings)))


def _by_condition(metadata: DatasetMetadata, plan: ExperimentPlan | None) -> dict[str, Settings]:
    if plan:
        return {each.name: each.settings_for(plan.seeds[0]) for each in plan.conditions}
    return {"the run": metadata.descriptions[0].history[-1]}


def _founders(by_condition: Mapping[str, Settings]) -> Iterator[str]:
    where: dict[tuple[str, str], list[str]] = {}
    for name, settings in by_condition.items():
        for seat, person in enumerate(settings.people, 1):
            fixed = _listed(dotted(person.model_dump(mode="json", exclude_defaults=True)))
            where.setdefault((str(seat), fixed), []).append(name)
    if where:
        rows = (map(escaped, (*founder, ", ".join(names))) for founder, names in where.items())
        yield from ("## Founders", markdown_table(("Founder", "What the settings fix", "In"), rows))


def _interventions(by_condition: Mapping[str, Settings]) -> Iterator[str]:
    rows = [
        map(escaped, (name, what, entry_in_words(entry.model_dump(mode="json", exclude_defaults=True))))
        for name, settings in by_condition.items()
        for what, entries in (("intervention", settings.interventions), ("interview", settings.interviews))
        for entry in entries
    ]
    yield "## Interventions and interviews"
    if rows:
        yield "Times are simulated. The log shows each as it took place, or as missed."
    yield markdown_table(("In", "Kind", "As scheduled"), rows) if rows else "None was scheduled."


def _forks(metadata: DatasetMetadata, plan: ExperimentPlan | None) -> Iterator[str]:
    run = metadata.descriptions[0]
    if plan and plan.branch_at is not None:
        yield "## Shared past"
        yield escaped(f"Up to {clock(plan.branch_at)}, all the runs of a seed share the past of {plan.trunk}.")
    elif not plan and run.forked_at is not None:
        yield "## The fork"
        yield f"Up to {clock(run.forked_at)} the log is that of another run, which is not in this dataset."
        changes = [escaped(f"At {clock(t)} it changed: {_listed(what)}.") for t, what in run.setting_changes if what]
        yield from changes or ["The fork changed no setting."]


def _models(metadata: DatasetMetadata) -> Iterator[str]:
    calls, unanswered = metadata.calls.calls, metadata.calls.unanswered
    yield "## Language models"
    yield escaped(f"The calls went to {', '.join(metadata.models) or 'no model'}.")
    yield escaped(
        f"As the services reported it, they served: {'. '.join(metadata.served)}."
        if metadata.served
        else "No service reported a version."
    )
    if metadata.adapted:
        yield escaped(f"Requests were adapted to suit a server: {'. '.join(metadata.adapted)}.")
    if calls:
        yield (
            f"Of {counted(calls, 'call')}, {unanswered:,} ({percent(metadata.unanswered_share)}) got no valid answer. "
            "The table `calls` has each one's sampling settings."
        )


def _software(metadata: DatasetMetadata) -> Iterator[str]:
    stretches = [stretch for each in metadata.descriptions for stretch in each.stretches]
    measuring = [plugin for each in metadata.descriptions for plugin in each.plugin_measures.values()]
    plugins = dict.fromkeys(
        " ".join(filter(None, (each.get("name"), each.get("version"), f"(digest {each.get('digest')})")))
        for each in (*(plugin for stretch in stretches for plugin in stretch.plugins), *measuring)
    )
    yield "## Software"
    yield escaped(f"Made with {metadata.made_with}, and exported by Folkmoot {metadata.manifest.exported_by}.")
    yield escaped(f"Plugins: {', '.join(plugins) or 'none'}. {metadata.changes}".strip())


def _wording(metadata: DatasetMetadata) -> Iterator[str]:
    wordings = {as_json(it)["wording"]: it.wording for each in metadata.descriptions for it in each.stretches}
    sent = "The table `prompts` has all that each model was sent." * metadata.manifest.prompts
    yield "## Prompt wording"
    yield f"These are the fixed texts from which prompts were made, those of features not in use included. {sent}"
    first: Mapping[str, str] = {}
    for digest, wording in wordings.items():
        yield f"### Wording {digest}" + ", where it differs from the first" * bool(first)
        texts = ((f"`{key}`", escaped(text)) for key, text in wording.items() if first.get(key) != text)
        yield markdown_table(("Key", "Text"), texts)
        first = first or wording


def _differences(before: Settings, after: Settings) -> dict[str, Any]:
    old, new = (dotted(each.model_dump(mode="json", exclude_none=True)) for each in (before, after))
    return changed_values(old, new)


def _listed(values: Mapping[str, Any]) -> str:
    told = ("as listed" if key == "people" else setting_in_words(key, value) for key, value in values.items())
    return ", ".join(f"{key} = {words}" for key, words in zip(values, told, strict=True)) or "nothing"
