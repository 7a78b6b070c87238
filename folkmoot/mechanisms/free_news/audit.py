"""The checks of news in free words."""

from collections import defaultdict

from analysis.audit.rule import Rule
from analysis.audit.village import VillageState
from ledgers.events import Event, notes, percepts


class RetellingsWereHeard(Rule):
    """The source of a retelling is a telling that the speaker heard or made, and has not forgotten. The retelling has
    the same origin, and that percept among its causes."""

    number = 6
    extends = True
    since = 2

    def __init__(self, village: VillageState) -> None:
        super().__init__(village)
        self._known: defaultdict[str | None, dict[int | None, tuple[int, int]]] = defaultdict(dict)
        """By the `said` of each telling: its origin, and the villager's percept of it."""

    def on_heard(self, event: Event, data: percepts.Heard) -> None:
        if (news := data.slots.free_news) and event.cause:
            self._known[event.actor][event.cause[0]] = news.origin or event.cause[0], event.seq

    def on_informed(self, event: Event, _: object) -> None:
        for told in event.cause[:1]:
            self._known[event.actor][told] = told, event.seq

    def on_said(self, event: Event, data: percepts.Said) -> None:
        if (news := data.slots.free_news) is None:
            return
        known = self._known[event.actor]
        if news.source or news.origin:
            origin, percept = known.get(news.source, (None, None))
            if self.require(percept, event, "the speaker never heard its source, or had forgotten it"):
                self.require(origin == news.origin, event, "its source tells another story")
                self.require(percept in event.cause, event, "its source is not among its causes")
        known[event.seq] = news.origin or event.seq, event.seq

    def on_forgot(self, event: Event, data: notes.Forgot) -> None:
        if data.store == "free_news":
            known = self._known[event.actor]
            lost = [said for said, (_, percept) in known.items() if percept in data.sources]
            self.require(len(lost) == len(data.sources), event, "what was forgotten was no news that the villager had")
            for said in lost:
                del known[said]


class FreeNewsIsSpokenAloud(Rule):
    """News in free words is told only if that slot is on, and its words were said aloud. It has a source only if the
    recorded answer gives one."""

    number = 8
    extends = True
    since = 2

    def on_said(self, event: Event, data: percepts.Said) -> None:
        if (news := data.slots.free_news) is None:
            return
        self.require(self.village.settings.talk.free_news_slot, event, "it fills a slot that is switched off")
        self.require(
            news.words and news.words in data.words, event, "an unspoken slot was heard: it is not in the words"
        )
        if news.source:
            is_numbered = str(self.village.slot_answered(event, data, "tell").get("source")).isdigit()
            self.require(is_numbered, event, "the recorded answer passes nothing on")
