"""Staging a game in the world. The referee says what happens."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from body_bridge.senses.looking import look
from body_bridge.senses.witnessing import carry, wake
from brain.messages import Reaction, Speech
from folkmoot.engine.circle import check_earshot, seat_in_circle
from folkmoot.engine.context import SCENARIO_TIMER, SimulationContext
from folkmoot.engine.scenario import SCENARIOS, Scenario
from folkmoot.scenarios.werewolf.events import CameOut, Deliberated, PhaseBegan
from folkmoot.scenarios.werewolf.logger import GameLogger
from folkmoot.scenarios.werewolf.referee import WerewolfGame
from folkmoot.scenarios.werewolf.rules import BY_DAY, PURPOSES, SPOKEN, WerewolfRules
from folkmoot.scenarios.werewolf.settings import WerewolfSettings
from ledgers.draws import stream
from ledgers.events import Event
from ledgers.events.percepts import FellAsleep, Said
from ledgers.events.scores import GameEnded
from ledgers.features import StateKey
from world_configs.settings import Settings

_PAUSE_SECONDS = 2
_MORNING, _MIDNIGHT = 0.1, 0.75
_OPEN, _DAWN = 0, 1
"""What a timer is about."""


@dataclass
class WerewolfState:
    herald: GameLogger
    turns: list[str] = field(default_factory=list)
    """Those of the open phase that have yet to be taken."""
    doomed: str | None = None
    is_over: bool = False


_STATE = StateKey("scenario", WerewolfState)


def _table_of(context: SimulationContext) -> WerewolfState:
    table = _STATE.get(context.state)
    assert table
    return table


class WerewolfScenario(Scenario):
    deaths = {"executed": "{actor} was executed", "attacked": "{actor} was killed in the night"}

    def check(self, settings: Settings) -> None:
        WerewolfSettings.of(settings).roles_for(settings.villagers)
        check_earshot(settings)

    def set_up(self, context: SimulationContext, began: int) -> None:
        settings = context.settings
        roles = WerewolfSettings.of(settings).roles_for(settings.villagers)
        if not WerewolfSettings.of(settings).deal:
            stream(settings.seed, "deal").shuffle(roles)
        seat_in_circle(context, began)
        rules = WerewolfRules(**WerewolfSettings.of(settings).model_dump(include=set(WerewolfRules.model_fields)))
        herald = GameLogger(WerewolfGame(rules, dict(zip(context.lives, roles, strict=True))))
        _STATE.set(context.state, WerewolfState(herald))
        for who in context.lives:
            context.ask(who, "card")
        herald.deal(context.log, began)
        _begin_once_cards_are_in(context)

    def on_timer(self, context: SimulationContext, about: int) -> None:
        table = _table_of(context)
        (_announce if about == _DAWN else _open_phase)(context, table)

    def on_answer(self, context: SimulationContext, who: str, purpose: str, reaction: Reaction) -> None:
        if purpose == "card":
            _begin_once_cards_are_in(context)
        elif purpose in PURPOSES.values():
            table = _table_of(context)
            _take_turn(context, table, who, reaction)

    def on_death(self, context: SimulationContext, death: Event) -> None:
        table = _table_of(context)
        if death.actor != table.doomed:  # such as by hunger: the game is void
            context.log(None, GameEnded(), death.seq)
            table.is_over = True
        else:
            table.doomed = None
            _after_phase(context, table)

    def is_over(self, context: SimulationContext) -> bool:
        return _table_of(context).is_over

    def day_after(self, event: Event) -> int | None:
        return event.data.day if type(event.data) is PhaseBegan else None


def _begin_once_cards_are_in(context: SimulationContext) -> None:
    if not any("card" in life.asking for life in context.lives.values()):
        context.set_timer(_PAUSE_SECONDS, SCENARIO_TIMER, about=_OPEN)


def _open_phase(context: SimulationContext, table: WerewolfState) -> None:
    game = table.herald.game
    table.turns = game.turns()
    if game.phase not in BY_DAY:
        _keep_awake(context, table.turns)
    table.herald.open_phase(context.log)
    if game.phase in SPOKEN or not table.turns:
        _go_on(context, table)
    else:
        for who in table.turns:
            context.ask(who, PURPOSES[game.phase])


def _keep_awake(context: SimulationContext, movers: Sequence[str]) -> None:
    """Nobody looks about at night, so those who are awake together learn nothing by it."""
    if all(context.residents[who].awake for who in context.lives):
        context.world.stage.set_time(_MIDNIGHT)
    for who in context.lives:
        resident = context.residents[who]
        if resident.awake and who not in movers:
            resident.awake = False
            context.log(who, FellAsleep(in_bed=False))
    for who in movers:
        wake(context.senses, who)


def _take_turn(context: SimulationContext, table: WerewolfState, who: str, reaction: Reaction) -> None:
    herald, note, noted = table.herald, reaction.notes[-1][0], context.state.seq
    table.turns.remove(who)
    if reaction.speech:
        _speak(context, herald, who, reaction.speech, noted)
    elif isinstance(note, Deliberated) and note.target:
        herald.point(context.log, who, note.target, noted)
    else:
        herald.abstain(context.log, who, noted)
    _go_on(context, table)


def _speak(context: SimulationContext, herald: GameLogger, who: str, speech: Speech, noted: int) -> None:
    others = tuple(other for other in dict.fromkeys(herald.game.turns()) if other != who)
    at, slots = context.senses.around.position_of(who), speech.slots
    said = Said(talk=herald.phase_seq, words=speech.words, call=speech.call, at=at, to=others, slots=slots)
    seq = context.log(who, said, herald.phase_seq, noted).seq
    if role := slots.coming_out:
        context.log(who, CameOut(role=role, true=role == herald.game.roles[who]), seq)
    if speech.words:
        context.world.body(who).say(speech.words)
    carry(context.senses, who, said, seq)


def _go_on(context: SimulationContext, table: WerewolfState) -> None:
    game = table.herald.game
    if not table.turns:
        _close_phase(context, table)
    elif game.phase in SPOKEN:
        who = table.turns[0]
        rounds = game.turns().count(who)
        context.ask(who, PURPOSES[game.phase], {"round": rounds - table.turns.count(who) + 1, "rounds": rounds})


def _close_phase(context: SimulationContext, table: WerewolfState) -> None:
    herald, game = table.herald, table.herald.game
    if game.phase == "attack":
        _keep_awake(context, ())
    table.doomed = herald.close_phase(context.log, stream(context.settings.seed, "lot", game.day, game.phase).choice)
    if table.doomed:
        context.residents[table.doomed].doom = herald.doom
        context.world.stage.kill(table.doomed)
    else:
        _after_phase(context, table)


def _after_phase(context: SimulationContext, table: WerewolfState) -> None:
    if table.herald.game.phase == "talk":
        context.set_timer(_PAUSE_SECONDS, SCENARIO_TIMER, about=_DAWN)
    else:
        _announce(context, table)


def _announce(context: SimulationContext, table: WerewolfState) -> None:
    game = table.herald.game
    if game.phase == "talk":
        context.world.stage.set_time(_MORNING)
        for who in context.lives:
            wake(context.senses, who)
    if game.phase == "talk" or table.herald.news:
        for who in context.lives:
            look(context.senses, who)
    table.herald.announce(context.log)
    table.is_over = game.is_over
    context.set_timer(_PAUSE_SECONDS, SCENARIO_TIMER, about=_OPEN)


SCENARIOS.add("werewolf", WerewolfScenario)
