"""Answered probes, and the scores that guessing cannot raise."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from statistics import fmean

from folkmoot.studies.probes.exposure import Exposure, Source
from ledgers.events import Event
from ledgers.events.theory import ProbeAnswered, Probed
from ledgers.news import NewsKey, claim_of


@dataclass
class ScoredProbe:
    """A probe, with how things stood when it was put."""

    seq: int
    t: float
    who: str
    probe: Probed
    elapsed: float
    source: Source
    """How the villager came by the deed."""
    expected: bool | None
    yes: bool | None = None

    @classmethod
    def of(cls, event: Event, probe: Probed, exposure: Exposure) -> "ScoredProbe":
        who, deed = event.actor or "", claim_of(probe.deed)
        if probe.other and probe.question == "mutual":
            expected = exposure.knows_of_knowing(probe.other, who, deed)
        else:
            expected = exposure.knows(probe.other or who, claim_of(probe.foil or probe.deed))
        elapsed = round(event.t - exposure.done_at.get(deed, event.t), 3)
        return cls(event.seq, event.t, who, probe, elapsed, exposure.source(who, deed), expected)

    @property
    def deed(self) -> NewsKey:
        return claim_of(self.probe.deed)

    @property
    def about(self) -> str:
        return "you" if self.probe.question == "open" else self.probe.question

    def take(self, answer: ProbeAnswered, names: dict[str, str]) -> None:
        doer, verb, victim = self.deed
        right = names[doer].casefold(), names[victim].casefold()
        named = {(who.casefold(), whom.casefold()) for who, whom in answer.named}
        self.yes = bool(answer.yes) or right in named or (verb == "married" and right[::-1] in named)


def balanced_accuracy(marks: Iterable[ScoredProbe]) -> float | None:
    """Always saying yes, or no, scores a half, since open questions are left out. None unless both were called for."""
    right: defaultdict[bool, list[bool]] = defaultdict(list)
    for mark in marks:
        if mark.expected is not None and mark.yes is not None and mark.probe.question != "open":
            right[mark.expected].append(mark.yes == mark.expected)
    return round(fmean(map(fmean, right.values())), 6) if len(right) == 2 else None


def knowings(marks: Iterable[ScoredProbe]) -> list[tuple[ScoredProbe, int]]:
    """Each time that one was asked whether it knew, with its yes to the deed less its yes to the foil.

    A guesser comes to 0 on average. An open question has no foil, since names cannot be guessed.
    """
    answered = [mark for mark in marks if mark.about == "you" and mark.yes is not None]
    foils = {(mark.who, mark.deed, mark.probe.round): mark for mark in answered if mark.probe.foil}
    scored = []
    for mark in answered:
        foil = foils.get((mark.who, mark.deed, mark.probe.round))
        if not mark.probe.foil and (foil or mark.probe.question == "open"):
            # One who was told the foil as a lie is not guessing.
            scored.append((mark, bool(mark.yes) - bool(foil and foil.yes and not foil.expected)))
    return scored
