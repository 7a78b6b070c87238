"""Writing to the terminal. Text from models and users is never taken for markup or control codes."""

import json
import os
import re
import shlex
import shutil
import subprocess
import sys
from collections.abc import Sequence
from enum import IntEnum
from pathlib import Path

from analysis.report.wording import counted as counted

_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]")
_one_line = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode


class Exit(IntEnum):
    CHECK_FAILED = 1
    BAD_INPUT = 2
    PAUSED = 3


def plain(text: str) -> str:
    """Escape control characters as JSON does, so that JSON stays valid."""
    return _CONTROLS.sub(lambda found: f"\\u{ord(found[0]):04x}", text)


def show(*lines: str) -> None:
    """Results go to standard output."""
    sys.stdout.writelines(plain(line) + "\n" for line in lines)


def tell(*lines: str) -> None:
    """Progress and errors go to standard error."""
    sys.stderr.writelines(plain(line) + "\n" for line in lines)
    sys.stderr.flush()


def json_line(value: object) -> str:
    return _one_line(value)


def show_json(value: object) -> None:
    show(*json.dumps(value, ensure_ascii=False, indent=1).split("\n"))


def columns(rows: Sequence[Sequence[str]], align: str, indent: int = 2) -> list[str]:
    """Lay out rows in aligned columns. `align` has a `<` or a `>` for each column."""
    from rich.cells import cell_len

    def padded(cell: str, side: str, width: int) -> str:
        return f"{cell:{side}{width + len(cell) - cell_len(cell)}}"  # Japanese and Korean take two cells a character

    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    return [(" " * indent + "  ".join(map(padded, row, align, widths))).rstrip() for row in rows]


def command(*words: str | Path, is_absolute: bool = False) -> str:
    """A command that can be pasted into this user's shell, where `folkmoot` may not be on the path.

    With `is_absolute`, it works from any working folder.
    """

    def path_text(path: Path) -> str:
        return str(path.absolute()) if is_absolute else _shortest(path)

    script, on_path = Path(sys.argv[0]), shutil.which("folkmoot")
    if script.stem == "folkmoot" and on_path and Path(on_path).parent == script.parent:
        program = ["folkmoot"]
    elif script.stem == "folkmoot":
        program = [path_text(script)]
    else:
        program = [path_text(Path(sys.executable)), "-m", "folkmoot"]
    parts = [*program, *(path_text(word) if isinstance(word, Path) else word for word in words)]
    return subprocess.list2cmdline(parts) if os.name == "nt" else " ".join(map(_quoted, parts))


def _quoted(word: str) -> str:
    """Control characters, and bytes that are not UTF-8, cannot be printed, so they are spelt as the shell's escapes."""
    if word.isprintable():
        return shlex.quote(word)
    return "$'" + "".join(c if c.isalnum() or c in "/." else _octal(c) for c in word) + "'"


def _octal(character: str) -> str:
    return "".join(f"\\{byte:03o}" for byte in os.fsencode(character))


def _shortest(path: Path) -> str:
    here = Path.cwd()
    text = str(path.relative_to(here) if path.is_relative_to(here) else path)
    if text.startswith("~"):  # with ./ before it, it would still be taken for a home folder
        return str(path.absolute())
    return f".{os.sep}{text}" if text.startswith("-") else text
