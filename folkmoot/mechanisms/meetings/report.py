"""Who proposed to meet, and who came."""

from analysis.report.section import Section


class MeetingsSection(Section):
    title = "Meetings"
    within = "Society"
    order = 10
    tables = ("meetings",)
