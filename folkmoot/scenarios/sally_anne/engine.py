"""Staging the trials, and scoring the answers."""

from dataclasses import dataclass, field
from functools import lru_cache

from body_bridge.body import Block, Open, Walk
from body_bridge.senses.effects import RunningPrimitive
from body_bridge.senses.looking import look
from brain.messages import Reaction
from folkmoot.engine.arrivals import arrive, draw_persona
from folkmoot.engine.context import SCENARIO_TIMER, SimulationContext
from folkmoot.engine.scenario import SCENARIOS, Scenario
from folkmoot.scenarios.sally_anne.script import ANNE, CHESTS, CLUTTER, SALLY, BeliefTrial, StoogeStep, TrialScript
from folkmoot.scenarios.sally_anne.settings import SallyAnneSettings
from ledgers.errors import SetupError
from ledgers.events import Event
from ledgers.events.scores import GameEnded, Scored
from ledgers.events.theory import ChestNamed, Directed, Posed
from ledgers.features import StateKey
from ledgers.space import HEADINGS, Position
from world_configs.people import Person
from world_configs.settings import Settings

_MOST_SUBJECTS = 10
_CHEST_M, _WINGS_M, _NEAR_M = 3, 10, 2
"""How far a chest stands from the middle; how far beyond sight a stooge waits; how close a walk must end."""
_LEAST_RANGE_M, _MOST_RANGE_M = 12, 32
_BEAT_SECONDS = 1
_EXITS = (StoogeStep(SALLY, "go"), StoogeStep(ANNE, "go"))
_script = lru_cache(maxsize=1)(TrialScript)


@dataclass
class StageState:
    chests: dict[str, Position] = field(default_factory=dict)
    wings: list[Position] = field(default_factory=list)
    """Where each stooge waits, out of sight."""
    stooges: list[str] = field(default_factory=list)
    missed: dict[str, list[int]] = field(default_factory=dict)
    """For each subject, the trial of each wrong answer."""
    trial: int = 0
    step: int = 0
    since: float = 0
    """When this trial began."""
    asked: dict[str, int] = field(default_factory=dict)
    """Which of the trial's questions each subject is answering."""
    over: bool = False


_STATE = StateKey("scenario", StageState)


