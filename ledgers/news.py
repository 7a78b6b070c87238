"""Who did what to whom, as one villager saw it or was told."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import TypeAlias

from ledgers.events import Event
from ledgers.events.parts import Dispute, News, Verb
from ledgers.events.records import Death, Deed

GRAVITY: dict[Verb, int] = {
    "killed": 3,
    "died": 3,
    "attacked": 2,
    "stole_from": 1,
    "married": 1,
    "trespassed_on": 0,
    "forgave": 0,
}
"""The verbs of the news slot. A full ledger drops the least grave first."""

UNKNOWN_TELLER = "someone"
"""Stands in place of an id for the source of what an intervention told."""

NewsKey: TypeAlias = tuple[str, Verb, str]


def claim_of(news: News) -> NewsKey:
    """The same for every way of saying one thing: a marriage has no direction."""
    if news.verb == "married" and news.victim < news.doer:
        return news.victim, news.verb, news.doer
    return news.doer, news.verb, news.victim


def claims_made_true(event: Event) -> list[tuple[str, str, str]]:
    """The doer, verb and victim of each piece of news that a deed makes true."""
    deed = event.data
    if not (isinstance(deed, Deed) and deed.victim):
        return []
    doer, verb = deed.seen_as(event.actor)
    claims = [(deed.victim, "died", deed.victim)] if isinstance(deed, Death) else []
    if doer and verb in GRAVITY:
        claims += [(doer, verb, deed.victim), *([(deed.victim, verb, doer)] if verb == "married" else [])]
    return claims


@dataclass(slots=True)
class Tale:
    doer: str
    verb: Verb
    victim: str
    teller: str | None
    """Null for what the owner witnessed."""
    t: float
    source: int
    """The `witnessed` or `heard` that it came from."""
    shared_with: list[str] = field(default_factory=list)
    """Those whom the owner has told it to, or heard it from."""
    disputed: dict[str, str] = field(default_factory=dict)
    """Who has doubted or denied it in the owner's hearing, and which."""


def _rank(tale: Tale) -> tuple[int, int]:
    return -GRAVITY[tale.verb], -tale.source


@dataclass
class NewsLedger:
    tales: list[Tale] = field(default_factory=list)
    """The gravest first, and among equals the newest."""

    def __post_init__(self) -> None:
        self._by_claim: dict[NewsKey, Tale] = {(tale.doer, tale.verb, tale.victim): tale for tale in self.tales}
        self._gravest: dict[str, Tale] = {tale.doer: tale for tale in reversed(self.tales)}

    def enter(self, news: News, teller: str | None, t: float, source: int) -> None:
        """The first telling stands, unless the owner later sees the thing for itself."""
        claim = claim_of(news)
        tale = self._by_claim.get(claim)
        if tale is None or (teller is None and tale.teller is not None):
            if tale:
                self.tales.remove(tale)
            tale = self._by_claim[claim] = Tale(*claim, teller, t, source, tale.shared_with if tale else [])
            gravity = GRAVITY[tale.verb]
            place = next((i for i, old in enumerate(self.tales) if GRAVITY[old.verb] <= gravity), len(self.tales))
            self.tales.insert(place, tale)
            self._gravest[tale.doer] = min(tale, self._gravest.get(tale.doer, tale), key=_rank)
        if teller:
            self.share(news, [teller])

    def dispute(self, dispute: Dispute, speaker: str) -> None:
        if tale := self._by_claim.get(claim_of(dispute.news)):
            tale.disputed[speaker] = dispute.stance

    def share(self, news: News, others: Iterable[str]) -> None:
        if tale := self._by_claim.get(claim_of(news)):
            tale.shared_with += [other for other in others if other not in tale.shared_with]

    def source_of(self, news: News) -> Tale | None:
        """What the owner has this news from. To know of a killing is to know of the death."""
        tale = self._by_claim.get(claim_of(news))
        if tale is None and news.verb == "died":
            return next((tale for tale in self.tales if (tale.verb, tale.victim) == ("killed", news.victim)), None)
        return tale

    def gravest_of(self, doer: str) -> Tale | None:
        return self._gravest.get(doer)

    def shrink_to(self, size: int) -> list[int]:
        dropped, self.tales = self.tales[size:], self.tales[:size]
        self.__post_init__()
        return [tale.source for tale in dropped]
