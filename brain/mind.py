"""One villager's mind, sealed and without I/O. Percepts and answers go in; requests, intents and speech come out."""

from collections.abc import Iterable, Sequence
from functools import cached_property

from pydantic import TypeAdapter

from brain import maps
from brain.beliefs import Beliefs
from brain.feelings import Feelings
from brain.messages import Cue, Reaction
from brain.perception import apply_note, ledger_rules, perceive
from brain.prompts.asking import StrategyWording
from brain.questions.base import QUESTIONS
from brain.state import MindState
from brain.strategies.modules import STRATEGIES
from brain.strategies.runner import StrategyRunner
from brain.view import MindContext, VillagerView
from ledgers.calls import Answer, CallKey
from ledgers.events import Event, Note
from ledgers.events.notes import Unanswered
from ledgers.events.percepts import Arrived
from ledgers.private import Ledgers, Noted
from world_configs.people import Person
from world_configs.settings import Settings

_STATE = TypeAdapter(MindState)


class Mind:
    """All that one villager knows and thinks. The engine makes one for each, here or in a process of its own, and
    reaches it only through `react`. The viewer rebuilds one from the log.

    A new mind's first percept is `arrived`. `lacks` names the features that its world does not have.
    """

    state: MindState
    context: MindContext

    def __init__(self, settings: Settings, lacks: Iterable[str], fixed: Person, saved: str | None = None) -> None:
        self._settings, self._lacks, self._fixed = settings, lacks, fixed
        self._rules = ledger_rules(settings)
        if saved:
            self._begin(_STATE.validate_json(saved))

    def save(self) -> str:
        return _STATE.dump_json(self.state).decode()

    def react(self, t: float, percepts: Sequence[Event], cue: Cue | Answer | None = None) -> Reaction:
        """Take in the percepts, and then put the question that is cued or act on the answer."""
        notes = []
        for event in percepts:
            if type(event.data) is Arrived:
                self._arrive(event, event.data)
            else:
                notes += perceive(self.context, event, self._rules)
        if cue is None:
            return Reaction(notes)
        self.context.t = t
        if isinstance(cue, Cue):
            notes += self.state.memory.fit(self._settings.memory)  # a fork may have less room than its parent
            reaction = self._ask(cue)
        else:
            reaction = self._conclude(cue)
        notes += reaction.notes
        for note, _ in reaction.notes:
            notes += self.apply(note)
        reaction.notes = notes
        return reaction

    def apply(self, note: Note) -> list[Noted]:
        """Make the change that an answer's note stands for. Returns the notes of what was forgotten to make room."""
        return apply_note(self.context, note)

    def _arrive(self, event: Event, arrived: Arrived) -> None:
        assert event.actor
        beliefs = Beliefs(event.actor, arrived.persona, arrived.at, arrived.parents, arrived.child)
        self._begin(MindState(beliefs, Ledgers(event.actor), Feelings.fresh(event.t, self._settings.nature.day)))

    def _begin(self, state: MindState) -> None:
        self.state, self.context = state, MindContext(state, self._settings, self._lacks, self._fixed)

    def _ask(self, cue: Cue) -> Reaction:
        question, view, asked = QUESTIONS[cue.purpose], VillagerView(self.context), self.state.asked
        call = CallKey(view.me, cue.purpose, asked.get(cue.purpose, 0) + 1)
        reaction = question.ask(view, call, cue.about)
        if reaction.request is None:
            return reaction
        asked[cue.purpose] = call.ordinal
        if question.acting and self._sees_maps:
            reaction.request = maps.with_map(reaction.request, view)
        if question.acting and self._strategy.modules:
            first = self._strategy.begin(reaction.request, view.t, self._settings.think_time)
            reaction.request, reaction.wait = first.request, first.wait
        return reaction

    def _conclude(self, answer: Answer) -> Reaction:
        if self.state.musings.trains and (next_step := self._strategy.take(answer, self.context.t)):
            return next_step
        if answer.value is None:
            return Reaction([(Unanswered(call=answer.key), ())])
        return QUESTIONS[answer.key.purpose].conclude(self.context, answer.key, answer.value)

    @cached_property
    def _sees_maps(self) -> bool:
        return self._settings.mind_of(self.context.me).input != "text"

    @cached_property
    def _strategy(self) -> StrategyRunner:
        modules = STRATEGIES.named(self._settings.mind_of(self.context.me).strategy)
        return StrategyRunner(modules, self.state.musings, self.context.prompts[StrategyWording], self._next_call)

    def _next_call(self, purpose: str) -> CallKey:
        ordinal = self.state.asked[purpose] = self.state.asked.get(purpose, 0) + 1
        return CallKey(self.context.me, purpose, ordinal)
