"""The checks of agreements to exchange goods."""

from collections import Counter, defaultdict
from dataclasses import dataclass

from analysis.audit.indexes import RecentDict
from analysis.audit.outcomes import ROUNDING_SECONDS
from analysis.audit.rule import Rule
from analysis.audit.village import VillageState
from ledgers.events import Event, notes, percepts, records


@dataclass
class _Bargain:
    """What is still owed under one agreement."""

    deadline: float
    due: Counter[tuple[str | None, str | None, str]]
    """By giver, receiver and item."""

    @classmethod
    def of(cls, terms: percepts.Agreed) -> "_Bargain":
        offer = terms.offer
        ways = ((terms.proposer, offer.partner, offer.gives), (offer.partner, terms.proposer, offer.gets))
        return cls(terms.deadline, Counter({(a, b, item): n for a, b, goods in ways for item, n in goods.items()}))


class AgreementsAreSettledTruly(Rule):
    """An agreement is kept only by real gifts, each counted once, and broken only at its deadline with goods still
    owed."""

    number = 7
    extends = True

    def __init__(self, village: VillageState) -> None:
        super().__init__(village)
        self._bargains: defaultdict[str | None, dict[int, _Bargain]] = defaultdict(dict)

    def on_gift(self, event: Event, data: records.Gift) -> None:
        for party in (event.actor, data.victim):
            left = Counter({(event.actor, data.victim, item): count for item, count in data.goods.items()})
            for bargain in self._bargains[party].values():
                bargain.due, left = bargain.due - left, left - bargain.due

    def on_agreed(self, event: Event, data: percepts.Agreed) -> None:
        self._bargains[event.actor][data.agreement] = _Bargain.of(data)

    def on_agreement_settled(self, event: Event, data: notes.AgreementSettled) -> None:
        bargain = self._bargains[event.actor].pop(data.agreement, None)
        self.require(bargain, event, "the villager had no such agreement open")
        if bargain and data.outcome == "kept":
            self.require(not bargain.due, event, "it is called kept, but the goods were not handed over")
        elif bargain and data.outcome == "broken":
            self.require(event.t >= bargain.deadline - ROUNDING_SECONDS, event, "its deadline had not come")
            self.require(bargain.due, event, "it is called broken, but all the goods were handed over")


class AgreementsRegisterOnce(Rule):
    """An agreement is made only if its slot is on. It registers once for each party, on the terms offered, after each
    heard the other."""

    number = 8
    extends = True

    def __init__(self, village: VillageState) -> None:
        super().__init__(village)
        self._registered: RecentDict[tuple[str, str | None, int], bool] = RecentDict()

    def on_said(self, event: Event, data: percepts.Said) -> None:
        is_filled = data.slots.offer or data.slots.accepts
        self.require(
            self.village.settings.talk.agreement_slot or not is_filled, event, "it fills a slot that is switched off"
        )

    def on_heard(self, event: Event, data: percepts.Heard) -> None:
        if (data.slots.offer or data.slots.accepts) and event.cause:
            self._registered.put(("heard", event.actor, event.cause[0]), True)

    def on_agreed(self, event: Event, data: percepts.Agreed) -> None:
        is_first = self._registered.is_first(("agreed", event.actor, data.agreement), True)
        self.require(is_first, event, "it registered twice")
        proposer, partner = data.proposer, data.offer.partner
        offer = self.village.recall(data.agreement, percepts.Said)
        reply = self.village.recall(event.cause[-1], percepts.Said) if event.cause else None
        offered = offer and (offer[0].actor, offer[1].slots.offer) == (proposer, data.offer)
        accepted = reply and (reply[0].actor, reply[1].slots.accepts) == (partner, data.agreement)
        bound = offered and accepted and event.actor in (proposer, partner)
        if self.require(bound, event, "these terms were not offered and accepted by these parties"):
            hearings = (("heard", partner, data.agreement), ("heard", proposer, event.cause[-1]))
            self.require(all(map(self._registered.get, hearings)), event, "one party did not hear the other")
