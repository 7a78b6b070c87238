"""`python -m tests.behaviour.digests` records what each preset leads to, and the defaults of all that is stored.

It refuses to record another digest under the same `BEHAVIOUR`, unless that is not yet released and you add `--again`.
It never records a changed default or a lost field that no upgrade accounts for.
"""

import hashlib
import json
import sys
import tempfile
from pathlib import Path
from typing import get_args

from pydantic import BaseModel
from pydantic_core import to_jsonable_python

from folkmoot.engine import launch
from ledgers import behaviour
from ledgers.events import KINDS
from ledgers.runfile.reader import RunReader
from world_configs.loading import load_settings, presets
from world_configs.settings import settings_model
from world_configs.upgrades import UPGRADES, settings_format

DIGESTS, DEFAULTS = Path(__file__).with_name("digests.json"), Path(__file__).with_name("defaults.json")
COMMAND = "python -m tests.behaviour.digests"
MODELS = ("baseline", "random")


def digest_of(preset, model):
    """Of the events and requests of a small run that takes in a night."""
    settings = load_settings(preset)
    small = {"duration": min(settings.duration, 1300), "model": model, "minds": "inline"}
    if settings.scenario == "village":
        small["villagers"] = max(6, len(settings.people))
    with tempfile.TemporaryDirectory() as folder:
        launch.launch(load_settings(preset, small), folder)
        with RunReader(folder) as run:
            events, prompts = hashlib.sha256(), hashlib.sha256()
            for event in run.events():
                events.update(json.dumps(event.as_json(), sort_keys=True).encode())
            for row in run.call_rows():
                prompts.update(row.digest)
    return {"events": events.hexdigest()[:16], "prompts": prompts.hexdigest()[:16]}


def defaults_of(model, above=""):
    """Each field by its dotted key, with its default."""
    found = {}
    for name, field in model.model_fields.items():
        default = "(required)" if field.is_required() else field.get_default(call_default_factory=True)
        if isinstance(default, BaseModel):
            default = default.model_dump(exclude_defaults=True)
        found[above + name] = to_jsonable_python(default)
        for inner in _models_in(field.annotation):
            found |= defaults_of(inner, f"{above}{name}.")
    return found


def _models_in(annotation):
    if isinstance(annotation, type) and not get_args(annotation) and issubclass(annotation, BaseModel):
        return [annotation]
    return [model for each in get_args(annotation) for model in _models_in(each)]


def stored_defaults():
    """For the settings of the core, those of each feature, and each kind of event that this package defines."""
    settings = defaults_of(settings_model())
    tables = {}
    for key, default in settings.items():
        tables.setdefault(f"settings {key.partition('.')[0]}" if _is_a_features(key) else "settings", {})[key] = default
    own = {kind: data for kind, data in KINDS.items() if data.__module__.startswith(("ledgers.", "folkmoot."))}
    return tables | {kind: defaults_of(data) for kind, data in own.items()}


def _is_a_features(key):
    return key.partition(".")[0] not in settings_model().__base__.model_fields


def unaccounted(recorded, now):
    """What was recorded, is no longer so, and is named by no upgrade to the current format or behaviour."""
    for name in recorded.keys() & now.keys():
        is_settings = name.startswith("settings")
        upgrades = UPGRADES if is_settings else KINDS[name].upgrades
        latest = [each for each in upgrades if each.to == (settings_format() if is_settings else behaviour.BEHAVIOUR)]
        named = tuple(f"{key}." for each in latest for key in (*each.renamed, *each.removed, *each.filled))
        for key, default in recorded[name].items():
            is_changed = key not in now[name] or default not in (now[name][key], "(required)")
            if is_changed and not f"{key}.".startswith(named):
                yield f"{name}: {key} had the default {json.dumps(default)}"


def _write(path, value):
    path.write_text(json.dumps(value, indent=1, sort_keys=True) + "\n")


def main():
    recorded, now = json.loads(DEFAULTS.read_text()), stored_defaults()
    if lost := list(unaccounted(recorded, now)):
        sys.exit("Stored runs would change their meaning. Add an Upgrade for each of these:\n" + "\n".join(lost))
    _write(DEFAULTS, recorded | now)
    before = json.loads(DIGESTS.read_text())
    runs = {f"{preset} {model}": digest_of(preset, model) for preset in presets() for model in MODELS}
    changed = [name for name, digest in runs.items() if before["runs"].get(name, digest) != digest]
    if changed and before["behaviour"] == behaviour.BEHAVIOUR and sys.argv[1:] != ["--again"]:
        sys.exit(f"These runs go otherwise now: {', '.join(changed)}. Raise BEHAVIOUR in ledgers/behaviour.py first.")
    _write(DIGESTS, {"behaviour": behaviour.BEHAVIOUR, "runs": runs})


if __name__ == "__main__":
    main()
