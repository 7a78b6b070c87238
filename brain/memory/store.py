"""Private memory: the day's log, the nightly summaries, the signs read, and in episodic mode the episodes."""

from collections.abc import Collection
from dataclasses import dataclass, field, replace
from operator import attrgetter
from typing import Literal

from brain.memory.episodes import Episode, Episodes
from ledgers.events.notes import Forgot, Summary
from ledgers.private import Noted, after_forgetting
from ledgers.space import Position
from world_configs.village import MemorySettings

_LAST_CHORES = 3
_TALKS_KEPT = 3
_VIEWS_KEPT = 16


@dataclass(slots=True)
class SignMemory:
    at: Position
    text: str
    source: int


@dataclass
class PastTalk:
    """A talk word for word. Its lines are in the day's log too, which is what the night's summary is written from."""

    members: tuple[str, ...]
    lines: list[str]
    t: float
    is_acted_on: bool = False
    """A decision has followed it."""
    is_summarised: bool = False


@dataclass
class Memory:
    day: dict[str, Episode] = field(default_factory=dict)
    """By text, so that a repeat takes no room. The latest comes last."""
    summaries: list[tuple[int, str]] = field(default_factory=list)
    signs: list[SignMemory] = field(default_factory=list)
    episodes: Episodes = field(default_factory=Episodes)
    talks: list[PastTalk] = field(default_factory=list)
    """The last talk, and any earlier ones that no decision has followed."""
    note: str = ""
    views: dict[str, str] = field(default_factory=dict)
    """Of people, by id. The latest written comes last."""
    view_days: dict[str, int] = field(default_factory=dict)

    def enter(self, episode: Episode, rules: MemorySettings) -> list[Noted]:
        noted = []
        if rules.mode == "episodic" and episode.weight:
            self.episodes.add(episode)
            if len(self.episodes.kept) > rules.episodes:
                noted += _forgot("episodes", self.episodes.shrink_to(after_forgetting(rules.episodes)), episode.source)
        earlier = self.day.pop(episode.text, None)
        self.day[episode.text] = earlier.repeated(episode) if earlier else episode
        if len(self.day) > rules.day_entries:
            last_chores = [entry.text for entry in self.day.values() if not entry.weight][-_LAST_CHORES:]
            slightest = sorted(self.day.values(), key=lambda e: (e.text in last_chores, e.weight, not e.overheard))
            dropped = slightest[: len(self.day) - after_forgetting(rules.day_entries)]
            noted += _forgot("day", [self.day.pop(entry.text).source for entry in dropped], episode.source)
        return noted

    def read_sign(self, sign: SignMemory, rules: MemorySettings) -> list[Noted]:
        signs = [*(old for old in self.signs if old.at != sign.at), sign]
        self.signs = signs[-rules.signs :]
        return _forgot("signs", [old.source for old in signs[: -rules.signs]], sign.source)

    def end_talk(self, talk: PastTalk) -> None:
        self.talks = [*(each for each in self.talks if not each.is_acted_on), talk][-_TALKS_KEPT:]

    def note_decision(self) -> None:
        self.talks = [talk for talk in self.talks[-1:] if not talk.is_summarised]
        for talk in self.talks:
            talk.is_acted_on = True

    def add_summary(self, summary: Summary, rules: MemorySettings) -> list[Noted]:
        """Where only summaries are kept, the last talk goes with the day, once a decision has had it."""
        self.summaries.append((summary.day, summary.words))
        self.note = summary.note or self.note
        self.views = {who: view for who, view in self.views.items() if who not in summary.views} | summary.views
        self.view_days |= dict.fromkeys(summary.views, summary.day)
        oldest = list(self.views)[:-_VIEWS_KEPT]
        for who in oldest:
            del self.views[who]
        if rules.mode == "summary":
            self.talks = [replace(talk, is_summarised=True) for talk in self.talks if not talk.is_acted_on]
        return self.fit(rules) + _forgot("views", [self.view_days.pop(who) for who in oldest])

    def drop_from_day(self, sources: Collection[int], up_to: float) -> None:
        """Entries that have happened again since the event `up_to` stay."""
        self.day = {text: each for text, each in self.day.items() if each.source not in sources or each.latest > up_to}

    def fit(self, rules: MemorySettings) -> list[Noted]:
        """Drop the summaries and signs that there is no room for."""
        days, self.summaries = self.summaries[: -rules.summaries], self.summaries[-rules.summaries :]
        signs, self.signs = self.signs[: -rules.signs], self.signs[-rules.signs :]
        return _forgot("summaries", [day for day, _ in days]) + _forgot("signs", [sign.source for sign in signs])

    def of_today(self, characters: int, besides: Collection[str]) -> list[Episode]:
        """What fits of the day's log, in order.

        The latest chore is always shown. Deeds and the chores just before may take half the room. Then come its own
        talks, what it overheard, and last the chores that it has done again and again.
        """
        by_weight: tuple[list[Episode], ...] = [], [], [], []
        for entry in reversed(self.day.values()):
            if entry.text not in besides:
                by_weight[entry.weight].append(entry)
        chores, words, deeds, grave = by_weight
        own, overheard = [each for each in words if not each.overheard], [each for each in words if each.overheard]
        shown = chores[:1]
        once = [each for each in chores[1:_LAST_CHORES] if each.times == 1]
        routine = [each for each in chores[1:_LAST_CHORES] if each.times > 1]
        claims = (grave + deeds, characters // 2), (once, characters // 2), (own, 0), (overheard, 0), (routine, 0)
        for entries, reserve in claims:
            for entry in entries:
                if characters - len(entry.text) < reserve and (entry is not entries[0] or not entry.weight):
                    break
                characters -= len(entry.text)
                shown.append(entry)
        return sorted(shown, key=attrgetter("latest"))


def _forgot(
    store: Literal["day", "summaries", "signs", "episodes", "views"], sources: list[int], *cause: int
) -> list[Noted]:
    return [(Forgot(store=store, why="full", sources=tuple(sources)), cause)] if sources else []
