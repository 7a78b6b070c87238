"""Turning runs into datasets and training samples, and checking a dataset."""

import datetime
import os
import warnings
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any

from analysis.export import dataset as exporting
from analysis.export import training
from analysis.export import verify as verifying
from analysis.export.publisher import parse_publisher
from ledgers.errors import SetupError
from ledgers.text import name_to_store
from world_configs.loading import Override, as_overrides

MOST_PARAPHRASES = 20


def export(
    run: str | os.PathLike[str],
    *,
    out: str | os.PathLike[str],
    creators: str | Iterable[str],
    title: str | None = None,
    license: str | None = None,
    doi: str | None = None,
    date: str | datetime.date | None = None,
    prompts: bool | None = None,
    on_progress: Callable[[str], None] | None = None,
) -> Path:
    """Write a run or a whole experiment as a dataset, as `folkmoot export` does, and return its folder.

    Each creator is `"Family, Given; ORCID; Affiliation"`. Prompts are included if the run has them, unless `prompts` is
    false. What to look at before publishing is a warning.
    """
    publisher = parse_publisher([creators] if isinstance(creators, str) else creators, title, license, doi, date)
    for caution in exporting.export(_path(run), _path(out), publisher, prompts, on_progress or _quiet):
        warnings.warn(caution, RuntimeWarning, stacklevel=2)
    return _path(out)


def verify(dataset: str | os.PathLike[str], *, on_progress: Callable[[str], None] | None = None) -> dict[str, Any]:
    """Check a dataset's sums and recompute its figures: what `folkmoot verify --json` prints."""
    return verifying.verify(_path(dataset), on_progress or _quiet)


def trajectories(
    runs: str | os.PathLike[str] | Iterable[str | os.PathLike[str]],
    *,
    out: str | os.PathLike[str],
    top: float = 0.5,
    min_score: float | None = None,
    validation: float = 0.1,
    modules: str | Iterable[str] = (),
    teacher: str | None = None,
    paraphrases: int = 0,
    model: str | None = None,
    budget: float | None = None,
    settings: Mapping[str, object] | None = None,
    on_progress: Callable[[str], None] | None = None,
) -> dict[str, Any]:
    """Write chat samples from runs, experiments and arenas, as `folkmoot trajectories` does.

    Returns what `trajectories.json` holds. `model`, `budget` and `settings` are those of the paraphrases.
    """
    sources = [_path(each) for each in ([runs] if isinstance(runs, str | os.PathLike) else runs)]
    for source in sources:
        name_to_store(source)  # each sample names its run
    options = training.TrainingOptions(
        top, min_score, validation, [modules] if isinstance(modules, str) else [*modules], teacher
    )
    named = {"model": model, "budget": budget}
    overrides = [Override(key, value, f"--{key}") for key, value in named.items() if value is not None]
    report = on_progress or _quiet
    paraphraser = _paraphraser(paraphrases, [*as_overrides(settings or {}), *overrides], report)
    return training.write_trajectories(sources, _path(out), options, paraphraser, report)


def _paraphraser(count: int, overrides: list[Override], report: Callable[[str], None]) -> training.Paraphraser | None:
    if not 0 <= count <= MOST_PARAPHRASES:
        raise SetupError(f"--paraphrases cannot be {count}. Give a number from 0 to {MOST_PARAPHRASES}.")
    if not count:
        if overrides:
            raise SetupError(
                "--model, --budget and --set are for paraphrases. Add --paraphrases 1, or choose whose answers are "
                "taken with --teacher."
            )
        return None
    from folkmoot.api import paraphrasing

    settings = paraphrasing.settings_for(overrides, report)
    return training.Paraphraser(
        settings.model, lambda texts, record_folder: paraphrasing.reword(texts, count, settings, record_folder, report)
    )


def _path(given: str | os.PathLike[str]) -> Path:
    return Path(os.path.abspath(os.path.expanduser(given)))  # noqa: PTH100, PTH111 - these never raise


def _quiet(_: str) -> None:
    pass
