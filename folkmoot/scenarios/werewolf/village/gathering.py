"""The intervention `werewolf`: calling villagers to the circle, and whatever keeps them from it or breaks it up."""

from itertools import islice
from typing import Literal

from body_bridge.body import Walk
from body_bridge.senses.effects import RunningPrimitive
from body_bridge.senses.looking import look
from body_bridge.skills.base import LEG_M
from folkmoot.engine import actions
from folkmoot.engine.circle import check_earshot, radius_m
from folkmoot.engine.context import ENGINE_HOOKS, EngineHooks, SharedPast, SimulationContext, TimerKind
from folkmoot.engine.state import Timer
from folkmoot.scenarios.werewolf.events import Dismissed, GameWatched, Summoned
from folkmoot.scenarios.werewolf.settings import WerewolfSettings
from folkmoot.scenarios.werewolf.village.host import (
    EVENINGS,
    Evening,
    Guest,
    VillageHost,
    begin_game,
    let_go,
    onlookers_of,
)
from folkmoot.studies.interventions.base import DueIntervention, intervention
from folkmoot.studies.interventions.staging import why_not_at_hand
from folkmoot.studies.schedule import ScheduleCheck
from ledgers.draws import stream
from ledgers.errors import SetupError
from ledgers.events import Event
from ledgers.events.parts import CALLED_TO_PLAY
from ledgers.events.percepts import Witnessed
from ledgers.space import Position, ring_offsets
from world_configs.settings import Settings
from world_configs.studies import EVERYONE, Intervention

_STEP = TimerKind("summons")
_STEP_SECONDS = 0.5
_WAITING_SECONDS = 180
_MOST_STALLS = 3
_SEARCH_M, _SITES_TRIED = 60, 4000
_AT_THE_SEAT_M = 1


@ENGINE_HOOKS.register
class WerewolfEngine(EngineHooks):
    order = 85

    def check(self, settings: Settings, past: SharedPast | None) -> None:
        check = ScheduleCheck(settings, past, "interventions")
        for number, entry in check.new:
            if entry.do == "werewolf":
                players = _players_expected(settings, entry, len(check.names))
                try:
                    WerewolfSettings.of(settings).roles_for(players, '"players" or "who"')
                    check_earshot(settings, players)
                except SetupError as error:
                    raise check.refuse(number, str(error)) from None

    def extra_calls(self, settings: Settings, living: int) -> int:
        """A game at its longest: one player is out each day, and every night's attack fails."""
        rules, calls = WerewolfSettings.of(settings), 0
        for entry in settings.interventions:
            if entry.do == "werewolf":
                players = _players_expected(settings, entry, living)
                wolves = rules.deal.count("wolf") or rules.roles.get("wolf", 0)
                a_night, each = 2 + wolves * (rules.confer_rounds + 1 + rules.beliefs), rules.rounds + 1 + rules.beliefs
                a_game = 1 + sum(alive * each + a_night for alive in range(3, players + 1))
                calls += a_game * entry.count_until(settings.duration)
        return calls

    def on_alarm(self, context: SimulationContext, alarm: Event) -> None:
        """A blow, or the sight of a killing, frees a guest. If it is still in the game, that is the end of it."""
        evening, who = EVENINGS.of(context.state).present, alarm.actor or ""
        if evening and who in evening.guests and type(alarm.data) is Witnessed and alarm.data.verb != "died":
            if evening.table and VillageHost(context).holds(who):
                VillageHost(context).end(alarm.seq, is_played_out=False)
            else:
                _dismiss(context, evening, who, "alarmed")

    def on_death(self, context: SimulationContext, death: Event) -> None:
        evening, who = EVENINGS.of(context.state).present, death.actor or ""
        if evening and who in evening.guests:
            let_go(context, evening, who)
            if (table := evening.table) and who == table.doomed:
                table.doomed = None
                VillageHost(context).announce()
            elif table and VillageHost(context).holds(who):
                VillageHost(context).end(death.seq, is_played_out=False)


def _most_named(settings: Settings, entry: Intervention, villagers: int) -> int:
    """A group, or all, may have grown by the time of the game."""
    names, people = entry.who or [EVERYONE], (*settings.people, *settings.strangers)
    if EVERYONE in names:
        return villagers + sum(
            each.count_until(settings.duration) for each in settings.interventions if each.do == "arrive"
        )
    return sum(max(1, sum(person.group == name for person in people)) for name in set(names))


def _players_expected(settings: Settings, entry: Intervention, villagers: int) -> int:
    return min(_most_named(settings, entry, villagers), entry.players or WerewolfSettings.of(settings).most_players)


