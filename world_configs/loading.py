"""From a preset or a file, and what the user overrides, to checked settings."""

import copy
import os
import re
import tomllib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from ledgers.errors import SetupError, quoted, suggestion
from ledgers.features import registry
from ledgers.folders import what_it_is
from ledgers.plugins import given_files
from world_configs.conflicts import conflicts, too_short_times, unknown_names
from world_configs.faults import Fault, explain, switches_taken_for_numbers
from world_configs.files import Key, SettingsFile, read_settings_file
from world_configs.limits import TOO_DEEP, require_short_keys, require_storable
from world_configs.settings import Settings, settings_model

DEFAULT_PRESET = "village"
_PRESETS = Path(__file__).with_name("presets")
_EXPERIMENTS = Path(__file__).with_name("experiments")
_KEY_PART = re.compile(r"""\s*(?:"([^"]+)"|'([^']+)'|([^."']+?))\s*(?:\.|$)""")
_MOST_FAULTS = 5
_LONGEST_KEY = 1000
_TABLE = object()
"""Says only that a table stands here, so that a misspelt empty one is noticed."""
# A file gives these whole, since merging could never take an entry away. `--set` can still change one entry.
WHOLE: dict[Key, dict[str, Any]] = {("goods", "start_with"): Settings().goods.start_with}


@dataclass(frozen=True)
class Override:
    key: str
    """Dotted, such as `talk.news_slot`."""
    value: object
    place: str
    """Where the user gave it, such as `--seed`."""


@dataclass(frozen=True)
class _Assignment:
    key: Key
    value: object
    source: SettingsFile | Override


def presets() -> dict[str, Path]:
    return {path.stem: path for path in sorted(_PRESETS.glob("*.toml"))}


def experiment_presets() -> dict[str, Path]:
    return {path.stem: path for path in sorted(_EXPERIMENTS.glob("*.toml"))}


def parse_override(text: str) -> Override:
    """`KEY=VALUE` as `--set` takes it. Lists, tables and quoted text are TOML, and `null` clears an optional value."""
    key, equals, written = (part.strip() for part in text.partition("="))
    place = f"--set {text if len(text) <= 60 else key[:60]}"
    if not (key and equals):
        raise SetupError(f"{place}: write it as KEY=VALUE, as in --set talk.news_slot=false.")
    if not written.startswith(("[", "{", '"', "'")) or key == "server":
        return Override(key, None if written == "null" else written, place)
    require_short_keys(written, place)
    try:
        return Override(key, tomllib.loads(f"value = {written}")["value"], place)
    except RecursionError:
        raise SetupError(f"{place}: {TOO_DEEP}") from None
    except ValueError:
        raise SetupError(f'{place}: not a TOML value. Write it like "text", [1, 2] or {{bread = 3}}.') from None


def as_overrides(given: Mapping[str, object] | Iterable[Override]) -> list[Override]:
    if isinstance(given, Mapping):
        return [Override(str(key), value, "settings") for key, value in given.items()]
    return list(given)


def load_settings(
    preset_or_file: str | os.PathLike[str] = DEFAULT_PRESET,
    overrides: Mapping[str, object] | Iterable[Override] = (),
) -> Settings:
    """Later overrides win. Raises `SetupError` with the place and the fix of each fault."""
    return settings_from(lineage(os.fspath(preset_or_file)), overrides, plugins=given_plugins())


def given_plugins() -> list[str]:
    """The names of the files given with `--plugin` that add an action or an axis."""
    return [file.name for file in given_files() if registry().changes_a_village(file.name)]


def settings_from(
    files: list[SettingsFile],
    *layers: SettingsFile | Mapping[str, object] | Iterable[Override],
    stored: Mapping[str, object] | None = None,
    plugins: Sequence[str] = (),
) -> Settings:
    """`stored` is what a run already has. It lies beneath the rest, and the limits on new input do not apply to it.

    `plugins` join those that the settings name.
    """
    assignments: list[_Assignment] = []
    for name, value in (stored or {}).items():
        assignments += _flatten((name,), value, Override(name, value, "the run's settings"))
    for layer in (*files, *layers):
        if isinstance(layer, SettingsFile):
            assignments += _flatten((), layer.values, layer)
        else:
            for override in as_overrides(layer):
                key = parts_of(override)
                require_storable(override.value, override.place, len(key))
                assignments += _flatten(key, override.value, override)
    values: dict[str | int, Any] = {}
    for assignment in assignments:
        _assign(values, assignment)
    if plugins and isinstance(named := values.get("plugins", []), list):
        values["plugins"] = [*named, *(name for name in plugins if name not in named)]
        assignments.insert(0, _Assignment(("plugins",), plugins, Override("plugins", plugins, "--plugin")))
    try:
        settings = settings_model().model_validate(values)
    except ValidationError as error:
        raise _refusal([explain(details) for details in error.errors()], assignments) from None
    faults = [*switches_taken_for_numbers(values, settings.model_dump())]
    unknown = unknown_names(settings, may_load_plugins=not stored)
    if faults := faults or [*conflicts(settings), *unknown, *(() if stored else too_short_times(settings))]:
        raise _refusal(faults, assignments)
    return settings


