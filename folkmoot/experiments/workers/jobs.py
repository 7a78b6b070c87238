"""What passes between the runner and its workers."""

import hashlib
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal, Protocol, TypeAlias

from folkmoot.engine.progress import Progress
from ledgers.plugins import PluginFile, given_files

_PACKAGES = ("analysis", "body_bridge", "brain", "folkmoot", "ledgers", "world_configs")


@dataclass(frozen=True)
class Job:
    """Begin a run, or go on with it, until it ends or has spent the budget in its settings."""

    folder: str
    settings: dict[str, Any]
    branch: tuple[str, float] | None = None
    """The folder of the run whose past it shares, and up to when."""
    plugin_files: list[PluginFile] = field(default_factory=given_files)
    """With their text, since a worker may be on another machine."""


@dataclass(frozen=True)
class JobOutcome:
    how: Literal["finished", "failed", "paused", "over_budget", "stopped", "vanished"]
    """A `stopped` run has lost nothing. One that has `vanished` was on another machine, and its last part with it."""
    reason: str | None = None
    figures: dict[str, Any] = field(default_factory=dict)
    breaches: list[int] = field(default_factory=list)
    needs: dict[str, Any] = field(default_factory=dict)
    """What the run's pause says must change, as `RunPaused.needs` holds it."""


News: TypeAlias = JobOutcome | Progress


class Worker(Protocol):
    """It has one errand at a time. Only `close` waits."""

    def is_ready(self) -> bool:
        """Asked between errands. Raises `SetupError` if it never will be."""

    def take(self, errand: Job) -> None: ...

    def news(self) -> list[News]:
        """All since it was last asked. Every errand ends in one outcome, with the run's folder up to date."""

    def stop(self) -> None:
        """Have the run pause."""

    def close(self) -> None: ...


def fingerprint() -> str:
    """Of Folkmoot's source, which can differ between two checkouts of one version."""
    digest, root = hashlib.sha256(), Path(__file__).parents[3]
    for package in _PACKAGES:
        for folder in sorted(_with_subpackages(root / package), key=Path.as_posix):
            for path in sorted(folder.glob("*.py"), key=Path.as_posix):
                digest.update(path.read_bytes().replace(b"\r\n", b"\n"))
    return digest.hexdigest()[:12]


def _with_subpackages(package: Path) -> list[Path]:
    return [package, *(each for inner in package.glob("*/__init__.py") for each in _with_subpackages(inner.parent))]
