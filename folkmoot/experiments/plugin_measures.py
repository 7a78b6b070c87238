"""The measures that plugins add. They are taken of finished runs, so a faulty one costs no run."""

from collections.abc import Iterable, Sequence

from analysis.experiments.folder import Trial
from analysis.experiments.measures import StoredMeasure
from analysis.experiments.plan import ExperimentPlan
from analysis.metrics.count import FIGURES
from folkmoot.api.reading import Run
from folkmoot.plugins.loading import plugin_named
from ledgers.errors import SetupError, quoted
from ledgers.folders import FILE_NAME
from ledgers.plugins import given_files
from ledgers.runfile.reader import RunReader
from ledgers.runfile.writer import RunWriter


def measures_offered(plugins: Iterable[str]) -> dict[str, str]:
    """By measure, its plugin: one of these, or a file that the user gave."""
    offered: dict[str, str] = {}
    for plugin in dict.fromkeys([*plugins, *(file.name for file in given_files())]):
        for name in plugin_named(plugin).declared.measures:
            if name in offered or any(name == figure.key for figure in FIGURES):
                raise SetupError(
                    f"The plugin {quoted(plugin)} adds a measure called {quoted(name)}, a name that is taken. "
                    "Choose another."
                )
            offered[name] = plugin
    return offered


def require_measures(plan: ExperimentPlan, trials: Sequence[Trial]) -> list[str]:
    """The measures to take in this session. One that every run has needs no plugin, unless its file is given."""
    given, due = [file.name for file in given_files()], []
    for name, plugin in plan.measure_plugins.items():
        if plugin in given or any(not trial.is_over or _lacks(trial, name) for trial in trials):
            if name not in plugin_named(plugin).declared.measures:
                raise SetupError(f"The plugin {quoted(plugin)} no longer has the measure {quoted(name)}. Put it back.")
            due.append(name)
    return due


def take_measures(plan: ExperimentPlan, trials: Sequence[Trial], names: Sequence[str]) -> None:
    """Where a plugin has changed, they are taken anew. Raises `RunPaused` if one fails."""
    for trial in trials if names else ():
        if trial.record.state != "finished" or not (trial.folder / FILE_NAME).exists():
            continue
        stored = RunReader(trial.folder).meta.get("measures", {})
        taken = {}
        for name in names:
            plugin = plugin_named(plan.measure_plugins[name])
            if _lacks(trial, name) or stored.get(name, {}).get("plugin") != plugin.record():
                taken[name] = StoredMeasure(value=plugin.measure(name, Run(trial.folder)), plugin=plugin.record())
        if taken:
            with RunWriter.reopen(trial.folder) as writer:
                writer.set_meta("measures", stored | {name: each.model_dump() for name, each in taken.items()})
            trial.record.figures |= {name: each.value for name, each in taken.items()}
            trial.save()


def _lacks(trial: Trial, name: str) -> bool:
    return trial.record.state == "finished" and name not in trial.record.figures
