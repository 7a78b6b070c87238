"""From a decision to its one ending: running a skill's steps on a body."""

from collections.abc import Callable
from typing import Literal, get_args

from body_bridge import body
from body_bridge.body import Outcome, Primitive
from body_bridge.senses.effects import RunningPrimitive, report_outcome, report_start
from body_bridge.senses.looking import look
from body_bridge.senses.searching import answer, people_on, politely, spot_aside
from body_bridge.skills import steps
from body_bridge.skills.base import SKILLS
from body_bridge.skills.execution import SkillExecution
from body_bridge.skills.steps import Ending, Report
from brain.messages import Reaction
from folkmoot.engine import conversation, handovers, resting
from folkmoot.engine.context import SimulationContext, TimerKind, on_answer
from folkmoot.engine.state import RunningAction, Timer, VillagerState
from ledgers.calls import Answer
from ledgers.events.parts import Intent
from ledgers.events.percepts import ActionBegan, ActionEnded

_QUERIES = frozenset(get_args(steps.Query))
_IDLE_SECONDS = 20
_MOMENT_SECONDS = 2
"""How long it takes to rouse a sleeper, or to ask for room."""
_PAUSE_OVER = TimerKind("rouse")


@on_answer("decide")
def _on_decision(context: SimulationContext, answer: Answer, reaction: Reaction, decided: int | None) -> None:
    begin(context, answer.key.villager, reaction.intent, decided)


@on_answer("write")
def _on_writing(context: SimulationContext, answer: Answer, reaction: Reaction, decided: int | None) -> None:
    if action := context.lives[answer.key.villager].action:
        action.words_call, action.rule = answer.key, reaction.posted
        context.report(answer.key.villager, words=reaction.writing or None)


@_PAUSE_OVER
def _on_pause_over(context: SimulationContext, timer: Timer) -> None:
    end_pause(context, timer.who, timer.ticket)


def begin(context: SimulationContext, who: str, intent: Intent | None, decided: int | None) -> None:
    """Without an intent, the model gave no valid answer, and the villager idles."""
    life, settings = context.lives[who], context.settings
    if intent is None or decided is None:
        life.waiting = context.set_timer(_IDLE_SECONDS, _PAUSE_OVER, who)
        return
    start = Report(context.now, context.world.body(who).state())
    life.last_action = context.log(who, ActionBegan(intent=intent, at=start.me.at), decided).seq
    if life.doing and life.doing.makes_room_for:
        life.doing.action = life.last_action  # A step aside is logged under the action during which it ends.
    performance = SkillExecution(intent, settings.nature.day, settings.talk.start_m, start)
    life.action = RunningAction(life.last_action, context.now, performance)
    context.show_doing(who)


def proceed(
    context: SimulationContext,
    who: str,
    may_decide: Callable[[SimulationContext, str], bool] = lambda context, who: True,
) -> None:
    """Take steps until one takes time. Those that take none go on even during a talk."""
    life = context.lives[who]
    if life.talk:
        handovers.begin_next(context, who)
    while life.action and not (life.doing or life.waiting or "write" in life.asking):
        action, step = life.action, life.action.performance.step
        if action.cut_short:
            if life.talk:
                return
            reason, cause = action.cut_short
            at_leisure = SKILLS[action.performance.intent.option].attention == "at_leisure"
            end(context, who, "done" if at_leisure else "interrupted", reason, *cause)
        elif type(step) is Ending:
            end(context, who, "failed" if step.failure else "done", step.failure)
        elif type(step) is steps.Watch:
            resting.begin_watch(context, who, step)
            context.report(who)
        elif type(step) in _QUERIES:
            latest = action.performance.latest
            blank = Report(context.now, latest.me if latest.t == context.now else context.world.body(who).state())
            action.performance.take(answer(context.senses, who, step, blank, action.seq))  # type: ignore[arg-type]
        elif life.talk or life.held_by:
            return
        else:
            _take_time(context, who, life, step)  # type: ignore[arg-type]
    is_busy = life.action or life.doing or life.waiting or life.talk or "decide" in life.asking
    if not (is_busy or life.seated or life.engaged or _is_newborn(life)) and may_decide(context, who):
        look(context.senses, who, for_sea=True)
        context.ask(who, "decide")


def _is_newborn(life: VillagerState) -> bool:
    return "card" in life.asking and not life.last_action


def _take_time(
    context: SimulationContext,
    who: str,
    life: VillagerState,
    step: Primitive
    | steps.Enter
    | steps.MakeRoom
    | steps.Rouse
    | steps.Knock
    | steps.Pause
    | steps.Converse
    | steps.Compose,
) -> None:
    match step:
        case steps.Pause():
            life.waiting = context.set_timer(step.seconds, _PAUSE_OVER, who)
        case steps.Converse():
            if failure := conversation.hail(context, who, step):
                context.report(who, failure=failure)
        case steps.Compose():
            look(context.senses, who)
            context.ask(who, "write")
        case steps.Enter():
            _set_going(context, who, life, body.Walk(step.house, within=0), step)
        case steps.MakeRoom():
            _make_room(context, who, life, step)
        case steps.Rouse():
            resting.rouse(context, step.person)
            life.waiting = context.set_timer(_MOMENT_SECONDS, _PAUSE_OVER, who)
        case steps.Knock():
            resting.knock(context, who, step.person)
            life.waiting = context.set_timer(_MOMENT_SECONDS, _PAUSE_OVER, who)
        case body.Toss() if step.to in context.lives and not context.residents[step.to].awake:
            context.report(who, failure="asleep")
        case _:
            _set_going(context, who, life, step)


