"""Playing a `Game` in the village's world: all who are asked move at once, and learn of the turn only by percepts."""

from dataclasses import dataclass, field
from typing import Any, TypeVar

from brain.messages import Reaction
from brain.questions.card import FOR_A_GAME
from folkmoot.engine.circle import check_earshot, seat_in_circle
from folkmoot.engine.context import SCENARIO_TIMER, SimulationContext
from folkmoot.engine.scenario import Scenario
from folkmoot.games import Game
from folkmoot.games.driver import GameDriver, GameMessage, options_for
from folkmoot.games.prompts import GameWording
from ledgers.calls import Json
from ledgers.errors import SetupError, quoted
from ledgers.events import Event, Note
from ledgers.events.games import GameAsked, GameBegan, GameExplained, GameMove, GameTold, GameTurn
from ledgers.events.parts import Intent
from ledgers.events.scores import GameEnded, Scored
from ledgers.features import StateKey
from world_configs.settings import Settings

_N = TypeVar("_N", bound=Note)


@dataclass
class LoggedMove:
    seq: int
    choice: Any


@dataclass
class TurnsState:
    game: Json = field(default_factory=dict)
    """The game's own `state`."""
    turn: int = 0
    awaited: list[str] = field(default_factory=list)
    predict: list[str] = field(default_factory=list)
    """Those who are asked for predictions after their move."""
    moves: dict[str, LoggedMove] = field(default_factory=dict)
    decided: dict[str, int] = field(default_factory=dict)
    """Where moves are errands: each player's latest `decided`."""
    over: bool = False


TURNS = StateKey("scenario", TurnsState)


