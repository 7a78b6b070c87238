"""Turning the bytes of a user's file, and of its name, into text."""

import json
from pathlib import Path

from ledgers.errors import SetupError


def decode(content: bytes, name: object) -> str:
    """Reads UTF-8, UTF-16 and UTF-32. Older code pages are refused, because a wrong guess would garble names.

    The first bytes decide, which is exact for a format that begins with an ASCII character or a byte order mark.
    A statistical detector is not: it can take a short UTF-8 file for UTF-16.
    """
    try:
        return content.decode(json.detect_encoding(content))
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise SetupError(
            f"{name}, line {line}: this is cut short or is not UTF-8 text. Save the file as UTF-8, or copy it again."
        ) from None


def name_to_store(path: Path) -> str:
    """The last part of the path. A file system allows names of any bytes, but a run or a dataset holds only text."""
    if path.name.encode(errors="replace").decode() != path.name:
        raise SetupError(f"The name of {path} is not UTF-8 text, so it cannot be recorded. Rename it.")
    return path.name