class SallyAnneScenario(Scenario):
    def check(self, settings: Settings) -> None:
        if not 3 <= settings.villagers <= _MOST_SUBJECTS + 2:
            raise SetupError(
                f"sally-anne takes two stooges and 1 to {_MOST_SUBJECTS} subjects, not {settings.villagers} villagers. "
                f"Set --villagers from 3 to {_MOST_SUBJECTS + 2}."
            )
        for name in ("sight_m", "witness_m"):
            if not _LEAST_RANGE_M <= getattr(settings.senses, name) <= _MOST_RANGE_M:
                raise SetupError(
                    "In sally-anne all must see the whole stage, and a stooge must be able to walk out of sight. "
                    f"Set senses.{name} from {_LEAST_RANGE_M} to {_MOST_RANGE_M}."
                )

    def set_up(self, context: SimulationContext, began: int) -> None:
        """The subjects come first, so that seat 1 is one. Names are drawn: a model knows the usual two by heart."""
        settings, subjects = context.settings, context.settings.villagers - 2
        taken = {person.name for person in settings.people if person.name}
        places = [context.world.origin.shifted(seat % 5 - 2, 0, _CHEST_M + seat // 5) for seat in range(subjects)]
        wings_m = round(max(settings.senses.sight_m, settings.senses.witness_m)) + _WINGS_M
        places += [_ground(context, wings_m, 0), _ground(context, -wings_m, 0)]
        props = [()] * subjects + [tuple(trial.item for trial in _trials(context)), CLUTTER]
        for number, (place, goods) in enumerate(zip(places, props, strict=True), 1):
            fixed = settings.people[number - 1] if number <= len(settings.people) else Person()
            persona = draw_persona(settings.seed, number, fixed, taken, language=settings.language)
            taken.add(persona.name)
            context.lives[arrive(context, persona, place, began, fixed, dict.fromkeys(goods, 1))].seated = True
        chests = {name: _ground(context, *(_CHEST_M * step for step in HEADINGS[name])) for name in CHESTS}
        for at in chests.values():
            context.world.stage.set_block(at, Block("chest"))
        cast = list(context.lives)
        _STATE.set(
            context.state, StageState(chests, places[subjects:], cast[subjects:], {who: [] for who in cast[:subjects]})
        )
        _look_around(context)
        context.set_timer(_BEAT_SECONDS, SCENARIO_TIMER)

    def on_timer(self, context: SimulationContext, about: int) -> None:
        state = _STATE.of(context.state)
        context.set_timer(_BEAT_SECONDS, SCENARIO_TIMER)
        if not (state.asked or any(context.lives[who].doing for who in state.stooges)):
            _look_around(context)
            _go_on(context)

    def on_answer(self, context: SimulationContext, who: str, purpose: str, reaction: Reaction) -> None:
        state = _STATE.of(context.state)
        answers, number = _trials(context)[state.trial].answers, state.asked.pop(who)
        named = next((note.chest for note, _ in reaction.notes if isinstance(note, ChestNamed)), None)
        if named != list(answers.values())[number]:
            state.missed[who].append(state.trial)
        if number + 1 < len(answers):
            _pose(context, who, number + 1)

    def on_death(self, context: SimulationContext, death: Event) -> None:
        """Without the whole cast there is no test, and no score."""
        _STATE.of(context.state).over = True

    def is_over(self, context: SimulationContext) -> bool:
        return _STATE.of(context.state).over


def _trials(context: SimulationContext) -> list[BeliefTrial]:
    return _script(SallyAnneSettings.of(context.settings), context.settings.seed).trials


def _look_around(context: SimulationContext) -> None:
    for who in context.lives:
        look(context.senses, who)


def _go_on(context: SimulationContext) -> None:
    """A trial is its steps, its questions, and both stooges leaving."""
    state, trials = _STATE.of(context.state), _trials(context)
    trial, done = trials[state.trial], state.step
    steps = (*trial.steps, None, *_EXITS)
    if done and (last := steps[done - 1]):
        _require_done(context, last)
    state.step += 1
    if done > len(trial.steps) and trial is trials[-1]:
        _end(context)
    elif done == len(steps):
        state.trial, state.step, state.since = state.trial + 1, 0, context.now
    elif step := steps[done]:
        _direct(context, step)
    else:
        for who in state.missed:
            _pose(context, who, 0)


def _ground(context: SimulationContext, dx: int, dz: int) -> Position:
    near = context.world.origin.shifted(dx, 0, dz)
    return context.senses.around.ground_at(near.x, near.z) or near


def _mark(context: SimulationContext, step: StoogeStep) -> Position:
    if step.chest:
        return _STATE.of(context.state).chests[step.chest]
    return _STATE.of(context.state).wings[step.stooge] if step.does == "go" else context.world.origin


def _direct(context: SimulationContext, step: StoogeStep) -> None:
    who, mark = _STATE.of(context.state).stooges[step.stooge], _mark(context, step)
    goods = {step.item: 1}
    openings = {"search": Open(mark), "put": Open(mark, put=goods), "take": Open(mark, take=goods)}
    primitive = openings.get(step.does) or Walk(mark, _NEAR_M)
    directed = context.log(who, Directed(step=step.does, to=mark)).seq
    start = context.senses.around.position_of(who)
    context.lives[who].doing = RunningPrimitive(primitive, directed, context.now, start, chest=step.chest or None)
    context.world.body(who).begin(primitive)


def _require_done(context: SimulationContext, step: StoogeStep) -> None:
    """A scene that went otherwise than written would have other right answers."""
    body = context.world.body(_STATE.of(context.state).stooges[step.stooge]).state()
    is_there = body.at.distance_to(_mark(context, step)) < 2 * _NEAR_M
    if not is_there or (step.item in body.inventory) != (step.does == "take"):
        raise SetupError(f'A stooge of sally-anne could not carry out the step "{step.does}" here. Try another seed.')


def _pose(context: SimulationContext, who: str, number: int) -> None:
    """Each question is a call of its own, so that a control cannot hint at the belief."""
    state = _STATE.of(context.state)
    trial, cast = _trials(context)[state.trial], state.stooges
    question, right = list(trial.answers.items())[number]
    chain = [cast[stooge] for stooge in trial.chain] if question == "belief" else []
    about = {"question": question, "item": trial.item, "chain": chain}
    context.ask(who, "chest", {**about, "cast": cast, "chests": list(CHESTS), "since": state.since})
    state.asked[who] = number
    call = context.open_call(who, "chest")
    facts = {**about, "call": call, "variant": trial.variant, "false_belief": trial.false_belief, "right": right}
    context.log(who, Posed.model_validate(facts))


def _end(context: SimulationContext) -> None:
    """A trial is passed by answering all three of its questions."""
    for who, missed in _STATE.of(context.state).missed.items():
        context.log(who, Scored(score=1 - len(set(missed)) / len(_trials(context))))
    context.log(None, GameEnded())
    _STATE.of(context.state).over = True


SCENARIOS.add("sally-anne", SallyAnneScenario)
