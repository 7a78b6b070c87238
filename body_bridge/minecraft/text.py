"""Turns names and speech into player names, chat lines and sign lines that Minecraft accepts."""

import itertools
import re
import unicodedata
from collections.abc import Iterable

from anyascii import anyascii

from body_bridge.body import SIGN_CHARACTERS

OPERATOR = "Folkmoot"
"""The player that gives the stage's commands."""
_SHORTEST_NAME, _LONGEST_NAME = 3, 16
_CHAT_CHARACTERS = 127
"""A chat line holds 256 UTF-16 units: two quotes, and this many characters even if each takes two."""
_SIGN_LINES = 4


def player_name(name: str, taken: Iterable[str], prefix: str = "") -> str:
    """A legal name that nobody has, as near to the villager's as Latin letters allow."""
    latin = re.sub(r"[^A-Za-z0-9]+", "_", anyascii(name).replace("'", "")).strip("_") or "Villager"
    stem = (prefix + latin).ljust(_SHORTEST_NAME, "_")
    used = {other.lower() for other in (*taken, OPERATOR)}
    endings = itertools.chain([""], map(str, itertools.count(2)))
    names = (stem[: _LONGEST_NAME - len(ending)] + ending for ending in endings)
    return next(candidate for candidate in names if candidate.lower() not in used)


def chat_lines(words: str) -> list[str]:
    """Each line is in quotes, so that none begins with the `/` or any other sign of a command."""
    rest, lines = " ".join(_plain(words).split()), []
    while rest:
        fits_whole = len(rest.encode("utf-16-le")) // 2 <= 2 * _CHAT_CHARACTERS
        space = rest.rfind(" ", 0, _CHAT_CHARACTERS + 1)
        cut = len(rest) if fits_whole else space if space > 0 else _CHAT_CHARACTERS
        lines.append(f'"{rest[:cut]}"')
        rest = rest[cut:].lstrip()
    return lines


def sign_lines(words: str) -> list[str]:
    plain, width = _plain(words), SIGN_CHARACTERS // _SIGN_LINES
    return [plain[line * width : (line + 1) * width] for line in range(_SIGN_LINES)]


def _plain(words: str) -> str:
    """Servers kick for control characters, and for the section sign, which starts a colour code.

    `${` begins a lookup in the logs of some servers, so its dollar sign is made a wide one.
    """
    words = words.replace("${", "\N{FULLWIDTH DOLLAR SIGN}{")
    return "".join(" " if c == "§" or unicodedata.category(c) in ("Cc", "Cs", "Zl", "Zp") else c for c in words)
