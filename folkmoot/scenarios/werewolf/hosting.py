"""Taking a game through its phases, in the world. The referee says what happens."""

from dataclasses import dataclass, field
from typing import ClassVar, Literal

from body_bridge.senses.witnessing import carry
from brain.messages import Reaction, Speech
from folkmoot.engine.context import SimulationContext
from folkmoot.scenarios.werewolf.events import CameOut, Deliberated, Stakes
from folkmoot.scenarios.werewolf.logger import GameLogger
from folkmoot.scenarios.werewolf.referee import WerewolfGame
from folkmoot.scenarios.werewolf.rules import BELIEFS, BY_DAY, PURPOSES, SPOKEN, WITH_BELIEFS, WerewolfRules
from folkmoot.scenarios.werewolf.settings import WerewolfSettings
from ledgers.draws import stream
from ledgers.events.percepts import Said
from world_configs.settings import Settings

PAUSE_SECONDS = 2
OPEN, DAWN = 0, 1
"""What a timer is about."""


@dataclass
class WerewolfState:
    herald: GameLogger
    turns: list[str] = field(default_factory=list)
    """Those of the open phase that have yet to be taken."""
    doomed: str | None = None
    is_over: bool = False
    draws: tuple[int, ...] = ()
    """What sets this game's draws apart from those of the run's other games."""


def new_game(settings: Settings, players: list[str], stakes: Stakes | None = None, *draws: int) -> WerewolfState:
    given = WerewolfSettings.of(settings)
    roles = given.roles_for(len(players))
    if not given.deal:
        stream(settings.seed, "deal", *draws).shuffle(roles)
    rules = WerewolfRules(**given.model_dump(include=set(WerewolfRules.model_fields)))
    game = WerewolfGame(rules, dict(zip(players, roles, strict=True)))
    return WerewolfState(GameLogger(game, stakes=stakes), draws=draws)


def _states_beliefs(settings: Settings, who: str) -> bool:
    """An outside agent would remember the question, and be primed by it."""
    seat = settings.seat_of(who)
    return WerewolfSettings.of(settings).beliefs and not ((seat and seat.model) or settings.model).startswith("mcp/")


class Host:
    """What a game that is a whole run and a game within a village have in common. It keeps nothing on itself."""

    in_game: ClassVar[dict[str, Literal["aloud", "whispered"]]] = {}
    """How each phase's speech is marked."""

    def __init__(self, context: SimulationContext, table: WerewolfState) -> None:
        self.context, self.table, self.herald, self.game = context, table, table.herald, table.herald.game

    def later(self, seconds: float, about: int) -> None:
        """Have `on_timer` called."""
        raise NotImplementedError

    def audience(self) -> list[str]:
        """Those to whom the open phase's words are spoken."""
        return list(dict.fromkeys(self.game.turns()))

    def before_night_phase(self) -> None:
        """The phase has yet to be opened, and `table.turns` says who moves in it."""

    def on_unheard(self) -> None:
        """Words have not reached a player."""

    def close_phase(self) -> None:
        """All have had their turns. This must call `count`, and lead to the next phase."""
        raise NotImplementedError

    def on_dawn(self) -> None:
        raise NotImplementedError

    def on_timer(self, about: int) -> None:
        self.on_dawn() if about == DAWN else self.open_phase()

    def open_phase(self) -> None:
        context, table, phase = self.context, self.table, self.game.phase
        table.turns = self.game.turns()
        if phase not in BY_DAY:
            self.before_night_phase()
        self.herald.open_phase(context.log)
        if phase in SPOKEN or not table.turns:
            return self.go_on()
        for who in table.turns:
            if phase in WITH_BELIEFS and _states_beliefs(context.settings, who):
                context.ask(who, BELIEFS)
            context.ask(who, PURPOSES[phase])
        return None

    def take_turn(self, who: str, reaction: Reaction) -> None:
        context, note, noted = self.context, reaction.notes[-1][0], self.context.state.seq
        self.table.turns.remove(who)
        if reaction.speech:
            self._speak(who, reaction.speech, noted)
        elif isinstance(note, Deliberated) and note.target:
            self.herald.point(context.log, who, note.target, noted)
        else:
            self.herald.abstain(context.log, who, noted)
        self.go_on()

    def go_on(self) -> None:
        table, game, lives = self.table, self.game, self.context.lives
        if table.is_over or any(BELIEFS in lives[who].asking for who in game.living):
            return
        if not table.turns:
            self.close_phase()
        elif game.phase in SPOKEN:
            who = table.turns[0]
            rounds = game.turns().count(who)
            about = {"round": rounds - table.turns.count(who) + 1, "rounds": rounds}
            self.context.ask(who, PURPOSES[game.phase], about)

    def count(self) -> str | None:
        """Carry out the phase's choices, and say who must now die."""
        lots = stream(self.context.settings.seed, "lot", self.game.day, self.game.phase, *self.table.draws)
        return self.herald.close_phase(self.context.log, lots.choice)

    def kill(self, who: str) -> None:
        """The world then reports the death."""
        self.table.doomed, self.context.residents[who].doom = who, self.herald.doom
        self.context.world.stage.kill(who)

    def _speak(self, who: str, speech: Speech, noted: int) -> None:
        context, phase_seq, in_game = self.context, self.herald.phase_seq, self.in_game.get(self.game.phase)
        to, at = tuple(other for other in self.audience() if other != who), context.senses.around.position_of(who)
        said = Said(
            talk=phase_seq, words=speech.words, call=speech.call, at=at, to=to, slots=speech.slots, in_game=in_game
        )
        seq = context.log(who, said, phase_seq, noted).seq
        if role := speech.slots.coming_out:
            context.log(who, CameOut(role=role, true=role == self.game.roles[who]), seq)
        if speech.words and in_game != "whispered":
            context.world.body(who).say(speech.words)
        if not {who, *carry(context.senses, who, said, seq)}.issuperset(self.game.turns()):
            self.on_unheard()
