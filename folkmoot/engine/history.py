"""Living a recorded run's past again, under the settings that were in force at each time."""

import json
from collections.abc import Callable, Iterator, Mapping
from typing import Any

import tomlkit

from analysis.importers.source import refuse_imported
from folkmoot.engine.builder import EngineBuilder
from folkmoot.engine.checkpoint import Snapshot
from folkmoot.engine.loop import Engine
from folkmoot.engine.provenance import full_wording
from ledgers import behaviour
from ledgers.errors import SetupError
from ledgers.events import Event
from ledgers.events.records import Restored, SettingsChanged
from ledgers.runfile.reader import RunReader
from ledgers.runfile.stretches import reworded, stretches_in
from world_configs.mind import Seat
from world_configs.settings import Settings
from world_configs.stored import read_back, with_changes

_OUTSIDE_THE_WORLD = ("duration", "budget", "gateway", "minds", "server", "minecraft")
"""Settings that cannot affect what happens."""
_OF_THE_MODELS = ("model", "strong_model", "models")
FIXED_AT_THE_START = (
    "scenario", "seed", "villagers", "people", "world", "think_time",
    "nature.day", "nature.hunger_interval", "goods.start_with", "options", "plugins", "shared_sampling_seed",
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
        if isinstance(value, dict) and key not in ("models", "options", "prompts"):
            changes |= {f"{key}.{inner}": each for inner, each in value.items() if each != old[key].get(inner)}
        elif value != old[key]:
            changes[key] = value
    return changes


def changes_in_words(before: Settings, after: Settings) -> str:
    """Each value that differs, under the dotted key that `--set` takes."""
    old, new = (dict(_values_in(each.model_dump(mode="json", exclude_none=True))) for each in (before, after))
    changed = [key for key in old | new if old.get(key) != new.get(key)]
    return ", ".join(f"{key} = {new[key]}" if key in new else f"{key} unset" for key in changed)


def _values_in(table: dict[str, Any], above: tuple[str, ...] = ()) -> Iterator[tuple[str, str]]:
    for name, value in table.items():
        if isinstance(value, dict):
            yield from _values_in(value, (*above, name))
        else:
            written = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False).removesuffix(".0")
            yield tomlkit.key([*above, name]).as_string(), written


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


def why_not_relived(run: RunReader, after_seq: int, last_seq: int) -> str | None:
    """Why this Folkmoot would not make these events again, in sentences. None if it would."""
    meta = run.meta
    stretches = stretches_in(meta)
    wordings = [full_wording(read_back(each)) for each in stored_settings(meta)]
    for stretch, end in zip(stretches, [*(each.seq - 1 for each in stretches[1:]), last_seq], strict=True):
        if max(stretch.seq, after_seq + 1) > min(end, last_seq):
            continue
        if stretch.behaviour != behaviour.BEHAVIOUR:
            differs = f"behaviour {stretch.behaviour}, and this Folkmoot has behaviour {behaviour.BEHAVIOUR}"
        elif all(keys := [reworded(stretch.wording, each) for each in wordings]):
            differs = f"another wording of prompts.{min(keys, key=len)[0]}"
        else:
            continue
        return f"From {stretch.t:g} s it was made by {stretch.made_by}, with {differs}."
    if event := next(run.events([Restored.kind], after_seq=after_seq, last_seq=last_seq), None):
        return f"At {event.t:g} s it went on from a checkpoint of other code, which cut short what was under way."
    return None


def relive(
    run: RunReader,
    builder: EngineBuilder,
    until: float,
    poll: Callable[[], None],
    past: Snapshot | None = None,
) -> Engine:
    """From the start, or from one of the run's checkpoints."""
    seq = past.engine.seq if past else 0
    settings = settings_after(run, seq)
    engine = builder.start(settings, past)
    for event in _forks_in(run.events([SettingsChanged.kind], until=until, after_seq=seq)):
        assert isinstance(event.data, SettingsChanged)
        engine.run_until(event.t, poll)
        settings = with_changes(settings, event.data.changes)
        engine = builder.change(settings, event.data.changes)
    engine.run_until(until, poll)
    return engine


def settings_after(run: RunReader, seq: int) -> Settings:
    """The rules that were in force after an event, apart from what interventions had set, with minds inline."""
    settings = read_back(stored_settings(run.meta)[0]).model_copy(update={"minds": "inline"})
    for event in _forks_in(run.events([SettingsChanged.kind], last_seq=seq)):
        assert isinstance(event.data, SettingsChanged)
        settings = with_changes(settings, event.data.changes)
    return settings


def _forks_in(changes: Iterator[Event]) -> list[Event]:
    """A change that has a cause is an intervention's, which the engine makes again by itself."""
    return [event for event in changes if not event.cause]
