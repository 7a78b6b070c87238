"""Who let whom use a house, chest or farm."""

from analysis.report.section import Section


class InvitationsSection(Section):
    title = "Invitations"
    within = "Ledgers"
    order = 25
    tables = ("invitations",)
