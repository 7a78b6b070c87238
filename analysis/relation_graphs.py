"""Talk, gifts, agreements, affinity and kinship as networkx graphs. Each is made from the rows of one table."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from typing import Any, TypeAlias

import networkx as nx

from analysis.logbook import Logbook
from analysis.metrics.count import survey
from ledgers.errors import SetupError

_Row: TypeAlias = dict[str, Any]
_Edges: TypeAlias = Iterator[tuple[str, str, _Row]]
_NODE_KEYS = ("sex", "mbti", "trait", "cooperation", "calm", "ambition", "arrived_t", "died_t")


def _counted(marks: Iterator[tuple[str, str, str]], keys: tuple[str, ...], weight: tuple[str, ...]) -> _Edges:
    """An edge for each pair, with how often each of the `keys` marked it."""
    counts: defaultdict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    for one, other, key in marks:
        counts[one, other][key] += 1
    for (one, other), count in counts.items():
        yield one, other, {"weight": sum(count[key] for key in weight), **{key: count[key] for key in keys}}


def _talk(rows: list[_Row]) -> _Edges:
    marks = (
        (row["speaker"], to, "in_gatherings" if row["purpose"] == "address" else "in_talks")
        for row in rows
        for to in (row["to"] or "").split()
        if not row["template"]
    )
    return _counted(marks, ("in_talks", "in_gatherings"), ("in_talks", "in_gatherings"))


def _gifts(rows: list[_Row]) -> _Edges:
    marks = ((row["giver"], row["receiver"], f"{row['kind']}s") for row in rows)
    return _counted(marks, ("gifts", "payments", "exchanges"), ("gifts",))


def _agreements(rows: list[_Row]) -> _Edges:
    outcomes = ("kept", "released", "tried", "broken", "void", "open")
    return _counted(((row["proposer"], row["partner"], row["outcome"]) for row in rows), outcomes, outcomes)


def _affinity(rows: list[_Row]) -> _Edges:
    for (owner, other), row in {(row["owner"], row["other"]): row for row in rows}.items():
        if row["affinity"] or row["grudges"]:
            yield owner, other, {"weight": row["affinity"], "goodwill": row["goodwill"], "grudges": row["grudges"]}


def _kinship(rows: list[_Row]) -> _Edges:
    return ((row["villager"], row["other"], {"since_t": row["since_t"]}) for row in rows)


RELATIONS: dict[str, tuple[str, Callable[[list[_Row]], _Edges]]] = {
    "talk": ("speech", _talk),
    "gifts": ("transfers", _gifts),
    "agreements": ("agreements", _agreements),
    "affinity": ("affinity", _affinity),
    "kinship": ("kinship", _kinship),
}
"""Each graph's table, and what makes its edges."""


def relation_graph(logbook: Logbook, which: str, until: float | None) -> "nx.DiGraph[str]":
    """Attributes that would be null are left out, so that it can be written as GraphML."""
    name, edges = RELATIONS[which]
    tables = survey(logbook, None, until, ("people", "kinship", name), with_figures=False).tables()
    if not tables[name].told:
        raise SetupError(
            f"This run cannot give the graph of {which}, since its table {name} is null: the run is no village, its "
            "slot was off, or its log does not record it."
        )
    graph: nx.DiGraph[str] = nx.DiGraph()
    graph.graph["model"] = ", ".join(logbook.models)
    if logbook.imported:
        graph.graph["source"] = logbook.imported.credit
    for row in tables["people"].records():
        graph.add_node(row["villager"], label=row["name"], **{k: row[k] for k in _NODE_KEYS if row[k] is not None})
    ties = {(row["villager"], row["other"]): row["tie"] for row in tables["kinship"].records()}
    for one, other, about in edges(tables[name].records()):
        tie = {"kin": True, "tie": ties[one, other]} if (one, other) in ties else {"kin": False}
        graph.add_edge(one, other, **about, **tie)
    return graph
