"""Finding villagers' names in free speech."""

import functools
import re
import unicodedata

_KATAKANA = "\u30a1-\u30fa\u30fc"
_UNSPACED = "\u3005\u3040-\u30ff\u3400-\u9fff\uac00-\ud7a3"
"""Japanese, Chinese and Korean, in which a name runs on into the next word."""
_LETTER = f"[^\\W_{_UNSPACED}]"
_PARTS = re.compile(f"[{_KATAKANA}]+|[^\\s{_KATAKANA}]+")
_RUNS = (re.compile(_LETTER), re.compile(f"[{_KATAKANA}]"))
"""A name may not begin or end inside a run of these, so that "Al" is not found in "Also", nor "アル" in "リアル"."""


class NameFinder:
    """A name's parts end at spaces, and where katakana begins or ends. Case counts, so that "will" is not Will."""

    def __init__(self) -> None:
        self._whole: dict[str, set[str]] = {}
        self._parts: dict[str, set[str]] = {}
        self._pattern: re.Pattern[str] | None = None

    def enter(self, who: str, name: str) -> None:
        name = unicodedata.normalize("NFKC", name)
        untagged = name.partition("#")[0] or name
        for spelling in (name, untagged):
            self._whole.setdefault(spelling, set()).add(who)
        for part in _PARTS.findall(untagged):
            if len(part) > 1:
                self._parts.setdefault(part, set()).add(who)
        self._pattern = None

    def named_in(self, words: str) -> set[str]:
        if self._pattern is None:
            longest_first = sorted({*self._whole, *self._parts}, key=lambda name: (-len(name), name))
            self._pattern = re.compile("|".join(map(re.escape, longest_first)) or "(?!)")
        words, named = unicodedata.normalize("NFKC", words), set()
        for found in self._pattern.finditer(words):
            bearers = self._whole.get(found[0]) or self._parts[found[0]]
            if len(bearers) == 1 and not any(_is_inside_a_word(words, edge) for edge in found.span()):
                named |= bearers
        return named


def is_named(name: str, words: str) -> bool:
    return bool(_finder_of(name).named_in(words))


@functools.lru_cache(maxsize=4096)
def _finder_of(name: str) -> NameFinder:
    finder = NameFinder()
    finder.enter(name, name)
    return finder


def _is_inside_a_word(words: str, edge: int) -> bool:
    return edge > 0 and any(run.match(words, edge - 1) and run.match(words, edge) for run in _RUNS)
