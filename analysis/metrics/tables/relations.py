"""Affinity, and the goods that changed hands, from the same fold over percepts that the minds ran."""

import heapq
from typing import NamedTuple

from analysis.metrics.base import VILLAGE, MetricGroup, MetricScope
from analysis.metrics.kinship import Kinship, kin_column
from analysis.metrics.population import PopulationMetrics
from analysis.metrics.tables.table import NAME, SEQ, Rows, T, goods_in_words, number, table, text, truth, whole
from analysis.metrics.transfers import TransferHistory
from ledgers.events import Event
from ledgers.events.notes import AgreementSettled, GrudgeFormed
from ledgers.events.percepts import Acquainted, JoinedTalk, Witnessed, WorkDone
from ledgers.events.records import Gift, SettingsChanged
from ledgers.events.studies import Briefed
from ledgers.grudges import Grudge
from ledgers.private import LedgerRules, Ledgers
from world_configs.stored import with_changes

_PERCEPTS = ("witnessed", "joined_talk", "acquainted", "agreed", "eased", "deadline", "work_done", "briefed")
_WHY_OF_DEED = {"married": "marriage", "forgave": "pardon", "gave_to": "gift"}


class _Change(NamedTuple):
    seq: int | None
    t: float
    owner: str
    other: str
    affinity: float
    change: float
    goodwill: int
    grudges: int
    why: str


