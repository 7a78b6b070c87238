"""How an agreement ended, seen from outside. The two parties' own ledgers can disagree."""

from collections.abc import Callable
from dataclasses import dataclass, field

from ledgers.events import Event
from ledgers.events.notes import AgreementSettled
from ledgers.events.percepts import Agreed


@dataclass
class Deal:
    terms: Agreed
    t: float
    settled: dict[str, Event] = field(default_factory=dict)
    """Where a party's ledger first gave each outcome, the earliest first."""
    defaulters: set[str] = field(default_factory=set)

    def outcome(self, time_of_death: Callable[[str], float | None]) -> tuple[str, Event | None]:
        """With the event that settled it so."""
        deaths = map(time_of_death, (self.terms.proposer, self.terms.offer.partner))
        if "kept" in self.settled:
            return "kept", self.settled["kept"]
        if "broken" in self.settled and all(t is None or t > self.terms.deadline for t in deaths):
            return "broken", self.settled["broken"]
        return ("void", next(iter(self.settled.values()))) if self.settled else ("open", None)


def update_deals(deals: dict[int, Deal], event: Event) -> None:
    """Keep the deals, by the `seq` of their offers, up to date with an `agreed` or an `agreement_settled`."""
    data = event.data
    if type(data) is Agreed:
        deals.setdefault(data.agreement, Deal(data, event.t))
    elif type(data) is AgreementSettled and (deal := deals.get(data.agreement)):
        deal.settled.setdefault(data.outcome, event)
        deal.defaulters.update(data.defaulters)
