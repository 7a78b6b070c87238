"""Other people's logs, as runs."""

import os
from collections.abc import Callable
from pathlib import Path

from folkmoot.api.folders import folder_for
from folkmoot.api.reading import Run


def import_will(path: str | os.PathLike[str], *, out: str | os.PathLike[str] | None = None) -> Run:
    """Make a run of the logs of Project Will, Observation #1, from their folder or their zip."""
    from analysis.importers.will import import_study

    return _imported(import_study, path, folder_for(out, "will"))


def import_aiwolf(path: str | os.PathLike[str], *, out: str | os.PathLike[str] | None = None) -> Run:
    """Make a run of the log of one AIWolf game."""
    from folkmoot.scenarios.werewolf.importer import import_game

    return _imported(import_game, path, folder_for(out, "aiwolf"))


def _imported(importer: Callable[[Path, Path], None], path: str | os.PathLike[str], folder: Path) -> Run:
    importer(Path(os.path.expanduser(path)), folder)  # noqa: PTH111 - pathlib's raises on an unknown user
    return Run(folder)
