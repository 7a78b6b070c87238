"""The check of requests that one villager makes of another."""

from analysis.audit.rule import Rule
from ledgers.events import Event, percepts


class RequestsNeedTheirSlot(Rule):
    """A request is made only if its slot is on."""

    number = 8
    extends = True

    def on_said(self, event: Event, data: percepts.Said) -> None:
        is_allowed = self.village.settings.talk.request_slot or not data.slots.request
        self.require(is_allowed, event, "it fills a slot that is switched off")
