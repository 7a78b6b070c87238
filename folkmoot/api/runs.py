"""Making runs."""

import dataclasses
import os
import warnings
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from pathlib import Path
from typing import Any

from analysis.logbook import Logbook
from folkmoot.api.background_review import BackgroundReview, Go, OnProgress
from folkmoot.api.endings import announce_run, announced, as_call
from folkmoot.api.folders import folder_for
from folkmoot.api.reading import Run, Time, seconds
from folkmoot.engine import launch
from folkmoot.engine.progress import Progress
from folkmoot.notify import Notifier, Urls
from ledgers.errors import RunPaused, SetupError
from ledgers.plugins import Paths, with_plugins
from ledgers.runfile.reader import RunReader
from world_configs.loading import DEFAULT_PRESET, Override, as_overrides, load_settings
from world_configs.stored import with_changes, with_studies_from


@with_plugins
def run(
    preset: str | os.PathLike[str] = DEFAULT_PRESET,
    *,
    out: str | os.PathLike[str] | None = None,
    seed: int | None = None,
    villagers: int | None = None,
    duration: Time | None = None,
    model: str | None = None,
    strong_model: str | None = None,
    budget: float | None = None,
    world: str | None = None,
    server: str | None = None,
    minds: str | None = None,
    settings: Mapping[str, object] | None = None,
    on_progress: Callable[[Progress], None] | None = None,
    notify: str | Iterable[str] | None = None,
    plugins: Paths = None,
) -> Run:
    """Live a run from a preset or a settings file, as `folkmoot run` does, and audit it.

    `settings` does the work of `--set`, as in `{"talk.news_slot": False}`. A breach of the audit is a warning,
    and so are more unanswered calls than a result may have.
    `notify` takes Apprise URLs, as `--notify` does. The default is those in FOLKMOOT_NOTIFY, and `[]` is none.
    `plugins` takes the paths of files, as `--plugin` does.
    """
    overrides = overrides_of(
        settings,
        seed=seed,
        villagers=villagers,
        duration=duration,
        model=model,
        strong_model=strong_model,
        budget=budget,
        world=world,
        server=server,
        minds=minds,
    )
    checked, folder = load_settings(preset, overrides), folder_for(out, preset)
    return _live(folder, on_progress, notify, partial(launch.launch, checked, folder))


@with_plugins
def resume(
    run: str | os.PathLike[str],
    *,
    duration: Time | None = None,
    model: str | None = None,
    strong_model: str | None = None,
    budget: float | None = None,
    minds: str | None = None,
    settings: Mapping[str, object] | None = None,
    on_progress: Callable[[Progress], None] | None = None,
    notify: str | Iterable[str] | None = None,
    plugins: Paths = None,
) -> Run:
    """Continue a paused run, or lengthen a finished one. `settings` may change `models.*` and `gateway.*`."""
    reader = RunReader(Path(run))
    overrides = overrides_of(
        settings, duration=duration, model=model, strong_model=strong_model, budget=budget, minds=minds
    )
    checked = with_changes(Logbook(reader).settings, overrides)
    return _live(reader.folder, on_progress, notify, partial(launch.resume, reader.folder, checked))


@with_plugins
def fork(
    run: str | os.PathLike[str],
    *,
    at: Time,
    add: str | os.PathLike[str] | None = None,
    out: str | os.PathLike[str] | None = None,
    settings: Mapping[str, object] | None = None,
    on_progress: Callable[[Progress], None] | None = None,
    notify: str | Iterable[str] | None = None,
    plugins: Paths = None,
) -> Run:
    """Share a run's past up to `at`, and live another future under changed `settings`.

    `add` is a TOML file whose interventions and interviews join the run's own.
    """
    parent = RunReader(Path(run))
    checked, folder = with_changes(Logbook(parent).settings, overrides_of(settings)), folder_for(out, "fork")
    checked = checked if add is None else with_studies_from(add, checked)
    return _live(folder, on_progress, notify, partial(launch.fork, parent.folder, seconds(at), checked, folder))


@with_plugins
def replay(
    run: str | os.PathLike[str], *, on_progress: Callable[[Progress], None] | None = None, plugins: Paths = None
) -> dict[str, Any]:
    """Live an embedded run again from its recorded answers, and compare the logs, as `folkmoot replay --json` does."""
    found = launch.replay(Path(run), on_progress)
    recorded, replayed = (event.as_json() if event else None for event in (found.recorded, found.replayed))
    verdict = {"identical": found.why is None, "events": found.events, "why": found.why}
    return {**verdict, "recorded": recorded, "replayed": replayed}


@with_plugins
def estimate(
    preset: str | os.PathLike[str] = DEFAULT_PRESET,
    *,
    settings: Mapping[str, object] | None = None,
    plugins: Paths = None,
) -> dict[str, Any]:
    """What a run would take, as `--dry-run` tells it. No model is asked, and nothing is written."""
    return dataclasses.asdict(launch.estimate(load_settings(preset, overrides_of(settings))))


def overrides_of(settings: Mapping[str, object] | None, **named: object) -> list[Override]:
    if not isinstance(settings, Mapping | None):
        raise SetupError('settings= takes a dictionary, such as {"talk.news_slot": False}.')
    given = [Override(key, value, f"{key}=") for key, value in named.items() if value is not None]
    return [*as_overrides(settings or {}), *given]


def _live(folder: Path, on_progress: OnProgress | None, notify: Urls, go: Go) -> Run:
    with Notifier(notify, folder) as notifier, BackgroundReview(folder, notifier.listening(on_progress)) as follower:
        try:
            go(follower.on_progress)
        except RunPaused as pause:
            raise announced(pause, partial(as_call, "resume", folder), notifier) from None
        review = follower.review()
        announce_run(review, notifier)
    if review.failure:
        warnings.warn(f"{folder} is not a result. {review.failure}", RuntimeWarning, stacklevel=4)
    if breached := ", ".join(str(verdict.number) for verdict in review.audit.rules if verdict.breaches):
        words = f"{folder} breaches rule {breached} of the audit. See .audit() before using its figures."
        warnings.warn(words, RuntimeWarning, stacklevel=4)
    return Run(folder)
