"""Keeping the API keys of the environment out of every file that is written from a run's text."""

import json
import os
import re
from collections.abc import Iterator
from xml.sax import saxutils

from markupsafe import escape

from ledgers.errors import SetupError

VARIABLES = ("ANTHROPIC_API_KEY", "ANTHROPIC_AUTH_TOKEN", "GEMINI_API_KEY", "GOOGLE_API_KEY", "OPENAI_API_KEY")
_URLS = "FOLKMOOT_NOTIFY"  # each of its URLs holds a password
_SHORTEST_KEY = 12  # local servers are given words such as "ollama"
_TELLING_LENGTH = 20
"""A page shortens long labels, so the start of a key counts as the key."""


def key_in(content: bytes) -> str | None:
    """The variable whose key stands in this UTF-8, in any case."""
    starts = [(name, spelt[:_TELLING_LENGTH].lower().encode(errors="replace")) for name, spelt in _spellings()]
    lowered = content.lower() if starts else b""
    return next((name for name, start in starts if start in lowered), None)


def refuse_keys(file: str, content: bytes) -> None:
    """For a file that can be made again from the run."""
    if variable := key_in(content):
        raise SetupError(
            f"{file} would hold the value of {variable}, which stands in a villager's words or a setting, "
            "so it was not written. Revoke that key and unset the variable, or use another run."
        )


def without_keys(text: str) -> str:
    """For a file that must be written, such as the record of what an experiment has spent."""
    for name, spelt in _spellings():
        text = re.sub(f"{re.escape(spelt)}|{re.escape(spelt[:_TELLING_LENGTH])}[\\w-]*", f"[{name}]", text, flags=re.I)
    return text


def _spellings() -> Iterator[tuple[str, str]]:
    """Each key as it is, and as JSON, HTML, XML and CSV write it."""
    keys = [(name, os.environ.get(name, "").strip().strip("\"'")) for name in VARIABLES]
    for name, key in [*keys, *((_URLS, url) for url in os.environ.get(_URLS, "").split())]:
        if len(key) >= _SHORTEST_KEY:
            in_json = json.dumps(key, ensure_ascii=False)[1:-1]
            forms = (in_json, str(escape(key)), saxutils.escape(key), key.replace('"', '""'), key)
            yield from ((name, form) for form in dict.fromkeys(forms))
