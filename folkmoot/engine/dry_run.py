"""What a run would take, judged from a short rehearsal. No model is asked and nothing is stored.

People set budgets by it, so for a language model it errs high: see `_Rehearsal.submit` and `tokens.py`.
"""

import json
import math
import time
from collections import Counter
from contextlib import suppress
from dataclasses import astuple, dataclass, field
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from brain.models import baseline
from brain.models.pending_call import tokens_in
from brain.models.providers.rules import draw
from brain.models.routes import RULE_BASED, Route, routes_of
from brain.prompts.sections import language_name
from brain.strategies.modules import strategies_of
from folkmoot.engine import tokens
from folkmoot.engine.builder import EngineBuilder
from folkmoot.engine.context import ENGINE_HOOKS, check_studies
from folkmoot.engine.scenario import scenario_named
from ledgers import pictures
from ledgers.calls import Answer, CallKey, Json, Request, estimate_tokens
from ledgers.draws import stream
from ledgers.runfile.packing import spell_out
from world_configs.mind import Seat, villager_of
from world_configs.probes import ProbeSettings
from world_configs.settings import Settings

_MOST_REHEARSING = 12
_DAYS_REHEARSED = 6
"""By then the five summaries are there, and prompts have stopped growing."""
_MOST_SECONDS_REHEARSED = 7200
_MOST_CALLS_OF_A_GAME = 5000
_PLAYS_OF_A_GAME = 4
_URGENT = ("eat", "gather_food")
"""A talkative model talks whenever it can, unless `baseline` would do one of these."""
_LEAVING_SHARE = 0.5
"""Many short conversations take more calls than a few long ones, since each begins with a decision."""
_ATTEMPTS_A_CALL = 1.1
"""A bad answer is paid for, and the question is asked again."""
_THINKING_TOKENS_A_SECOND = 100
_MOST_HOURS_PRICED = 96
_SECONDS_A_CALL = {"ollama": 8.0}
_SECONDS_A_HOSTED_CALL = 2.0
_RECORDING_OVERHEAD = 1.6


@dataclass(frozen=True)
class Estimate:
    calls: int
    tokens_in: int
    tokens_out: int
    cost_usd: float
    wall_seconds: float
    basis: str


class _Asked(NamedTuple):
    t: float
    who: str
    strong: bool
    tokens_in: int
    tokens_out: int


class _LongEnough(Exception):
    pass


@dataclass
class _Rehearsal:
    """Stands in for the gateway. Rule-based seats answer as `baseline` does, and models as a talkative one might."""

    settings: Settings
    number: int = 0
    """A game is played several times. In the odd ones, models move at random, which can make it last longer."""
    asked: list[_Asked] = field(default_factory=list)
    answers: dict[CallKey, Answer] = field(default_factory=dict)
    has_pictures: bool = False

    def __post_init__(self) -> None:
        self.routes, self._script = routes_of(self.settings), tokens.script_of(self.settings.language)

    def submit(self, request: Request, t: float) -> None:
        who = request.key.villager
        route = self.routes.get(who, self.routes[request.strong])
        if route.spec in RULE_BASED:
            answer = baseline.answer(request, stream(self.settings.seed, *request.key))
            sizes = tokens_in(request, spell_out(request)), estimate_tokens(json.dumps(answer))
        else:
            answer = self._as_a_model(request)
            written = json.dumps(answer, ensure_ascii=False, indent=2)
            sizes = tokens.tokens_read(request, route, self._script), tokens.tokens_of(written, self._script)
        self.asked.append(_Asked(t, who, request.strong, *sizes))
        self.answers[request.key] = Answer(request.key, answer)
        self.has_pictures |= request.picture is not None

    def _as_a_model(self, request: Request) -> Json:
        rng = stream(self.settings.seed + self.number, *request.key)
        answer = draw(request.schema, rng) if self.number % 2 else baseline.answer(request, rng)
        if self.settings.scenario == "village" and request.key.purpose == "decide":
            talks = [choice for choice in request.facts["menu"] if choice.startswith("talk")]
            if talks and not answer["choice"].startswith(_URGENT):
                answer = answer | {"choice": rng.choice(talks)}
        if request.key.purpose == "speak" and "leave" in answer:
            answer = answer | {"leave": rng.random() < _LEAVING_SHARE}
        return tokens.at_length(answer, request, self.settings, rng)

    def ready(self, key: CallKey) -> bool:
        return True

    def result(self, key: CallKey, timeout: float | None = None) -> Answer:
        return self.answers.pop(key)

    def play(self) -> tuple[float, int, bool]:
        """How long it lasted, how many then lived, and whether the scenario had come to its end."""
        settings = self.settings
        is_village = settings.scenario == "village"
        span = min(_DAYS_REHEARSED * settings.nature.day, _MOST_SECONDS_REHEARSED) if is_village else settings.duration

        def poll() -> None:
            if not is_village and len(self.asked) > _MOST_CALLS_OF_A_GAME and engine.context.now:
                raise _LongEnough

        # What studies add is counted apart, since a rehearsal may be too short or too small to meet it.
        unstudied = {"probes": ProbeSettings(), "interventions": [], "interviews": []}
        plain = settings.model_copy(update={"world": "embedded", "minds": "inline", **unstudied})
        with EngineBuilder(Path(), self, lambda event: None) as builder:
            engine = builder.start(plain)
            with suppress(_LongEnough):
                engine.run_until(min(span, settings.duration), poll)
            return engine.context.now, max(1, len(engine.context.lives)), engine.is_over and not is_village


