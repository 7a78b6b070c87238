"""Hearsay as networkx graphs, and as GraphML."""

import io
import re
from collections.abc import Iterable, Mapping
from typing import Any

import networkx as nx

from ledgers.tracing import Telling, Tree

_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def forest(trees: Iterable[Tree], names: Mapping[str, str]) -> "nx.DiGraph[str]":
    """A node for each item and villager, such as `1:v007`, and an edge from whoever first told it."""
    graph: nx.DiGraph[str] = nx.DiGraph()
    for number, tree in enumerate(trees, start=1):
        item = {"kind": tree.kind, "item": tree.item} | ({} if tree.true is None else {"true": tree.true})
        for each in tree.contacts.values():
            node, when = f"{number}:{each.who}", {"t": each.t, "seq": each.seq}
            met: dict[str, object] = {"hops": each.hops, "how": each.how, "implied": each.implied}
            met |= {"words": each.words} if each.words else {}
            graph.add_node(node, villager=each.who, label=names.get(each.who, each.who), **item, **met, **when)
            if each.teller:
                graph.add_edge(f"{number}:{each.teller}", node, **when)
    return graph


def network(tellings: Iterable[Telling], names: Mapping[str, str]) -> "nx.MultiDiGraph[str]":
    """A node for each villager, and an edge for every hearing."""
    graph: nx.MultiDiGraph[str] = nx.MultiDiGraph()
    graph.add_nodes_from((who, {"label": name}) for who, name in names.items())
    for number, each in enumerate(tellings):
        about: dict[str, Any] = {"kind": each.tree.kind, "item": each.tree.item, "first": each.first}
        graph.add_edge(each.teller, each.hearer, number, **about, t=each.t, seq=each.seq)
    return graph


def graphml(graph: "nx.DiGraph[str]") -> str:
    """XML has no way to spell most control characters, so each becomes U+FFFD."""
    written = io.BytesIO()
    nx.write_graphml_xml(graph, written)
    return _NOT_XML.sub("\ufffd", written.getvalue().decode())
