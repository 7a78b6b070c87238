"""Settings as a run, an experiment or a dataset holds them. They are upgraded as they are read."""

import copy
import os
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from ledgers.errors import SetupError
from ledgers.upgrades import Upgrade
from world_configs.faults import explain
from world_configs.files import read_settings_file
from world_configs.loading import Override, settings_from
from world_configs.settings import Settings, settings_model
from world_configs.upgrades import UPGRADES, settings_format
from world_configs.wording import WORDINGS, wording_faults


def read_back(stored: Any) -> Settings:
    """What this Folkmoot does not know, such as the table of a scenario that is not installed, is left out."""
    values = copy.deepcopy(stored)
    if isinstance(values, dict):
        found = values.pop("settings_format", 1)
        if not isinstance(found, int) or found > settings_format():
            raise SetupError("The run's settings are of a newer format than this Folkmoot reads. Upgrade Folkmoot.")
        for upgrade in UPGRADES:
            if found < upgrade.to:
                upgrade.apply(values)
    return _validated(values)


def with_changes(settings: Settings, changes: Mapping[str, object] | Iterable[Override]) -> Settings:
    """Checked like any settings, and with no preset beneath them. Keys are dotted.

    A user's changes come as overrides. A mapping is of changes that were stored, and is upgraded like stored settings.
    """
    values = settings.model_dump(mode="json")
    if isinstance(changes, Mapping):
        upgraded = _upgraded(changes)
        if reworded := [key for key in upgraded if key.partition(".")[0] == "prompts"]:
            for key in reworded:  # each replaces what stood there
                Upgrade(0, removed=(key,), filled={key: upgraded.pop(key)}).apply(values)
            values = _validated(values).model_dump(mode="json")
        changes = {key: value for key, value in upgraded.items() if _is_known(key, values)}
    # Wording for a feature that is not installed is kept, though it cannot be checked.
    unchecked = {table: values["prompts"].pop(table) for table in list(values["prompts"]) if table not in WORDINGS}
    changed = settings_from([], changes, stored=values)
    return changed.model_copy(update={"prompts": unchecked | changed.prompts}) if unchecked else changed


def with_studies_from(path: str | os.PathLike[str], settings: Settings) -> Settings:
    """With the interventions and interviews of a file after their own."""
    file = read_settings_file(Path(os.path.expanduser(path)))  # noqa: PTH111 - pathlib's raises on an unknown user
    stored, joined = settings.model_dump(mode="json"), []
    for key, entries in file.values.items():
        if key not in ("interventions", "interviews") or not isinstance(entries, list):
            raise SetupError(
                f"{file.place((key,))}: only [[interventions]] and [[interviews]] can be added. Use --set."
            )
        joined.append(Override(key, [*stored[key], *entries], str(file.path)))
    return with_changes(settings, joined)


def settings_in_turn(settings: Settings) -> list[Settings]:
    """These, and what each intervention that sets something makes of them, in the order of their first times."""
    turns = [settings]
    for each in sorted(settings.interventions, key=lambda each: min(each.at)):
        if each.settings:
            turns.append(with_changes(turns[-1], each.settings))
    return turns


def _validated(values: Any) -> Settings:
    try:
        settings = settings_model().model_validate(values)
    except ValidationError as error:
        unknown = [fault["loc"] for fault in error.errors() if fault["type"] == "extra_forbidden"]
        if not _drop(values, unknown):
            fault = explain(error.errors()[0]).words
            raise SetupError(f"The run's settings cannot be read: {fault} A newer Folkmoot may have made it.") from None
        return _validated(values)
    outdated = [key for key, _ in wording_faults(settings.prompts, None) if len(key) > 2]
    return _validated(values) if _drop(values, outdated) else settings


def _drop(values: Any, keys: Iterable[tuple[str | int, ...]]) -> bool:
    """Returns whether any was there."""
    dropped = False
    for *tables, name in keys:
        with suppress(LookupError, TypeError):
            table = values
            for each in tables:
                table = table[each]
            del table[name]
            dropped = True
    return dropped


def _upgraded(changes: Mapping[str, object]) -> dict[str, object]:
    """Changes carry no format, so the name of a setting that has gone is never given to another."""
    upgraded = copy.deepcopy(dict(changes))
    for upgrade in UPGRADES:
        for old, new in upgrade.renamed.items():
            moved = [key for key in upgraded if f"{key}.".startswith(f"{old}.")]
            upgraded |= {new + key.removeprefix(old): upgraded.pop(key) for key in moved}
    return upgraded


def _is_known(key: str, values: dict[str, Any]) -> bool:
    name, _, rest = key.partition(".")
    has_free_keys = name in ("models", "seats", "options")
    return name in values and (not rest or has_free_keys or rest.partition(".")[0] in (values[name] or ()))
