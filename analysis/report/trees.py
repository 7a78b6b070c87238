"""A hearsay tree as a picture."""

from collections.abc import Mapping

from analysis.report.plots import TreeNode, tree_file
from analysis.report.wording import moment
from ledgers.tracing import Tree


def nodes_of(tree: Tree, names: Mapping[str, str]) -> list[TreeNode]:
    """Each person, with the time at which it first had the item."""
    return [
        TreeNode(each.who, each.teller, names.get(each.who, each.who), moment(each.t))
        for each in tree.contacts.values()
    ]


def tree_svg(tree: Tree, names: Mapping[str, str]) -> str:
    return tree_file(nodes_of(tree, names), f"Who first had “{tree.item}” from whom, and when")
