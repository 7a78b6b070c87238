"""Who asked others to work together, and what came of it."""

from analysis.report.section import Section


class JointWorkSection(Section):
    title = "Joint work"
    within = "Society"
    order = 20
    tables = ("joint_work",)
