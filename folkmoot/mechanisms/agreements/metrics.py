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
    "`kept`; `released` if one party freed the other; `tried` if all who still owed had tried to deliver; "
    "`broken` if one had not; `void` if a ledger closed it in another way; or `open`."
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

    @figure(title="Agreements offered", needs=_SLOT, per_hour=True, on=("said",))
    def agreements_offered(self) -> int:
        """Utterances that offer an agreement, in the agreement slot."""
        return self._offers

    @figure(title="Agreements made", needs=_SLOT, per_hour=True, on=("agreed",))
    def agreements_made(self) -> int:
        """Offers of an agreement that were accepted."""
        return len(self._made())

    @figure(title="Agreements kept", needs=_SLOT, per_hour=True, on=_ENDINGS[:2])
    def agreements_kept(self) -> int:
        """Agreements that either party's ledger recorded as kept, by delivering goods or by doing work. This includes
        those in which both sides were handed over on the spot."""
        return self._ended("kept")

    @figure(title="Agreements broken", needs=_SLOT, per_hour=True, on=_ENDINGS)
    def agreements_broken(self) -> int:
        """Agreements whose deadline passed while both parties were alive, with goods still owed by someone who had not
        tried to deliver them. Runs of behaviour 1 did not record who tried, so there failed attempts count as broken
        too."""
        return self._ended("broken")

    @figure(title="Agreements tried but not met", needs=_SLOT, per_hour=True, on=_ENDINGS, since_behaviour=2)
    def agreements_tried(self) -> int:
        """Agreements whose deadline passed while both parties were alive, where everyone who still owed goods had set
        out to deliver them and failed. They do not count as broken."""
        return self._ended("tried")

    @figure(title="Agreements called off", needs=_SLOT, per_hour=True, on=_ENDINGS[:2], since_behaviour=2)
    def agreements_released(self) -> int:
        """Agreements that ended because one party freed the other. They are neither kept nor broken."""
        return self._ended("released")

    @figure(title="Agreements given more time", needs=_SLOT, per_hour=True, on=("agreed", "eased"), since_behaviour=2)
    def agreements_extended(self) -> int:
        """Accepted agreements whose deadline one of the parties later extended."""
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
        defaulters=text("If its deadline passed, the ids of those who had not handed everything over."),
        tried=text("Those of them who had set out to deliver, and could not."),
        more_seconds=number("The time that was added to the deadline."),
        kin=kin_column("the partner", "the proposer"),
    )
    def agreements(self) -> Rows:
        """Each agreement that was made, and how it ended."""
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
