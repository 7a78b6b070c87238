"""The checks of agreements to exchange goods."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from analysis.audit.indexes import RecentDict
from analysis.audit.outcomes import ROUNDING_SECONDS
from analysis.audit.rule import Rule
from analysis.audit.village import VillageState
from ledgers.events import Event, notes, percepts, records
from ledgers.events.parts import Easing, Slots


@dataclass
class _Bargain:
    """What is still owed under one agreement."""

    parties: frozenset[str | None]
    deadline: float
    due: Counter[tuple[str | None, str | None, str]]
    """By giver, receiver and item."""
    kinds: set[str]
    behaviour: int
    """That under which it was made."""
    builders: set[str | None]
    """The parties who promised work on the other's house."""
    is_released: bool = False
    tried: set[str | None] = field(default_factory=set)
    """The parties whose latest delivery did not arrive."""

    @classmethod
    def of(cls, terms: percepts.Agreed, behaviour: int) -> "_Bargain":
        offer = terms.offer
        ways = ((terms.proposer, offer.partner, offer.gives), (offer.partner, terms.proposer, offer.gets))
        due: Counter[tuple[str | None, str | None, str]]
        due = Counter({(a, b, item): n for a, b, goods in ways for item, n in goods.items()})
        parties = frozenset((terms.proposer, offer.partner))
        builders = {giver for giver, _, item in due if item == "house_work"}
        return cls(parties, terms.deadline, due, {*offer.gives, *offer.gets}, behaviour, builders)

    @property
    def debtors(self) -> set[str | None]:
        return {giver for giver, _, _ in self.due}

    def ease(self, easing: Easing, ends: bool) -> None:
        if easing.seconds:
            self.deadline += easing.seconds
        else:
            self.is_released = True
            self.due = Counter({way: n for way, n in self.due.items() if way[0] != easing.partner and not ends})


class AgreementsAreSettledTruly(Rule):
    """An agreement is kept only by real gifts and stints of work, each counted once, and broken only at its deadline
    with something still owed. The deadline is later by any time that the debtor heard given, and it owes nothing that
    it heard released. Two villagers have one agreement at a time over the same kinds of goods. A breach earns a grudge
    only against a sole defaulter who did not try to deliver. One who owed work on a house that was finished without it
    counts as having tried."""

    number = 7
    extends = True

    def __init__(self, village: VillageState) -> None:
        super().__init__(village)
        self._bargains: defaultdict[str | None, dict[int, _Bargain]] = defaultdict(dict)
        self._at_deadline: RecentDict[int, tuple[set[str | None], set[str | None]]] = RecentDict()
        """By `deadline` event: who still owed something, and which of those had tried."""

    def on_gift(self, event: Event, data: records.Gift) -> None:
        for party in (event.actor, data.victim):
            self._credit(party, Counter({(event.actor, data.victim, item): n for item, n in data.goods.items()}))

    def on_work_done(self, event: Event, data: percepts.WorkDone) -> None:
        way = data.by, data.to, data.work
        owed = sum(bargain.due[way] for bargain in self._bargains[event.actor].values())
        self._credit(event.actor, Counter({way: owed if data.completes else 1}))

    def _credit(self, party: str | None, left: Counter[tuple[str | None, str | None, str]]) -> None:
        for bargain in self._bargains[party].values():
            bargain.due, left = bargain.due - left, left - bargain.due

    def on_agreed(self, event: Event, data: percepts.Agreed) -> None:
        new, held = _Bargain.of(data, self.village.behaviour), self._bargains[event.actor]
        rivals = (old for old in held.values() if old.parties == new.parties and old.due and old.behaviour >= 2)
        is_twin = any(new.kinds <= old.kinds for old in rivals)
        self.require(not is_twin, event, "one deal is bound twice: these two have one open over those goods", since=2)
        held[data.agreement] = new

    def on_heard(self, event: Event, data: percepts.Heard) -> None:
        for easing in filter(None, (data.slots.releases, data.slots.extends)):
            if easing.partner == event.actor and not data.overheard:
                for agreement, bargain in self._between(data.speaker, event.actor):
                    if agreement in easing.agreements:
                        bargain.ease(easing, ends=agreement in easing.ended)

    def on_action_ended(self, event: Event, data: percepts.ActionEnded) -> None:
        if data.intent.option in ("deliver", "work_for"):
            for _, bargain in self._between(event.actor, data.intent.person):
                (bargain.tried.discard if data.result == "done" else bargain.tried.add)(event.actor)

    def on_deadline(self, event: Event, data: percepts.Deadline) -> None:
        if bargain := self._bargains[event.actor].get(data.agreement):
            self.require(event.t >= bargain.deadline - ROUNDING_SECONDS, event, "its deadline had not come", since=2)
            forestalled = {who for who in bargain.builders if all(map(self._is_housed, bargain.parties - {who}))}
            self._at_deadline.put(event.seq, (bargain.debtors, bargain.debtors & (bargain.tried | forestalled)))

    def _is_housed(self, who: str | None) -> bool:
        """Whether the villager has a house, and none that is unfinished."""
        finished = {house.finished for house in self.village.houses.values() if who in (house.owner, *house.sharers)}
        return finished == {True}

    def on_grudge(self, event: Event, data: notes.GrudgeFormed) -> None:
        if data.wrong != "broken_agreement":
            return
        debtors, tried = self._facts_behind(event)
        is_on = self.village.settings.agreements.breach_grudge
        self.require(is_on, event, "grudges over a breach are switched off", since=2)
        self.require(data.against in debtors, event, "the grudge is against someone who owed nothing", since=2)
        self.require(data.against not in tried, event, "the grudge is against someone who tried to deliver", since=2)
        self.require(event.actor not in debtors, event, "the grudge is held by a fellow defaulter", since=2)

    def on_agreement_settled(self, event: Event, data: notes.AgreementSettled) -> None:
        bargain = self._bargains[event.actor].pop(data.agreement, None)
        self.require(bargain, event, "the villager had no such agreement open")
        if bargain and data.outcome == "kept":
            self.require(not bargain.due, event, "it is called kept, but the goods were not handed over")
        elif bargain and data.outcome == "broken":
            self.require(event.t >= bargain.deadline - ROUNDING_SECONDS, event, "its deadline had not come")
            self.require(bargain.due, event, "it is called broken, but all the goods were handed over")
            debtors, tried = self._facts_behind(event)
            self.require(set(data.defaulters) == debtors, event, "the defaulters were others", since=2)
            # Nobody can deliver to the dead, and a try from before this behaviour was not recorded as one.
            if bargain.behaviour >= 2 and bargain.parties.isdisjoint(self.village.died):
                self.require(set(data.tried) == tried, event, "those who tried to deliver were others", since=2)
        elif bargain and data.outcome == "released":
            is_over = bargain.is_released and not bargain.due
            self.require(is_over, event, "it is called released, but no release ended it", since=2)

    def _between(self, one: str | None, other: str | None) -> Iterator[tuple[int, _Bargain]]:
        """Both parties' copies of each agreement between them."""
        for party in (one, other):
            yield from (each for each in self._bargains[party].items() if each[1].parties == {one, other})

    def _facts_behind(self, event: Event) -> tuple[set[str | None], set[str | None]]:
        return (self._at_deadline.get(event.cause[0]) if event.cause else None) or (set(), set())