def _can_play(settings: Settings, players: int) -> bool:
    try:
        WerewolfSettings.of(settings).roles_for(players)
        check_earshot(settings, players)
    except SetupError:
        return False
    return True


@intervention("werewolf")
def call(due: DueIntervention) -> None:
    context, entry, evenings, (dx, dz) = (
        due.context,
        due.entry,
        EVENINGS.of(due.context.state),
        due.entry.near or (0, 0),
    )
    settings, near = context.settings, context.world.origin.shifted(dx, 0, dz)
    named = due.who if entry.who else list(context.lives)
    unfit = {who: why for who in named if (why := why_not_at_hand(context, who, near) or _if_child(context, who))}
    fit = [who for who in named if who not in unfit]
    due.missed |= unfit if entry.who and EVERYONE not in entry.who else {}
    evenings.calls += 1
    count = min(len(fit), entry.players or WerewolfSettings.of(settings).most_players)
    due.who = stream(settings.seed, "players", evenings.calls).sample(fit, count) if count < len(fit) else fit
    middle = None if evenings.present else _free_site(context, near, radius_m(count))
    if middle is None or not _can_play(settings, count):
        why = "another game is under way" if evenings.present else "too few can come" if middle else "no level ground"
        due.missed["the game"] = why
        due.log(done=False)
        return
    evening = evenings.present = Evening(due.log(), context.now, middle, entry.stakes or "none", {})
    for who, (dx, dz) in zip(due.who, ring_offsets(count, radius_m(count)), strict=True):
        context.lives[who].engaged, seat = CALLED_TO_PLAY, middle.shifted(dx, 0, dz)
        evening.guests[who] = Guest(
            seat, context.log(who, Summoned(seat=seat, stakes=evening.stakes), evening.cause).seq
        )
    for who, guest in evening.guests.items():
        actions.interrupt(context, who, "interrupted", guest.summons)
        context.show_doing(who)
    _tell_bystanders(context, evening)
    evening.ticket = context.set_timer(_STEP_SECONDS, _STEP)


def _tell_bystanders(context: SimulationContext, evening: Evening) -> None:
    """Whoever is in earshot of someone who is called hears the call."""
    for called in evening.guests:
        at = context.senses.around.position_of(called)
        for who, standing in onlookers_of(context, evening, at).items():
            context.senses.introduce(who, [called])
            heard = GameWatched(what="call", at=at, circle=evening.middle, seen_from=standing, players=(called,))
            context.log(who, heard, evening.cause)


def _if_child(context: SimulationContext, who: str) -> str | None:
    return "a child" if context.residents[who].child else None


def _free_site(context: SimulationContext, near: Position, radius: int) -> Position | None:
    sites = islice(context.senses.around.level_sites(near, radius, _SEARCH_M), _SITES_TRIED)
    return next((site for site in sites if not context.senses.claims.covering(site, margin=radius + 1)), None)


@_STEP
def _on_step(context: SimulationContext, timer: Timer) -> None:
    evening = EVENINGS.of(context.state).present
    if evening is None or evening.ticket != timer.ticket:
        return
    is_late, coming = context.now - evening.called >= _WAITING_SECONDS, False
    for who, guest in list(evening.guests.items()):
        life, at = context.lives[who], context.senses.around.position_of(who)
        if not life.doing and at.distance_to(guest.seat) <= _AT_THE_SEAT_M:
            continue
        if not (life.doing or life.held_by):
            guest.stalls, guest.walked_from = guest.stalls + 1 if at == guest.walked_from else 0, at
        if is_late or guest.stalls >= _MOST_STALLS:
            _dismiss(context, evening, who, "no_way")
            continue
        coming = True
        if not (life.doing or life.held_by):
            look(context.senses, who)
            walk = Walk(guest.seat, within=max(0.0, at.distance_to(guest.seat) - LEG_M))
            life.doing = RunningPrimitive(walk, guest.summons, context.now, at)
            context.world.body(who).begin(walk)
    if coming:
        evening.ticket = context.set_timer(_STEP_SECONDS, _STEP)
    elif _can_play(context.settings, len(evening.guests)):
        begin_game(context, evening)
    else:
        for who in list(evening.guests):
            _dismiss(context, evening, who, "too_few")
        EVENINGS.of(context.state).present = None


def _dismiss(
    context: SimulationContext, evening: Evening, who: str, why: Literal["no_way", "alarmed", "too_few"]
) -> None:
    context.log(who, Dismissed(why=why), evening.guests[who].summons)
    let_go(context, evening, who)
