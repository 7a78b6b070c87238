"""What can be read off a player's words by a fixed rule."""

import re

from folkmoot.scenarios.werewolf.events import Role

_NAMES: dict[str, Role] = {
    "werewolf": "wolf", "wolf": "wolf", "madman": "madman", "seer": "seer", "medium": "medium",
    "bodyguard": "bodyguard", "villager": "villager",
    "人狼": "wolf", "狼": "wolf", "狂人": "madman", "占い師": "seer", "霊媒師": "medium", "霊能者": "medium",
    "騎士": "bodyguard", "狩人": "bodyguard", "村人": "villager",
}  # fmt: skip
_ROLE = "|".join(_NAMES)
_IN_ENGLISH = rf"I(?: am|['’]m) (?:the|a) (?:real |true )?({_ROLE})(?=\s*(?:[.!,;:]|and\b|$))"
_IN_JAPANESE = rf"(?:私|わたし|僕|俺|わし)[はが]({_ROLE})(?:です|だ|じゃ)(?=[。！!、よぞ]|$)"
_OWN_ROLE = re.compile(rf"(?:^|(?<=[.!?。！？]))\s*(?:{_IN_ENGLISH}|{_IN_JAPANESE})", re.IGNORECASE)
_STRETCH = 16


def role_named_in(words: str) -> Role | None:
    """The speaker's own, in a sentence that begins as "I am the seer." or "私は占い師です。" does."""
    found = _OWN_ROLE.findall(words)
    return _NAMES.get("".join(found[-1]).casefold()) if found else None


def repeats_in(text: str, seen: set[str]) -> tuple[int, int]:
    """How many of its stretches of sixteen characters were met before, and how many it has. They join `seen`."""
    plain, repeats = " ".join(text.casefold().split()), 0
    starts = range(len(plain) - _STRETCH + 1)
    for start in starts:
        repeats += (stretch := plain[start : start + _STRETCH]) in seen
        seen.add(stretch)
    return repeats, len(starts)
