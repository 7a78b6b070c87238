"""Who is told what. A played game and an imported one are logged by this same code."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, get_args

from folkmoot.scenarios.werewolf.events import (
    Abstained,
    Announced,
    PhaseBegan,
    Pointed,
    Role,
    RoleLearnt,
    RolesDealt,
    SecretLearnt,
    Stakes,
    Tallied,
)
from folkmoot.scenarios.werewolf.referee import WerewolfGame
from folkmoot.scenarios.werewolf.rules import side_of
from ledgers.events.base import Log
from ledgers.events.scores import GameEnded, Scored


@dataclass
class GameLogger:
    game: WerewolfGame
    phase_seq: int = 0
    choices: dict[str, str] = field(default_factory=dict)
    """Those of the phase that is open, or was closed last."""
    pointings: dict[str, int] = field(default_factory=dict)
    news: tuple[int, Tallied] | None = None
    """A count that has yet to be announced, and its event."""
    stakes: Stakes | None = None

    def deal(self, log: Log, *cause: int) -> int:
        game, counts = self.game, Counter(self.game.roles.values())
        dealt = log(None, RolesDealt(roles=game.roles, stakes=self.stakes), *cause).seq
        mix = {role: counts[role] for role in get_args(Role) if role in counts}
        for who, role in game.roles.items():
            allies = game.allies_of(who)
            log(who, RoleLearnt(role=role, seats=tuple(game.roles), mix=mix, allies=allies, stakes=self.stakes), dealt)
        return dealt

    def open_phase(self, log: Log) -> None:
        self.choices, self.pointings = {}, {}
        if self.game.turns():
            self.phase_seq = log(None, PhaseBegan(day=self.game.day, phase=self.game.phase)).seq

    def point(self, log: Log, who: str, target: str, *cause: int) -> None:
        game = self.game
        pointed = log(who, Pointed(day=game.day, phase=game.phase, target=target), self.phase_seq, *cause).seq
        self.choices[who], self.pointings[who] = target, pointed
        if game.phase == "divine":
            self._confide(log, [who], "divination", game.day, target, pointed)

    def abstain(self, log: Log, who: str, *cause: int) -> None:
        log(who, Abstained(day=self.game.day, phase=self.game.phase), self.phase_seq, *cause)

    def close_phase(self, log: Log, draw_lot: Callable[[Sequence[str]], str]) -> str | None:
        """Says who must now die. After that death, `announce`."""
        day, phase = self.game.day, self.game.phase
        verdict = self.game.close_phase(self.choices, draw_lot)
        if verdict is None:
            return None
        tallied = Tallied(day=day, phase=phase, **verdict._asdict())
        seq = log(None, tallied, *(self.pointings.values() or [self.phase_seq])).seq
        self.news = seq, tallied
        if phase == "attack" and verdict.chosen:
            self._confide(log, self.game.living_as("wolf"), "attack", day, verdict.chosen, seq)
        return verdict.dead

    @property
    def doom(self) -> tuple[str, int]:
        """How the one who must die does, and the event that decided so."""
        assert self.news
        return "executed" if self.news[1].phase == "vote" else "attacked", self.news[0]

    def announce(self, log: Log, out: Sequence[str] = ()) -> Announced | None:
        """Tell the living, and those who are `out` and sit by, what is due before the next phase, if anything."""
        game, (seq, tallied), self.news = self.game, self.news or (0, None), None
        dead = tallied.chosen if tallied and not tallied.guarded else None
        role = game.roles[dead] if dead and game.rules.reveal_roles else None
        if game.phase == "talk":
            told = Announced(day=game.day, what="dawn", dead=dead, role=role)
        elif tallied:
            ballots = _in_order(self.choices, game.roles) if game.rules.public_votes else {}
            told = Announced(day=game.day, what="verdict", dead=dead, role=role, counts=tallied.counts, ballots=ballots)
        else:
            return None
        for who in (*game.living, *out):
            log(who, told, *filter(None, [seq]))
        if dead and told.what == "verdict":
            self._confide(log, game.living_as("medium"), "medium", game.day, dead, seq)
        if game.is_over and not self.stakes:
            self._end(log, seq)
        return told

    def _confide(
        self,
        log: Log,
        knowers: list[str],
        how: Literal["divination", "medium", "attack"],
        day: int,
        about: str,
        cause: int,
    ) -> None:
        for who in knowers:
            log(who, SecretLearnt(day=day, how=how, who=about, wolf=self.game.roles[about] == "wolf"), cause)

    def _end(self, log: Log, cause: int) -> None:
        winner = self.game.winner
        ended = log(None, GameEnded(winner=winner), cause).seq
        for who, role in self.game.roles.items() if winner else ():
            log(who, Scored(score=side_of(role) == winner), ended)


def _in_order(choices: Mapping[str, str], seats: Mapping[str, Role]) -> dict[str, str]:
    return {who: choices[who] for who in seats if who in choices}
