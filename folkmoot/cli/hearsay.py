"""Formatting hearsay for the terminal."""

from collections.abc import Iterator, Mapping
from typing import Any

from analysis.hearsay.summary import HearsaySummary
from folkmoot.cli.sheets import table_lines
from folkmoot.cli.terminal import command, counted
from ledgers.tracing import Tree
from world_configs.durations import format_duration

_KINDS = {"place": "Place names", "news": "News"}
_HEADINGS = {
    "hearsay_items": "Widest reach",
    "relayers": "Top relayers",
    "rival_names": "Rival names for a map cell",
    "distortions": "False news",
    "mentions": "Free speech in which a non-witness names both parties to a deed",
}
_ROWS_SHOWN = 10
_STEPS_OF_REACH = 4


def hearsay_lines(summary: HearsaySummary, run: str) -> list[str]:
    lines = [f"{key.capitalize()}: {value}" for key, value in summary.origin().items()]
    if summary.tree:
        return [*lines, "", *_about(summary), "", *_tree_lines(summary.tree, summary.names)]
    for kind, totals in summary.totals().items():
        lines += ["", _KINDS[kind], *_totals(totals)]
    for name, heading in _HEADINGS.items():
        if name in summary.tables and summary.tables[name].told:
            lines += ["", f"{heading} ({name})", *table_lines(summary.tables[name], _ROWS_SHOWN)]
    if summary.trees:
        lines += ["", f"One tree: {command('hearsay', run, f'--item={summary.trees[0].item}')}"]
    return lines


def _totals(totals: dict[str, Any]) -> list[str]:
    false = "" if totals["false"] is None else f", {totals['false']:,} false"
    hops = ", ".join(f"{people:,} at {hops}" for hops, people in enumerate(totals["contacts_by_hops"]))
    return [
        f"  {counted(totals['items'], 'item')}{false}; {totals['passed_on']:,} passed on, "
        f"in {counted(totals['tellings'], 'telling')}",
        *([f"  First contacts by hops: {hops}"] if hops else []),
        *([] if totals["slot"] else ["  Speech had no slot for this, so none could be passed on in one."]),
    ]


def _about(summary: HearsaySummary) -> list[str]:
    tree = summary.trees[0]
    times = [contact.t for contact in tree.contacts.values()]
    steps = sorted({1, *(-(-tree.reach * step // _STEPS_OF_REACH) for step in range(1, _STEPS_OF_REACH + 1))})
    what = "place name" if tree.true is None else f"{str(tree.true).lower()} news"
    distorted = summary.tables["distortions"].records() if "distortions" in summary.tables else []
    return [
        f"{tree.item} ({what})",
        *(f"  {row['how']}" + (f", from: {row['original']}" if row["original"] else "") for row in distorted),
        f"  reach {tree.reach}, depth {tree.depth}, breadth {tree.breadth}, "
        + counted(len(summary.tables["tellings"].rows), "telling"),
        "  reach over time: " + ", ".join(f"{reach} by {format_duration(times[reach - 1])}" for reach in steps),
    ]


def _tree_lines(tree: Tree, names: Mapping[str, str]) -> Iterator[str]:
    """Draw the tree. It does not recurse, since a chain of tellers can be longer than Python's recursion limit."""
    children = tree.children()
    stack = [(root, "", "") for root in reversed(children[None])]
    while stack:
        contact, prefix, indent = stack.pop()
        how = counted(contact.hops, "hop") if contact.teller else f"{contact.how} it"
        yield f"{prefix}{names.get(contact.who, contact.who)}  {format_duration(contact.t)}, {how}"
        for place, child in enumerate(reversed(children.get(contact.who, []))):
            stack.append((child, indent + ("├─ " if place else "└─ "), indent + ("│  " if place else "   ")))
