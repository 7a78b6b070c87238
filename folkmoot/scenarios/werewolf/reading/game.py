"""A game turn by turn, each with the player's thought, what it could be certain of, and its marks."""

from dataclasses import dataclass, field

from folkmoot.scenarios.werewolf.events import (
    Abstained,
    BeliefsStated,
    Deliberated,
    Phase,
    PhaseBegan,
    Pointed,
    Role,
    RoleLearnt,
    RolesDealt,
    Stakes,
    Tallied,
)
from folkmoot.scenarios.werewolf.knowledge import Knowledge
from folkmoot.scenarios.werewolf.reading import marks
from folkmoot.scenarios.werewolf.reading.marks import Player, TurnMark
from folkmoot.scenarios.werewolf.reading.solver import Solution
from folkmoot.scenarios.werewolf.rules import PURPOSES, targets
from folkmoot.scenarios.werewolf.settings import WerewolfSettings
from ledgers.calls import CallKey
from ledgers.events import Event
from ledgers.events.notes import Unanswered
from ledgers.events.parts import Claim
from ledgers.events.percepts import Arrived, Said
from ledgers.events.scores import GameEnded

KINDS = (
    "arrived", "roles_dealt", "role_learnt", "announced", "secret_learnt", "phase_began",
    "deliberated", "unanswered", "said", "pointed", "abstained", "tallied", "beliefs_stated", "game_ended",
)  # fmt: skip


@dataclass
class ReadTurn:
    game: int
    seq: int
    t: float
    day: int
    phase: Phase
    who: str
    solution: Solution
    call: CallKey | None
    """None in an imported game."""
    thought: str | None
    words: str | None = None
    coming_out: str | None = None
    claims: tuple[Claim, ...] = ()
    target: str | None = None
    options: tuple[str, ...] = ()
    beliefs: BeliefsStated | None = None
    marks: dict[str, TurnMark] = field(default_factory=dict)
    """One for each that this turn was an occasion of."""

    @property
    def abstained(self) -> bool:
        return self.words is None and self.target is None

    @property
    def earned(self) -> list[str]:
        return [name for name, mark in self.marks.items() if mark.earned]


class GameReading:
    """One game. Show it the events of `KINDS`, in order, up to the next game's `roles_dealt`."""

    def __init__(self, rules: WerewolfSettings, has_slots: bool, number: int = 1) -> None:
        self._rules, self.number = rules, number
        untold = (
            *(() if has_slots and rules.rounds else marks.OF_SPEECH),
            *(() if has_slots and rules.beliefs else marks.OF_BELIEFS),
        )
        self.marks = [name for name in marks.RULES if name not in untold]
        """Those that this log can tell."""
        self.dealt: Event | None = None
        self.ended: Event | None = None
        self.stakes: Stakes | None = None
        self.winner: str | None = None
        self._stated: dict[str, BeliefsStated] = {}
        self.names: dict[str, str] = {}
        self.roles: dict[str, Role] = {}
        self.turns: list[ReadTurn] = []
        self.counts: list[tuple[Event, Tallied]] = []
        self._players: dict[str, Player] = {}
        self._solutions: dict[str, Solution] = {}
        self._phases: dict[int, PhaseBegan] = {}
        self._answers: dict[str, tuple[CallKey, str | None]] = {}
        self._previous: Said | None = None

    def see(self, event: Event) -> None:
        data, who = event.data, event.actor or ""
        if type(data) is Arrived:
            self.names[who] = data.persona.name
        elif type(data) is RolesDealt:
            self.roles, self.stakes, self.dealt = data.roles, data.stakes, event
        elif type(data) is GameEnded:
            self.ended, self.winner = event, data.winner
        elif type(data) is RoleLearnt:
            self._players[who] = Player(Knowledge(who, data))
        elif type(data) is PhaseBegan:
            self._phases[event.seq], self._previous = data, None
        elif type(data) is Tallied:
            self.counts.append((event, data))
            self._mark_beliefs(data)
        elif who in self._players:
            self._follow(event, self._players[who])

    @property
    def liars(self) -> list[str]:
        return [who for who, player in self._players.items() if player.has_lied]

    def solution_of(self, who: str) -> Solution:
        if who not in self._solutions:
            self._solutions[who] = Solution(self._players[who].knowledge, self._rules)
        return self._solutions[who]

    def _follow(self, event: Event, player: Player) -> None:
        data, knowledge = event.data, player.knowledge
        if type(data) is Deliberated or (type(data) is Unanswered and data.call.purpose in PURPOSES.values()):
            self._answers[knowledge.me] = data.call, vars(data).get("thought")
        elif type(data) is BeliefsStated:
            self._stated[knowledge.me] = data
        elif type(data) is Said and not data.template and data.talk in self._phases:
            phase = self._phases[data.talk]
            turn = self._add_turn(event, phase.day, phase.phase)
            turn.words, turn.coming_out, turn.claims = data.words, data.slots.coming_out, data.slots.claims
            if phase.phase == "talk":
                self._mark(turn, marks.of_speech(player, data, self._previous, self.names))
            self._previous = data
        elif type(data) is Pointed:
            turn = self._add_turn(event, data.day, data.phase)
            turn.target = data.target
            options = targets(self._rules, data.phase, turn.who, knowledge.living, knowledge.dealt.allies)
            turn.options = tuple(options)
            self._mark(turn, marks.of_choice(player, data.phase, data.target, options, turn.solution, self.roles))
        elif type(data) is Abstained:
            self._add_turn(event, data.day, data.phase)
        elif event.kind in ("announced", "secret_learnt"):
            knowledge.observe(data)
            self._solutions.pop(knowledge.me, None)

    def _add_turn(self, event: Event, day: int, phase: Phase) -> ReadTurn:
        assert event.actor
        call, thought = self._answers.pop(event.actor, (None, None))
        self.turns.append(
            ReadTurn(
                self.number, event.seq, event.t, day, phase, event.actor, self.solution_of(event.actor), call, thought
            )
        )
        return self.turns[-1]

    def _mark(self, turn: ReadTurn, found: dict[str, TurnMark]) -> None:
        turn.marks |= {name: mark for name, mark in found.items() if name in self.marks}

    def _mark_beliefs(self, count: Tallied) -> None:
        """Once the phase is over, since a player's two answers can come in either order."""
        for turn in self.turns:
            if (turn.day, turn.phase) == (count.day, count.phase) and (stated := self._stated.get(turn.who)):
                player, turn.beliefs = self._players[turn.who], stated
                self._mark(turn, marks.of_beliefs(player, stated, turn.phase, turn.target, turn.options, turn.solution))
        self._stated = {}


class GamesReading:
    """All the games of a run. Show it the events of `KINDS`, in order."""

    def __init__(self, rules: WerewolfSettings, has_slots: bool) -> None:
        self._rules, self._has_slots = rules, has_slots
        self._latest = GameReading(rules, has_slots)
        self.marks, self.names = self._latest.marks, self._latest.names
        self.games: list[GameReading] = []

    def see(self, event: Event) -> None:
        if type(event.data) is RolesDealt:
            self._latest = GameReading(self._rules, self._has_slots, len(self.games) + 1)
            self._latest.names = self.names
            self.games.append(self._latest)
        self._latest.see(event)
