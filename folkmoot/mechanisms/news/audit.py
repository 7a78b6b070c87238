"""The checks of news that villagers tell each other."""

import re
import unicodedata

from analysis.audit.indexes import RecentDict
from analysis.audit.outcomes import told_as
from analysis.audit.rule import Rule
from analysis.audit.village import VillageState
from ledgers.events import Event, percepts, records, studies
from ledgers.events.parts import News

_RUNS = ("[A-Za-z0-9]", "[ァ-ヺー]")
"""Scripts in which a name that is part of a longer word is another word."""


class NewsIsPerceived(Rule):
    """News that is heard names only the hearer's acquaintances, and the source of news that is told is a percept of
    the speaker's."""

    number = 6
    extends = True

    def on_heard(self, event: Event, data: percepts.Heard) -> None:
        self._take(event, data.slots.news)

    def on_informed(self, event: Event, data: studies.Informed) -> None:
        self._take(event, data.news)

    def _take(self, event: Event, news: News | None) -> None:
        if news:
            self.require_known(event, (news.doer, news.victim))
            if news.verb in ("killed", "died", "buried"):
                self.village.known_deaths.add((event.actor, news.victim))

    def on_news_told(self, event: Event, data: records.NewsTold) -> None:
        sorts = (percepts.Witnessed, percepts.Heard, percepts.SignRead, studies.Informed)
        own = data.source is None or self.village.is_own(event.actor, data.source, sorts)
        self.require(own, event, "its source is no percept of the speaker's")


class NewsIsMarkedTruly(Rule):
    """News is marked true exactly if it tells of a logged deed."""

    number = 7
    extends = True

    def __init__(self, village: VillageState) -> None:
        super().__init__(village)
        self._deeds: set[tuple[str | None, str, str | None]] = set()

    def on_deed(self, event: Event, data: records.Deed) -> None:
        doer, verb, victim = told_as(event, data)
        self._deeds |= {(doer or victim, verb, victim or doer)}
        if verb in ("married", "had_child_with"):
            self._deeds.add((victim, verb, doer))
        elif verb == "killed":
            self._deeds.add((victim, "died", victim))

    def on_intervened(self, event: Event, data: studies.Intervened) -> None:
        if data.do == "tell" and (news := data.news):
            happened = (news.doer, news.verb, news.victim) in self._deeds
            self.require(data.true == happened, event, "the log of deeds says otherwise")

    def on_news_told(self, event: Event, data: records.NewsTold) -> None:
        news = data.news
        # Of a deed with one party, only that party need be right.
        told = {"died": (news.victim, news.victim), "sailed": (news.doer, news.doer)}
        doer, victim = told.get(news.verb, (news.doer, news.victim))
        happened = (doer, news.verb, victim) in self._deeds
        self.require(data.true == happened == (data.deed is not None), event, "the log of deeds says otherwise")


class NewsRegistersOnce(Rule):
    """News is told only if its slot is on, and each telling is traced once."""

    number = 8
    extends = True

    def __init__(self, village: VillageState) -> None:
        super().__init__(village)
        self._traced: RecentDict[tuple[str | None, int], bool] = RecentDict()

    def on_said(self, event: Event, data: percepts.Said) -> None:
        is_allowed = self.village.settings.talk.news_slot or not (data.slots.news or data.slots.disputes)
        self.require(is_allowed, event, "it fills a slot that is switched off")

    def on_news_told(self, event: Event, data: records.NewsTold) -> None:
        found = self.village.cause_of(event, percepts.Said)
        if self.require(found and found[1].slots.news == data.news, event, "this news was not spoken"):
            self.require(self._traced.is_first((event.actor, event.cause[0]), True), event, "it registered twice")


class NewsIsSpokenAloud(Rule):
    """News has the stance of the recorded answer. Whether it is asserted, doubted or denied, each of its parties is in
    the conversation or has been named aloud in it."""

    number = 8
    extends = True
    since = 2

    def __init__(self, village: VillageState) -> None:
        super().__init__(village)
        self._spoken: RecentDict[int, str] = RecentDict()

    def on_said(self, event: Event, data: percepts.Said) -> None:
        village, dispute = self.village, data.slots.disputes
        if village.has_fixed_turns or data.in_game:
            return
        self._spoken.put(data.talk, spoken := f"{self._spoken.get(data.talk) or ''}\n{data.words}")
        for news, stance in ((data.slots.news, "asserts"), (dispute.news, dispute.stance) if dispute else (None, "")):
            if news:
                answered = village.calls.answer(data.call, event).get("news")
                is_as_answered = isinstance(answered, dict) and answered.get("stance") == stance
                self.require(is_as_answered, event, "the stance is not the one in the recorded answer")
                joined = village.talking.get(event.actor)
                absent = {news.doer, news.victim}.difference(vars(joined.data)["members"] if joined else ())
                is_named = all(who in village.names and _names(spoken, village.names[who]) for who in absent)
                self.require(is_named, event, "an unspoken slot was heard: an absent party was never named aloud")


def _names(words: str, name: str) -> bool:
    """Whether the words hold the name, or a part of it of two characters or more, as a word of its own."""
    words, name = (unicodedata.normalize("NFKC", text) for text in (words, name))
    untagged = name.split("#")[0] or name
    parts = [part for piece in re.split(f"({_RUNS[1]}+)", untagged) for part in piece.split() if len(part) > 1]
    edge = "".join(f"(?!(?<={run}){run})" for run in _RUNS)
    return any(re.search(edge + re.escape(each) + edge, words) for each in (name, untagged, *parts))
