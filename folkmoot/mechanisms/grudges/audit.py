"""The checks of grudges, confrontations and pardons."""

from analysis.audit.agency import require_chosen_target
from analysis.audit.rule import Rule
from ledgers.events import Event, Percept, notes, records


class GrudgeTargetsAreChosen(Rule):
    """A confrontation or pardon goes to the person chosen."""

    number = 1
    extends = True

    def on_confrontation(self, event: Event, data: records.Deed) -> None:
        require_chosen_target(self, event, data)

    on_forgiveness = on_confrontation


class GrudgesArePerceived(Rule):
    """A grudge rests on the villager's own percept of the wrong."""

    number = 6
    extends = True

    def on_grudge(self, event: Event, data: notes.GrudgeFormed) -> None:
        own = event.cause and self.village.is_own(event.actor, event.cause[0], Percept)
        self.require(own, event, "the villager did not perceive the wrong")
