"""Turning the bytes of a user's file into text."""

import json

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
