"""The plugin files that the user gave to the command under way, and what the running village's plugins add.

Both are context variables, so nothing outlasts its command or reaches another thread's run. Only `using` makes a file
available: settings and stored runs hold nothing but plugins' names.
"""

import functools
import importlib.util
import os
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from pathlib import Path
from typing import Any, ParamSpec, TypeAlias, TypeVar, cast

from ledgers.errors import SetupError, quoted

NAME = r"\w[\w .()-]{0,59}"
MOST_BYTES = 1_000_000
P = ParamSpec("P")
T = TypeVar("T")
Paths: TypeAlias = str | os.PathLike[str] | Iterable[str | os.PathLike[str]] | None


@dataclass(frozen=True)
class PluginFile:
    """It is read once. Mind processes and workers are sent its text, so editing the file changes no run under way."""

    name: str
    path: str
    text: str


GIVEN: ContextVar[tuple[PluginFile, ...]] = ContextVar("given plugin files", default=())
LOADED: ContextVar[dict[str, Any] | None] = ContextVar("loaded plugins", default=None)
ADDED: ContextVar[Mapping[str, Mapping[str, Any]] | None] = ContextVar("what plugins add", default=None)
"""By `Catalog.what`, and then by name."""


def given_files() -> list[PluginFile]:
    return list(GIVEN.get())


@contextmanager
def using(files: Iterable[PluginFile]) -> Iterator[None]:
    tokens = GIVEN.set(tuple(files)), LOADED.set({}), ADDED.set(None)
    try:
        yield
    finally:
        GIVEN.reset(tokens[0])
        LOADED.reset(tokens[1])
        ADDED.reset(tokens[2])


def read_plugins(paths: Paths) -> list[PluginFile]:
    files: dict[str, PluginFile] = {}
    for path in [paths] if isinstance(paths, str | os.PathLike) else paths or ():
        file = _read(Path(os.path.expanduser(path)))  # noqa: PTH111 - pathlib's raises on an unknown user
        if files.setdefault(file.name, file).text != file.text:
            raise SetupError(f"{files[file.name].path} and {file.path} would be one plugin. Rename one of the files.")
    return list(files.values())


def _read(path: Path) -> PluginFile:
    if path.suffix.lower() != ".py":
        raise SetupError(
            f"{quoted(str(path))} is not a .py file. To use an installed plugin, name it in the setting `plugins`."
        )
    if not re.fullmatch(NAME, path.stem):
        raise SetupError(f"A plugin is named after its file. Rename {path} with up to 60 letters, digits, - and _.")
    try:
        with path.open("rb") as file:
            raw = file.read(MOST_BYTES + 1)
        if len(raw) > MOST_BYTES:
            raise SetupError(f"{path} is over 1 MB, which is too large for a plugin's file. Install it as a package.")
        return PluginFile(path.stem, str(path), importlib.util.decode_source(raw))
    except OSError as error:
        raise SetupError(f"The plugin {path} cannot be read: {error.strerror}.") from None
    except (SyntaxError, UnicodeError):
        raise SetupError(f"The plugin {path} is not UTF-8 text. Save it as UTF-8.") from None


def with_plugins(function: Callable[P, T]) -> Callable[P, T]:
    """Makes the files in a function's keyword `plugins` available for as long as it runs."""

    @functools.wraps(function)
    def wrapped(*args: P.args, **kwargs: P.kwargs) -> T:
        with using(read_plugins(cast(Paths, kwargs.get("plugins")))):
            return function(*args, **kwargs)

    return wrapped
