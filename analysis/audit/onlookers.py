"""The checks of seeing others see, for villagers with a theory of mind."""

from analysis.audit.rule import Rule
from ledgers.events import Event, percepts, theory


class OnlookersWereInSight(Rule):
    """Each onlooker perceived the same thing at that moment and, unless it did or said the thing, was in the
    villager's sight."""

    number = 5
    extends = True

    def on_said(self, event: Event, data: percepts.Said) -> None:
        self.village.audience.add((event.seq,), event.actor, data.at, event.actor)

    def on_heard(self, event: Event, data: percepts.Heard) -> None:
        self.village.audience.add(event.cause, event.actor, data.heard_from, data.speaker)

    def on_witnessed(self, event: Event, data: percepts.Witnessed) -> None:
        self.village.audience.add(event.cause, event.actor, data.seen_from, data.doer)

    def on_onlookers(self, event: Event, data: theory.Onlookers) -> None:
        village, audience = self.village, self.village.audience
        perceived = event.cause == audience.cause and audience.positions.keys() >= {event.actor, *data.people}
        if self.require(perceived, event, "it or one of its onlookers perceived no such thing"):
            stood, range_m = audience.positions[event.actor], village.settings.senses.sight_m + 2 * village.lag_seconds
            for who in sorted(data.people.keys() - audience.authors):
                in_sight = village.can_perceive(event.actor, stood, audience.positions[who], range_m)
                self.require(in_sight, event, "an onlooker was out of the villager's sight")


class OnlookersAreKnown(Rule):
    """Onlookers are the villager's acquaintances, and only a villager with a theory of mind notices them."""

    number = 6
    extends = True

    def on_onlookers(self, event: Event, data: theory.Onlookers) -> None:
        self.require_known(event, data.people)
        self.require(self.village.settings.mind_of(event.actor or "").tom_order, event, "its order is 0")