@dataclass
class _Load:
    """What one model is asked in the whole run."""

    calls: float = 0.0
    tokens_in: float = 0.0
    tokens_out: float = 0.0


def estimate(settings: Settings) -> Estimate:
    """Raises `SetupError` if the scenario refuses the settings, or a model's price is not known."""
    scenario_named(settings.scenario).check(settings)
    check_studies(settings)
    routes = routes_of(settings).values()
    for route in routes:
        route.price_at(time.time())
    is_game_of_models = settings.scenario != "village" and any(route.spec not in RULE_BASED for route in routes)
    estimates = (_rehearse(settings, number) for number in range(_PLAYS_OF_A_GAME if is_game_of_models else 1))
    return max(estimates, key=lambda each: each.tokens_in)


def _rehearse(settings: Settings, number: int) -> Estimate:
    small, stands_for = _cast(settings)
    rehearsal, began = _Rehearsal(small, number), time.process_time()
    routes, few = rehearsal.routes, small.villagers
    span, living, ended = rehearsal.play()
    cpu_a_call = (time.process_time() - began) / max(1, len(rehearsal.asked)) * _RECORDING_OVERHEAD

    # The last third of the rehearsal stands for the rest of the run, with as many villagers as there can be.
    is_village = settings.scenario == "village"
    growth = settings.family.most_living if settings.family.births and is_village else 0.0
    unborn = max(0.0, few * growth / living - 1)
    duration, each = span if ended else settings.duration, settings.villagers / few
    later = (duration - span) / (span / 3) if span else 0.0
    loads = {route: _Load() for route in routes.values()}
    thinking = {route: tokens.thinking_tokens(route) for route in loads}

    def count(route: Route, times: float, read: float, written: float) -> None:
        load, attempts = loads[route], times * (1 if route.spec in RULE_BASED else _ATTEMPTS_A_CALL)
        load.calls += times
        load.tokens_in += attempts * read
        load.tokens_out += attempts * min(written + thinking[route], route.tuning.max_output_tokens)

    # Strangers are counted as if they had been there from the start.
    strangers = sum(entry.count_until(settings.duration) for entry in settings.interventions if entry.do == "arrive")
    for asked in rehearsal.asked:
        again, common, sizes = later * (asked.t > span * 2 / 3), routes[asked.strong], asked[-2:]
        count(routes.get(asked.who, common), stands_for.get(asked.who, each) * (1 + again), *sizes)
        count(common, each * again * unborn + strangers / few * (1 + again), *sizes)
    most_living = int(settings.villagers * max(1, growth)) + strangers
    if extra := sum(hooks.extra_calls(settings, most_living) for hooks in ENGINE_HOOKS.values()) if is_village else 0:
        read = fmean([asked.tokens_in for asked in rehearsal.asked] or [0])
        written = fmean([asked.tokens_out for asked in rehearsal.asked] or [0])
        for who in map(villager_of, range(1, few + 1)):
            times = extra * stands_for.get(who, each) / settings.villagers
            count(routes.get(who, routes[False]), times, read, written)
    calls, read, written = (round(sum(column)) for column in zip(*map(astuple, loads.values()), strict=True))
    wall_seconds, pace = _wall_seconds(settings, duration, loads, calls * cpu_a_call)
    cost_usd = sum(_dearest_usd(route, load, wall_seconds) for route, load in loads.items())
    basis = _basis(rehearsal, span, max(thinking.values()), pace)
    if extra:
        basis += f" {extra:,} of the calls are probes, interviews or turns of a game, counted at their most."
    return Estimate(calls, read, written, cost_usd, wall_seconds, basis)


