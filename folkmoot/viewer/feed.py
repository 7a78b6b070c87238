"""The feed's topics, and searching them. A search matches the words that the feed shows."""

from collections.abc import Iterable
from functools import partial

from analysis.event_search import folded
from folkmoot.viewer.log_query import IncrementalReader, LogQuery, of_kind
from folkmoot.viewer.wording import Narrator
from ledgers.events import KINDS, Event, Record

PAGE = 50
THOUGHTS = ("decided", "deliberated", "game_move", "chest_named")
"""The kinds that are a villager's decision."""
_TOPICS = {
    "speech": ("said",),
    "trade": ("agreed", "agreement_settled", "gift"),
    "work": ("built", "sign_written", "goal_reached"),
    "thoughts": (*THOUGHTS, "summary", "mused", "unanswered"),
}
_MACHINERY = ("walked", "placed", "talk_began", "news_told", "source_row", "phase_began", "directed", "probed")
_APART = {*_MACHINERY, *(kind for kinds in _TOPICS.values() for kind in kinds)}
_RECORDS = (name for name, kind in KINDS.items() if issubclass(kind, Record) and name not in _APART)
TOPICS = {"deeds": (*_RECORDS, "grudge", "grew_up", "announced", "secret_learnt"), **_TOPICS}


class FeedSearch:
    """The text of each entry of a topic, gathered when that topic is first searched."""

    def __init__(self, lens: LogQuery, narrator: Narrator) -> None:
        self._narrator = narrator
        self._texts: dict[str, list[tuple[int, str]]] = {topic: [] for topic in TOPICS}
        self._folds = {
            topic: IncrementalReader(lens, of_kind(*TOPICS[topic]), partial(self._enter, topic)) for topic in TOPICS
        }

    async def find(self, search: str, topics: Iterable[str], upto: int) -> list[int]:
        """The `seq` of each entry that holds every word."""
        words, found = folded(search).split(), []
        for topic in topics:
            await self._folds[topic].read_on(upto)
            found += [seq for seq, text in self._texts[topic] if all(word in text for word in words)]
        return sorted(found)

    def _enter(self, topic: str, event: Event) -> None:
        entry = self._narrator.entry(event)
        text = " ".join(filter(None, (entry["text"], entry["words"], entry["note"])))
        self._texts[topic].append((event.seq, folded(text)))
