"""Limits on what users write, past which reading or storing it would stall or fail."""

import re
from collections.abc import Mapping

from ledgers.errors import SetupError

MOST_DEPTH = 100
_MOST_DOTS = 100_000
_MOST_BITS = 10_000
_TEXT_OR_COMMENT = re.compile(
    r'''"""(?:[^"\\]|\\.|"(?!""))*+"{0,5}|\'\'\'(?:[^']|'(?!''))*+'{0,5}|"(?:[^"\\\n]|\\.)*+"?|'[^'\n]*+'?|#[^\n]*+''',
    re.DOTALL,
)
_DOTTED_KEY = re.compile(r"\.(?:[^.=,\n\[\]{}]*+\.)++")
_SURROGATE = re.compile("[\ud800-\udfff]")
TOO_DEEP = f"lists, tables or a dotted key go more than {MOST_DEPTH} levels deep. Flatten them."


def require_short_keys(toml: str, place: object) -> None:
    """Checked before parsing, because the time that tomllib takes grows with the square of a key's parts."""
    dots = [key[0].count(".") for key in _DOTTED_KEY.finditer(_TEXT_OR_COMMENT.sub("", toml))]
    if max(dots, default=0) >= MOST_DEPTH:
        raise SetupError(f"{place}: {TOO_DEEP}")
    if sum(dots) > _MOST_DOTS:
        raise SetupError(f"{place}: its keys have over {_MOST_DOTS:,} dots in all. Group them under [tables].")


def require_storable(value: object, place: object, depth: int = 0) -> None:
    """Raises unless a run file could hold the value, which lies `depth` levels down in the settings."""
    if depth > MOST_DEPTH:
        raise SetupError(f"{place}: {TOO_DEEP}")
    if isinstance(value, Mapping | list | tuple):
        for inner in (*value, *value.values()) if isinstance(value, Mapping) else value:
            require_storable(inner, place, depth + 1)
    elif isinstance(value, str) and _SURROGATE.search(value):
        raise SetupError(f"{place}: this is not UTF-8 text. Type it again in a terminal that is set to UTF-8.")
    elif isinstance(value, int) and value.bit_length() > _MOST_BITS:
        raise SetupError(f"{place}: a number has thousands of digits. Shorten it, or put it in quotes.")
