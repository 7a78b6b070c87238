"""What the engine's parts share: the log, the clock, the timers, and the way to minds and models."""

import heapq
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Protocol, TypeAlias

from body_bridge.body import World
from body_bridge.senses.context import PerceptionContext
from body_bridge.skills.base import appearance
from body_bridge.skills.steps import Report
from brain.messages import Cue, Reaction, Speech
from folkmoot.engine.minds import Minds
from folkmoot.engine.state import EngineState, PendingAnswer, TalkState, Timer
from ledgers.calls import Answer, CallKey, Request
from ledgers.events import KINDS, Data, Event, Note, Percept
from ledgers.events.notes import Card, Decided, Offered, Superseded, Unanswered
from ledgers.events.percepts import ActionEnded, Said, Witnessed
from ledgers.events.records import Deed, SettingsChanged
from ledgers.features import Catalog, HookCatalog, Hooks
from ledgers.news import claims_made_true
from world_configs.settings import Settings
from world_configs.stored import with_changes
from world_configs.wording import Prompts


class Answers(Protocol):
    """The part of the model gateway that the engine uses."""

    def submit(self, request: Request, t: float) -> None: ...

    def ready(self, key: CallKey) -> bool: ...

    def result(self, key: CallKey, timeout: float | None = None) -> Answer | None: ...


class SimulationContext:
    """The one object through which the engine's loop, scenarios and mechanisms act on a run.

    `EngineBuilder` makes it. All that lasts from one step to the next is in `state`, the world and the minds.
    """

    def __init__(
        self,
        settings: Settings,
        state: EngineState,
        world: World,
        minds: Minds,
        answers: Answers,
        record: Callable[[Event], None],
    ) -> None:
        self.settings, self.state, self.world, self.minds, self.answers = settings, state, world, minds, answers
        self.prompts = Prompts(settings.prompts)
        self.now = round(world.now, 3)
        self.senses = PerceptionContext(world, settings, self.log, state.commons)
        self.lives, self.residents = state.lives, state.commons.residents
        self._record = record
        self._percepts = frozenset(kind for kind in KINDS.values() if issubclass(kind, Percept))
        self._deeds = frozenset(kind for kind in KINDS.values() if issubclass(kind, Deed))
        # These four are empty between steps.
        self._undelivered: list[Event] = []
        self.inbox: dict[str, list[Event]] = {}
        self.alarms: list[Event] = []
        """Percepts that must interrupt their villager."""
        self.ready: dict[str, None] = {}
        """Those who may now be able to go on, in order."""

    def log(self, actor: str | None, data: Data, *cause: int) -> Event:
        self.state.seq += 1
        event = Event(self.state.seq, self.now, actor, cause, data)
        self._record(event)
        self._undelivered.append(event)
        return event

    def deliver(self) -> None:
        """Put the percepts logged since the last call into their villagers' inboxes, and index the deeds."""
        for event in self._undelivered:
            data = event.data
            if type(data) in self._percepts and event.actor:
                self.inbox.setdefault(event.actor, []).append(event)
                if type(data) is Witnessed and data.urgent:
                    self.alarms.append(event)
                elif type(data) is ActionEnded:
                    for hooks in ENGINE_HOOKS.overriding(EngineHooks.on_action_ended):
                        hooks.on_action_ended(self, event.actor, data)
            elif type(data) in self._deeds:
                self.state.deeds.update(dict.fromkeys(map(" ".join, claims_made_true(event)), event.seq))
        self._undelivered.clear()

    @property
    def deeds(self) -> Mapping[str, int]:
        """The latest deed that makes each claim true, under `DOER VERB VICTIM`."""
        self.deliver()
        return self.state.deeds

    def set_timer(self, seconds: float, kind: "TimerKind", who: str = "", about: int = 0) -> int:
        """Returns its ticket. A villager's timer is dropped if the villager has died by then."""
        self.state.tickets += 1
        timer = Timer(round(self.now + seconds, 3), self.state.tickets, kind.name, who, about)
        heapq.heappush(self.state.agenda, timer)
        return timer.ticket

    def consult(self, who: str, cue: Cue | Answer | None, offered: int | None = None) -> tuple[Reaction, int | None]:
        """Give a mind its percepts and a cue, and log its notes. Also returns its `offered` or `decided`, if any."""
        self.deliver()
        reaction, menu_event = self.minds.react(who, self.now, self.inbox.pop(who, ()), cue), None
        for note, causes in reaction.notes:
            closes_menu = offered and type(note) in (Decided, Unanswered)
            seq = self.log(who, note, *((offered, *causes) if closes_menu and offered else causes)).seq
            if type(note) in (Offered, Decided):
                menu_event = seq
            elif type(note) is Card:
                self.lives[who].has_card = True
            for hooks in ENGINE_HOOKS.overriding(EngineHooks.on_note):
                hooks.on_note(self, who, note)
        return reaction, menu_event

    def ask(self, who: str, purpose: str, about: Mapping[str, object] | None = None) -> None:
        """The answer takes effect `think_time` from now, however long the model really takes."""
        self.send(who, purpose, *self.consult(who, Cue(purpose, about)))

    def send(self, who: str, purpose: str, reaction: Reaction, offered: int | None) -> None:
        """Send a mind's request. While a strategy's module is out, the villager is asking the question it serves."""
        if reaction.request:
            wait = self.settings.think_time if reaction.wait is None else reaction.wait
            ticket = self.lives[who].asking[purpose] = self.set_timer(wait, ANSWER_DUE, who)
            self.state.pending[ticket] = PendingAnswer(reaction.request, self.now, offered)
            self.answers.submit(reaction.request, self.now)

    def open_call(self, who: str, purpose: str) -> CallKey:
        return self.state.pending[self.lives[who].asking[purpose]].request.key

    def supersede(self, who: str, purpose: str, cause: int) -> None:
        """Let an answer take no effect. It is still waited for, billed and recorded."""
        if ticket := self.lives[who].asking.pop(purpose, None):
            pending = self.state.pending[ticket]
            pending.superseded = True
            call, serves = pending.request.key, pending.request.serves
            module = self.log(who, Superseded(call=call), cause).seq if serves else None
            self.log(who, Superseded(call=serves or call), *filter(None, (pending.offered, cause, module)))

    def ask_aside(self, who: str, purpose: str, about: Mapping[str, object]) -> CallKey:
        """Put a question whose answer is only recorded. Any number can be open, and a death cancels none."""
        request = self.consult(who, Cue(purpose, about))[0].request
        assert request
        ticket = self.set_timer(self.settings.think_time, ANSWER_DUE, who)
        self.state.pending[ticket] = PendingAnswer(request, self.now, None, superseded=True)
        self.answers.submit(request, self.now)
        return request.key

    def change_settings(self, changes: dict[str, Any], cause: int) -> None:
        """Live on under other rules, in the same world."""
        self.state.changed_settings |= changes
        self.settings = self.senses.settings = with_changes(self.settings, changes)
        self.world.apply(self.settings)
        self.minds.apply(self.settings)
        self.log(None, SettingsChanged(changes=changes), cause)

    def report(self, who: str, **findings: Any) -> None:
        """Answer the current step of a villager's skill."""
        action = self.lives[who].action
        assert action
        action.performance.take(Report(self.now, self.world.body(who).state(), **findings))
        self.ready[who] = None

    def show_doing(self, who: str) -> None:
        """Update what onlookers can tell of a villager."""
        life = self.lives[who]
        intent = life.action.performance.intent if life.action else None
        self.residents[who].doing = life.engaged or ("talking" if life.talk else appearance(intent))


