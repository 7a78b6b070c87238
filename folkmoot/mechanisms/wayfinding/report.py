"""The ways that were told to distant places."""

from analysis.report.section import Section


class WaysSection(Section):
    title = "Ways"
    within = "Society"
    order = 50
    tables = ("ways",)
