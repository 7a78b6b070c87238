"""Making many runs and comparing them."""

import os
import warnings
from collections.abc import Callable, Iterable, Mapping
from functools import partial

from folkmoot.api.endings import announce_experiment, announced, as_call
from folkmoot.api.reading import Time
from folkmoot.api.runs import overrides_of
from folkmoot.engine.session import Stopped
from folkmoot.experiments.options import ExperimentOptions
from folkmoot.experiments.planning import Proposal, propose_arena, propose_experiment
from folkmoot.experiments.publishing import Results
from folkmoot.experiments.runner import Headway
from folkmoot.experiments.session import conduct
from folkmoot.notify import Notifier, Urls
from ledgers.errors import RunPaused
from ledgers.plugins import Paths, with_plugins

__all__ = ["Headway", "Results", "arena", "experiment"]


@with_plugins
def experiment(
    preset: str | os.PathLike[str],
    *,
    out: str | os.PathLike[str] | None = None,
    seeds: int | None = None,
    seed: int | None = None,
    villagers: int | None = None,
    duration: Time | None = None,
    model: str | None = None,
    strong_model: str | None = None,
    budget: float | None = None,
    settings: Mapping[str, object] | None = None,
    engine: str = "local",
    jobs: int | None = None,
    on_progress: Callable[[Headway], None] | None = None,
    notify: str | Iterable[str] | None = None,
    plugins: Paths = None,
) -> Results:
    """Run a preset's or a file's conditions on shared seeds and compare them, as `folkmoot experiment` does.

    Given an experiment's folder, as `preset` or as `out`, it goes on. A run that fails, leaves too many calls
    unanswered or breaches the audit is a warning. `notify` is as in `run`.
    """
    models = {"model": model, "strong_model": strong_model}
    overrides = overrides_of(settings, seed=seed, villagers=villagers, duration=duration, budget=budget, **models)
    proposal = propose_experiment(os.fspath(preset), out, ExperimentOptions.of(overrides, seeds))
    return _conduct(proposal, engine, jobs, on_progress, notify)


@with_plugins
def arena(
    entrants: str | os.PathLike[str] | Iterable[str],
    *,
    scenarios: str | Iterable[str | os.PathLike[str]] = (),
    out: str | os.PathLike[str] | None = None,
    seeds: int | None = None,
    seed: int | None = None,
    budget: float | None = None,
    settings: Mapping[str, object] | None = None,
    engine: str = "local",
    jobs: int | None = None,
    on_progress: Callable[[Headway], None] | None = None,
    notify: str | Iterable[str] | None = None,
    plugins: Paths = None,
) -> Results:
    """Let entrants, each `MODEL` or `MODEL+STRATEGY`, play the scored scenarios, as `folkmoot arena` does.

    Given an arena's folder, in place of entrants or as `out`, it goes on.
    """
    options = ExperimentOptions.of(overrides_of(settings, seed=seed, budget=budget), seeds)
    return _conduct(propose_arena(_names(entrants), _names(scenarios), out, options), engine, jobs, on_progress, notify)


def _names(given: str | os.PathLike[str] | Iterable[str | os.PathLike[str]]) -> list[str]:
    return [os.fspath(each) for each in ([given] if isinstance(given, str | os.PathLike) else given)]


def _conduct(
    proposal: Proposal, engine: str, jobs: int | None, on_progress: Callable[[Headway], None] | None, notify: Urls
) -> Results:
    with Notifier(notify, proposal.folder) as notifier:
        try:
            results, pause = conduct(proposal, engine, jobs, notifier.listening(on_progress))
        except Stopped:
            raise
        except RunPaused as fault:
            pause = fault
        if pause:
            raise announced(pause, partial(as_call, proposal.plan.kind, proposal.folder), notifier)
        announce_experiment(results, notifier)
    if not results.is_sound:
        words = f"Some runs in {proposal.folder} failed or breach the audit. See .warnings before using its figures."
        warnings.warn(words, RuntimeWarning, stacklevel=4)
    return results
