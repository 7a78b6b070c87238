"""Plots as inline SVG with real text. They stretch to the page's width while their text keeps its size."""

from analysis.report.plots.curves import Curve, lines
from analysis.report.plots.radar import radar
from analysis.report.plots.rows import Dot, Strip, bars, dots, strip
from analysis.report.plots.trees import TreeNode, tree, tree_file

__all__ = ["Curve", "Dot", "Strip", "TreeNode", "bars", "dots", "lines", "radar", "strip", "tree", "tree_file"]