class AgreementsRegisterOnce(Rule):
    """An agreement is made only if its slot is on. It registers once for each party, on the terms offered, after each
    heard the other, and one acceptance binds one agreement. It is eased only as one party said and the other heard."""

    number = 8
    extends = True

    def __init__(self, village: VillageState) -> None:
        super().__init__(village)
        self._registered: RecentDict[tuple[str, str | None, int], bool] = RecentDict()

    def on_said(self, event: Event, data: percepts.Said) -> None:
        is_allowed = self.village.settings.talk.agreement_slot or not _is_filled(data.slots)
        self.require(is_allowed, event, "it fills a slot that is switched off")

    def on_heard(self, event: Event, data: percepts.Heard) -> None:
        if _is_filled(data.slots) and event.cause:
            self._registered.put(("heard", event.actor, event.cause[0]), True)

    def on_agreed(self, event: Event, data: percepts.Agreed) -> None:
        is_first = self._registered.is_first(("agreed", event.actor, data.agreement), True)
        self.require(is_first, event, "it registered twice")
        if event.cause:
            is_only = self._registered.is_first(("accepted", event.actor, event.cause[-1]), True)
            self.require(is_only, event, "one deal is bound twice: that acceptance had already bound one", since=2)
        proposer, partner = data.proposer, data.offer.partner
        offer = self.village.recall(data.agreement, percepts.Said)
        reply = self.village.recall(event.cause[-1], percepts.Said) if event.cause else None
        offered = offer and (offer[0].actor, offer[1].slots.offer) == (proposer, data.offer)
        accepted = reply and (reply[0].actor, reply[1].slots.accepts) == (partner, data.agreement)
        bound = offered and accepted and event.actor in (proposer, partner)
        if self.require(bound, event, "these terms were not offered and accepted by these parties"):
            hearings = (("heard", partner, data.agreement), ("heard", proposer, event.cause[-1]))
            self.require(all(map(self._registered.get, hearings)), event, "one party did not hear the other")

    def on_eased(self, event: Event, data: percepts.Eased) -> None:
        found = self.village.cause_of(event, percepts.Said)
        slots = found[1].slots if found and found[0].actor == data.by else Slots()
        easing = slots.extends if data.seconds else slots.releases
        spoken = easing and data.agreement in easing.agreements and event.actor in (data.by, easing.partner)
        spoken = spoken and easing and (data.seconds, data.ends) == (easing.seconds, data.agreement in easing.ended)
        if self.require(spoken, event, "the creditor did not say so", since=2) and easing:
            is_heard = self._registered.get(("heard", easing.partner, event.cause[0]))
            self.require(is_heard, event, "the debtor did not hear it", since=2)
            once = f"eased {data.agreement} by {data.seconds}", event.actor, event.cause[0]
            self.require(self._registered.is_first(once, True), event, "it registered twice", since=2)


def _is_filled(slots: Slots) -> bool:
    return any((slots.offer, slots.accepts, slots.releases, slots.extends))
