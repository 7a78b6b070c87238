"""How the wording of free news or of a rule changed as it was passed on."""

import functools
from difflib import SequenceMatcher
from typing import NamedTuple

from ledgers.tracing import Tree, Version


class DistinctWording(NamedTuple):
    first: Version
    """The first utterance or sign to put it so."""
    parent: int | None
    """The `first.seq` of the wording that it was changed from."""
    uses: int
    likeness: float
    """To the original."""


@functools.lru_cache(maxsize=4096)
def likeness(one: str, other: str) -> float:
    """From 0 to 1, by characters, so that it serves every language. It knows nothing of meaning."""
    return round(SequenceMatcher(None, one.casefold(), other.casefold(), autojunk=False).ratio(), 3)


def wordings(tree: Tree) -> list[DistinctWording]:
    """Each distinct wording, the earliest first."""
    found: dict[str, DistinctWording] = {}
    for each in tree.versions.values():
        if known := found.get(each.wording):
            found[each.wording] = known._replace(uses=known.uses + 1)
        else:
            parent = found[tree.versions[each.source].wording].first.seq if each.source else None
            found[each.wording] = DistinctWording(each, parent, 1, likeness(tree.first.words, each.words))
    return list(found.values())