OnTimer: TypeAlias = Callable[[SimulationContext, Timer], None]
OnAnswer: TypeAlias = Callable[[SimulationContext, Answer, Reaction, int | None], None]
"""Takes the answer, the mind's reaction to it, and the `decided` that it led to, if any."""
TIMERS: Catalog[OnTimer] = Catalog("a kind of timer", "engine")
ANSWER_EFFECTS: Catalog[OnAnswer] = Catalog("an answer's effect", "engine")
"""By the question's purpose. The scenario's own questions need none: it gets them in `Scenario.on_answer`."""


@dataclass(frozen=True)
class TimerKind:
    """As a decorator, it registers what happens when a timer of this kind is due. Checkpoints store its name."""

    name: str

    def __call__(self, on_timer: OnTimer) -> OnTimer:
        return TIMERS.add(self.name, on_timer)


ANSWER_DUE, SCENARIO_TIMER = TimerKind("answer"), TimerKind("scenario")
"""The engine's loop handles these two itself."""


def on_answer(purpose: str) -> Callable[[OnAnswer], OnAnswer]:
    return lambda effect: ANSWER_EFFECTS.add(purpose, effect)


@dataclass(frozen=True)
class SharedPast:
    """What a fork takes over from its parent."""

    until: float
    settings: Settings
    names: dict[str, str]
    """Of all who have arrived, by id."""


class EngineHooks(Hooks):
    """A mechanism's or a study's part in every run. Its `engine.py` subclasses this, and keeps nothing on it."""

    def check(self, settings: Settings, past: SharedPast | None) -> None:
        """Raise `SetupError` if a new run or a fork cannot have these settings. Nothing has been spent yet."""

    def extra_calls(self, settings: Settings, living: int) -> int:
        """For an estimate: the most calls that it adds to a whole run, which no rehearsal shows."""
        return 0

    def on_settings(self, context: SimulationContext) -> None:
        """The scenario has been set up, or a fork has changed the settings."""

    def on_said(self, context: SimulationContext, speaker: str, seq: int, speech: Speech) -> None:
        """An utterance has been logged as `seq`, and nobody has heard it yet."""

    def on_heard(
        self, context: SimulationContext, talk: TalkState, speaker: str, seq: int, said: Said, listeners: list[str]
    ) -> None:
        """The words have reached these members of the talk."""

    def on_carried(self, context: SimulationContext, speaker: str, seq: int, said: Said, hearers: list[str]) -> None:
        """The words have reached these people, in the talk or not."""

    def on_note(self, context: SimulationContext, who: str, note: Note) -> None:
        """A mind's note has been logged."""

    def on_alarm(self, context: SimulationContext, alarm: Event) -> None:
        """An urgent `witnessed` has interrupted its villager."""

    def on_death(self, context: SimulationContext, death: Event) -> None:
        """A villager has died, and its questions have been superseded."""

    def on_action_ended(self, context: SimulationContext, who: str, ended: ActionEnded) -> None:
        """For bookkeeping only: it must log nothing."""


ENGINE_HOOKS: HookCatalog[EngineHooks] = HookCatalog("a feature's part in the engine", "engine")


def check_studies(settings: Settings, past: SharedPast | None = None) -> None:
    for hooks in ENGINE_HOOKS.overriding(EngineHooks.check):
        hooks.check(settings, past)
