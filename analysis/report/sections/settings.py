"""How the run was set up, so that a reader can make it again."""

import itertools
import json
import time
from collections.abc import Mapping, Sequence
from typing import Any

from analysis.report.report_data import ReportData
from analysis.report.section import Section
from ledgers.events import Event
from ledgers.events.records import SettingsChanged
from world_configs.settings import Settings, settings_model
from world_configs.wording import WORDINGS

_OF_THE_MACHINE = ("server", "minecraft.node", "minecraft.land")
"""Paths and addresses say nothing about the village, and a report gets passed on."""


class SettingsSection(Section):
    title = "Settings"
    order = 95
    kinds = ("settings_changed",)

    def __init__(self, run: ReportData) -> None:
        super().__init__(run)
        self._changes: list[tuple[float, str, str]] = []

    def applies(self) -> bool:
        return not self.run.logbook.imported

    def see(self, event: Event) -> None:
        if isinstance(event.data, SettingsChanged):
            self._changes += [(event.t, key, _shown(key, value)) for key, value in event.data.changes.items()]

    def facts(self) -> Mapping[str, Any]:
        rows = departures(self.run.logbook.history, settings_model()())
        began = self.run.logbook.meta.get("began")
        day = time.strftime("%Y-%m-%d", time.gmtime(began)) if isinstance(began, float) else None
        facts = {"day": day, "rows": rows, "changes": self._changes, "reworded": _reworded(self.run.logbook.history)}
        plugins = (plugin for stretch in self.run.logbook.stretches for plugin in stretch.plugins)
        known_by = (tuple(str(each.get(key) or "none") for key in ("name", "version", "digest")) for each in plugins)
        return facts | {"plugins": list(dict.fromkeys(known_by))}


def _reworded(history: Sequence[Settings]) -> list[tuple[str, str, str]]:
    """Each text that overrides a default: its key, the text, and the default."""
    usual = _flat({table: kind.defaults() for table, kind in WORDINGS.items()})
    given = dict.fromkeys(item for settings in history for item in _flat(settings.prompts).items())
    return [(key, text, usual.get(key, "(a plugin's)")) for key, text in given if text != usual.get(key)]


def departures(history: Sequence[Settings], usual: Settings) -> list[tuple[str, str, str]]:
    """Each setting that at any time differed from the usual: its key, its values in turn, and the usual one."""
    base, *stages = (_flat(each.model_dump(mode="json", exclude={"prompts"})) for each in (usual, *history))
    rows = []
    for key in dict.fromkeys(key for each in (base, *stages) for key in each):
        values = [value for value, _ in itertools.groupby(stage.get(key) for stage in stages)]
        if values != [base.get(key)]:
            rows.append((key, ", then ".join(_shown(key, value) for value in values), _shown(key, base.get(key))))
    return rows


def _shown(key: str, value: object) -> str:
    if value is None:
        return "not set"
    if key in _OF_THE_MACHINE:
        return "(withheld)"
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False).removesuffix(".0")


def _flat(table: Mapping[str, Any], prefix: str = "") -> dict[str, Any]:
    flat: dict[str, Any] = {}
    for key, value in table.items():
        inner = dict(enumerate(value, 1)) if key == "people" and not prefix else value
        flat |= _flat(inner, f"{prefix}{key}.") if isinstance(inner, dict) else {f"{prefix}{key}": value}
    return flat
