"""The engine: it jumps from one happening or timer to the next, and finishes all that follows from each."""

import heapq
from collections.abc import Callable
from dataclasses import replace

from body_bridge.body import Died, Happening, Hurt, Outcome
from body_bridge.senses.witnessing import feel_blow, see_death
from brain.questions.base import QUESTIONS
from folkmoot.engine import actions, restoring
from folkmoot.engine.checkpoint import Snapshot
from folkmoot.engine.context import (
    ANSWER_DUE,
    ANSWER_EFFECTS,
    ENGINE_HOOKS,
    SCENARIO_TIMER,
    TIMERS,
    EngineHooks,
    SimulationContext,
    TimerKind,
)
from folkmoot.engine.scenario import Scenario
from folkmoot.engine.state import Timer
from ledgers.calls import Answer
from ledgers.clock import SUMMARY_FRACTION
from ledgers.events.records import RunBegan

_POLL_SECONDS = 0.2
"""The longest that the engine waits, by the wall clock, without calling `poll`."""
_LATE_ANSWER_SECONDS = 0.05
_NIGHT = TimerKind("night")


class Engine:
    """Moves a run forward in simulated time. `EngineBuilder` makes it, and a session, a replay or a test drives it."""

    def __init__(self, context: SimulationContext, scenario: Scenario) -> None:
        self.context, self.scenario = context, scenario
        self.at_rest = True
        """Whether the state is whole. It is not if an error cut a step short."""

    def begin(self, lacks: list[str]) -> None:
        context, settings = self.context, self.context.settings
        self.at_rest = False
        began = RunBegan(scenario=settings.scenario, world=settings.world, seed=settings.seed, lacks=lacks)
        self.scenario.set_up(context, context.log(None, began).seq)
        context.set_timer(SUMMARY_FRACTION * settings.nature.day, _NIGHT)
        self.apply_settings()
        self.settle()

    def apply_settings(self) -> None:
        for hooks in ENGINE_HOOKS.values():
            hooks.on_settings(self.context)

    def restore(self, minds: dict[str, str], behaviour_changed: bool = False) -> None:
        """Go on from a snapshot, asking again what was unanswered."""
        for who, life in self.context.lives.items():
            self.context.minds.open(who, life.fixed, minds[who])
        self.at_rest = False
        if not self.is_over:
            restoring.adapt(self.context, behaviour_changed)
        for pending in self.context.state.pending.values():
            self.context.answers.submit(pending.request, pending.asked)
        self.settle()

    def snapshot(self) -> Snapshot:
        assert self.at_rest
        return Snapshot(self.context.state, self.context.world.save(), self.context.minds.save())

    @property
    def is_over(self) -> bool:
        return not self.context.lives or self.scenario.is_over(self.context)

    def run_until(self, end: float, poll: Callable[[], None] = lambda: None) -> None:
        """Do all that falls due up to and at `end`. `poll` is called between steps, and may raise to stop the run."""
        context, world, agenda = self.context, self.context.world, self.context.state.agenda
        end = round(end, 3)  # the log's times are whole milliseconds
        while not self.is_over:
            poll()
            until = min(end, agenda[0].t, world.now + _POLL_SECONDS if world.real_time else end)
            happenings = world.advance(until)
            context.now = min(end, round(world.now, 3))
            if happenings:
                self.at_rest = False
                for happening in happenings:
                    self._on_happening(happening)
                self.settle()
            if (world.real_time or not happenings) and not self._fire_timers(poll) and context.now >= end:
                return

    def _fire_timers(self, poll: Callable[[], None]) -> bool:
        """Fire the timers that are due. Returns whether the world must advance before the next one."""
        context, agenda = self.context, self.context.state.agenda
        while agenda[0].t <= context.now and not self.is_over:
            timer, answer = agenda[0], None
            if timer.kind == ANSWER_DUE.name:
                key = context.state.pending[timer.ticket].request.key
                if context.world.real_time and not context.answers.ready(key):
                    heapq.heapreplace(agenda, timer._replace(t=context.now + _LATE_ANSWER_SECONDS))
                    continue
                while (answer := context.answers.result(key, _POLL_SECONDS)) is None:
                    poll()
            self.at_rest = False
            heapq.heappop(agenda)
            if answer:
                self._on_answer(timer, answer)
            elif timer.kind == SCENARIO_TIMER.name:
                self.scenario.on_timer(context, timer.about)
            elif not timer.who or timer.who in context.lives:
                TIMERS[timer.kind](context, timer)
            self.settle()
            if not context.world.real_time:
                return True
        return False

    def settle(self) -> None:
        """Interruptions come first, then everyone who can goes on, and last every mind gets its percepts."""
        context = self.context
        context.deliver()
        while context.alarms or context.ready:
            if context.alarms:
                alarm = context.alarms.pop(0)
                if alarm.actor in context.lives:
                    actions.interrupt(context, alarm.actor, "interrupted", alarm.seq)
                    for hooks in ENGINE_HOOKS.overriding(EngineHooks.on_alarm):
                        hooks.on_alarm(context, alarm)
            else:
                who = next(iter(context.ready))
                del context.ready[who]
                if who in context.lives:
                    actions.proceed(context, who, self.scenario.may_decide)
            context.deliver()
        for who in list(context.inbox):
            if who in context.lives:
                context.consult(who, None)
        context.inbox.clear()
        self.at_rest = True

    def _on_happening(self, happening: Happening) -> None:
        context = self.context
        if type(happening) is Outcome:
            actions.on_outcome(context, happening)
        elif happening.who not in context.lives:
            return
        elif type(happening) is Hurt and happening.by in context.lives:
            feel_blow(context.senses, happening, context.lives[happening.by].last_action)
        elif type(happening) is Died:
            self._on_death(happening if happening.by in context.residents else replace(happening, by=None))

    def _on_death(self, died: Died) -> None:
        context, killer = self.context, self.context.lives.get(died.by or "")
        if killer and killer.doing:
            killer.doing.killed = True
        death = see_death(context.senses, died)
        actions.interrupt(context, died.who, "died", death.seq)
        actions.release(context, died.who, context.lives.pop(died.who).doing)
        context.minds.end(died.who)
        self.scenario.on_death(context, death)
        for hooks in ENGINE_HOOKS.overriding(EngineHooks.on_death):
            hooks.on_death(context, death)

    def _on_answer(self, timer: Timer, answer: Answer) -> None:
        context, who, purpose = self.context, timer.who, answer.key.purpose
        pending = context.state.pending.pop(timer.ticket)
        if pending.superseded:
            return
        if serves := pending.request.serves:
            context.send(who, serves.purpose, context.consult(who, answer)[0], pending.offered)
            return
        del context.lives[who].asking[purpose]
        if answer.value and len(answer.value) > len(pending.request.schema["properties"]):
            # A model may add keys of its own, which no schema has checked.
            answer = Answer(answer.key, {key: answer.value[key] for key in pending.request.schema["properties"]})
        reaction, decided = context.consult(who, answer, pending.offered)
        if effect := ANSWER_EFFECTS.all().get(purpose):
            effect(context, answer, reaction, decided)
        if not QUESTIONS[purpose].aside:
            self.scenario.on_answer(context, who, purpose, reaction)
            context.ready[who] = None


@_NIGHT
def _on_night(context: SimulationContext, timer: Timer) -> None:
    context.set_timer(context.settings.nature.day, _NIGHT)
    for who, life in context.lives.items():
        if life.seated:
            continue
        if "summary" not in life.asking:
            context.ask(who, "summary")
        if not life.has_card and "card" not in life.asking:
            context.ask(who, "card")
