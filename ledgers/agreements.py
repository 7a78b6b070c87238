"""One party's ledger of its open agreements. Only goods that changed hands, and work done, count towards one."""

from dataclasses import dataclass, field

from ledgers.events.percepts import Agreed, Eased
from ledgers.items import Goods, add_goods

HOUSE_WORK, GUARD_WORK = WORK = ("house_work", "guard_work")
"""Work that can be promised in place of goods, counted in stints."""


@dataclass(slots=True)
class Agreement:
    id: int
    """The `said` event that made the offer."""
    partner: str
    to_give: Goods
    """What the ledger's owner has still to hand over."""
    to_get: Goods
    deadline: float
    source: int
    """The owner's `agreed`."""
    kinds: tuple[str, ...] = ()
    """All the kinds of goods in its terms."""
    has_received: bool = False


def terms_for(party: str, agreed: Agreed) -> tuple[str, Goods, Goods]:
    """The other party, what this one gives, and what it gets."""
    offer = agreed.offer
    if agreed.proposer == party:
        return offer.partner, offer.gives, offer.gets
    return agreed.proposer, offer.gets, offer.gives


@dataclass
class AgreementLedger:
    open: list[Agreement] = field(default_factory=list)
    """The oldest first."""

    def __post_init__(self) -> None:
        self.just_closed: dict[int, Agreement] = {}
        """Those that the latest gift, release or deadline closed, by id. It is not saved."""

    def enter(self, owner: str, agreed: Agreed, source: int) -> None:
        partner, gives, gets = terms_for(owner, agreed)
        kinds = (*gives, *gets)
        self.open.append(Agreement(agreed.agreement, partner, dict(gives), dict(gets), agreed.deadline, source, kinds))

    def with_partner(self, partner: str) -> list[Agreement]:
        return [agreement for agreement in self.open if agreement.partner == partner]

    def is_payment(self, partner: str, goods: Goods) -> bool:
        """Whether all of a gift from the partner was owed."""
        owed: Goods = {}
        for agreement in self.with_partner(partner):
            add_goods(owed, agreement.to_get)
        return all(count <= owed.get(item, 0) for item, count in goods.items())

    def ease(self, owner: str, eased: Eased) -> Agreement | None:
        """Returns the agreement, if that closes it."""
        agreement = next((each for each in self.open if each.id == eased.agreement), None)
        if agreement is None:
            return None
        if eased.seconds:
            agreement.deadline += eased.seconds
            return None
        (agreement.to_get if eased.by == owner else agreement.to_give).clear()
        return self.close(agreement.id) if eased.ends or not (agreement.to_get or agreement.to_give) else None

    def credit(self, partner: str, goods: Goods, given: bool) -> list[Agreement]:
        """Count a gift towards the oldest agreements first, each piece once. Returns those that it completes."""
        left, completed = dict(goods), []
        for agreement in self.with_partner(partner):
            due = agreement.to_give if given else agreement.to_get
            paid = {item: min(count, left.get(item, 0)) for item, count in due.items()}
            agreement.has_received |= not given and any(paid.values())
            add_goods(due, paid, -1)
            add_goods(left, paid, -1)
            if not (agreement.to_give or agreement.to_get):
                self.open.remove(agreement)
                completed.append(agreement)
        self.just_closed = {agreement.id: agreement for agreement in completed}
        return completed

    def close(self, agreement_id: int) -> Agreement | None:
        agreement = next((each for each in self.open if each.id == agreement_id), None)
        if agreement:
            self.open.remove(agreement)
            self.just_closed = {agreement.id: agreement}
        return agreement
