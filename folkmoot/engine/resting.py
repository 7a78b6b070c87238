"""Ending a wait or a sleep early, because something has happened to the villager."""

from body_bridge.body import Sleep, Walk
from body_bridge.senses.looking import look
from body_bridge.skills.base import SKILLS
from body_bridge.skills.steps import Watch
from folkmoot.engine.context import SimulationContext, TimerKind
from folkmoot.engine.state import Timer
from ledgers.events.percepts import Knocked

_CHECK = TimerKind("watch")
_COMPANY_SECONDS, _HUNGER_SECONDS = 5, 30
"""How often a resting villager looks out for others, and otherwise how often its hunger is checked."""
_HUNGRY_AT = (4, 0)
"""Falling to either of these food points ends a rest."""


def begin_watch(context: SimulationContext, who: str, watch: Watch) -> None:
    action = context.lives[who].action
    assert action
    action.watch = watch
    context.set_timer(_COMPANY_SECONDS if watch.company else _HUNGER_SECONDS, _CHECK, who, action.seq)


def disturb(context: SimulationContext, who: str, reason: str, *cause: int) -> None:
    """End the villager's long wait or its sleep, if it is in one. Mechanisms call this too."""
    action = context.lives[who].action
    if action and action.watch:
        _cut_short(context, who, reason, cause)


def after_gift(context: SimulationContext, who: str, giving: int) -> None:
    life = context.lives.get(who)
    if life and life.action and life.action.watch and life.action.watch.gifts:
        _cut_short(context, who, "handed_something", (giving,))


def after_talk(context: SimulationContext, who: str, left: int) -> None:
    option = context.lives[who].option
    if option and SKILLS[option].ends_with_talk:
        _cut_short(context, who, "talk_over", (left,))


def knock(context: SimulationContext, visitor: str, who: str) -> None:
    """One who is at leisure gets to decide again."""
    life = context.lives.get(who)
    if life and context.residents[who].awake:
        context.senses.introduce(who, [visitor])
        knocked = Knocked(who=visitor, at=context.senses.around.position_of(visitor))
        seq = context.log(who, knocked, context.lives[visitor].last_action).seq
        if life.option and SKILLS[life.option].attention == "at_leisure":
            _cut_short(context, who, "knock", (seq,))


def rouse(context: SimulationContext, who: str) -> None:
    """Wake a sleeper for a moment. Its action goes on, so it soon lies down again."""
    life = context.lives.get(who)
    if life and life.doing and type(life.doing.primitive) is Sleep:
        context.world.body(who).stop()


def _cut_short(context: SimulationContext, who: str, reason: str, cause: tuple[int, ...]) -> None:
    """`actions.proceed` logs the ending, once the body has stopped and any talk is over."""
    life = context.lives[who]
    assert life.action
    life.action.cut_short = life.action.cut_short or (reason, cause)
    life.waiting, context.ready[who] = 0, None
    if life.doing and type(life.doing.primitive) in (Sleep, Walk) and not life.doing.makes_room_for:
        context.world.body(who).stop()


@_CHECK
def _on_check(context: SimulationContext, timer: Timer) -> None:
    who, action = timer.who, context.lives[timer.who].action
    if action is None or action.seq != timer.about or action.watch is None:
        return
    food = context.world.body(who).state().food
    if any(food <= level < action.performance.start.me.food for level in _HUNGRY_AT):
        disturb(context, who, "hungry")
    elif action.watch.company and _sees_someone_new(context, who):
        disturb(context, who, "someone_came")
    else:
        begin_watch(context, who, action.watch)


def _sees_someone_new(context: SimulationContext, who: str) -> bool:
    view = context.residents[who].view
    before = set(view.people)
    look(context.senses, who)
    return not before.issuperset(view.people)