def _dearest_usd(route: Route, load: _Load, wall_seconds: float) -> float:
    """List prices change by date and hour. This takes the highest from now until a day after the run would end."""
    hours = min(math.ceil(wall_seconds / 3600) + 24, _MOST_HOURS_PRICED)
    prices = (route.price_at(time.time() + 3600 * hour) for hour in range(hours + 1))
    return max(load.tokens_in * max(each.input, each.written) + load.tokens_out * each.output for each in prices) / 1e6


def _basis(rehearsal: _Rehearsal, span: float, thinking: int, pace: str) -> str:
    few, language = rehearsal.settings.villagers, rehearsal.settings.language
    opening = f"Scaled from a rehearsal of {few} villager{'s' * (few > 1)} for {span / 60:.0f} simulated minutes"
    images = f", {pictures.TOKENS:,} tokens a picture" if rehearsal.has_pictures else ""
    if all(route.spec in RULE_BASED for route in rehearsal.routes.values()):
        return f"{opening}, at four characters a token{images}. A language model takes more: give --model to see."
    rate = tokens.script_of(language).tokens_a_character
    longer = "thinks" if rehearsal.settings.scenario == "village" else "plays or thinks"
    thinks = f", {thinking:,} tokens of thinking a call" if thinking else ""
    return (
        f"{opening}, in which models talk whenever they can and write at length. It counts "
        f"{tokens.TOKENS_A_BYTE:g} tokens a character of the prompts, {rate:g} a character that a model writes in "
        f"{language_name(language)}{images}{thinks}{pace}. It is meant to err high: a terse model can cost a "
        f"fifth of this or less, though one that {longer} for longer can cost more. Only --budget is a guarantee."
    )


def _cast(settings: Settings) -> tuple[Settings, dict[str, float]]:
    """A large village is played by a few, with every sort of seat among them. Each stands for so many founders."""
    if settings.scenario != "village" or settings.villagers <= _MOST_REHEARSING:
        return settings, {}
    founders = Counter(settings.seats.get(str(number), Seat()) for number in range(1, settings.villagers + 1))
    cast = list(founders)
    while len(cast) < _MOST_REHEARSING:
        cast.append(max(founders, key=lambda seat: founders[seat] / cast.count(seat)))
    seats = {str(number): seat for number, seat in enumerate(cast, 1)}
    small = {"villagers": len(cast), "people": settings.people[: len(cast)], "seats": seats}
    stands_for = {villager_of(number): founders[seat] / cast.count(seat) for number, seat in seats.items()}
    return settings.model_copy(update=small), stands_for


def _wall_seconds(settings: Settings, duration: float, loads: dict[Route, _Load], cpu: float) -> tuple[float, str]:
    """The slowest model sets the pace."""
    if settings.world == "minecraft":
        return duration, ""
    rounds = duration / settings.think_time * (1 + max(map(len, strategies_of(settings))))
    paces = []
    for route, load in loads.items():
        if not route.kind.in_process:
            each, given = _SECONDS_A_CALL.get(route.spec.partition("/")[0], _SECONDS_A_HOSTED_CALL), route.given
            each, count = each + tokens.thinking_tokens(route) / _THINKING_TOKENS_A_SECOND, load.calls
            at_once = route.kind.concurrency if given.concurrency is None else given.concurrency
            bounds = (
                min(count, rounds) * each,
                count * each / at_once if at_once else 0,
                count * 60 / given.requests_per_minute if given.requests_per_minute else 0,
            )
            paces.append((max(bounds), f", and {each:g} s a call"))
    return max(paces, default=(cpu, ""))
