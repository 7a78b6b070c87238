"""The checks of `doctor`. Something missing is a failure only if the run in question needs it."""

import os
import platform
import shutil
import sqlite3
from collections.abc import Iterator
from typing import Literal, NamedTuple

import folkmoot
from body_bridge.minecraft.checks import check_minecraft
from brain.models.preflight import preflight
from brain.models.routes import routes_of
from folkmoot.api.folders import folder_for
from ledgers.errors import SetupError
from world_configs.loading import DEFAULT_PRESET
from world_configs.settings import Settings

_LEAST_FREE_BYTES = 200_000_000
_VARIABLES = {
    "gemini/ID": ("GEMINI_API_KEY", "GOOGLE_API_KEY"),
    "anthropic/ID": ("ANTHROPIC_API_KEY", "ANTHROPIC_AUTH_TOKEN"),
    "openai/NAME": ("OPENAI_API_KEY",),
}


class Finding(NamedTuple):
    mark: Literal["ok", "note", "FAIL"]
    topic: str
    text: str


def check_setup(settings: Settings) -> list[Finding]:
    versions = f"{folkmoot.__version__}, on Python {platform.python_version()} with SQLite {sqlite3.sqlite_version}"
    return [Finding("ok", "Folkmoot", versions), _disk(), *_models(settings), *_minecraft(settings)]


def _disk() -> Finding:
    runs = folder_for(None, DEFAULT_PRESET).parent.absolute()
    nearest = next(folder for folder in (runs, *runs.parents) if folder.exists())
    if not (nearest.is_dir() and os.access(nearest, os.W_OK)):
        return Finding("note", "Disk", f"Runs cannot be written to {runs}. Give `run` another folder with --out.")
    free = shutil.disk_usage(nearest).free
    if free < _LEAST_FREE_BYTES:
        return Finding("note", "Disk", f"Only {free / 1e6:,.0f} MB is free in {runs}. Free some, or use --out.")
    return Finding("ok", "Disk", f"{free / 1e9:,.1f} GB free for runs in {runs}")


def _models(settings: Settings) -> Iterator[Finding]:
    try:
        notices = preflight(settings)
    except SetupError as error:
        yield Finding("FAIL", "Model", str(error))
        return
    models = dict.fromkeys(route.spec for route in routes_of(settings).values())
    yield Finding("ok", "Model", f"{' and '.join(models)} can be used")
    yield from (Finding("note", "Model", line) for line in notices)
    if models.keys() <= {"baseline", "random"}:
        for spec, variables in _VARIABLES.items():
            found = next((variable for variable in variables if os.environ.get(variable, "").strip()), None)
            text = f"{found or variables[0]}, for --model {spec}, is {'set' if found else 'not set'}"
            yield Finding("note", "Model", text)


def _minecraft(settings: Settings) -> Iterator[Finding]:
    needed = settings.world == "minecraft"
    for fine, text in check_minecraft(settings):
        aside = "" if fine or needed else " (only for --world minecraft)"
        yield Finding("ok" if fine else "FAIL" if needed else "note", "Minecraft", text + aside)
