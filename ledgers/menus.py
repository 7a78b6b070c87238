"""The menu ledger: how often each option was offered, and how often chosen."""

import functools
from collections import Counter
from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from ledgers.events.notes import Offered
from ledgers.labels import split_label

_Key = TypeVar("_Key", bound=Hashable)


@functools.cache
def _option_of(label: str) -> str:
    return split_label(label)[0]


def options_in(offered: Offered) -> list[str]:
    """In the order shown, each once however many targets it had."""
    return list(dict.fromkeys(map(_option_of, offered.menu)))


@dataclass
class MenuLedger(Generic[_Key]):
    """Counts offers and choices. A menu is entered only once its answer takes effect, not if it is superseded."""

    offered: Counter[_Key] = field(default_factory=Counter)
    chosen: Counter[_Key] = field(default_factory=Counter)

    def enter(self, offered: Iterable[_Key], chosen: _Key) -> None:
        self.offered.update(offered)
        self.chosen[chosen] += 1
