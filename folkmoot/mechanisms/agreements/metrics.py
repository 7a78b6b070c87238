"""Agreements, and how they ended."""

from collections import Counter

from analysis.metrics.base import VILLAGE, MetricGroup, MetricScope, figure
from analysis.metrics.kinship import Kinship, kin_column
from analysis.metrics.population import PopulationMetrics
from analysis.metrics.tables.table import NAME, Rows, T, goods_in_words, number, table, text, whole
from analysis.stats.shares import share_and_interval, share_columns
from folkmoot.mechanisms.agreements.deals import Deal, update_deals
from ledgers.events import Event
from ledgers.events.percepts import Said

_SLOT = "talk.agreement_slot"
_ENDINGS = ("agreed", "agreement_settled", "eased", "death")
_OUTCOME = text(
    "`kept`, `released`, `tried` or `broken` as in the figures; else `void` once a ledger has closed it, or `open`."
)


class AgreementMetrics(MetricGroup):
    order = 100
    topic = "Agreements"
    kinds = ("said", "agreed", "agreement_settled", "eased")
    played_in = VILLAGE

    def __init__(self, scope: MetricScope) -> None:
        super().__init__(scope)
        self._lives, self._kin = scope.shared(PopulationMetrics), scope.shared(Kinship)
        self._deals: dict[int, Deal] = {}
        self._offers = 0

    def see(self, event: Event, counts: bool) -> None:
        data = event.data
        if type(data) is Said:
            self._offers += counts and data.slots.offer is not None
        else:
            update_deals(self._deals, event)

    def _outcome(self, deal: Deal) -> tuple[str, float | None]:
        outcome, event = deal.outcome(self._lives.died.get)
        return outcome, event.t if event else None

    def _ended(self, wanted: str) -> int:
        endings = map(self._outcome, self._deals.values())
        return sum(outcome == wanted and t is not None and t >= self.scope.since for outcome, t in endings)

    def _made(self) -> list[Deal]:
        return [deal for deal in self._deals.values() if deal.t >= self.scope.since]

    @figure(needs=_SLOT, per_hour=True, on=("said",))
    def agreements_offered(self) -> int:
        """Utterances with an offer in the slot."""
        return self._offers

    @figure(needs=_SLOT, per_hour=True, on=("agreed",))
    def agreements_made(self) -> int:
        """Offers that were accepted."""
        return len(self._made())

    @figure(needs=_SLOT, per_hour=True, on=_ENDINGS[:2])
    def agreements_kept(self) -> int:
        """Agreements that a party's ledger settled as kept, by goods or by work. It includes `agreements_swapped`."""
        return self._ended("kept")

    @figure(needs=_SLOT, per_hour=True, on=_ENDINGS)
    def agreements_broken(self) -> int:
        """Agreements that ran out with both parties alive, and goods owed by someone who had not tried to deliver
        them. Behaviour 1 did not record who tried, so there it also holds those of `agreements_tried`."""
        return self._ended("broken")

    @figure(needs=_SLOT, per_hour=True, on=_ENDINGS, since_behaviour=2)
    def agreements_tried(self) -> int:
        """Agreements that ran out with both parties alive, where everyone who still owed goods had set out to deliver
        them and could not. They are not counted as broken."""
        return self._ended("tried")

    @figure(needs=_SLOT, per_hour=True, on=_ENDINGS[:2], since_behaviour=2)
    def agreements_released(self) -> int:
        """Agreements that ended because one party freed the other. They are neither kept nor broken."""
        return self._ended("released")

    @figure(needs=_SLOT, per_hour=True, on=("agreed", "eased"), since_behaviour=2)
    def agreements_extended(self) -> int:
        """Those of `agreements_made` for which a party gave more time."""
        return sum(deal.more_seconds > 0 for deal in self._made())

    @table(
        needs=_SLOT,
        agreement=whole("The `seq` of the utterance that made the offer."),
        t=T,
        proposer=text("Who offered."),
        proposer_name=NAME,
        partner=text("Who accepted."),
        partner_name=NAME,
        gives=text("What the proposer was to hand over. `house_work` and `guard_work` are stints of work."),
        gets=text("What the partner was to hand over."),
        deadline=number("By when, with any more time that was given."),
        outcome=_OUTCOME,
        settled_t=number("When it ended so."),
        defaulters=text("Of one that ran out, the ids of those who had not handed everything over."),
        tried=text("Those of them who had set out to deliver, and could not."),
        more_seconds=number("The time that was added to the deadline."),
        kin=kin_column("the partner to the proposer"),
    )
    def agreements(self) -> Rows:
        """The ledger of agreements: each that was made, and how it ended."""
        for deal in self._made():
            terms, offer, (outcome, t) = deal.terms, deal.terms.offer, self._outcome(deal)
            parties = (*self._lives.named(terms.proposer), *self._lives.named(offer.partner))
            goods = map(goods_in_words, (offer.gives, offer.gets))
            defaulters = " ".join(sorted(deal.defaulters)) if outcome in ("broken", "tried") else None
            tried = " ".join(sorted(deal.tried)) if defaulters and deal.tried else None
            ending = outcome, t, defaulters, tried, deal.more_seconds
            kin = self._kin.tie(terms.proposer, offer.partner, deal.t)
            yield terms.agreement, deal.t, *parties, *goods, deal.deadline, *ending, kin

    @table(
        needs=_SLOT,
        finding=True,
        outcome=_OUTCOME,
        agreements=whole("How many ended so."),
        **share_columns("Their share of all that were made."),
    )
    def agreement_outcomes(self) -> Rows:
        """What became of the agreements that were made."""
        outcomes = Counter(self._outcome(deal)[0] for deal in self._made())
        newer = ("released", "tried") if self.scope.reaches(2) else ()
        for outcome in ("kept", *newer, "broken", "void", "open") if outcomes else ():
            yield outcome, outcomes[outcome], *share_and_interval(outcomes[outcome], outcomes.total())
