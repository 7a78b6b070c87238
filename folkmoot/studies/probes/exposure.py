"""Who perceived what, and in whose sight, worked out from the log alone. It does not use the villagers' own beliefs."""

from collections import defaultdict
from collections.abc import Collection
from typing import Literal, TypeAlias

from ledgers.events import Event
from ledgers.events.parts import News
from ledgers.events.percepts import Arrived, Heard, Said, SignRead, Witnessed
from ledgers.events.records import Deed, Placed
from ledgers.events.studies import Informed
from ledgers.names import NameFinder
from ledgers.news import NewsKey, claim_of
from ledgers.sight import Walls
from ledgers.space import Position

Source: TypeAlias = Literal["saw", "told", "words", "none"]
_DEEDS = ("death", "attack", "theft", "trespass", "marriage", "staged")
KINDS = ("arrived", "placed", "witnessed", "said", "heard", "sign_read", "informed", *_DEEDS)


class Exposure:
    def __init__(self, verbs: Collection[str], sight_m: float) -> None:
        self._verbs, self.sight_m = verbs, sight_m
        self.names: dict[str, str] = {}
        self.done_at: dict[NewsKey, float] = {}
        """When each deed was first done."""
        self._roll, self._walls = NameFinder(), Walls()
        self._sources: defaultdict[NewsKey, dict[str, Source]] = defaultdict(dict)
        self._watched: defaultdict[NewsKey, set[tuple[str, str]]] = defaultdict(set)
        self._in_words: set[tuple[NewsKey, str]] = set()
        self._occasion = 0
        self._present: dict[str, Position] = {}

    def see(self, event: Event) -> None:
        who = event.actor or ""
        match event.data:
            case Arrived(persona=persona):
                self.names[who] = persona.name
                self._roll.enter(who, persona.name)
            case Placed(at=at):
                self._walls.add(at)
            case Deed(victim=str(victim)) as deed:
                doer, verb = deed.seen_as(who)
                if doer and verb in self._verbs:
                    self.done_at.setdefault(claim_of(News(doer=doer, verb=verb, victim=victim)), event.t)
            case Informed(news=news, words=words):
                told = claim_of(news) if news and news.verb in self._verbs else None
                if told:
                    self._sources[told].setdefault(who, "told")
                self._note_words(who, words, None, told)
            case Witnessed(doer=str(doer), victim=str(victim)) as seen if seen.verb in self._verbs:
                claim = claim_of(News(doer=doer, verb=seen.verb, victim=victim))
                self._sources[claim][who] = "saw"
                self._join(claim, event.cause[0], who, seen.seen_from)
            case Heard() as heard:
                self._hear(event, who, heard)
            case SignRead() as read:
                self._note_words(who, read.words, read.grave_of)
            case Said(slots=slots, at=at) if slots.news and slots.news.verb in self._verbs:
                self._join(claim_of(slots.news), event.seq, who, at)

    def source(self, who: str, claim: NewsKey) -> Source:
        """`words`: since the deed it met both names in one utterance or sign, which may or may not have told it."""
        return self._sources[claim].get(who) or ("words" if (claim, who) in self._in_words else "none")

    def knows(self, who: str, claim: NewsKey) -> bool | None:
        """None where the log cannot tell."""
        source = self.source(who, claim)
        return None if source == "words" else source != "none"

    def knows_of_knowing(self, who: str, other: str, claim: NewsKey) -> bool | None:
        """Whether it heard the other tell it, or both perceived it at once with the other in its sight."""
        if (who, other) in self._watched[claim]:
            return True
        return None if (claim, who) in self._in_words else False

    def _hear(self, event: Event, who: str, heard: Heard) -> None:
        news = heard.slots.news
        told = claim_of(news) if news and news.verb in self._verbs else None
        if told:
            self._sources[told].setdefault(who, "told")
            self._watched[told].add((who, heard.speaker))
            self._join(told, event.cause[0], who, heard.heard_from)
        self._note_words(who, heard.words, heard.speaker, told)

    def _note_words(self, who: str, words: str, evident: str | None, besides: NewsKey | None = None) -> None:
        """A speaker need not name itself, nor a grave the one in it."""
        named = {evident, *self._roll.named_in(words)}
        for claim in self.done_at:
            if claim != besides and named.issuperset(claim[::2]):
                self._in_words.add((claim, who))

    def _join(self, claim: NewsKey, occasion: int, who: str, at: Position) -> None:
        if occasion != self._occasion:
            self._occasion, self._present = occasion, {}
        for other, there in self._present.items():
            if at.distance_to(there) <= self.sight_m and self._walls.is_clear(at, there):
                self._watched[claim] |= {(who, other), (other, who)}
        self._present[who] = at
