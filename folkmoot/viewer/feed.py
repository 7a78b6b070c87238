"""The feed's topics, and searching them. A search matches the words that the feed shows."""

from collections.abc import Iterable
from functools import partial

from analysis.event_search import folded
from folkmoot.viewer.features import EVENT_WORDINGS
from folkmoot.viewer.log_query import IncrementalReader, LogQuery, of_kind
from folkmoot.viewer.wording import Narrator
from ledgers.events import KINDS, Event, Record

PAGE = 50
THOUGHTS = ("decided", *(kind for wording in EVENT_WORDINGS.values() for kind in wording.decisions))
"""The kinds of event that are a villager's decision."""
_TOPIC_OF = {
    **{kind: "deeds" for kind, data in KINDS.items() if issubclass(data, Record)},
    **dict.fromkeys(("grudge", "grew_up"), "deeds"),
    **dict.fromkeys(("said", "unspoken"), "speech"),
    **dict.fromkeys(("agreed", "eased", "agreement_settled", "gift"), "trade"),
    **dict.fromkeys(("built", "sign_written", "goal_reached"), "work"),
    **dict.fromkeys((*THOUGHTS, "summary", "mused", "unanswered"), "thoughts"),
    **dict.fromkeys(("walked", "placed", "talk_began", "news_told", "source_row"), None),
    **{kind: topic for wording in EVENT_WORDINGS.values() for kind, topic in wording.topics.items()},
}
TOPICS = {
    topic: [kind for kind, its_topic in _TOPIC_OF.items() if its_topic == topic]
    for topic in ("deeds", "speech", "trade", "work", "thoughts")
}


class FeedSearch:
    """The text of each entry of a topic, gathered when that topic is first searched."""

    def __init__(self, log: LogQuery, narrator: Narrator) -> None:
        self._narrator = narrator
        self._texts: dict[str, list[tuple[int, str]]] = {topic: [] for topic in TOPICS}
        self._readers = {
            topic: IncrementalReader(log, of_kind(*TOPICS[topic]), partial(self._enter, topic)) for topic in TOPICS
        }

    async def find(self, search: str, topics: Iterable[str], upto: int) -> list[int]:
        """The `seq` of each entry that holds every word."""
        words, found = folded(search).split(), []
        for topic in topics:
            await self._readers[topic].read_on(upto)
            found += [seq for seq, text in self._texts[topic] if all(word in text for word in words)]
        return sorted(found)

    def _enter(self, topic: str, event: Event) -> None:
        entry = self._narrator.entry(event)
        text = " ".join(filter(None, (entry["text"], entry["words"], entry["note"])))
        self._texts[topic].append((event.seq, folded(text)))