class RelationTables(MetricGroup, shared=True):
    order = 151
    kinds = (*_PERCEPTS, "grudge", "gift", "settings_changed")
    played_in = VILLAGE

    def __init__(self, scope: MetricScope) -> None:
        super().__init__(scope)
        self._lives, self._kin = scope.shared(PopulationMetrics), scope.shared(Kinship)
        self._transfers = scope.shared(TransferHistory)
        self._settings = scope.logbook.history[0]
        self._ledgers: dict[str, Ledgers] = {}
        self._affinities: dict[tuple[str, str], float] = {}
        self._changes: list[_Change] = []
        self._lapses: list[tuple[float, str, str]] = []
        """A heap of when each grudge runs out, which no event marks."""
        self._payments: set[int] = set()

    def see(self, event: Event, counts: bool) -> None:
        data, who = event.data, event.actor
        self._lapse(event.t)
        if type(data) is SettingsChanged:
            self._settings = with_changes(self._settings, data.changes)
            for owner, other in list(self._affinities):
                self._note(event.seq, event.t, owner, other, "settings")
        elif who and type(data) is Gift:
            if data.victim and self._of(data.victim).agreements.is_payment(who, data.goods):
                self._payments.add(event.seq)
        elif who and type(data) is GrudgeFormed:
            # Whether a breach is resented turns on whom the owner takes to be dead, so the mind's own note decides.
            if data.wrong == "broken_agreement":
                self._of(who).grudges.form(Grudge(data.against, data.wrong, who, event.t, data.until, event.seq))
                heapq.heappush(self._lapses, (data.until, who, data.against))
                self._note(event.seq, event.t, who, data.against, "grudge")
        elif who:
            self._observe(event, who)

    def regard(self, owner: str, other: str, t: float) -> tuple[int, int]:
        """The owner's affinity, as its prompts show it, and its number of grudges. Ask as the log reaches `t`."""
        ledger = self._of(owner).grudges
        return round(ledger.affinity(other, t, self._settings.grudges.affinity_cost)), len(ledger.against(other, t))

    def _of(self, who: str) -> Ledgers:
        return self._ledgers.get(who) or self._ledgers.setdefault(who, Ledgers(who))

    def _observe(self, event: Event, who: str) -> None:
        data, others, why = event.data, list[str | None](), ""
        if type(data) is JoinedTalk:
            others, why = [*data.members], "talk"
        elif type(data) is Acquainted:
            others, why = [data.who], "kin"
        elif type(data) is Briefed:
            others, why = [*data.affinity], "past"
        elif type(data) is WorkDone:
            others = [data.by, data.to]
        elif type(data) is Witnessed:
            others, why = [data.doer, data.victim], _WHY_OF_DEED.get(data.verb, "grudge")
        for note, _ in self._of(who).observe(event, LedgerRules(self._settings.grudges.lasts, False, 0, 0)):
            if type(note) is GrudgeFormed:
                heapq.heappush(self._lapses, (note.until, who, note.against))
            elif type(note) is AgreementSettled and note.outcome == "kept":
                why = "agreement_kept"
        for other in others:
            if other and other != who:
                self._note(event.seq, event.t, who, other, why)

    def _lapse(self, until: float) -> None:
        while self._lapses and self._lapses[0][0] <= until:
            t, owner, other = heapq.heappop(self._lapses)
            self._note(None, t, owner, other, "grudge_lapsed")

    def _note(self, seq: int | None, t: float, owner: str, other: str, why: str) -> None:
        ledger = self._of(owner).grudges
        affinity = float(ledger.affinity(other, t, self._settings.grudges.affinity_cost))
        change = round(affinity - self._affinities.get((owner, other), 0), 6)
        if change and t <= self._lives.died.get(owner, t):
            self._affinities[owner, other] = affinity
            parts = ledger.goodwill.get(other, 0), len(ledger.against(other, t))
            self._changes.append(_Change(seq, t, owner, other, affinity, change, *parts, why))

    @table(
        on=("joined_talk",),
        since_behaviour=2,
        seq=whole("The `seq` of the event that changed it. Null where a grudge ran out."),
        t=T,
        owner=text("Whose affinity it is."),
        owner_name=NAME,
        other=text("For whom."),
        other_name=NAME,
        affinity=number("Its value from then on: `goodwill`, less `grudges.affinity_cost` for each of `grudges`."),
        change=number("The new value minus the one before."),
        goodwill=whole("What talks, gifts, kept agreements and family have earned."),
        grudges=whole("The grudges that the owner then held against the other."),
        why=text(
            "`talk`, `gift`, `agreement_kept`, `kin`, `marriage`, `grudge`, `pardon`, `grudge_lapsed` or `settings`."
        ),
        kin=kin_column("the other", "the owner"),
    )
    def affinity(self) -> Rows:
        """Each change in how much one villager likes another (its affinity). Prompts show affinity, and it decides
        whether courtship and attack are offered. It begins at 0, and each value holds until the pair's next row. In a
        run begun under behaviour 1, it lacks the goodwill that paying a debt then earned."""
        self._lapse(self.scope.logbook.last_instant(self.scope.until) or self.scope.until)
        named = self._lives.named
        for each in self._changes:
            if each.t >= self.scope.since:
                people, kin = (*named(each.owner), *named(each.other)), self._kin.tie(each.owner, each.other, each.t)
                yield each.seq, each.t, *people, each.affinity, each.change, each.goodwill, each.grudges, each.why, kin

    @table(
        on=("gift",),
        seq=SEQ,
        t=T,
        giver=text("Who handed the goods over."),
        giver_name=NAME,
        receiver=text("To whom."),
        receiver_name=NAME,
        goods=text("What."),
        kind=text(
            "`exchange` if goods went both ways between the two in that talk, else `payment` if all of it was owed "
            "under agreements, else `gift`."
        ),
        in_talk=truth("Whether it was handed over within a talk, and not by an action."),
        kin=kin_column("the receiver", "the giver"),
    )
    def transfers(self) -> Rows:
        """Each time that one villager handed goods to another."""
        named = self._lives.named
        for event, gift, dealing in self._transfers.gifts:
            is_exchange = dealing is not None and dealing.t is not None
            kind = "exchange" if is_exchange else "payment" if event.seq in self._payments else "gift"
            people, kin = (*named(event.actor), *named(gift.victim)), self._kin.tie(event.actor, gift.victim, event.t)
            yield event.seq, event.t, *people, goods_in_words(gift.goods), kind, dealing is not None, kin
