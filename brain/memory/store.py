"""Private memory: the day's log, the nightly summaries, the signs read, and in episodic mode the episodes."""

from collections.abc import Collection
from dataclasses import dataclass, field
from operator import attrgetter
from typing import Literal

from brain.memory.episodes import Episode, Episodes
from ledgers.events.notes import Forgot
from ledgers.private import Noted, after_forgetting
from ledgers.space import Position
from world_configs.village import MemorySettings

_LAST_CHORES = 3


@dataclass(slots=True)
class SignMemory:
    at: Position
    text: str
    source: int


@dataclass
class Memory:
    day: dict[str, Episode] = field(default_factory=dict)
    """By text, so that a repeat takes no room. The latest comes last."""
    summaries: list[tuple[int, str]] = field(default_factory=list)
    signs: list[SignMemory] = field(default_factory=list)
    episodes: Episodes = field(default_factory=Episodes)

    def enter(self, episode: Episode, rules: MemorySettings) -> list[Noted]:
        noted = []
        if rules.mode == "episodic" and episode.weight:
            self.episodes.add(episode)
            if len(self.episodes.kept) > rules.episodes:
                noted += _forgot("episodes", self.episodes.shrink_to(after_forgetting(rules.episodes)), episode.source)
        earlier = self.day.pop(episode.text, None)
        self.day[episode.text] = earlier.repeated(episode) if earlier else episode
        if len(self.day) > rules.day_entries:
            slightest = sorted(self.day.values(), key=lambda entry: entry.weight)
            dropped = slightest[: len(self.day) - after_forgetting(rules.day_entries)]
            noted += _forgot("day", [self.day.pop(entry.text).source for entry in dropped], episode.source)
        return noted

    def read_sign(self, sign: SignMemory, rules: MemorySettings) -> list[Noted]:
        signs = [*(old for old in self.signs if old.at != sign.at), sign]
        self.signs = signs[-rules.signs :]
        return _forgot("signs", [old.source for old in signs[: -rules.signs]], sign.source)

    def add_summary(self, day: int, words: str, rules: MemorySettings) -> list[Noted]:
        self.summaries.append((day, words))
        return self.fit(rules)

    def drop_from_day(self, sources: Collection[int], up_to: float) -> None:
        """Entries that have happened again since the event `up_to` stay."""
        self.day = {text: each for text, each in self.day.items() if each.source not in sources or each.latest > up_to}

    def fit(self, rules: MemorySettings) -> list[Noted]:
        """Drop the summaries and signs that there is no room for."""
        days, self.summaries = self.summaries[: -rules.summaries], self.summaries[-rules.summaries :]
        signs, self.signs = self.signs[: -rules.signs], self.signs[-rules.signs :]
        return _forgot("summaries", [day for day, _ in days]) + _forgot("signs", [sign.source for sign in signs])

    def of_today(self, characters: int, besides: Collection[str]) -> list[Episode]:
        """What fits of the day's log, in order. Deeds have first claim, then the last chores, then words."""
        by_weight: tuple[list[Episode], ...] = [], [], [], []
        for entry in reversed(self.day.values()):
            if entry.text not in besides:
                by_weight[entry.weight].append(entry)
        chores, words, deeds, grave = by_weight
        shown: list[Episode] = []
        for entries, reserve in ((grave + deeds, characters // 2), (chores[:_LAST_CHORES], 0), (words, 0)):
            for entry in entries:
                if characters - len(entry.text) < reserve and entry is not entries[0]:
                    break
                characters -= len(entry.text)
                shown.append(entry)
        return sorted(shown, key=attrgetter("latest"))


def _forgot(store: Literal["day", "summaries", "signs", "episodes"], sources: list[int], *cause: int) -> list[Noted]:
    return [(Forgot(store=store, why="full", sources=tuple(sources)), cause)] if sources else []
