"""Episodes kept word for word, and their recall. Relevance is by shared rare terms, so it needs no model."""

import heapq
import re
import sys
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

_UNSPACED = "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af\uf900-\ufaff"
"""Thai, Lao, Burmese, Khmer, Japanese, Chinese, and Korean, whose particles cling to their words."""
_RUNS = re.compile(
    rf"([{_UNSPACED}]+)|([^\s!-@\[-^`{{-~\u2000-\u206f\u3000-\u303f\uff00-\uff0f\uff1a-\uff1f{_UNSPACED}]+)"
)
_COMMON = 12
"""A term in more episodes than this says too little to recall one by."""
_FUNCTION_WORDS = frozenset(
    re.findall(
        r"\w+",
        "a about all am an and are as at be but by can do for from go had has have he her him his i if in is it ll me "
        "my no not now of on or our s she so some t that the their them then there they this to us was we what when "
        "will with you your",
    )
)
"""In a young memory these are still rare. In other languages they stop counting once they are common."""
_LATEST_WITH_EACH = 6
_FADES_IN_SECONDS = 1200
_BEARS_ON = 1.0
"""The least score at which an episode is recalled. Presence or recency alone does not reach it."""


class Episode(NamedTuple):
    text: str
    weight: int
    """0 for a chore, 1 for words, 2 for a deed, 3 for a death, a blow taken, or one's own wedding or child."""
    people: tuple[str, ...]
    t: float
    source: int
    """The percept of its first occurrence."""
    latest: int
    times: int = 1
    overheard: bool = False

    def repeated(self, again: "Episode") -> "Episode":
        return self._replace(t=again.t, latest=again.latest, times=self.times + 1)


@lru_cache(maxsize=2048)
def terms_of(text: str) -> tuple[str, ...]:
    """Words, and pairs of neighbouring characters in scripts that have no spaces."""
    terms: list[str] = []
    for unspaced, word in _RUNS.findall(text.casefold()):
        terms += [word] if word else [unspaced[i : i + 2] for i in range(max(1, len(unspaced) - 1))]
    return tuple(map(sys.intern, dict.fromkeys(terms)))


def telling_terms(text: str) -> set[str]:
    return set(terms_of(text)) - _FUNCTION_WORDS


@dataclass
class Episodes:
    kept: dict[str, Episode] = field(default_factory=dict)
    """By text, in the order of first occurrence."""

    def __post_init__(self) -> None:
        self._by_term: dict[str, list[str]] = {}
        self._by_person: dict[str, list[str]] = {}
        self._grave: list[str] = []
        for episode in self.kept.values():
            self._file(episode)

    def _file(self, episode: Episode) -> None:
        text = episode.text
        for term in terms_of(text):
            self._by_term.setdefault(term, []).append(text)
        for who in episode.people:
            self._by_person.setdefault(who, []).append(text)
        if episode.weight > 2:
            self._grave.append(text)

    def add(self, episode: Episode) -> None:
        earlier = self.kept.get(episode.text)
        self.kept[episode.text] = earlier.repeated(episode) if earlier else episode
        if earlier is None:
            self._file(episode)

    def shrink_to(self, size: int) -> list[int]:
        """Drop the slightest, oldest first, and give their sources."""
        ranked = sorted(self.kept.values(), key=lambda episode: (episode.weight > 2, episode.t + 3600 * episode.weight))
        sources = [self.kept.pop(episode.text).source for episode in ranked[: len(ranked) - size]]
        self._by_term, self._by_person = self._pruned(self._by_term), self._pruned(self._by_person)
        self._grave = [text for text in self._grave if text in self.kept]
        return sources

    def _pruned(self, index: dict[str, list[str]]) -> dict[str, list[str]]:
        is_kept = self.kept.__contains__
        return {key: left for key, texts in index.items() if (left := list(filter(is_kept, texts)))}

    def recall(self, cue: str, present: Iterable[str], t: float, most: int, besides: Collection[str]) -> list[Episode]:
        """What bears on the moment, the best first.

        Each term shared with the cue adds more the rarer it is. The presence of someone in the episode adds 0.6, and
        0.4 more if it is one of the last two with them. Its recency adds up to 0.8, and being grave 0.5.
        """
        scores = dict.fromkeys(self._grave[-most:], 0.0)
        for who in present:
            latest = self._by_person.get(who, ())[-_LATEST_WITH_EACH:]
            scores = dict.fromkeys(latest, 0.0) | scores | dict.fromkeys(latest[-2:], 0.4)
        for term in terms_of(cue):
            texts = self._by_term.get(term, ())
            for text in texts if len(texts) <= _COMMON and term not in _FUNCTION_WORDS else ():
                scores[text] = scores.get(text, 0.0) + 1.5 / (1 + len(texts))
        here, ranked = set(present), []
        for text, relevance in scores.items():
            if text not in besides:
                episode = self.kept[text]
                recency = 0.8 * _FADES_IN_SECONDS / (_FADES_IN_SECONDS + t - episode.t)
                score = relevance + recency + 0.6 * (not here.isdisjoint(episode.people)) + 0.5 * (episode.weight > 2)
                if score >= _BEARS_ON:
                    ranked.append((score, episode.latest, episode))
        return [entry[2] for entry in heapq.nlargest(most, ranked)]
