"""A villager's mind at any moment, made again by giving a real `Mind` the percepts in the log."""

import bisect
from typing import NamedTuple

from brain.mind import Mind
from folkmoot.viewer.log_query import IncrementalReader, LogQuery, by, of_kind
from ledgers.events import KINDS, Event, Note, Percept
from ledgers.events.notes import Card, Decided, Forgot, Summary
from ledgers.events.records import SettingsChanged
from world_configs.people import Person
from world_configs.settings import Settings
from world_configs.stored import with_changes

_PERCEPTS = tuple(name for name, kind in KINDS.items() if issubclass(kind, Percept))
_BOOKMARK_EVENTS = 800
"""No moment is further than about this many of a villager's events from a saved state."""


class Bookmark(NamedTuple):
    seq: int
    settings: Settings
    saved: str | None


class RebuiltMind:
    def __init__(self, bookmark: Bookmark) -> None:
        self.settings = bookmark.settings
        self.mind = Mind(self.settings, (), Person(), bookmark.saved)

    def observe(self, event: Event) -> None:
        """What a model's answers changed is taken from the notes that they left."""
        data = event.data
        if isinstance(data, Percept):
            self.mind.react(event.t, [event])
        elif type(data) is SettingsChanged:
            self.settings = with_changes(self.settings, data.changes)
            if hasattr(self.mind, "state"):
                self.mind = Mind(self.settings, (), Person(), self.mind.save())
                self.mind.state.memory.fit(self.settings.memory)
        elif isinstance(data, Note):
            self.mind.apply(data)


class MindHistory:
    """One villager's life, read once, with bookmarks from which any moment is quickly reached."""

    def __init__(self, log: LogQuery, who: str, settings: Settings) -> None:
        notes = (each.kind for each in (Card, Decided, Summary, Forgot))
        self._log, self._test = log, by(who) & of_kind(*_PERCEPTS, *notes) | of_kind(SettingsChanged.kind)
        self._bookmarks = [Bookmark(0, settings, None)]
        self._front, self._unmarked = RebuiltMind(self._bookmarks[0]), 0
        self.read_on = IncrementalReader(log, self._test, self._observe).read_on

    def _observe(self, event: Event) -> None:
        self._front.observe(event)
        self._unmarked += 1
        if self._unmarked >= _BOOKMARK_EVENTS:
            self._bookmarks.append(Bookmark(event.seq, self._front.settings, self._front.mind.save()))
            self._unmarked = 0

    async def at(self, seq: int) -> RebuiltMind:
        """`seq` is no earlier than the villager's arrival."""
        await self.read_on(seq)
        bookmark = self._bookmarks[bisect.bisect_right(self._bookmarks, seq, key=lambda each: each.seq) - 1]
        rebuilt = RebuiltMind(bookmark)
        for event in self._log.first(bookmark.seq, seq, self._test):
            rebuilt.observe(event)
        return rebuilt
