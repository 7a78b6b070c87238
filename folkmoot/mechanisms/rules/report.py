"""The rules that were proposed, and who agreed."""

from analysis.report.section import Section


class RulesSection(Section):
    title = "Rules"
    within = "Society"
    order = 40
    tables = ("rules",)
