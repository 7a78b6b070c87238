"""Keeping keys, local paths and servers' addresses out of what is published."""

import hashlib
import os
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from pydantic_core import to_json

from analysis.keys import refuse_keys
from ledgers.runfile.rows import Notice

WITHHELD = "[withheld]"
_NO_SERVER = "withheld.invalid:25565"  # the settings take only a HOST:PORT
_ROOT = r"(?:file://|~[\w.-]*[\\/]|\.{1,2}[\\/]|[A-Za-z]:[\\/]|\\\\|/(?=[^\s/]+(?: [^\s/]+)*/))"
# Some servers name a model by its file, which makes specs such as openai//models/small.gguf.
_WHOLE_PATH = re.compile(rf"(\w[\w-]*/)?({_ROOT}.*)", re.DOTALL)
_PATH_IN_WORDS = re.compile(rf"""(?<![^\s(="'])(\w[\w-]*/)?({_ROOT}[^\s,;"')]*)""")
_ADDRESS = re.compile(r"\b(?!file:)[a-z][a-z0-9+]*://\S+", re.IGNORECASE)
_SECRET_NAME = re.compile(
    r"(?:^|[._-])(?:api_?key|secret|password|passwd|credentials?|(?:auth|access|api|hf)_token)s?$"
)
_AS_GIVEN = (
    *("people", "prompts", "wordings", "interventions", "question", "choices", "answer", "reason"),
    *("pattern", "means", "imported"),
)
"""What villagers were told or answered, which a replay or a figure needs; codes; and the credit of an imported run."""


def redacted(value: Any, name: str = "") -> Any:
    """Settings, or any JSON, without secrets, folders and addresses. Redacting twice changes nothing more."""
    if value is None or name in _AS_GIVEN:
        return value
    if _SECRET_NAME.search(name.lower()) and isinstance(value, str):
        return WITHHELD
    if isinstance(value, dict):
        return {redacted(key): redacted(each, str(key)) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return [redacted(each) for each in value]
    if not isinstance(value, str):
        return value
    if name.rpartition(".")[2] in ("server", "host"):  # a fork's changes have dotted keys
        return _NO_SERVER
    if name.rpartition(".")[2] == "land":  # a saved world's folder, however it is spelt
        return WITHHELD
    if whole := _WHOLE_PATH.fullmatch(value):
        return _without_folders(whole)
    return _PATH_IN_WORDS.sub(_without_folders, _ADDRESS.sub(WITHHELD, value))


def redacted_meta(meta: dict[str, Any]) -> dict[str, Any]:
    parent = {"parent": meta["parent"] | {"folder": WITHHELD}} if "parent" in meta else {}
    return dict(sorted(redacted(meta | parent).items()))


def redacted_notice(notice: Notice) -> Notice:
    """Withhold all its text, which can quote any server or name any folder. No pattern would find them all."""
    return notice._replace(text=WITHHELD)


def _without_folders(path: re.Match[str]) -> str:
    """Replace the folders by a short digest, which keeps apart two checkpoints that are both called `final`."""
    digest = hashlib.sha256(path[2].encode(errors="replace")).hexdigest()[:6]
    last = re.split(r"[\\/]", path[2].rstrip("\\/"))[-1]
    return f"{path[1] or ''}[path-{digest}]/{last}"


class LeakDetector:
    """Scans everything that an export writes, since text from models and users is published unchanged.

    A key stops the export. A local folder's path is noted, and `cautions` gives the warnings at the end.
    """

    def __init__(self, folders: Iterable[Path]) -> None:
        home = Path(os.path.expanduser("~"))  # noqa: PTH111 - pathlib's raises where there is no home
        places = {each for each in (home, *folders) if each.is_absolute() and each.parent != each}
        self._folders = {str(each): _in_json(f"{each}{os.sep}") for each in sorted(places)}
        self._seen: dict[str, str] = {}

    def scan(self, name: str, content: bytes) -> None:
        refuse_keys(name, content)
        for folder, encoded in self._folders.items():
            if encoded in content:
                self._seen.setdefault(folder, name)

    def cautions(self) -> Iterator[str]:
        for folder, name in self._seen.items():
            yield f"{name} names {folder} in words that cannot be changed. Search for it before you publish."


def _in_json(text: str) -> bytes:
    return to_json(text.encode(errors="replace").decode())[1:-1]