def lineage(name: str, folder: Path = Path(), place: str = "") -> list[SettingsFile]:
    """A file and all that it extends, the oldest first. `place` is where the user named it."""
    files = [_read(find(name, folder, place), place)]
    while files[0].path != presets()[DEFAULT_PRESET]:
        parent = files[0].values.get("extends", DEFAULT_PRESET)
        place = f"{files[0].place(('extends',))}: "
        if not isinstance(parent, str):
            raise SetupError(f'{place}"extends" must name one preset or file, not {quoted(parent)}.')
        path = find(parent, files[0].path.parent, place)
        if any(path.resolve() == file.path.resolve() for file in files):
            raise SetupError(f"{place}{path} ends up extending itself. Extend a preset instead.")
        files.insert(0, _read(path, place))
    return files


def find(name: str, folder: Path, place: str, named: Mapping[str, Path] | None = None) -> Path:
    """A file, or one of the presets in `named`, which are those of runs unless it is given."""
    named = named or presets()
    if name in named:
        return named[name]
    path = folder / os.path.expanduser(name)  # noqa: PTH111 - pathlib's raises on an unknown user
    is_folder = os.path.isdir(path)  # noqa: PTH112 - pathlib's raises on a name that is too long
    if os.path.exists(path) and not is_folder:  # noqa: PTH110
        return path
    if other := (experiment_presets() | presets()).get(name):
        return other  # whoever reads it says what it is for
    if is_folder and name:
        raise SetupError(f"{place}{quoted(name)} is a folder. Name a preset or a .toml file.{what_it_is(path)}")
    hint = suggestion(name, [*named, *(file.name for file in folder.glob("*.toml"))])
    hint = hint or f" The presets are: {', '.join(named)}."
    raise SetupError(f'{place}there is no preset or file named "{name}".{hint}')


def _read(path: Path, place: str) -> SettingsFile:
    file = read_settings_file(path)
    if "measures" in file.values:
        name = path.stem if path.parent == _EXPERIMENTS else path
        raise SetupError(f"{place}{name} is an experiment, not the settings of one run. Use `folkmoot experiment`.")
    return file


def parts_of(override: Override) -> Key:
    if len(override.key) > _LONGEST_KEY:
        raise SetupError(f"{override.place}: the key is over {_LONGEST_KEY:,} characters long. Shorten it.")
    require_storable(override.key, override.place)
    if _KEY_PART.sub("", override.key) or not override.key:
        raise SetupError(f"{override.place}: {quoted(override.key)} is not a key. Write it like talk.news_slot.")
    return tuple("".join(groups) for groups in _KEY_PART.findall(override.key))


def _flatten(key: Key, value: object, source: SettingsFile | Override) -> Iterator[_Assignment]:
    if isinstance(value, Mapping) and key not in WHOLE:
        if key:
            yield _Assignment(key, _TABLE, source)
        for name, inner in value.items():
            yield from _flatten((*key, str(name)), inner, source)
    elif not (key == ("extends",) and isinstance(source, SettingsFile)):
        yield _Assignment(key, value, source)


def _assign(values: dict[str | int, Any], assignment: _Assignment) -> None:
    key, is_table = assignment.key, assignment.value is _TABLE
    for depth, part in enumerate(key if is_table else key[:-1], start=1):
        if not isinstance(values.get(part), dict):
            values[part] = dict(WHOLE.get(key[:depth], {}))
        values = values[part]
    if not is_table:
        values[key[-1]] = copy.deepcopy(assignment.value)


def _refusal(faults: list[Fault], assignments: list[_Assignment]) -> SetupError:
    lines = [f"{_blame(fault, assignments)}: {fault.words}" for fault in faults[:_MOST_FAULTS]]
    if len(faults) > _MOST_FAULTS:
        lines.append(f"And {len(faults) - _MOST_FAULTS} more.")
    return SetupError("\n".join(lines))


def _blame(fault: Fault, assignments: list[_Assignment]) -> str:
    for assignment in reversed(assignments):
        for key in fault.keys:
            beneath = assignment.key[: len(key)] == key
            above = assignment.value is not _TABLE and key[: len(assignment.key)] == assignment.key
            if beneath or above:
                source = assignment.source
                return source.place if isinstance(source, Override) else source.place(key, _placeholder_in(fault))
    return "settings"


def _placeholder_in(fault: Fault) -> str:
    found = re.search(r'unknown placeholder "(\{[^"\\]*)', fault.words)
    return found[1].removesuffix("...") if found else ""
