"""What `folkmoot hearsay` tells of a run, narrowed to one kind of item or to one item."""

from collections import Counter
from typing import TYPE_CHECKING, Any, cast, get_args

from analysis.event_search import folded
from analysis.logbook import Logbook
from analysis.metrics.count import TABLES, survey
from analysis.metrics.tables.table import Table
from ledgers.errors import SetupError, quoted, suggestion
from ledgers.tracing import IN_FREE_WORDS, Kind, Tree
from world_configs.stored import settings_in_turn

if TYPE_CHECKING:
    import networkx as nx

_TABLES = (
    "hearsay_items",
    "hearsay_contacts",
    "tellings",
    "relayers",
    "rival_names",
    "distortions",
    "mentions",
    "retellings",
)
_ONLY_OF = {"rival_names": ("place",), "distortions": ("news",), "mentions": ("news",), "retellings": IN_FREE_WORDS}
HEARSAY_GRAPHS = ("trees", "tellings")
_CANDIDATES_SHOWN = 5


class HearsaySummary:
    def __init__(self, logbook: Logbook, kind: str | None, item: str | None, until: float | None) -> None:
        if kind not in (None, *get_args(Kind)):
            raise SetupError(
                f"There is no kind of hearsay called {quoted(kind)}. Use place, news, free_news, rule or labelled."
            )
        counted = survey(logbook, None, until, _TABLES, with_figures=False)
        self._logbook, self.names = logbook, counted.hearsay.names
        self._is_village = counted.has_a_place(TABLES["hearsay_items"])
        self.trees = counted.hearsay.trees(cast(Kind | None, kind)) if self._is_village else []
        self.tree = None if item is None else _find(item, self.trees)
        if self.tree:
            self.trees, kind = [self.tree], self.tree.kind
        wanted = set(self.trees)
        self._tellings = [each for each in counted.hearsay.tellings if each.tree in wanted]
        self._kinds = (kind,) if kind else get_args(Kind)
        self.tables = {
            name: self._narrowed(table)
            for name, table in counted.tables().items()
            if any(each in self._kinds for each in _ONLY_OF.get(name, self._kinds))
            if not self.tree or any(column.name == "item" for column in table.columns)
        }

    def summary(self) -> dict[str, Any]:
        """The totals of each kind, and the tables. The long ones are left out but for one item."""
        long = () if self.tree else ("hearsay_contacts", "tellings", "retellings")
        tables = {name: table.records_if_told() for name, table in self.tables.items() if name not in long}
        return {**self.origin(), "totals": self.totals(), **tables}

    def totals(self) -> dict[str, dict[str, Any]]:
        return {kind: self._totals(kind) for kind in self._kinds}

    def origin(self) -> dict[str, str]:
        source = self._logbook.imported
        return {"model": ", ".join(self._logbook.models)} | ({"source": source.credit} if source else {})

    def graph(self, which: str) -> "nx.DiGraph[str]":
        from analysis.hearsay.graphs import forest, network

        graph = forest(self.trees, self.names) if which == "trees" else network(self._tellings, self.names)
        graph.graph.update(self.origin())
        return graph

    def _totals(self, kind: str) -> dict[str, Any]:
        trees = [tree for tree in self.trees if tree.kind == kind]
        hops = Counter(each.hops for tree in trees for each in tree.contacts.values() if not each.implied)
        in_force = [turn for each in self._logbook.history for turn in settings_in_turn(each)]
        return {
            "slot": self._is_village and any(getattr(each.talk, f"{kind}_slot", True) for each in in_force),
            "items": len(trees),
            "passed_on": sum(tree.depth > 0 for tree in trees),
            "false": sum(not tree.true for tree in trees) if kind == "news" else None,
            "reworded": sum(any(map(tree.is_reworded, tree.versions.values())) for tree in trees)
            if kind in IN_FREE_WORDS
            else None,
            "tellings": sum(each.tree.kind == kind for each in self._tellings),
            "contacts_by_hops": [hops[each] for each in range(max(hops, default=-1) + 1)],
        }

    def _narrowed(self, table: Table) -> Table:
        wanted = {"kind": self._kinds} | ({"item": (self.tree.item,)} if self.tree else {})
        tests = [(place, wanted[column.name]) for place, column in enumerate(table.columns) if column.name in wanted]
        return Table(table.layout, [row for row in table.rows if all(row[at] in ok for at, ok in tests)], table.told)


def _find(item: str, trees: list[Tree]) -> Tree:
    """By its whole text or, failing that, by a part that no other item has. Free news and rules are also found by their
    number alone, and by any later wording."""

    def key(text: str) -> str:
        return " ".join(folded(text).replace("_", " ").split())

    found = (
        [tree for tree in trees if tree.item == item][:1]
        or [tree for tree in trees if key(tree.item) == key(item)]
        or [tree for tree in trees if tree.versions and key(item).removeprefix("#") == str(tree.first.seq)]
        or [tree for tree in trees if key(item) in key(tree.item)]
        or [tree for tree in trees if any(key(item) in key(each.words) for each in tree.versions.values())]
    )
    if not found:
        hint = suggestion(item, (tree.item for tree in trees)) or " Leave out --item to see what there is."
        raise SetupError(f"No place name, news or rule in this run matches {quoted(item)}.{hint}")
    if len(found) > 1:
        some = ", ".join(quoted(tree.item) for tree in found[:_CANDIDATES_SHOWN])
        raise SetupError(f"{quoted(item)} matches {len(found)} items, such as {some}. Give more of it.")
    return found[0]
