"""A game among villagers, while the others' life goes on. Nobody sleeps in its nights, and the sun goes its way."""

from dataclasses import dataclass
from typing import Any

from body_bridge.senses.looking import look
from folkmoot.engine.context import SimulationContext, TimerKind
from folkmoot.engine.state import Timer
from folkmoot.scenarios.werewolf.events import GameWatched, RolesShown, Stakes
from folkmoot.scenarios.werewolf.hosting import DAWN, OPEN, PAUSE_SECONDS, Host, WerewolfState, new_game
from folkmoot.scenarios.werewolf.rules import BELIEFS, PURPOSES
from ledgers.events.parts import AT_PLAY
from ledgers.events.scores import GameEnded
from ledgers.features import StateKey
from ledgers.space import Position

_DUE = TimerKind("werewolf")


@dataclass
class Guest:
    """One who has been called."""

    seat: Position
    summons: int
    stalls: int = 0
    """Its walks in a row that led nowhere."""
    walked_from: Position | None = None


@dataclass
class Evening:
    """From the call to the end of the game."""

    cause: int
    called: float
    middle: Position
    stakes: Stakes
    guests: dict[str, Guest]
    """Those who are on their way or in the circle, in seat order."""
    table: WerewolfState | None = None
    ticket: int = 0
    """That of the one timer that counts."""
    phase_ends: float = 0.0
    """The earliest that the open phase of a night may."""
    victim: str | None = None
    """That of the night, who dies at dawn."""


@dataclass
class Evenings:
    present: Evening | None = None
    calls: int = 0


EVENINGS = StateKey("werewolf", Evenings)


def let_go(context: SimulationContext, evening: Evening, who: str) -> None:
    del evening.guests[who]
    if life := context.lives.get(who):
        for purpose in (*PURPOSES.values(), BELIEFS):
            context.supersede(who, purpose, evening.cause)
        if life.doing:
            context.world.body(who).stop()
        life.engaged, context.ready[who] = None, None
        context.show_doing(who)


def show_onlookers(context: SimulationContext, evening: Evening, cause: int, **seen: Any) -> None:
    """What happens in the circle."""
    for who, standing in onlookers_of(context, evening, evening.middle).items():
        watched = GameWatched(at=evening.middle, circle=evening.middle, seen_from=standing, **seen)
        context.senses.introduce(who, [*watched.players, watched.dead, *watched.roles])
        context.log(who, watched, cause)


def onlookers_of(context: SimulationContext, evening: Evening, spot: Position) -> dict[str, Position]:
    senses, range_m = context.senses, context.settings.senses.hearing_m
    return {
        who: standing
        for who, standing in senses.around.people_near(spot, range_m)
        if who in context.lives and who not in evening.guests and senses.perceives(who, standing, spot, range_m)
    }


def begin_game(context: SimulationContext, evening: Evening) -> None:
    players, number = list(evening.guests), EVENINGS.of(context.state).calls
    evening.table = new_game(context.settings, players, evening.stakes, number)
    for who in players:
        context.lives[who].engaged = AT_PLAY
        context.show_doing(who)
    for who in players:
        context.senses.introduce(who, players)
        look(context.senses, who)
    host = VillageHost(context)
    show_onlookers(context, evening, host.herald.deal(context.log, evening.cause), what="start", players=tuple(players))
    host.later(PAUSE_SECONDS, OPEN)


class VillageHost(Host):
    in_game = {"talk": "aloud", "confer": "whispered"}

    def __init__(self, context: SimulationContext) -> None:
        evening = EVENINGS.of(context.state).present
        assert evening and evening.table
        super().__init__(context, evening.table)
        self.evening = evening

    def later(self, seconds: float, about: int) -> None:
        self.evening.ticket = self.context.set_timer(seconds, _DUE, about=about)

    def audience(self) -> list[str]:
        return list(self.evening.guests) if self.game.phase == "talk" else super().audience()

    def on_unheard(self) -> None:
        self.end(self.context.state.seq, is_played_out=False)

    def before_night_phase(self) -> None:
        """Each takes as long as it would with every role alive, so that no clock tells who is left."""
        wolves = [*self.game.roles.values()].count("wolf")
        turns = 1 if self.game.phase != "confer" else wolves * self.game.rules.confer_rounds * (wolves > 1)
        self.evening.phase_ends = self.context.now + turns * self.context.settings.think_time

    def close_phase(self) -> None:
        closed, doomed = self.game.phase, self.count()
        left = max(0.0, self.evening.phase_ends - self.context.now)
        if closed == "vote":
            self._put_out(doomed)
        elif self.game.phase == "talk":
            self.evening.victim = doomed
            self.later(left + PAUSE_SECONDS, DAWN)
        else:
            self.later(PAUSE_SECONDS if closed == "talk" else left, OPEN)

    def on_dawn(self) -> None:
        self._put_out(self.evening.victim)

    def _put_out(self, who: str | None) -> None:
        self.kill(who) if who and self.evening.stakes == "lives" else self.announce()

    def announce(self) -> None:
        context, game, evening = self.context, self.game, self.evening
        cause = self.herald.news[0] if self.herald.news else 0
        for who in evening.guests:
            look(context.senses, who)
        evening.victim = None
        told = self.herald.announce(context.log, [who for who in evening.guests if who in game.dead])
        assert told
        if cause:
            roles = {told.dead: told.role} if told.dead and told.role else {}
            show_onlookers(context, evening, cause, what=told.what, dead=told.dead, roles=roles)
        self.end(cause or self.herald.phase_seq) if game.is_over else self.later(PAUSE_SECONDS, OPEN)

    def holds(self, who: str) -> bool:
        """Whether, as far as anyone has been told, this player is still in the game."""
        return who in self.game.living or who == self.evening.victim

    def end(self, cause: int, is_played_out: bool = True) -> None:
        context, evening = self.context, self.evening
        winner, roles = (self.game.winner, self.game.roles) if is_played_out else (None, {})
        ended = context.log(None, GameEnded(winner=winner), cause).seq
        show_onlookers(context, evening, ended, what="end", winner=winner, roles=roles)
        for who in list(evening.guests):
            let_go(context, evening, who)
            if who in context.lives:
                context.log(who, RolesShown(winner=winner, roles=roles), ended)
        self.table.is_over, EVENINGS.of(context.state).present = True, None


@_DUE
def _on_due(context: SimulationContext, timer: Timer) -> None:
    evening = EVENINGS.of(context.state).present
    if evening and evening.ticket == timer.ticket:
        VillageHost(context).on_timer(timer.about)
