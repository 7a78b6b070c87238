"""Folkmoot: autonomous language-model societies in a Minecraft-style world.

import folkmoot

run = folkmoot.run("village", villagers=8, duration="1h")
print(run.stats()["utterances"])
"""

import importlib
from typing import TYPE_CHECKING, Any

from folkmoot.api.shadows import refuse_shadowed_packages

refuse_shadowed_packages()

if TYPE_CHECKING:
    from analysis.audit.auditor import Audit
    from folkmoot.api.comparing import compare, list_runs
    from folkmoot.api.experimenting import Headway, Results, arena, experiment
    from folkmoot.api.importing import import_aiwolf, import_will
    from folkmoot.api.publishing import export, trajectories, verify
    from folkmoot.api.reading import Run, open_run
    from folkmoot.api.reporting import report
    from folkmoot.api.runs import estimate, fork, replay, resume, run
    from folkmoot.api.studying import code, interview
    from folkmoot.engine.progress import Progress
    from ledgers.errors import FolkmootError, RunPaused, SetupError

__all__ = [
    "Audit",
    "FolkmootError",
    "Headway",
    "Progress",
    "Results",
    "Run",
    "RunPaused",
    "SetupError",
    "arena",
    "code",
    "compare",
    "estimate",
    "experiment",
    "export",
    "fork",
    "import_aiwolf",
    "import_will",
    "interview",
    "list_runs",
    "open_run",
    "replay",
    "report",
    "resume",
    "run",
    "trajectories",
    "verify",
]

# Imported on first use: every mind's process imports this package, and needs none of them.
_HOMES = {
    "analysis.audit.auditor": ("Audit",),
    "folkmoot.api.comparing": ("compare", "list_runs"),
    "folkmoot.api.experimenting": ("Headway", "Results", "arena", "experiment"),
    "folkmoot.api.importing": ("import_aiwolf", "import_will"),
    "folkmoot.api.publishing": ("export", "trajectories", "verify"),
    "folkmoot.api.reporting": ("report",),
    "folkmoot.api.runs": ("estimate", "fork", "replay", "resume", "run"),
    "folkmoot.api.studying": ("code", "interview"),
    "folkmoot.api.reading": ("Run", "open_run"),
    "folkmoot.engine.progress": ("Progress",),
    "ledgers.errors": ("FolkmootError", "RunPaused", "SetupError"),
}


def __getattr__(name: str) -> Any:
    if name == "__version__":
        return importlib.import_module("importlib.metadata").version("folkmoot")
    for home, names in _HOMES.items():
        if name in names:
            return getattr(importlib.import_module(home), name)
    raise AttributeError(f"module 'folkmoot' has no attribute {name!r}")


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
