"""Living a recorded run's past again, under the settings that were in force at each time."""

from collections.abc import Callable, Mapping
from typing import Any

from analysis.importers.source import refuse_imported
from folkmoot.engine.builder import EngineBuilder
from folkmoot.engine.loop import Engine
from ledgers.errors import SetupError
from ledgers.events.records import SettingsChanged
from ledgers.runfile.reader import RunReader
from world_configs.mind import Seat
from world_configs.settings import Settings
from world_configs.stored import read_back, with_changes

_OUTSIDE_THE_WORLD = ("duration", "budget", "gateway", "minds", "server", "minecraft")
"""Settings that cannot affect what happens."""
_OF_THE_MODELS = ("model", "strong_model", "models")
FIXED_AT_THE_START = (
    "scenario", "seed", "villagers", "people", "world", "think_time",
    "nature.day", "nature.hunger_interval", "goods.start_with", "options",
)  # fmt: skip


def settings_of(meta: Mapping[str, Any]) -> Settings:
    return read_back(meta["settings"])


def stored_settings(meta: Mapping[str, Any]) -> list[Any]:
    """All that have been in force, the oldest first."""
    return [*meta.get("earlier_settings", []), meta["settings"]]


def differences(before: Settings, after: Settings) -> dict[str, Any]:
    """Dotted keys and their new values. A table whose keys are the user's own, such as `models`, counts as one."""
    old, new = before.model_dump(mode="json"), after.model_dump(mode="json")
    changes: dict[str, Any] = {}
    for number in old["seats"] | new["seats"]:
        was, now = (vars(each.seats.get(number, Seat())) for each in (before, after))
        changes |= {f"seats.{number}.{inner}": each for inner, each in now.items() if each != was[inner]}
    del new["seats"]
    for key, value in new.items():
        if isinstance(value, dict) and key not in ("models", "options"):
            changes |= {f"{key}.{inner}": each for inner, each in value.items() if each != old[key][inner]}
        elif value != old[key]:
            changes[key] = value
    return changes


def is_among(key: str, names: tuple[str, ...]) -> bool:
    return key in names or key.partition(".")[0] in names


def is_of_the_models(key: str) -> bool:
    return is_among(key, _OF_THE_MODELS) or (key.startswith("seats.") and key.endswith(".model"))


def is_a_rule(key: str) -> bool:
    """Whether it is a setting of the village itself, which only a fork can change."""
    return not (is_among(key, _OUTSIDE_THE_WORLD) or is_of_the_models(key))


def require_embedded(run: RunReader, doing: str) -> None:
    refuse_imported(run.meta, doing)
    if settings_of(run.meta).world != "embedded":
        raise SetupError(f"A run in Minecraft cannot be {doing}, since it went by the wall clock. It can be resumed.")


def relive(run: RunReader, builder: EngineBuilder, until: float, poll: Callable[[], None]) -> Engine:
    settings = read_back(stored_settings(run.meta)[0]).model_copy(update={"minds": "inline"})
    engine = builder.start(settings)
    for event in list(run.events([SettingsChanged.kind], until=until)):
        assert isinstance(event.data, SettingsChanged)
        engine.run_until(event.t, poll)
        settings = with_changes(settings, event.data.changes)
        engine = builder.change(settings, event.data.changes)
    engine.run_until(until, poll)
    return engine
