"""Grudges, and the affinity that they cost."""

from dataclasses import dataclass, field

from ledgers.events.notes import Wrong
from ledgers.events.percepts import Witnessed

GOODWILL = {"talk": 3, "gift": 5, "kept": 10, "family": 30}
"""The affinity that each of these earns."""
MOST_GOODWILL = 60
_ONE_OCCASION_SECONDS = 30
_SUFFERED: dict[str, Wrong] = {"trespassed_on": "trespass", "stole_from": "theft", "attacked": "attack"}
_SEEN: dict[str, Wrong] = {"attacked": "attack_seen", "killed": "killing_seen"}


@dataclass(slots=True)
class Grudge:
    against: str
    wrong: Wrong
    victim: str
    since: float
    """When the wrong was last done."""
    until: float
    source: int
    """The percept of the wrong."""


def wrong_in(seen: Witnessed, witness: str) -> Wrong | None:
    """Only what one saw or felt oneself breeds a grudge. Hearsay does not."""
    if seen.doer in (None, witness):
        return None
    return (_SUFFERED if seen.victim == witness else _SEEN).get(seen.verb)


@dataclass
class GrudgeLedger:
    held: dict[str, list[Grudge]] = field(default_factory=dict)
    """At most one of each kind of wrong against each person."""
    goodwill: dict[str, int] = field(default_factory=dict)
    initial: dict[str, int] = field(default_factory=dict)
    """The affinities that the settings gave at the start."""

    def against(self, who: str, t: float) -> list[Grudge]:
        held = self.held.get(who)
        return [grudge for grudge in held if grudge.until > t] if held else []

    def affinity(self, who: str, t: float, cost: float) -> float:
        return self.initial.get(who, 0) + self.goodwill.get(who, 0) - cost * len(self.against(who, t))

    def warm_to(self, who: str, why: str) -> None:
        self.goodwill[who] = min(MOST_GOODWILL, self.goodwill.get(who, 0) + GOODWILL[why])

    def form(self, grudge: Grudge) -> bool:
        """Enter a grudge, or renew one of its kind. False for a mere further blow or handful of the same occasion."""
        others = self.against(grudge.against, grudge.since)
        for old in others:
            if old.wrong == grudge.wrong:
                if old.victim == grudge.victim and grudge.since - old.since <= _ONE_OCCASION_SECONDS:
                    old.since = grudge.since
                    return False
                others.remove(old)
                break
        self.held[grudge.against] = [*others, grudge]
        return True

    def forgive(self, who: str) -> None:
        self.held.pop(who, None)
