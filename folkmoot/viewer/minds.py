"""Reaching any moment of a villager's mind quickly."""

import bisect
from typing import NamedTuple

from brain.rebuilding import REBUILT_FROM, RebuiltMind
from folkmoot.viewer.log_query import IncrementalReader, LogQuery, by, of_kind
from ledgers.events import Event
from ledgers.events.records import SettingsChanged
from world_configs.settings import Settings

_BOOKMARK_EVENTS = 800
"""No moment is further than about this many of a villager's events from a saved state."""


class Bookmark(NamedTuple):
    seq: int
    settings: Settings
    saved: str | None


class MindHistory:
    """One villager's life, read once, with bookmarks from which any moment is quickly reached."""

    def __init__(self, log: LogQuery, who: str, settings: Settings) -> None:
        self._log, self._test = log, by(who) & of_kind(*REBUILT_FROM) | of_kind(SettingsChanged.kind)
        self._bookmarks = [Bookmark(0, settings, None)]
        self._front, self._unmarked = RebuiltMind(settings), 0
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
        rebuilt = RebuiltMind(bookmark.settings, saved=bookmark.saved)
        for event in self._log.first(bookmark.seq, seq, self._test):
            rebuilt.observe(event)
        return rebuilt
