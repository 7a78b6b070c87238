"""A villager's private ledgers: one fold over its percepts, which a mind runs live and analysis over a log."""

from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from ledgers.agreements import AgreementLedger
from ledgers.events import Event, Note
from ledgers.events.notes import AgreementSettled, Forgot, GrudgeFormed, Wrong
from ledgers.events.parts import News, Slots
from ledgers.events.percepts import (
    Acquainted,
    Agreed,
    Deadline,
    Eased,
    Heard,
    JoinedTalk,
    Looked,
    Said,
    SignRead,
    Witnessed,
    WorkDone,
)
from ledgers.events.studies import Briefed, Informed
from ledgers.grief import GriefLedger, Loss
from ledgers.grudges import Grudge, GrudgeLedger, wrong_in
from ledgers.items import Goods
from ledgers.leave import LeaveLedger
from ledgers.news import GRAVITY, UNKNOWN_TELLER, NewsLedger
from ledgers.places import PlaceLedger, Whereabouts
from ledgers.space import HERE_M

Noted: TypeAlias = tuple[Note, tuple[int, ...]]
"""A note for the log, with its causes."""
_MOST_STINTS = 10_000


@dataclass(frozen=True)
class LedgerRules:
    grudge_seconds: float
    breach_grudge: bool
    most_news: int
    """0 keeps no news ledger, as when speech has no slot for it."""
    most_places: int


def after_forgetting(most: int) -> int:
    """A full store drops a fifth at once, so that forgetting is not logged with every new entry."""
    return most - most // 5


