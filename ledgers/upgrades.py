"""How stored settings and events of an earlier shape are brought up to date when they are read."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True)
class Upgrade:
    """Keys are dotted, and reach into each entry of a list. Applying one twice changes nothing more."""

    to: int
    """The first settings format, or for events the first behaviour, that has the new shape."""
    renamed: Mapping[str, str] = field(default_factory=dict)
    """Old keys and their new ones."""
    removed: tuple[str, ...] = ()
    filled: Mapping[str, Any] = field(default_factory=dict)
    """What a key meant where it was not stored: its old default, or for a new switch the old way of working."""

    def apply(self, stored: dict[str, Any]) -> None:
        for old, new in self.renamed.items():
            is_in_place = old.rpartition(".")[0] == new.rpartition(".")[0]
            for table, name in _places(stored, old):
                if name in table:
                    value = table.pop(name)
                    places = [(table, new.rpartition(".")[2])] if is_in_place else _places(stored, new, make=True)
                    for target, new_name in places:
                        target[new_name] = value
        for key in self.removed:
            for table, name in _places(stored, key):
                table.pop(name, None)
        for key, value in self.filled.items():
            for table, name in _places(stored, key, make=True):
                table.setdefault(name, value)


def _places(stored: object, key: str, make: bool = False) -> Iterator[tuple[dict[str, Any], str]]:
    """Each table that would hold the key's last part, with that part."""
    name, _, rest = key.partition(".")
    if isinstance(stored, list):
        for each in stored:
            yield from _places(each, key, make)
    elif isinstance(stored, dict):
        if rest:
            yield from _places(stored.setdefault(name, {}) if make else stored.get(name), rest, make)
        else:
            yield stored, name
