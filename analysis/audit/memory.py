"""Rule 12: forgetting."""

from collections import defaultdict

from analysis.audit.rule import Rule
from analysis.audit.village import VillageState
from ledgers.events import Event, Note, Percept, notes, percepts
from ledgers.space import Position

_MOST_VIEWS = 16


class ForgettingIsLogged(Rule):
    """By its next menu, a villager who has more summaries, signs or views than it may keep has logged the loss. Only
    what was its own is forgotten. No summary or view is dropped while there is room, and no sign while there is room
    for every distinct sign that it has read. Of its views of people, it keeps the sixteen that it wrote last."""

    number = 12
    rule = "Forgetting is logged, and repeats cannot push out distinct events."
    unseen = "what the day's log and the episodes held at each moment"

    def __init__(self, village: VillageState) -> None:
        super().__init__(village)
        self._summaries: defaultdict[str | None, set[int]] = defaultdict(set)
        self._signs: defaultdict[str | None, dict[Position, int]] = defaultdict(dict)
        self._views: defaultdict[str | None, dict[str, int]] = defaultdict(dict)
        """The day on which each was written, the oldest first."""

    def on_summary(self, event: Event, data: notes.Summary) -> None:
        self._summaries[event.actor].add(data.day)
        older = {who: day for who, day in self._views[event.actor].items() if who not in data.views}
        self._views[event.actor] = older | dict.fromkeys(data.views, data.day)

    def on_sign_read(self, event: Event, data: percepts.SignRead) -> None:
        self._signs[event.actor][data.at] = event.seq

    def on_forgot(self, event: Event, data: notes.Forgot) -> None:
        who, memory = event.actor, self.village.settings.memory
        if data.store == "summaries":
            kept = self._summaries[who]
            self.require(kept.issuperset(data.sources), event, "the villager had no summary of that day")
            kept.difference_update(data.sources)
            self.require(len(kept) >= memory.summaries, event, "a summary was dropped while there was room")
            return
        if data.store == "views":
            views = list(self._views[who].items())
            dropped, self._views[who] = views[: len(data.sources)], dict(views[len(data.sources) :])
            are_oldest = tuple(day for _, day in dropped) == data.sources
            self.require(are_oldest, event, "those were not the villager's oldest views", since=2)
            self.require(
                len(self._views[who]) >= _MOST_VIEWS, event, "a view was dropped while there was room", since=2
            )
            return
        own = all(self.village.is_own(who, seq, (Percept, Note)) for seq in data.sources)
        self.require(own, event, "what was forgotten was never the villager's")
        if data.store == "signs":
            self._signs[who] = {at: seq for at, seq in self._signs[who].items() if seq not in data.sources}
            self.require(len(self._signs[who]) >= memory.signs, event, "a sign was dropped while there was room")

    def on_offered(self, event: Event, _: object) -> None:
        who, memory = event.actor, self.village.settings.memory
        fits = len(self._summaries[who]) <= memory.summaries and len(self._signs[who]) <= memory.signs
        fits = fits and len(self._views[who]) <= _MOST_VIEWS
        self.require(fits, event, "the villager has more to remember than fits, and no forgetting was logged")
