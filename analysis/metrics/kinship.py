"""Who is kin to whom, so that what kin do together can be told apart from what others do."""

import itertools
import math
from collections.abc import Iterable

from analysis.metrics.base import VILLAGE, MetricGroup, MetricScope
from analysis.metrics.population import PopulationMetrics
from analysis.metrics.tables.table import NAME, Column, Rows, number, table, text
from ledgers.events import Event
from ledgers.events.percepts import Arrived
from ledgers.events.records import Marriage


def kin_column(who: str, to: str) -> Column:
    return text(
        f"What {who} was to {to} at the time: `spouse`, `parent`, `child`, `sibling` or `relative`. "
        "Null if they were not kin."
    )


class Kinship(MetricGroup, shared=True):
    order = 156.5
    kinds = ("arrived", "marriage")
    played_in = VILLAGE

    def __init__(self, scope: MetricScope) -> None:
        super().__init__(scope)
        self._lives = scope.shared(PopulationMetrics)
        self._parents: dict[str | None, tuple[str, ...]] = {}
        self._lines: dict[str | None, set[str | None]] = {}
        """Each villager with its parents and grandparents."""
        self._married: dict[frozenset[str | None], float] = {}

    def see(self, event: Event, counts: bool) -> None:
        data, who = event.data, event.actor
        if type(data) is Arrived:
            elders = (elder for parent in data.parents for elder in self._parents.get(parent, ()))
            self._parents[who], self._lines[who] = data.parents, {who, *data.parents, *elders}
        elif type(data) is Marriage:
            self._married.setdefault(frozenset((who, data.victim)), event.t)

    def tie(self, who: str | None, other: str | None, t: float) -> str | None:
        """What `other` was to `who` at that time."""
        if who == other or who not in self._lines or other not in self._lines:
            return None
        if self._married.get(frozenset((who, other)), math.inf) <= t:
            return "spouse"
        if self._lines[who].isdisjoint(self._lines[other]):
            return None
        mine, theirs = self._parents[who], self._parents[other]
        if other in mine or who in theirs:
            return "parent" if other in mine else "child"
        return "relative" if set(mine).isdisjoint(theirs) else "sibling"

    def goes_beyond(self, people: Iterable[str | None], t: float) -> bool:
        """Whether any two of them were not kin."""
        return any(self.tie(one, other, t) is None for one, other in itertools.combinations(set(people), 2))

    @table(
        villager=text("One of the two."),
        villager_name=NAME,
        other=text("The other."),
        other_name=NAME,
        tie=text("What the other is to the villager: `spouse`, `parent`, `child`, `sibling` or `relative`."),
        since_t=number("The wedding, or the birth of the younger."),
    )
    def kinship(self) -> Rows:
        """Every two who are kin, living or dead, with a row for each direction. A `relative` is a grandparent or a
        grandchild, or shares an ancestor who is at most a grandparent of either. A spouse's kin are not one's own."""
        lives = self._lives
        descendants: dict[str | None, list[str | None]] = {}
        for who, line in self._lines.items():
            for elder in line:
                descendants.setdefault(elder, []).append(who)
        pairs = {pair for group in (*descendants.values(), *self._married) for pair in itertools.permutations(group, 2)}
        for who, other in sorted(pairs, key=str):
            if tie := self.tie(who, other, math.inf):
                since = self._married.get(frozenset((who, other)), max(lives.came[who], lives.came[other]))
                yield *lives.named(who), *lives.named(other), tie, since
