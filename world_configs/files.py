"""Settings files as editors save them, and the line on which a key stands."""

import bisect
import contextlib
import re
import tomllib
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeAlias

from ledgers.errors import SetupError
from ledgers.text import decode
from world_configs.limits import TOO_DEEP, require_short_keys, require_storable

Key: TypeAlias = tuple[str | int, ...]

MOST_BYTES = 2_000_000
_SLIPS = (
    (r"^\s*```", "Delete the ``` lines that were copied with the settings."),
    (r"[“”‘’]", 'Use straight quotes ("), not curly ones.'),
    (r"[\u00a0\u3000\u200b\ufeff]", "The line holds an invisible or wide space. Retype its spaces."),
    (r"=\s*(True|False|TRUE|FALSE|[Yy]es|[Nn]o|[Oo]n|[Oo]ff)\s*(#|$)", "Write true or false, in lower case."),
    (r"=\s*\d+,\d+\s*(#|$)", "Write numbers without commas, as in 1200 or 0.5."),
    (r'=\s*".*\\', "Use single quotes around text that holds a backslash."),
    (r"=\s*[^\s\"'\[{]*[^\W\d]", 'Put text and lengths of time in quotes, as in duration = "6h".'),
    (r"^\s*[\w.]+\s*:", "Settings are TOML: write key = value."),
)


@dataclass(frozen=True)
class SettingsFile:
    path: Path
    lines: list[str]
    values: dict[str, Any]

    def place(self, key: Key, culprit: str = "") -> str:
        """The file and the line that sets this key, or the nearest table above it.

        In a text of several lines, it is the line that holds `culprit`.
        """
        while not _holds(self.values, key):
            key = key[:-1]
        # tomllib keeps no positions, so find the shortest beginning of the file that has the key.
        line = bisect.bisect_left(range(len(self.lines)), True, key=lambda count: _holds(self._beginning(count), key))
        text: Any = self.values
        for part in key:
            text = text[part]
        if culprit and isinstance(text, str):
            spanned = enumerate(self.lines[max(line, 1) - 1 :][: text.count("\n") + 2], max(line, 1))
            line = next((number for number, written in spanned if culprit in written), line)
        return f"{self.path}, line {max(line, 1)}"

    def _beginning(self, count: int) -> dict[str, Any]:
        for end in range(count, min(count + 50, len(self.lines))):
            for closing in ("", "\n]", '\n"""', "\n'''"):
                with contextlib.suppress(tomllib.TOMLDecodeError):
                    return tomllib.loads("\n".join(self.lines[:end]) + closing)
        return self.values


@dataclass(frozen=True)
class Excerpt(SettingsFile):
    """One table of a file, taken as settings."""

    whole: SettingsFile
    table: Key

    def place(self, key: Key, culprit: str = "") -> str:
        return self.whole.place((*self.table, *key), culprit)


def read_settings_file(path: Path) -> SettingsFile:
    try:
        with path.open("rb") as file:
            raw = file.read(MOST_BYTES + 1)
    except OSError as error:
        raise SetupError(f"{path} cannot be read: {error.strerror}.") from None
    if len(raw) > MOST_BYTES:
        raise SetupError(f"{path} is over {MOST_BYTES // 10**6} MB, which is too large for a settings file.")
    lines = re.split(r"\r*\n|\r", decode(raw, path).lstrip("\ufeff").rstrip("\x1a"))
    if not any(map(str.strip, lines)):
        raise SetupError(f"{path} is empty. Start from a preset, which `folkmoot presets NAME` prints.")
    text = "\n".join(lines) + "\n"
    require_short_keys(text, path)
    try:
        values = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise SetupError(_explain(error, path, lines)) from None
    except RecursionError:
        raise SetupError(f"{path}: {TOO_DEEP}") from None
    except ValueError:
        raise SetupError(f"{path} holds a number too long to read. Shorten it, or put it in quotes.") from None
    require_storable(values, path)
    return SettingsFile(path, lines, values)


def _explain(error: tomllib.TOMLDecodeError, path: Path, lines: list[str]) -> str:
    cause, _, where = str(error).partition(" (at ")
    number = int(found[1]) if (found := re.match(r"line (\d+)", where)) else len(lines)
    line = lines[min(number, len(lines)) - 1]
    if re.search("overwrite|twice|redefine|Duplicate", cause):
        return f"{path}, line {number}: this key or table is given twice. Keep one."
    fix = next((fix for slip, fix in _SLIPS if re.search(slip, line[:500])), "Check its quotes and brackets.")
    return f"{path}, line {number}: not valid TOML ({cause[0].lower()}{cause[1:]}). {fix}"


def _holds(values: Any, key: Key) -> bool:
    for part in key:
        in_table = isinstance(values, dict) and part in values
        if not (in_table or (isinstance(values, list) and isinstance(part, int) and part < len(values))):
            return False
        values = values[part]
    return True
