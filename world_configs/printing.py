"""Settings with all their wording, written out as a file that gives the same run."""

import inspect
from collections.abc import Mapping
from typing import Any

import tomlkit
from tomlkit.items import Item, Table

from world_configs.loading import WHOLE, lineage, settings_from
from world_configs.settings import Settings
from world_configs.wording import WORDINGS, placeholders


def prompts_file(settings: Settings, preset: str) -> str:
    """It extends the preset, and holds whatever else differs from that."""
    usual, own = (
        each.model_dump(mode="json", exclude={"prompts"}, exclude_none=True)
        for each in (settings_from(lineage(preset)), settings)
    )
    prompts = tomlkit.table(is_super_table=True)
    for name, kind in WORDINGS.items():
        table, given = tomlkit.table(), settings.prompts.get(name, {})
        for line in (inspect.getdoc(kind) or "").splitlines():
            table.add(tomlkit.comment(line))
        for key, default in sorted(kind.defaults().items(), key=lambda item: isinstance(item[1], dict)):
            _add(table, key, default, given.get(key))
        prompts[name] = table
    heading = "# Change any text, and delete those that you leave as they are. Write {{ and }} for plain braces.\n"
    return heading + tomlkit.dumps({"extends": preset, **_differences(usual, own, ()), "prompts": prompts})


def _add(table: Table, key: str, default: str | dict[str, str], given: Any) -> None:
    allowed = " ".join(f"{{{name}}}" for name in placeholders(default))

    def written(text: str) -> str:
        """A default without placeholders is never formatted, so its braces are plain ones."""
        return text if allowed else text.replace("{", "{{").replace("}", "}}")

    if isinstance(default, str):
        table[key] = written(default) if given is None else given
    else:
        table[key] = {entry: written(text) for entry, text in default.items()} | (given or {})
    if allowed and isinstance(item := table.item(key), Item):
        item.comment(f"may hold {allowed}")


def _differences(usual: Mapping[str, Any], own: Mapping[str, Any], above: tuple[str, ...]) -> dict[str, Any]:
    found = {}
    for key, value in own.items():
        if value != usual.get(key):
            is_merged = isinstance(value, dict) and key in usual and (*above, key) not in WHOLE
            found[key] = _differences(usual[key], value, (*above, key)) if is_merged else value
    return found
