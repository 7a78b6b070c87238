"""Formatting hearsay for the terminal."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from analysis.hearsay.drift import wordings
from analysis.hearsay.summary import HearsaySummary
from folkmoot.cli.sheets import figure_in_words, table_lines
from folkmoot.cli.terminal import columns, command, counted
from ledgers.tracing import Tree
from world_configs.durations import format_duration

_KINDS = {
    "place": "Place names",
    "news": "News",
    "free_news": "Free news, whose truth is unknown",
    "rule": "Rules",
    "labelled": "Stories that were planted or coded, by label",
}
_NOUNS = {
    "place": "place name",
    "free_news": "free news, truth unknown",
    "rule": "rule",
    "labelled": "all that has this label",
}
_HEADINGS = {
    "hearsay_items": "Widest reach",
    "relayers": "Top relayers",
    "rival_names": "Rival names for a map cell",
    "distortions": "False news",
    "mentions": "Free speech in which a non-witness names both parties to a deed",
}
_ROWS_SHOWN, _DRIFTS_SHOWN = 10, 5
_STEPS_OF_REACH = 4


def hearsay_lines(summary: HearsaySummary, run: str) -> list[str]:
    lines = [f"{key.capitalize()}: {value}" for key, value in summary.origin().items()]
    if summary.tree:
        return [
            *lines,
            "",
            *_about(summary),
            "",
            *_tree_lines(summary.tree, summary.names),
            *_drift_lines(summary.tree, summary.names),
        ]
    for kind, totals in summary.totals().items():
        lines += ["", _KINDS[kind], *_totals(totals)] if totals["items"] or kind != "labelled" else []
    for name, heading in _HEADINGS.items():
        if name in summary.tables and summary.tables[name].told:
            lines += ["", f"{heading} ({name})", *table_lines(summary.tables[name], _ROWS_SHOWN)]
    if reworded := [tree for tree in summary.trees if any(map(tree.is_reworded, tree.versions.values()))]:
        lines += ["", "Furthest drift", *_furthest_drift(reworded)]
    if summary.trees:
        widest = summary.trees[0]
        lines += [
            "",
            f"One tree: {command('hearsay', run, f'--item={widest.first.seq if widest.versions else widest.item}')}",
        ]
    return lines


def experiment_lines(summary: Mapping[str, Any]) -> list[str]:
    lines = []
    for key, heading in (("totals", "Means over each condition's runs"), ("reach", "Labelled stories, likewise")):
        if rows := summary[key]:
            cells = [[*rows[0]], *([*map(figure_in_words, row.values())] for row in rows)]
            lines += [heading, *columns(cells, "<<>>>>"), ""]
    return lines or ["Nothing was passed on in any run."]


def _totals(totals: dict[str, Any]) -> list[str]:
    false = "" if totals["false"] is None else f", {totals['false']:,} false"
    reworded = "" if totals["reworded"] is None else f", {totals['reworded']:,} reworded"
    hops = ", ".join(f"{people:,} at {hops}" for hops, people in enumerate(totals["contacts_by_hops"]))
    return [
        f"  {counted(totals['items'], 'item')}{false}{reworded}; {totals['passed_on']:,} passed on, "
        f"in {counted(totals['tellings'], 'telling')}",
        *([f"  First contacts by hops: {hops}"] if hops else []),
        *([] if totals["slot"] else ["  Speech had no slot for this, so none could be passed on in one."]),
    ]


def _about(summary: HearsaySummary) -> list[str]:
    tree = summary.trees[0]
    times = [contact.t for contact in tree.contacts.values()]
    steps = sorted({1, *(-(-tree.reach * step // _STEPS_OF_REACH) for step in range(1, _STEPS_OF_REACH + 1))})
    what = _NOUNS.get(tree.kind) or f"{str(tree.true).lower()} news"
    distorted = summary.tables["distortions"].records() if "distortions" in summary.tables else []
    return [
        f"{tree.item} ({what})",
        *(f"  {row['how']}" + (f", from: {row['original']}" if row["original"] else "") for row in distorted),
        f"  reach {tree.reach}, depth {tree.depth}, breadth {tree.breadth}, "
        + counted(len(summary.tables["tellings"].rows), "telling"),
        "  reach over time: " + ", ".join(f"{reach} by {format_duration(times[reach - 1])}" for reach in steps),
    ]


def _tree_lines(tree: Tree, names: Mapping[str, str]) -> Iterator[str]:
    """A wording is shown where it is not the one in which the teller had met the item."""
    nodes = []
    for each in tree.contacts.values():
        how = (
            counted(each.hops, "hop") + ", on a sign" * (each.how == "read")
            if each.teller
            else f"{'was told' if each.how == 'told' else each.how} it"
        )
        is_new = each.words and (each.teller is None or tree.contacts[each.teller].words != each.words)
        words = f': "{each.words}"' if is_new else ""
        nodes.append(
            (each.who, each.teller, f"{names.get(each.who, each.who)}  {format_duration(each.t)}, {how}{words}")
        )
    return _branches(nodes)


def _drift_lines(tree: Tree, names: Mapping[str, str]) -> list[str]:
    nodes = []
    for first, parent, uses, likeness in wordings(tree):
        about = [names.get(first.who, first.who), format_duration(first.t), f"told {counted(uses, 'time')}"]
        about += [f"{likeness:.0%} like the first"] if parent else []
        nodes.append((first.seq, parent, f'"{first.words}"  {", ".join(about)}'))
    return ["", "Each wording, under the one that it came from", *_branches(nodes)] if nodes[1:] else []


def _furthest_drift(trees: list[Tree]) -> Iterator[str]:
    furthest = [(min(wordings(tree)[1:], key=lambda each: each.likeness), tree) for tree in trees]
    for wording, tree in sorted(furthest, key=lambda each: each[0].likeness)[:_DRIFTS_SHOWN]:
        yield f"  {tree.item}"
        yield f'    after {counted(wording.first.steps, "retelling")}: "{wording.first.words}"'


def _branches(nodes: Sequence[tuple[object, object, str]]) -> Iterator[str]:
    """Draw lines, each given with its key and its parent's, as a tree.

    It does not recurse, since a chain of tellers can be longer than Python's recursion limit.
    """
    children: dict[object, list[tuple[object, str]]] = {}
    for key, parent, line in nodes:
        children.setdefault(parent, []).append((key, line))
    stack = [(root, "", "") for root in reversed(children[None])]
    while stack:
        (key, line), prefix, indent = stack.pop()
        yield prefix + line
        for place, child in enumerate(reversed(children.get(key, []))):
            stack.append((child, indent + ("├─ " if place else "└─ "), indent + ("│  " if place else "   ")))
