"""Trees that grow from left to right, with a column for each hop from a root."""

import itertools
from collections import defaultdict
from collections.abc import Hashable, Sequence
from pathlib import Path
from typing import NamedTuple

from markupsafe import Markup

from analysis.report.markup import showable, tag
from analysis.report.plots.scales import colour, shortened, text_width
from analysis.report.wording import counted

_ROW_PX, _GAP_PX, _DOT_PX, _LABEL_PX, _MARGIN_PX = 18, 24, 9, 170, 16
_PAGE_PX = 1000
_STYLE = Path(__file__).parents[1] / "templates" / "plots.css"


class TreeNode(NamedTuple):
    key: Hashable
    parent: Hashable | None
    """The key of another node. Anything else makes this one a root."""
    label: str
    aside: str = ""
    """Fainter words after the label, such as a time."""


def tree(nodes: Sequence[TreeNode]) -> Markup:
    """Siblings keep the order given. Asides are left out if the page is too narrow for them, and after that
    the tree shrinks a little or else scrolls sideways."""
    marks, width, height = _grown(nodes)
    if width > _PAGE_PX:
        marks, width, height = _grown(nodes, with_asides=False)
    look = "tree fits" if width < 1.3 * _PAGE_PX else "tree"
    drawing = tag("svg", marks, viewBox=f"0 0 {width} {height}", width=width, height=height, class_=look)
    return tag("div", drawing, class_="scroll", tabindex=0)


def tree_file(nodes: Sequence[TreeNode], title: str) -> str:
    """The same as the text of an SVG file."""
    marks, width, height = _grown(nodes)
    width, height = max(width, round(1.2 * text_width(title))) + 2 * _MARGIN_PX, height + 3 * _MARGIN_PX + 8
    parts = (
        tag("title", title),
        tag("style", _STYLE.read_text(encoding="utf-8")),
        tag("rect", width="100%", height="100%", fill="#fff"),
        tag("text", title, x=_MARGIN_PX, y=_MARGIN_PX + 8, font_size=14, font_weight=600),
        tag("g", marks, transform=f"translate({_MARGIN_PX} {2 * _MARGIN_PX + 8})"),
    )
    size = {"viewBox": f"0 0 {width} {height}", "width": width, "height": height}
    return showable(str(tag("svg", parts, xmlns="http://www.w3.org/2000/svg", **size))) + "\n"


def _placed(nodes: Sequence[TreeNode]) -> list[tuple[TreeNode, int, int]]:
    """Each node with its column and row, parents first. A first child shares its parent's row."""
    keys, children = {node.key for node in nodes}, defaultdict(list)
    for node in nodes:
        children[node.parent if node.parent in keys else None].append(node)
    placed, row = [], 0
    waiting = [(node, 0) for node in reversed(children.pop(None, []))]
    while waiting:
        node, column = waiting.pop()
        placed.append((node, column, row))
        own = children.pop(node.key, [])
        waiting += [(child, column + 1) for child in reversed(own)]
        row += not own
    return placed


def _grown(nodes: Sequence[TreeNode], with_asides: bool = True) -> tuple[list[Markup], int, int]:
    placed = _placed(nodes)
    labels = {node.key: shortened(node.label, _LABEL_PX) for node in nodes}
    asides = {node.key: f" {node.aside}" if node.aside and with_asides else "" for node in nodes}
    lengths = {key: _DOT_PX + text_width(label + asides[key]) for key, label in labels.items()}
    widths: dict[int, float] = {}
    for node, column, _ in placed:
        widths[column] = max(widths.get(column, 48), lengths[node.key])
    lefts = list(itertools.accumulate((round(width) + _GAP_PX for width in widths.values()), initial=5))
    marks = [tag("text", counted(column, "hop"), x=lefts[column] - 4, y=12, class_="soft") for column in widths]
    spots: dict[Hashable, tuple[int, int]] = {}
    for node, column, row in placed:
        x, y = spots[node.key] = lefts[column], (row + 1) * _ROW_PX + 12
        if column:
            from_x, from_y = spots[node.parent]
            start = f"M{from_x + lengths[node.parent] + 2:.0f} {y}" if y == from_y else f"M{x - 13} {from_y}V{y}"
            marks.append(tag("path", d=f"{start}H{x - 4}", class_="axis"))
        marks.append(tag("circle", cx=x, cy=y, r=3.5, class_=f"fill {colour(0 if column else 1)}"))
        whole = None if labels[node.key] == node.label and with_asides else tag("title", f"{node.label} {node.aside}")
        aside = tag("tspan", asides[node.key], class_="soft") if asides[node.key] else None
        marks.append(tag("text", labels[node.key], aside, whole, x=x + _DOT_PX - 2, y=y + 4))
    return marks, max(1, lefts[-1] - _GAP_PX), (placed[-1][2] + 2) * _ROW_PX + 4 if placed else 1
