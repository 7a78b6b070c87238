"""The one way to find anything by name, built in or from another package. It fills every `Catalog`.

A feature is a folder under `scenarios`, `mechanisms` or `studies`. Nothing lists them: adding or deleting a folder adds
or deletes the feature. Its modules have the names in `PARTS`, and each is imported only when something needs that part,
so a mind's process never imports a world.
"""

import importlib
import pkgutil
import threading
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from ledgers.errors import SetupError, quoted
from ledgers.features import Catalog

PARTS: dict[str, tuple[str, ...]] = {
    "settings": (),
    "events": ("ledgers.events",),
    "prompts": ("brain.prompts",),
    "agent": ("brain.questions", "brain.actions"),
    "skills": ("body_bridge.skills",),
    "engine": (),
    "audit": ("analysis.audit",),
    "metrics": ("analysis.metrics", "analysis.metrics.tables"),
    "profile": (),
    "report": ("analysis.report.sections",),
    "viewer": (),
    "importer": ("analysis.importers",),
}
"""Each part of a feature, and the packages whose modules hold the core's own share of it."""
_HOME = Path(__file__).parent
_imported: set[str] = set()
_lock = threading.RLock()


def feature_packages() -> list[str]:
    kinds = ("scenarios", "mechanisms", "studies")
    found = (init.parent for kind in kinds for init in sorted((_HOME / kind).glob("*/__init__.py")))
    return ["folkmoot.games", "folkmoot.plugins", *(f"folkmoot.{folder.parent.name}.{folder.name}" for folder in found)]


def _modules_of(part: str) -> Iterator[str]:
    for package in PARTS[part]:
        modules = (each.name for each in pkgutil.iter_modules([str(_folder(package))], f"{package}."))
        yield from (name for name in modules if name != "analysis.metrics.count")  # it lists what all the others add
    for package in feature_packages():
        if (_folder(package) / f"{part}.py").exists() or (_folder(package) / part / "__init__.py").exists():
            yield f"{package}.{part}"


def _folder(package: str) -> Path:
    return _HOME.parent.joinpath(*package.split("."))


def import_part(part: str) -> None:
    with _lock:
        if part not in _imported:
            _imported.add(part)  # first, because one of its modules may read a catalog of the same part
            for module in _modules_of(part):
                importlib.import_module(module)


def entry_points(catalog: Catalog[Any]) -> Mapping[str, str]:
    from importlib import metadata  # slow to import, and most runs name only what is built in

    points = metadata.entry_points(group=catalog.group) if catalog.group else ()
    return {**catalog.lazy, **{point.name: point.value for point in points if point.name not in catalog.lazy}}


def load(catalog: Catalog[Any], name: str, target: str) -> object:
    try:
        return pkgutil.resolve_name(target)
    except (ImportError, AttributeError) as error:
        what = catalog.what.partition(" ")[2]
        raise SetupError(
            f"The {what} {quoted(name)} cannot be loaded from {target}: {error}. Install its package again."
        ) from error


def plugin_meanings(names: Sequence[str]) -> dict[str, dict[str, str]]:
    from folkmoot.plugins.loading import meanings_of

    return meanings_of(names)


def changes_a_village(plugin: str) -> bool:
    """One that adds only measures does not."""
    from folkmoot.plugins.loading import plugin_named

    declared = plugin_named(plugin).declared
    return bool(declared.actions or declared.axes)


def activate_plugins(names: Sequence[str]) -> None:
    """For a mind's process, which needs no skills."""
    from folkmoot.plugins.loading import activate

    activate(names, with_skills=False)
