"""How place names, news and rules travelled."""

import itertools
from collections import Counter
from collections.abc import Mapping
from typing import Any

from analysis.hearsay.drift import wordings
from analysis.report.plots import Curve
from analysis.report.section import Section
from analysis.report.trees import nodes_of
from analysis.report.wording import counted, spaced
from ledgers.tracing import IN_FREE_WORDS, Kind, Tree

_CURVES, _TREES, _RIVALS = 5, 6, 6


class HearsaySection(Section):
    title = "Hearsay"
    order = 45

    def applies(self) -> bool:
        return self.run.is_village

    def facts(self) -> Mapping[str, Any] | None:
        place, news = self._spread("place"), self._spread("news")
        mentions = [
            row | {"deed": f"{row['doer_name']} {spaced(row['verb'])} {row['victim_name']}"}
            for row in sorted(self.run.table("mentions"), key=lambda row: row["verb"] != "killed")
            if not row["in_slot"]
        ]
        worded = {str(kind): self._spread(kind) for kind in IN_FREE_WORDS}
        if not (
            place
            or news
            or any(worded.values())
            or mentions
            or self.run.table("rival_names")
            or self.run.table("disputes")
        ):
            return None
        return {"place": place, "news": news, "mentions": mentions, "cells": self._cells(), **worded}

    def _spread(self, kind: Kind) -> dict[str, Any] | None:
        trees = self.run.count.hearsay.trees(kind)
        told = [tree for tree in trees if tree.depth]
        if not told:
            return None
        hops = Counter(each.hops for tree in trees for each in tree.contacts.values() if not each.implied)
        killings = [tree for tree in told if tree.claim and tree.claim[1] == "killed"]
        drawn = dict.fromkeys([max(told, key=lambda tree: tree.depth), *killings[:1], *told])
        return {
            "hops": {counted(count, "hop"): hops[count] for count in sorted(hops)},
            "curves": [self._reach(tree) for tree in told[:_CURVES]],
            "trees": [(tree, nodes_of(tree, self.run.names)) for tree in itertools.islice(drawn, _TREES)],
            "rows": [row for row in self.run.table("hearsay_items") if row["kind"] == kind],
            "drift": self._drift(told),
            "relayers": [row for row in self.run.table("relayers") if row["kind"] == kind],
        }

    def _drift(self, trees: list[Tree]) -> list[tuple[int, str, str, float]]:
        """The wordings of the item that has had the most."""
        most = max(map(wordings, trees), key=len)
        return [(each.first.steps, self.run.name(each.first.who), each.first.words, each.likeness) for each in most]

    def _reach(self, tree: Tree) -> Curve:
        return Curve.of_count(tree.item, [each.t for each in tree.contacts.values()], self.run.logbook.end)

    def _cells(self) -> list[dict[str, Any]]:
        cells = []
        for (x, z), group in itertools.groupby(
            self.run.table("rival_names"), lambda row: (row["cell_x"], row["cell_z"])
        ):
            rows = list(group)
            names = [f"{row['name']} ({row['uses']:,})" for row in rows[:_RIVALS]] + ["…"] * (len(rows) > _RIVALS)
            cells.append({"cell": f"{x}, {z}", "rivals": len(rows), "names": ", ".join(names)})
        return cells