class TurnsScenario(Scenario, new_hooks=True):
    """Plays a `Game`. A game that also moves bodies, as `tokens` does, overrides the hooks that this class adds."""

    fewest_players, most_players = 1, 40

    def __init__(self, game: type[Game]) -> None:
        self._game = game

    def options(self, settings: Settings) -> Json:
        return options_for(self._game, settings)

    def in_character(self, settings: Settings) -> bool:
        return True

    def check(self, settings: Settings) -> None:
        if not self.fewest_players <= settings.villagers <= self.most_players:
            raise SetupError(
                f"{quoted(settings.scenario)} takes {self.fewest_players} to {self.most_players} players, "
                f"not {settings.villagers}. Change --villagers."
            )
        self.check_stage(settings)

    def check_stage(self, settings: Settings) -> None:
        """The first turn is set up with stand-ins, so that a game's faults show before anything is spent."""
        check_earshot(settings)
        fixed = {number: person.name for number, person in enumerate(settings.people, 1)}
        players = [fixed.get(number) or f"Player {number}" for number in range(1, settings.villagers + 1)]
        driver = GameDriver(self._game, settings, self.options(settings), players, {})
        driver.begin()
        driver.rules(players[0])
        driver.turn = 1
        for player in players:
            driver.question(player)

    def set_stage(self, context: SimulationContext, began: int) -> Json:
        """Bring the players in, seated and acquainted. Returns the state that the game begins from."""
        seat_in_circle(context, began)
        return {}

    def errands(self, context: SimulationContext) -> dict[str, Intent]:
        return {}

    def carry_out(self, context: SimulationContext) -> None:
        """All have answered. This must lead to `close_turn`."""
        self.close_turn(context)

    def set_up(self, context: SimulationContext, began: int) -> None:
        state, in_character = TURNS.of(context.state), self.in_character(context.settings)
        state.game = self.set_stage(context, began)
        driver = self._driver(context)
        tellings, state.game = driver.begin(), driver.state
        game = context.settings.scenario
        cause = context.log(None, GameBegan(game=game, setup=driver.state), began).seq
        for who in context.lives:
            others, rules = (
                tuple(each for each in context.lives if each != who),
                driver.rules(context.residents[who].name),
            )
            context.log(who, GameExplained(game=game, rules=rules, others=others, persona=in_character), cause)
        self._tell(context, tellings, cause)
        for who, life in context.lives.items() if in_character else ():
            context.ask(who, "card", FOR_A_GAME if life.seated else None)
            if "card" in life.asking:
                state.awaited.append(who)
        if not state.awaited:
            self._open_turn(context)

    def on_answer(self, context: SimulationContext, who: str, purpose: str, reaction: Reaction) -> None:
        state = TURNS.of(context.state)
        if found := latest_note(context, reaction, GameMove):
            state.moves[who] = LoggedMove(found[0], found[1].choice)
            if who in state.predict:
                return context.ask(who, "predict")
        return self._await_no_more(context, who)

    def on_death(self, context: SimulationContext, death: Event) -> None:
        if death.actor and death.actor in TURNS.of(context.state).awaited:
            self._await_no_more(context, death.actor)

    def on_timer(self, context: SimulationContext, about: int) -> None:
        self.close_turn(context)

    def is_over(self, context: SimulationContext) -> bool:
        return TURNS.of(context.state).over

    def close_turn(self, context: SimulationContext) -> None:
        state, driver = TURNS.of(context.state), self._driver(context)
        moves = {who: state.moves[who].choice for who in context.residents if who in state.moves}
        tellings = driver.play({context.residents[who].name: move for who, move in moves.items()})
        state.game = driver.state
        played = GameTurn(turn=driver.turn, moves=moves, state=driver.state)
        cause = context.log(None, played, *(state.moves[who].seq for who in moves)).seq
        self.show(context, played, cause)
        self._tell(context, tellings, cause)
        if (scores := driver.scores()) is None:
            return self._open_turn(context)
        for who, resident in context.residents.items():
            context.log(who, Scored(score=scores[resident.name]), cause)
        context.log(None, GameEnded(), cause)
        state.over = True
        return None

    def show(self, context: SimulationContext, played: GameTurn, cause: int) -> None:
        """Let the players see whatever the world shows of a turn."""

    def _open_turn(self, context: SimulationContext) -> None:
        state = TURNS.of(context.state)
        state.turn, state.predict, state.moves = state.turn + 1, [], {}
        driver, errands = self._driver(context), self.errands(context)
        for who in context.lives:
            if question := driver.question(context.residents[who].name):
                asked = GameAsked(turn=driver.turn, words=question.words, choices=question.schema, errands=errands)
                context.log(who, asked)
                state.awaited.append(who)
                state.predict += [who] if question.predict else []
                context.ask(who, "move")
        if not state.awaited:  # even then a turn takes time, so that the run's duration ends any game
            context.set_timer(context.settings.think_time, SCENARIO_TIMER)

    def _await_no_more(self, context: SimulationContext, who: str) -> None:
        state = TURNS.of(context.state)
        state.awaited.remove(who)
        if not state.awaited:
            (self.carry_out if state.turn else self._open_turn)(context)

    def _tell(self, context: SimulationContext, tellings: list[GameMessage], cause: int) -> None:
        turn = TURNS.of(context.state).turn
        for telling in tellings:
            hearers = [who for who in context.lives if telling.to in (None, context.residents[who].name)]
            topic = (
                None
                if telling.to
                else context.prompts[GameWording].dated.format(turn=turn, words=telling.words).rstrip(".")
            )
            for who in hearers:
                others = tuple(each for each in hearers if each != who)
                told = GameTold(turn=turn, words=telling.words, facts=telling.facts, topic=topic, audience=others)
                context.log(who, told, cause)

    def _driver(self, context: SimulationContext) -> GameDriver:
        state, players = TURNS.of(context.state), [resident.name for resident in context.residents.values()]
        return GameDriver(self._game, context.settings, self.options(context.settings), players, state.game, state.turn)


def latest_note(context: SimulationContext, reaction: Reaction, sort: type[_N]) -> tuple[int, _N] | None:
    """A note of an answer that has just taken effect, after its `seq`."""
    notes = enumerate(reaction.notes, context.state.seq - len(reaction.notes) + 1)
    return next(((seq, note) for seq, (note, _) in notes if isinstance(note, sort)), None)
