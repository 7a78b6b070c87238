"""Staging a deed. Its cast is stopped, and put where nobody else can see. The ordinary gate then decides who sees."""

from dataclasses import dataclass, field
from itertools import islice

from body_bridge.body import Walk
from body_bridge.senses.looking import look
from body_bridge.senses.witnessing import show
from folkmoot.engine import actions
from folkmoot.engine.context import SimulationContext, TimerKind
from folkmoot.engine.state import Timer
from folkmoot.studies.interventions.base import DueIntervention, carried_of, intervention, move_goods
from ledgers.events.parts import News
from ledgers.events.studies import Moved, Staged
from ledgers.features import StateKey
from ledgers.items import Goods
from ledgers.space import Position, ring_offsets

_STOPPING_SECONDS, _HELD_SECONDS = 0.1, 2
_RADIUS_M, _SEARCH_M, _SITES_TRIED = 2, 60, 4000
_MARGIN_M = 4
"""Others may come this much nearer before the deed is done."""
_STOPPED = TimerKind("staging")


@dataclass
class PendingDeed:
    news: News
    cast: list[str]
    """The victim, the doer, and the witnesses."""
    site: Position
    goods: Goods | None


@dataclass
class StagingState:
    pending: dict[int, PendingDeed] = field(default_factory=dict)
    """By the `intervened` of each."""


_STATE = StateKey("staging", StagingState)


@intervention("stage")
def stage(due: DueIntervention) -> None:
    context, deed = due.context, due.entry.deed
    assert deed
    if len(parties := due.parties(deed)) < 2:
        due.log(done=False)
        return
    news = News(doer=parties[0], verb=deed.did, victim=parties[1])
    cast = list(dict.fromkeys([news.victim, news.doer, *due.who]))
    place = context.senses.around.position_of(news.victim) if news.victim in context.lives else None
    due.missed |= {who: why for who in cast if (why := why_not_at_hand(context, who, place))}
    cast, due.who = ([who for who in each if who not in due.missed] for each in (cast, cast[2:]))
    goods = _loot(context, news.victim, due.entry.goods) if news.verb == "stole_from" else None
    site = None if due.missed.keys() & parties else _secluded_site(context, cast)
    if not due.missed.keys() & parties and (goods == {} or site is None):
        due.missed[news.victim] = "nothing to steal" if site else "no place out of others' sight"
    cause = due.log(done=news.victim not in due.missed and site is not None, news=news)
    if site and news.victim not in due.missed:
        _STATE.of(context.state).pending[cause] = PendingDeed(news, cast, site, goods)
        _stop(context, cast, cause)
        context.set_timer(_STOPPING_SECONDS, _STOPPED, about=cause)


def why_not_at_hand(context: SimulationContext, who: str, place: Position | None) -> str | None:
    """Why an intervention cannot bring this villager to a place, if it cannot."""
    if (life := context.lives.get(who)) is None or context.residents[who].doom:
        return "dead"
    if life.seated or life.engaged or any(who in each.cast for each in _STATE.of(context.state).pending.values()):
        return "busy"
    walk, position_of = life.doing.primitive if life.doing else None, context.senses.around.position_of
    is_away = place and context.senses.is_across_the_sea(position_of(who), place)
    return "at sea or across it" if is_away or (type(walk) is Walk and walk.boat) else None


def _loot(context: SimulationContext, victim: str, wanted: Goods | None) -> Goods:
    """Without goods in the settings, one of whatever the victim has most of."""
    inventory = context.residents[victim].inventory
    most = sorted(inventory, key=lambda item: (-inventory[item], item))[:1]
    return carried_of(context, victim, wanted or dict.fromkeys(most, 1))


def _secluded_site(context: SimulationContext, cast: list[str]) -> Position | None:
    """The level ground nearest to the victim that is out of the range of all who are not in the cast."""
    senses, start = context.senses, context.senses.around.position_of(cast[0])
    clearance_m = context.settings.senses.witness_m + _RADIUS_M + _MARGIN_M
    for site in islice(senses.around.level_sites(start, _RADIUS_M, _SEARCH_M), _SITES_TRIED):
        is_secluded = all(who in cast for who, _ in senses.around.people_near(site, clearance_m))
        if is_secluded and not (
            senses.claims.covering(site, margin=_RADIUS_M) or senses.is_across_the_sea(site, start)
        ):
            return site
    return None


def _stop(context: SimulationContext, cast: list[str], cause: int) -> None:
    for who in cast:
        actions.hold(context, who, _HELD_SECONDS, cause)


@_STOPPED
def _on_stopped(context: SimulationContext, timer: Timer) -> None:
    pending, cause = _STATE.of(context.state).pending, timer.about
    deed = pending[cause]
    cast = [who for who in deed.cast if who in context.lives]
    _stop(context, cast, cause)
    if any(context.lives[who].doing for who in cast):
        context.set_timer(_STOPPING_SECONDS, _STOPPED, about=cause)
        return
    del pending[cause]
    if cast[:2] != deed.cast[:2]:  # one of the two has died meanwhile
        return
    for who, (dx, dz) in zip(cast, [(0, 0), *ring_offsets(len(cast) - 1, _RADIUS_M)], strict=True):
        context.world.stage.seat(who, deed.site.shifted(dx, 0, dz))
        context.log(who, Moved(at=context.senses.around.position_of(who)), cause)
    for who in cast:
        look(context.senses, who)
    _perform(context, deed, cause)


def _perform(context: SimulationContext, deed: PendingDeed, cause: int) -> None:
    doer, victim, goods = deed.news.doer, deed.news.victim, None
    if deed.news.verb == "killed":  # the world reports the death, and that is shown as the killing
        context.residents[victim].doom, context.residents[victim].staged_killer = ("staged", cause), doer
        context.world.stage.kill(victim)
        return
    if deed.goods:
        wanted = carried_of(context, victim, deed.goods)
        goods = move_goods(context, victim, wanted, gives=False, why="staged", cause=cause)
        move_goods(context, doer, goods, gives=True, why="staged", cause=cause)
    at = context.senses.around.position_of(victim)
    staged = Staged(doer=doer, did=deed.news.verb, victim=victim, at=at, goods=goods)
    show(context.senses, context.log(None, staged, cause))
