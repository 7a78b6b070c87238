"""Other people's logs, as runs."""

import os
from pathlib import Path

from folkmoot.api.folders import folder_for
from folkmoot.api.reading import Run
from ledgers.errors import SetupError, quoted


def import_will(path: str | os.PathLike[str], *, out: str | os.PathLike[str] | None = None) -> Run:
    """Make a run of the logs of Project Will, Observation #1, from their folder or their zip."""
    return import_logs("will", path, out)


def import_aiwolf(path: str | os.PathLike[str], *, out: str | os.PathLike[str] | None = None) -> Run:
    """Make a run of the log of one AIWolf game."""
    return import_logs("aiwolf", path, out)


def import_logs(source: str, path: str | os.PathLike[str], out: str | os.PathLike[str] | None) -> Run:
    from analysis.importers.base import IMPORTERS

    if source not in IMPORTERS:
        known = " or ".join(f"`import {name} PATH`" for name in IMPORTERS)
        raise SetupError(f"There is no importer called {quoted(source)}. Use {known}.")
    folder = folder_for(out, source)
    IMPORTERS[source](Path(os.path.expanduser(path)), folder)  # noqa: PTH111 - pathlib's raises on an unknown user
    return Run(folder)
