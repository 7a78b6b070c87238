"""Goods that went both ways within a talk."""

from analysis.report.section import Section


class TradeSection(Section):
    title = "Trade on the spot"
    within = "Society"
    order = 30
    tables = ("exchanges",)
