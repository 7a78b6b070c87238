"""Fixed prompt text, and the `[prompts]` settings that override it.

A `Wording` class holds the default texts of one table. A text is filled in by `str.format`, so an override is checked
first: it may hold only the bare placeholders that its default holds, and so can reach no attribute, index or format.
"""

import string
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, ClassVar, TypeAlias, TypeVar

from ledgers.errors import SetupError, quoted, suggestion
from ledgers.features import Catalog

Texts: TypeAlias = dict[str, str | dict[str, str]]
Overrides: TypeAlias = Mapping[str, Mapping[str, str | Mapping[str, str]]]
WordingFault: TypeAlias = tuple[tuple[str, ...], str]
"""The key of an override, and what is wrong with it."""
Added: TypeAlias = Mapping[str, Mapping[str, str]]
"""The entries that plugins add to `meaning`, by table."""
_OPEN_TO_PLUGINS = (("actions", "meaning"), ("axes", "meaning"))
LONGEST_TEXT = 20_000
W = TypeVar("W", bound="Wording")

WORDINGS: Catalog[type["Wording"]] = Catalog("a table of prompts", "prompts")


class Wording:
    """Declare one as `class MenuWording(Wording, table="menu")`, with a text or a dictionary of texts in each
    attribute. The entries of a dictionary share their placeholders. A text without any is never formatted."""

    table: ClassVar[str]

    def __init_subclass__(cls, table: str) -> None:
        cls.table = table
        WORDINGS.add(table, cls)

    @classmethod
    def defaults(cls) -> Texts:
        texts = {name: each for name, each in vars(cls).items() if isinstance(each, str | dict)}
        return {name: each for name, each in texts.items() if name != "table" and not name.startswith("_")}

    def __init__(self, overrides: Mapping[str, Any]) -> None:
        for name, default in self.defaults().items():
            given = overrides.get(name)
            if given is None:
                setattr(self, name, default)
                continue
            for _, words in _faults_in((self.table, name), default, given, None):
                raise SetupError(words)
            ready = str if placeholders(default) else str.format  # which turns {{ into {
            if isinstance(default, dict):
                setattr(self, name, default | {key: ready(text) for key, text in given.items()})
            else:
                setattr(self, name, ready(given))


class Prompts:
    """The wording in force in one run. `prompts[MenuWording]` is that table, with the run's overrides."""

    def __init__(self, overrides: Overrides) -> None:
        self._overrides = overrides
        self._tables: dict[type[Wording], Any] = {}

    def __getitem__(self, kind: type[W]) -> W:
        table: W | None = self._tables.get(kind)
        if table is None:
            table = self._tables[kind] = kind(self._overrides.get(kind.table, {}))
        return table

    def texts(self) -> Iterator[str]:
        for kind in WORDINGS.values():
            for each in vars(self[kind]).values():
                yield from each.values() if isinstance(each, dict) else (each,)


def wording_faults(overrides: Overrides, added: Added | None) -> Iterator[WordingFault]:
    """`added` is None for a stored run, whose plugins may not be at hand."""
    for table, given in overrides.items():
        if table not in WORDINGS:
            yield _unknown((table,), WORDINGS)
            continue
        defaults = WORDINGS[table].defaults()
        for name, text in given.items():
            if name in defaults:
                yield from _faults_in((table, name), defaults[name], text, added)
            else:
                yield _unknown((table, name), defaults)


def _faults_in(
    key: tuple[str, ...], default: str | dict[str, str], given: object, added: Added | None
) -> Iterator[WordingFault]:
    allowed = placeholders(default)
    if isinstance(default, str):
        yield from _text_faults(key, given, allowed)
    elif not isinstance(given, Mapping):
        yield _fault(key, f"is a table. Give one of its entries, such as {quoted(next(iter(default)))}.")
    else:
        known = [*default]
        if key in _OPEN_TO_PLUGINS:
            known += given if added is None else added.get(key[0], ())
        for entry, text in given.items():
            if entry in known:
                yield from _text_faults((*key, entry), text, allowed)
            else:
                yield _unknown((*key, entry), known)


def _text_faults(key: tuple[str, ...], text: object, allowed: list[str]) -> Iterator[WordingFault]:
    if not isinstance(text, str) or len(text) > LONGEST_TEXT:
        yield _fault(key, f"must be text of at most {LONGEST_TEXT:,} characters.")
        return
    may = f"It may hold {', '.join(f'{{{each}}}' for each in allowed)}" if allowed else "It takes none"
    try:
        fields = [parsed[1:] for parsed in string.Formatter().parse(text) if parsed[1] is not None]
    except ValueError:
        yield _fault(key, "has a brace without its partner. Write {{ or }} for a plain brace.")
        return
    for name, spec, conversion in fields:
        if name not in allowed or spec or conversion:
            written = f"{{{name}{f'!{conversion}' if conversion else ''}{f':{spec}' if spec else ''}}}"
            yield _fault(key, f"has the unknown placeholder {quoted(written)}. {may}. Write {{{{ for a plain brace.")


def placeholders(default: str | dict[str, str]) -> list[str]:
    texts = [default] if isinstance(default, str) else default.values()
    return list(dict.fromkeys(name for text in texts for _, name, _, _ in string.Formatter().parse(text) if name))


def _unknown(key: tuple[str, ...], known: Iterable[str]) -> WordingFault:
    return _fault(key, f"is no part of any prompt.{suggestion(key[-1], known) or ' `folkmoot prompts` lists them.'}")


def _fault(key: tuple[str, ...], words: str) -> WordingFault:
    return ("prompts", *key), f"{quoted('.'.join(('prompts', *key)))} {words}"
