"""Werewolf as a whole run, and the way from a player's answer to the host of either sort of game."""

from collections.abc import Sequence

from body_bridge.senses.looking import look
from body_bridge.senses.witnessing import wake
from brain.messages import Reaction
from brain.questions.card import FOR_A_GAME
from folkmoot.engine.circle import check_earshot, seat_in_circle
from folkmoot.engine.context import SCENARIO_TIMER, SimulationContext, on_answer
from folkmoot.engine.scenario import SCENARIOS, Scenario
from folkmoot.scenarios.werewolf.events import PhaseBegan
from folkmoot.scenarios.werewolf.hosting import DAWN, OPEN, PAUSE_SECONDS, Host, WerewolfState, new_game
from folkmoot.scenarios.werewolf.rules import BELIEFS, PURPOSES
from folkmoot.scenarios.werewolf.settings import WerewolfSettings
from folkmoot.scenarios.werewolf.village import gathering  # noqa: F401 - it registers the intervention
from folkmoot.scenarios.werewolf.village.host import VillageHost
from ledgers.calls import Answer
from ledgers.events import Event
from ledgers.events.percepts import FellAsleep
from ledgers.events.scores import GameEnded
from ledgers.features import StateKey
from world_configs.settings import Settings

_MORNING, _MIDNIGHT = 0.1, 0.75
_STATE = StateKey("scenario", WerewolfState)


class ScenarioHost(Host):
    """The sun follows the game, those who have no turn at night sleep, and deaths are real."""

    def __init__(self, context: SimulationContext) -> None:
        table = _STATE.get(context.state)
        assert table
        super().__init__(context, table)

    def later(self, seconds: float, about: int) -> None:
        self.context.set_timer(seconds, SCENARIO_TIMER, about=about)

    def before_night_phase(self) -> None:
        self._keep_awake(self.table.turns)

    def close_phase(self) -> None:
        if self.game.phase == "attack":
            self._keep_awake(())
        self.kill(doomed) if (doomed := self.count()) else self.after_phase()

    def after_phase(self) -> None:
        self.later(PAUSE_SECONDS, DAWN) if self.game.phase == "talk" else self._announce()

    def on_dawn(self) -> None:
        self.context.world.stage.set_time(_MORNING)
        for who in self.context.lives:
            wake(self.context.senses, who)
        self._announce()

    def _announce(self) -> None:
        if self.game.phase == "talk" or self.herald.news:
            for who in self.context.lives:
                look(self.context.senses, who)
        self.herald.announce(self.context.log)
        self.table.is_over = self.game.is_over
        self.later(PAUSE_SECONDS, OPEN)

    def _keep_awake(self, movers: Sequence[str]) -> None:
        """Nobody looks about at night, so those who are awake together learn nothing by it."""
        context = self.context
        if all(context.residents[who].awake for who in context.lives):
            context.world.stage.set_time(_MIDNIGHT)
        for who in context.lives:
            resident = context.residents[who]
            if resident.awake and who not in movers:
                resident.awake = False
                context.log(who, FellAsleep(in_bed=False))
        for who in movers:
            wake(context.senses, who)


class WerewolfScenario(Scenario):
    deaths = {"executed": "{actor} was executed", "attacked": "{actor} was killed in the night"}

    def check(self, settings: Settings) -> None:
        WerewolfSettings.of(settings).roles_for(settings.villagers)
        check_earshot(settings)

    def set_up(self, context: SimulationContext, began: int) -> None:
        seat_in_circle(context, began)
        table = new_game(context.settings, list(context.lives))
        _STATE.set(context.state, table)
        for who in context.lives:
            context.ask(who, "card", FOR_A_GAME)
        table.herald.deal(context.log, began)
        _begin_once_cards_are_in(context)

    def on_timer(self, context: SimulationContext, about: int) -> None:
        ScenarioHost(context).on_timer(about)

    def on_answer(self, context: SimulationContext, who: str, purpose: str, reaction: Reaction) -> None:
        if purpose == "card":
            _begin_once_cards_are_in(context)

    def on_death(self, context: SimulationContext, death: Event) -> None:
        host = ScenarioHost(context)
        if death.actor != host.table.doomed:  # such as by hunger: the game is void
            context.log(None, GameEnded(), death.seq)
            host.table.is_over = True
        else:
            host.table.doomed = None
            host.after_phase()

    def is_over(self, context: SimulationContext) -> bool:
        return ScenarioHost(context).table.is_over

    def day_after(self, event: Event) -> int | None:
        return event.data.day if type(event.data) is PhaseBegan else None


def _begin_once_cards_are_in(context: SimulationContext) -> None:
    if not any("card" in life.asking for life in context.lives.values()):
        ScenarioHost(context).later(PAUSE_SECONDS, OPEN)


def _on_answer(context: SimulationContext, answer: Answer, reaction: Reaction, decided: int | None) -> None:
    host = ScenarioHost(context) if context.settings.scenario == "werewolf" else VillageHost(context)
    host.go_on() if answer.key.purpose == BELIEFS else host.take_turn(answer.key.villager, reaction)


SCENARIOS.add("werewolf", WerewolfScenario)
for _purpose in (*PURPOSES.values(), BELIEFS):
    on_answer(_purpose)(_on_answer)
