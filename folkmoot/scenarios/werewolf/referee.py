"""The course of a game: whose turn it is, what they may choose, and what comes of it."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from folkmoot.scenarios.werewolf.events import Phase, Role
from folkmoot.scenarios.werewolf.rules import PHASES, Side, WerewolfRules, targets, winner_among

_MOVER: dict[Phase, Role] = {"divine": "seer", "guard": "bodyguard", "confer": "wolf", "attack": "wolf"}


class PhaseResult(NamedTuple):
    """What came of a vote or an attack."""

    counts: dict[str, int]
    chosen: str | None
    by_lot: bool
    guarded: bool

    @property
    def dead(self) -> str | None:
        return None if self.guarded else self.chosen


@dataclass
class WerewolfGame:
    rules: WerewolfRules
    roles: dict[str, Role]
    """In seat order."""
    day: int = 0
    phase: Phase = "divine"
    dead: list[str] = field(default_factory=list)
    guarded: list[str] = field(default_factory=list)
    victim: str | None = None
    """That of the latest night."""

    @property
    def living(self) -> list[str]:
        return [who for who in self.roles if who not in self.dead]

    def living_as(self, role: Role) -> list[str]:
        return [who for who in self.living if self.roles[who] == role]

    @property
    def winner(self) -> Side | None:
        return winner_among(len(self.living_as("wolf")), len(self.living))

    @property
    def is_over(self) -> bool:
        return self.winner is not None or self.day > self.rules.most_days

    def allies_of(self, who: str) -> dict[str, Role]:
        """Those whose roles it is told."""
        told = () if self.roles[who] != "wolf" else ("wolf",) if self.rules.attack_madman else ("wolf", "madman")
        return {other: role for other, role in self.roles.items() if role in told and other != who}

    def turns(self) -> list[str]:
        """Whose turns this phase consists of. Speakers take theirs in this order, and choosers all at once."""
        rules, movers = self.rules, self.living_as(_MOVER[self.phase]) if self.phase in _MOVER else self.living
        if self.phase == "talk":
            seats = list(self.roles)
            first = seats.index(self.victim) if self.victim and rules.first_speaker == "after_victim" else 0
            return [who for who in seats[first:] + seats[:first] if who in movers] * rules.rounds
        if self.phase == "confer":
            return movers * rules.confer_rounds if len(movers) > 1 else []
        return movers if self.day or rules.first_divination else []

    def targets_of(self, who: str) -> list[str]:
        return targets(self.rules, self.phase, who, self.living, self.allies_of(who))

    def close_phase(self, choices: Mapping[str, str], draw_lot: Callable[[Sequence[str]], str]) -> PhaseResult | None:
        """Carry out the choices, and move to the next phase. Whoever is not among them abstained."""
        verdict = self._count(choices, draw_lot) if self.phase in ("vote", "attack") else None
        if verdict and verdict.dead:
            self.dead.append(verdict.dead)
        if self.phase == "guard":
            self.guarded = list(choices.values())
        if self.phase == "attack" or not self.day:
            self.day, self.phase, self.guarded = self.day + 1, "talk", []
            self.victim = verdict.dead if verdict else None
        else:
            self.phase = PHASES[PHASES.index(self.phase) + 1]
        return verdict

    def _count(self, choices: Mapping[str, str], draw_lot: Callable[[Sequence[str]], str]) -> PhaseResult:
        # Counts go in seat order, which tells nothing of who chose whom.
        cast = Counter(choices.values())
        counts = {who: cast[who] for who in self.roles if who in cast}
        foremost = [who for who, count in counts.items() if count == max(counts.values())]
        by_lot = len(foremost) > 1 and (self.phase == "attack" or self.rules.ties == "lot")
        chosen = draw_lot(foremost) if by_lot else foremost[0] if len(foremost) == 1 else None
        return PhaseResult(counts, chosen, by_lot, chosen in self.guarded)
