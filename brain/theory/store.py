"""A villager's beliefs about what others believe, kept as the occasions on which it saw them learn something."""

from dataclasses import dataclass, field
from typing import NamedTuple

from ledgers.private import after_forgetting


class Showing(NamedTuple):
    """A topic had a value before the villager and an audience."""

    value: str
    words: str
    audience: tuple[str, ...]
    apart: tuple[tuple[str, str], ...]
    """Pairs of those present in which the first could not see the second."""
    parties: tuple[str, ...]
    """Those whom it is about. Nothing is said of what they believe unless they were seen to learn it."""
    weight: int
    source: int

    def reached(self, chain: tuple[str, ...], me: str) -> bool:
        return all(who == me or who in self.audience for who in chain) and chain not in self.apart

    def repeats(self, earlier: "Showing") -> bool:
        as_open = set(self.apart) <= set(earlier.apart)
        return self.value == earlier.value and as_open and set(self.audience) >= set(earlier.audience)


@dataclass
class BeliefStore:
    topics: dict[str, list[Showing]] = field(default_factory=dict)
    """The showings of each, the latest last."""

    def enter(self, topic: str, showing: Showing) -> None:
        """A repeat takes no room."""
        self.topics[topic] = [*(old for old in self.topics.get(topic, ()) if not showing.repeats(old)), showing]

    def fit(self, most: int) -> list[int]:
        """If it is over full, drop the slightest showings, oldest first, and give their sources."""
        if sum(map(len, self.topics.values())) <= most:
            return []
        ranked = sorted((each.weight, each.source, topic) for topic, kept in self.topics.items() for each in kept)
        dropped = ranked[: -after_forgetting(most)]
        for _, source, topic in dropped:
            showings = self.topics[topic]
            showings.remove(next(each for each in showings if each.source == source))
            if not showings:
                del self.topics[topic]
        return [source for _, source, _ in dropped]
