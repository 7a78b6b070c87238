"""How an agreement ended, seen from outside. The two parties' own ledgers can disagree."""

from collections.abc import Callable
from dataclasses import dataclass, field

from ledgers.events import Event
from ledgers.events.notes import AgreementSettled
from ledgers.events.percepts import Agreed, Eased


@dataclass
class Deal:
    terms: Agreed
    t: float
    settled: dict[str, Event] = field(default_factory=dict)
    """Where a party's ledger first gave each outcome, the earliest first."""
    defaulters: set[str] = field(default_factory=set)
    tried: set[str] = field(default_factory=set)
    """Those of the defaulters who set out to deliver, and could not."""
    more_seconds: float = 0.0

    @property
    def deadline(self) -> float:
        """With any more time that was given."""
        return round(self.terms.deadline + self.more_seconds, 3)

    def outcome(self, time_of_death: Callable[[str], float | None]) -> tuple[str, Event | None]:
        """With the event that settled it so."""
        deaths = map(time_of_death, (self.terms.proposer, self.terms.offer.partner))
        for outcome in ("kept", "released"):
            if outcome in self.settled:
                return outcome, self.settled[outcome]
        if "broken" in self.settled and all(t is None or t > self.deadline for t in deaths):
            return "tried" if self.tried and self.tried >= self.defaulters else "broken", self.settled["broken"]
        return ("void", next(iter(self.settled.values()))) if self.settled else ("open", None)


def update_deals(deals: dict[int, Deal], event: Event) -> None:
    """Keep the deals, by the `seq` of their offers, up to date with an `agreed`, `eased` or `agreement_settled`."""
    data = event.data
    if type(data) is Agreed:
        deals.setdefault(data.agreement, Deal(data, event.t))
    elif type(data) is AgreementSettled and (deal := deals.get(data.agreement)):
        deal.settled.setdefault(data.outcome, event)
        deal.defaulters.update(data.defaulters)
        deal.tried.update(data.tried)
    elif type(data) is Eased and event.actor == data.by and (deal := deals.get(data.agreement)):
        deal.more_seconds += data.seconds or 0
