"""What this Folkmoot records of itself whenever it starts, resumes or forks a run."""

import functools
import subprocess
from contextlib import suppress
from importlib import metadata
from pathlib import Path
from typing import Literal

from brain.discontent import AXES
from folkmoot.plugins.loading import activate, plugins_named
from ledgers import behaviour
from ledgers.runfile.stretches import FullWording, Stretch
from world_configs.settings import Settings
from world_configs.wording import WORDINGS, Prompts

_PACKAGE = Path(__file__).parents[1]


def new_stretch(settings: Settings, began_by: Literal["start", "resume", "fork"], seq: int, t: float) -> Stretch:
    activate(settings.plugins)
    return Stretch(
        seq=seq,
        t=t,
        began_by=began_by,
        behaviour=behaviour.BEHAVIOUR,
        version=metadata.version("folkmoot"),
        commit=commit(),
        wording=full_wording(settings),
        plugins=[plugin.record() for plugin in plugins_named(settings.plugins)],
        axes=[*AXES.in_force()],
    )


def full_wording(settings: Settings) -> FullWording:
    prompts = Prompts(settings.prompts)
    wording: FullWording = {}
    for table, kind in WORDINGS.items():
        for name, text in vars(prompts[kind]).items():
            entries = {f".{entry}": each for entry, each in text.items()} if isinstance(text, dict) else {"": text}
            wording |= {f"{table}.{name}{entry}": each for entry, each in entries.items()}
    return wording


@functools.cache
def commit() -> str | None:
    """From git in a checkout, and in a wheel from the file that its build wrote."""
    with suppress(OSError, subprocess.SubprocessError):
        if not (_PACKAGE.parent / ".git").exists():
            return (_PACKAGE / "COMMIT").read_text(encoding="ascii").strip()
        command = ["git", "--no-optional-locks", "status", "--porcelain=v2", "--branch", "--untracked-files=no"]
        lines = subprocess.run(command, cwd=_PACKAGE, capture_output=True, check=True, timeout=10).stdout.splitlines()
        is_modified = not all(line.startswith(b"#") for line in lines)
        return lines[0].split()[-1][:7].decode() + "-modified" * is_modified
    return None
