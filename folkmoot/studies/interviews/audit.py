"""The check of interviews."""

from analysis.audit.rule import Rule
from ledgers.events import Event, studies


class InterviewsAreRecorded(Rule):
    """An interview is one that the settings have, and its call is the villager's own, asked at that time."""

    number = 14
    extends = True
    since = 2

    def on_interviewed(self, event: Event, data: studies.Interviewed) -> None:
        is_set = any(each.question == data.question for each in self.village.settings.interviews)
        self.require(is_set, event, "the settings have no such question")
        asked = self.village.calls.find(data.call, event)
        self.require(asked and asked.t == event.t, event, "its call is not recorded")