def _make_room(context: SimulationContext, who: str, life: VillagerState, step: steps.MakeRoom) -> None:
    """Those who only stand there step aside, and sleepers are roused. Those at work move on by themselves."""
    assert life.action
    in_the_way = [(other, at) for other, at in people_on(context.senses, step.spots) if other != who]
    if not in_the_way:
        context.report(who)
        return
    for other, at in in_the_way:
        resting.rouse(context, other)
        theirs = context.lives.get(other)
        if theirs is None or theirs.doing or theirs.held_by or theirs.engaged or not theirs.last_action:
            continue
        if spot := spot_aside(context.senses, at, step.spots):
            walk = body.Walk(spot, within=0)
            theirs.doing = RunningPrimitive(walk, theirs.last_action, context.now, at, makes_room_for=life.action.seq)
            context.world.body(other).begin(walk)
    life.action.pause_failure = "obstructed"
    life.waiting = context.set_timer(_MOMENT_SECONDS, _PAUSE_OVER, who)


def _set_going(
    context: SimulationContext, who: str, life: VillagerState, primitive: Primitive, enter: steps.Enter | None = None
) -> None:
    assert life.action
    at = context.senses.around.position_of(who)
    if type(primitive) is body.Walk and not enter:
        primitive = politely(context.senses, who, primitive, at)
    entering = enter is not None and not enter.on_errand
    doing = life.doing = RunningPrimitive(primitive, life.action.seq, context.now, at, entering)
    if type(primitive) is body.Write:
        doing.words_call, doing.grave_of = life.action.words_call, life.action.performance.intent.person
        doing.rule = life.action.rule
    elif type(primitive) is body.Toss and primitive.to in context.lives:
        context.lives[primitive.to].held_by.append(who)
        conversation.halt(context, primitive.to)
    report_start(context.senses, who, doing)
    context.world.body(who).begin(primitive)


def on_outcome(context: SimulationContext, outcome: Outcome) -> None:
    who, life = outcome.who, context.lives.get(outcome.who)
    if life is None or life.doing is None:
        return
    doing, life.doing, me = life.doing, None, context.world.body(who).state()
    release(context, who, doing)
    if me.alive:  # otherwise its death is about to be reported
        report_outcome(context.senses, who, doing, outcome, me)
        if type(doing.primitive) is body.Toss and not outcome.failure:
            resting.after_gift(context, doing.primitive.to, doing.action)
        if life.action and life.action.seq == doing.action and not doing.makes_room_for:
            killed = outcome.killed or doing.killed
            life.action.performance.take(
                Report(context.now, me, outcome.failure, contents=outcome.contents, killed=killed)
            )
        if doing.in_talk:
            handovers.on_outcome(context, who, doing, outcome.failure)
        context.ready[who] = None


def release(context: SimulationContext, who: str, doing: RunningPrimitive | None) -> None:
    if doing and type(doing.primitive) is body.Toss and doing.primitive.to in context.lives:
        context.lives[doing.primitive.to].held_by.remove(who)
        context.ready[doing.primitive.to] = None


def hold(context: SimulationContext, who: str, seconds: float, cause: int) -> None:
    """End all that a villager has under way, and keep it from deciding for this long."""
    interrupt(context, who, "interrupted", cause)
    context.lives[who].waiting = context.set_timer(seconds, _PAUSE_OVER, who)


def end_pause(context: SimulationContext, who: str, ticket: int) -> None:
    life = context.lives[who]
    if life.waiting == ticket:
        life.waiting, context.ready[who] = 0, None
        if life.action:
            failure, life.action.pause_failure = life.action.pause_failure, None
            context.report(who, failure=failure)


def end(
    context: SimulationContext,
    who: str,
    result: Literal["done", "failed", "interrupted", "died"],
    reason: str | None,
    *cause: int,
) -> None:
    life = context.lives[who]
    assert life.action
    action, life.action = life.action, None
    seconds = round(context.now - action.began, 2)
    ended = ActionEnded(intent=action.performance.intent, result=result, reason=reason, seconds=seconds)
    context.log(who, ended, action.seq, *cause)
    context.show_doing(who)


def interrupt(context: SimulationContext, who: str, why: Literal["interrupted", "died"], cause: int) -> None:
    """Everything under way ends in this instant. An action that had just run its course keeps its own ending."""
    life = context.lives[who]
    if life.action and type(step := life.action.performance.step) is Ending:
        end(context, who, "failed" if step.failure else "done", step.failure)
    elif life.action:
        end(context, who, why, None, cause)
    for purpose in list(life.asking) if why == "died" else ("decide", "write", "speak"):
        context.supersede(who, purpose, cause)
    if life.talk:
        conversation.leave(context, who, why, cause)
    if life.doing and why != "died":
        context.world.body(who).stop()
    life.waiting, context.ready[who] = 0, None