@dataclass
class Ledgers:
    owner: str
    grudges: GrudgeLedger = field(default_factory=GrudgeLedger)
    grief: GriefLedger = field(default_factory=GriefLedger)
    places: PlaceLedger = field(default_factory=PlaceLedger)
    news: NewsLedger = field(default_factory=NewsLedger)
    agreements: AgreementLedger = field(default_factory=AgreementLedger)
    leave: LeaveLedger = field(default_factory=LeaveLedger)

    def observe(self, event: Event, rules: LedgerRules) -> list[Noted]:
        """Fold in one of the owner's percepts."""
        data = event.data
        # Comparing types is several times faster than `isinstance` on pydantic models.
        if type(data) is Looked:
            for seen in data.people if self.grief.losses else ():
                self.grief.see_alive(seen.who)
        elif type(data) is Heard or type(data) is Said:
            return self._observe_words(event, data, rules)
        elif type(data) is Witnessed:
            return self._observe_deed(event, data, rules)
        elif type(data) is JoinedTalk and data.purpose != "confront":
            for member in data.members:
                if member != self.owner:
                    self.grudges.warm_to(member, "talk")
        elif type(data) is Acquainted and data.kin:
            self.grudges.warm_to(data.who, "family")
        elif type(data) is SignRead and data.grave_of:
            self._mourn(Loss(data.grave_of, None, None, "grave", event.t, event.seq, buried=True))
        elif type(data) is Agreed:
            self.agreements.enter(self.owner, data, event.seq)
        elif type(data) is Eased and (closed := self.agreements.ease(self.owner, data)):
            return [(AgreementSettled(agreement=closed.id, outcome="released"), (event.seq, closed.source))]
        elif type(data) is WorkDone:
            other, stints = data.to if data.by == self.owner else data.by, _MOST_STINTS if data.completes else 1
            return self._credit(event, other, {data.work: stints}, given=data.by == self.owner)
        elif type(data) is Deadline:
            return self._observe_deadline(event, data, rules)
        elif type(data) is Briefed:
            self.grudges.initial = dict(data.affinity)
        elif type(data) is Informed and data.news and rules.most_news:
            self._hear_news(event, data.news, UNKNOWN_TELLER)
            return self._make_room(event, rules)
        return []

    def _observe_words(self, event: Event, data: Heard | Said, rules: LedgerRules) -> list[Noted]:
        speaker = data.speaker if type(data) is Heard else self.owner
        name, news = data.slots.place_name, data.slots.news
        self.grief.see_alive(speaker)
        self._observe_leave(event, data.slots)
        if data.slots.disputes:
            self.news.dispute(data.slots.disputes, speaker)
        if name:
            self._observe_place(event, data, name, speaker)
        if news and type(data) is Said:
            self.news.share(news, data.to)
        elif news and rules.most_news:
            self._hear_news(event, news, speaker)
        return self._make_room(event, rules) if name or news else []

    def _hear_news(self, event: Event, news: News, teller: str) -> None:
        self.news.enter(news, teller, event.t, event.seq)
        if news.verb in ("killed", "died") and news.victim != teller:
            killer = news.doer if news.verb == "killed" else None
            self._mourn(Loss(news.victim, killer, None, "told", event.t, event.seq))

    def _observe_place(self, event: Event, data: Heard | Said, name: str, speaker: str) -> None:
        """Giving false directions does not fool the one who gives them."""
        at, is_own = data.slots.place_at or data.at, speaker == self.owner
        on_the_spot = data.at.distance_to(at) <= HERE_M
        self.places.enter(name, at, speaker, event.seq)
        known = self.places.ways.get(name.casefold())
        way = Whereabouts(name, at, None if on_the_spot or is_own else speaker, event.seq)
        self.places.locate(known if known and is_own and not on_the_spot else way, overrules=is_own and on_the_spot)

    def _observe_leave(self, event: Event, slots: Slots) -> None:
        """Only leave that concerns the owner is kept."""
        for terms in filter(None, (slots.withdraws, slots.invites)):
            guests = [who for who in terms.guests if self.owner == who or self.owner in terms.owners]
            if terms is slots.invites:
                self.leave.grant(terms, guests, event.t, event.seq)
            else:
                self.leave.withdraw(terms, guests)

    def _observe_deed(self, event: Event, seen: Witnessed, rules: LedgerRules) -> list[Noted]:
        doer, victim, noted = seen.doer, seen.victim, []
        if victim is None:
            return []
        is_death = seen.verb in ("killed", "died")
        if is_death:
            self.grief.see_alive(victim)  # what was seen replaces any rumour
            self._mourn(Loss(victim, doer, seen.at, "seen", event.t, event.seq))
        elif seen.verb == "buried":
            self._mourn(Loss(victim, None, None, "grave", event.t, event.seq, buried=True))
        if rules.most_news and seen.verb in GRAVITY and (doer or is_death):
            news = News(doer=doer or victim, verb=seen.verb if doer else "died", victim=victim)
            self.news.enter(news, None, event.t, event.seq)
            noted += self._make_room(event, rules)
        if doer and (wrong := wrong_in(seen, self.owner)):
            noted += self._resent(event, doer, wrong, victim, rules)
        elif doer and self.owner in (doer, victim):
            noted += self._take_part(event, seen, victim if doer == self.owner else doer)
        return noted

    def _take_part(self, event: Event, seen: Witnessed, other: str) -> list[Noted]:
        did_it = seen.doer == self.owner
        if seen.verb == "forgave" and did_it:
            self.grudges.forgive(other)
        elif seen.verb == "married":
            self.grudges.warm_to(other, "family")
        elif seen.verb == "gave_to":
            if not (did_it or self.agreements.is_payment(other, seen.goods or {})):
                self.grudges.warm_to(other, "gift")
            return self._credit(event, other, seen.goods or {}, given=did_it)
        return []

    def _credit(self, event: Event, other: str, goods: Goods, given: bool) -> list[Noted]:
        kept = self.agreements.credit(other, goods, given)
        for _ in kept:
            self.grudges.warm_to(other, "kept")
        return [(AgreementSettled(agreement=each.id, outcome="kept"), (event.seq, each.source)) for each in kept]

    def _observe_deadline(self, event: Event, deadline: Deadline, rules: LedgerRules) -> list[Noted]:
        agreement = self.agreements.close(deadline.agreement)
        if agreement is None:
            return []
        partner, causes = agreement.partner, (event.seq, agreement.source)
        if partner in self.grief.losses:
            return [(AgreementSettled(agreement=agreement.id, outcome="void"), causes)]
        defaulters = tuple(who for who, due in ((self.owner, agreement.to_give), (partner, agreement.to_get)) if due)
        tried = tuple(who for who in defaulters if who in deadline.tried)
        settled = AgreementSettled(agreement=agreement.id, outcome="broken", defaulters=defaulters, tried=tried)
        noted: list[Noted] = [(settled, causes)]
        if rules.breach_grudge and defaulters == (partner,) and not tried:
            noted += self._resent(event, partner, "broken_agreement", self.owner, rules)
        return noted

    def _mourn(self, loss: Loss) -> None:
        if loss.who != self.owner:
            self.grief.learn(loss)

    def _resent(self, event: Event, doer: str, wrong: Wrong, victim: str, rules: LedgerRules) -> list[Noted]:
        grudge = Grudge(doer, wrong, victim, event.t, round(event.t + rules.grudge_seconds, 3), event.seq)
        if not self.grudges.form(grudge):
            return []
        return [(GrudgeFormed(against=doer, wrong=wrong, until=grudge.until), (event.seq,))]

    def _make_room(self, event: Event, rules: LedgerRules) -> list[Noted]:
        dropped: dict[Literal["news", "places"], list[int]] = {}
        if len(self.news.tales) > rules.most_news > 0:
            dropped["news"] = self.news.shrink_to(after_forgetting(rules.most_news))
        if len(self.places) > rules.most_places:
            dropped["places"] = self.places.shrink_to(after_forgetting(rules.most_places))
        return [
            (Forgot(store=store, why="full", sources=tuple(sources)), (event.seq,))
            for store, sources in dropped.items()
        ]
