"""Several runs at once: those in a folder, and some set side by side."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from analysis.experiments.folder import is_experiment
from analysis.experiments.plan import dotted
from analysis.metrics.base import FIXED
from folkmoot.api.reading import Run
from ledgers.errors import FolkmootError, SetupError
from ledgers.runfile import archive, database
from ledgers.runfile.archive import MANIFEST

_DEEPEST = 5
"""An experiment's runs lie three folders below its own."""
_MOST_FOLDERS = 20_000
_NOT_SEARCHED = ("node_modules", "__pycache__", "site-packages")
_FROM_STATUS = ("state", "model", "strong_model", "t", "duration", "spent_usd", "unanswered_share", "is_result")


def list_runs(folder: str | os.PathLike[str] = "runs") -> list[dict[str, Any]]:
    """The runs in a folder and below it, by name: what `folkmoot runs --json` prints.

    One that cannot be read has the state `unreadable`, with the cause as its `reason`. A dataset's state is
    `dataset`.
    """
    top = Path(os.path.expanduser(folder))  # noqa: PTH111 - pathlib's raises on an unknown user
    if not top.is_dir():
        raise SetupError(f"There is no folder {top}. Name one that holds runs, as in `folkmoot runs .`")
    return [_row(each) for each in _run_folders(top)]


def runs_of_experiment(given: str) -> dict[str, Path]:
    """By name, the runs that have begun of an experiment or of its dataset. For anything else, none."""
    folder = Path(os.path.expanduser(given))  # noqa: PTH111 - pathlib's raises on an unknown user
    if is_experiment(folder):
        return {each.relative_to(folder).as_posix(): each for each in _run_folders(folder / "runs")}
    found = None if os.path.isfile(folder / database.FILE_NAME) else archive.find(folder)  # noqa: PTH113 - never raises
    if found and not found[1] and found[0].manifest.experiment:
        return {run.name: found[0].place / run.name for run in found[0].manifest.runs}
    return {}


def _run_folders(top: Path) -> Iterator[Path]:
    for number, (place, folders, files) in enumerate(os.walk(top)):
        if number > _MOST_FOLDERS:
            raise SetupError(f"{top} holds over {_MOST_FOLDERS:,} folders. Name one that is nearer to the runs.")
        is_found = database.FILE_NAME in files or MANIFEST in files
        is_last = is_found or len(Path(place).relative_to(top).parts) >= _DEEPEST
        inner = (name for name in folders if not name.startswith(".") and name not in _NOT_SEARCHED)
        folders[:] = [] if is_last else sorted(inner, key=lambda name: (name.isdecimal() and len(name), name))
        if is_found:
            yield Path(place)


def _row(folder: Path) -> dict[str, Any]:
    row = {"run": str(folder), **dict.fromkeys((*_FROM_STATUS, "scenario", "seed", "source", "reason"))}
    if not (folder / database.FILE_NAME).is_file():
        return row | {"state": "dataset"}  # opening one takes many seconds
    try:
        run = Run(folder)
        status, settings = run.status(), run.settings
    except FolkmootError as error:
        return row | {"state": "unreadable", "reason": str(error)}
    row |= {key: status[key] for key in (*_FROM_STATUS, "source", "reason")} | {"scenario": settings["scenario"]}
    if status["source"]:
        return row | dict.fromkeys(("model", "strong_model", "spent_usd"))
    return row | {"seed": settings["seed"]}


def compare(runs: Iterable[str | os.PathLike[str]]) -> dict[str, Any]:
    """The settings in which runs differ, and all their figures: what `folkmoot compare --json` prints.

    Each setting and figure has a list of values, in the order of `runs`.
    """
    opened = [Run(each) for each in ([runs] if isinstance(runs, str | os.PathLike) else runs)]
    if len(opened) < 2:
        raise SetupError("A comparison takes two runs or more. For one, use `folkmoot stats`.")
    statuses, figures = [run.status() for run in opened], [run.stats() for run in opened]
    settings = [{} if status["source"] else dotted(run.settings) for run, status in zip(opened, statuses, strict=True)]
    lived = [each for each in settings if each]
    differing = {key for key, values in _side_by_side(lived).items() if any(each != values[0] for each in values)}
    return {
        "runs": [str(run.folder) for run in opened],
        "settings": {key: values for key, values in _side_by_side(settings).items() if key in differing},
        "figures": _side_by_side(figures),
        "cautions": list(_cautions(opened, statuses, figures)),
    }


def _side_by_side(tables: Sequence[Mapping[str, Any]]) -> dict[str, list[Any]]:
    return {key: [table.get(key) for table in tables] for each in tables for key in each}


def _cautions(
    runs: Sequence[Run], statuses: Sequence[Mapping[str, Any]], figures: Sequence[Mapping[str, Any]]
) -> Iterator[str]:
    for run, status in zip(runs, statuses, strict=True):
        if status["why_no_result"]:
            yield f"{run.folder} is not a result: {status['why_no_result']}"
        if status["state"] != "finished":
            yield f"{run.folder} is {status['state']}, so its figures are not final."
        if status["source"]:
            yield f"{run.folder} was imported. It has no settings, and was made by another simulator."
    if len({round(status["t"]) for status in statuses}) > 1:
        yield "The runs differ in length, so their counts cannot be compared as they stand."
    for what, key in (("behaviour", "behaviour"), ("wording of prompts", "wording")):
        if len({stretch[key] for status in statuses for stretch in status["stretches"]}) > 1:
            yield f"The runs were not all made with the same {what}."
    if fixed := sorted({key for each in figures for key in each[FIXED]}):
        yield f"Fixed by the settings in at least one run, and so no finding: {', '.join(fixed)}."
    yield "Each run is one observation, so a difference may be chance. To test one, use `folkmoot experiment`."
