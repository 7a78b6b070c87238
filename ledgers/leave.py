"""Leave to use another's house, chest or farm, as one villager has given it or been given it."""

import math
from dataclasses import dataclass, field

from ledgers.events.parts import Invitation, Property


@dataclass(slots=True)
class Leave:
    owner: str
    guest: str
    thing: Property
    until: float | None
    """Null until it is withdrawn."""
    source: int
    """The `said` or `heard` that gave it."""


@dataclass
class LeaveLedger:
    given: list[Leave] = field(default_factory=list)

    def current(self, t: float) -> list[Leave]:
        return [each for each in self.given if t < (each.until or math.inf)]

    def allows(self, guest: str, owner: str, thing: str, t: float) -> bool:
        return any((each.guest, each.owner, each.thing) == (guest, owner, thing) for each in self.current(t))

    def grant(self, invitation: Invitation, guests: list[str], t: float, source: int) -> None:
        self.withdraw(invitation, guests)
        until = t + invitation.seconds if invitation.seconds else None
        terms = (
            (owner, guest, thing) for owner in invitation.owners for guest in guests for thing in invitation.things
        )
        self.given += [Leave(*each, until, source) for each in terms]

    def withdraw(self, invitation: Invitation, guests: list[str]) -> None:
        self.given = [
            each
            for each in self.given
            if not (each.owner in invitation.owners and each.guest in guests and each.thing in invitation.things)
        ]
