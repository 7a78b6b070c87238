"""What a run would take, judged from a short rehearsal with `baseline`. No model is asked and nothing is stored."""

from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from statistics import fmean
from time import process_time
from typing import NamedTuple

from brain.models import baseline
from brain.models.pending_call import tokens_in
from brain.models.routes import Route, routes_of
from brain.strategies.catalogue import strategies_of
from folkmoot.engine import probing
from folkmoot.engine.assembly import Assembly
from folkmoot.scenarios import scenario_named
from ledgers import pictures
from ledgers.calls import Answer, CallKey, Request
from ledgers.draws import stream
from ledgers.runfile.packing import spell_out
from world_configs.mind import Seat, villager_of
from world_configs.settings import Settings
from world_configs.theory import Probes

_MOST_REHEARSING = 12
_DAYS_REHEARSED = 6
"""By then the five summaries are there, and prompts have stopped growing."""
_MOST_SECONDS_REHEARSED = 7200
_MOST_CALLS_OF_A_GAME = 5000
_ANSWER_TOKENS = 90
"""A real model is wordier than `baseline`."""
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
    tokens: int


class _LongEnough(Exception):
    pass


@dataclass
class _Rehearsal:
    seed: int
    asked: list[_Asked] = field(default_factory=list)
    answers: dict[CallKey, Answer] = field(default_factory=dict)
    has_pictures: bool = False

    def submit(self, request: Request, t: float) -> None:
        self.asked.append(_Asked(t, request.key.villager, request.strong, tokens_in(request, spell_out(request))))
        self.answers[request.key] = Answer(request.key, baseline.answer(request, stream(self.seed, *request.key)))
        self.has_pictures |= request.picture is not None

    def ready(self, key: CallKey) -> bool:
        return True

    def result(self, key: CallKey, timeout: float | None = None) -> Answer:
        return self.answers.pop(key)

    def play(self, settings: Settings) -> tuple[float, int, bool]:
        """How long it lasted, how many then lived, and whether the scenario had come to its end."""
        is_village = settings.scenario == "village"
        span = min(_DAYS_REHEARSED * settings.nature.day, _MOST_SECONDS_REHEARSED) if is_village else settings.duration

        def breathe() -> None:
            if not is_village and len(self.asked) > _MOST_CALLS_OF_A_GAME and engine.moot.now:
                raise _LongEnough

        plain = settings.model_copy(update={"world": "embedded", "minds": "inline", "probes": Probes()})
        with Assembly(Path(), self, lambda event: None) as assembly:
            engine = assembly.start(plain)
            with suppress(_LongEnough):
                engine.run_until(min(span, settings.duration), breathe)
            return engine.moot.now, max(1, len(engine.moot.lives)), engine.is_over and not is_village


def estimate(settings: Settings) -> Estimate:
    scenario_named(settings.scenario).check(settings)
    small, stands_for = _cast(settings)
    routes, few = routes_of(small), small.villagers
    prices = {route: route.price for route in routes.values()}
    rehearsal, began = _Rehearsal(settings.seed), process_time()
    span, living, ended = rehearsal.play(small)
    cpu_a_call = (process_time() - began) / max(1, len(rehearsal.asked)) * _RECORDING_OVERHEAD

    # The last third of the rehearsal stands for the rest of the run, with as many villagers as there can be.
    is_village = settings.scenario == "village"
    growth = settings.family.most_living if settings.family.births and is_village else 0.0
    unborn = max(0.0, few * growth / living - 1)
    duration, each = span if ended else settings.duration, settings.villagers / few
    later = (duration - span) / (span / 3) if span else 0.0
    calls: dict[Route, float] = dict.fromkeys(prices, 0.0)
    tokens = calls.copy()

    def count(route: Route, times: float, size: float) -> None:
        calls[route] += times
        tokens[route] += times * size

    for asked in rehearsal.asked:
        again, common = later * (asked.t > span * 2 / 3), routes[asked.strong]
        count(routes.get(asked.who, common), stands_for.get(asked.who, each) * (1 + again), asked.tokens)
        count(common, each * again * unborn, asked.tokens)
    # Probes follow deeds, of which a rehearsal foretells nothing, so they are counted at their most.
    if probes := probing.most_calls(settings, int(settings.villagers * max(1, growth))) if is_village else 0:
        size = fmean([asked.tokens for asked in rehearsal.asked] or [0])
        for who in map(villager_of, range(1, few + 1)):
            count(routes.get(who, routes[False]), probes * stands_for.get(who, each) / settings.villagers, size)
    cost_usd = sum(
        (tokens[route] * price.input + calls[route] * _ANSWER_TOKENS * price.output) / 1e6
        for route, price in prices.items()
    )
    total, read = sum(calls.values()), sum(tokens.values())
    wall_seconds, pace = _wall_seconds(settings, duration, calls, total * cpu_a_call)
    images = f", {pictures.TOKENS:,} tokens a picture" if rehearsal.has_pictures else ""
    basis = (
        f"Scaled from a rehearsal of {few} villager{'s' * (few > 1)} for {span / 60:.0f} simulated minutes with "
        f"baseline, at four characters a token{images} and {_ANSWER_TOKENS} tokens an answer{pace}. A real model may "
        f"{'play longer' if ended else 'talk more'}, think at length or write in a script that takes more tokens, and "
        "so cost twice this or more."
    ) + (f" {probes:,} of the calls are probes, counted at their most: few deeds make for fewer." if probes else "")
    return Estimate(round(total), round(read), round(total * _ANSWER_TOKENS), cost_usd, wall_seconds, basis)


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


def _wall_seconds(settings: Settings, duration: float, calls: dict[Route, float], cpu: float) -> tuple[float, str]:
    """The slowest model sets the pace."""
    if settings.world == "minecraft":
        return duration, ""
    rounds = duration / settings.think_time * (1 + max(map(len, strategies_of(settings))))
    paces = []
    for route, count in calls.items():
        if not route.kind.in_process:
            each, given = _SECONDS_A_CALL.get(route.spec.partition("/")[0], _SECONDS_A_HOSTED_CALL), route.given
            at_once = route.kind.concurrency if given.concurrency is None else given.concurrency
            bounds = (
                min(count, rounds) * each,
                count * each / at_once if at_once else 0,
                count * 60 / given.requests_per_minute if given.requests_per_minute else 0,
            )
            paces.append((max(bounds), f", and {each:g} s a call"))
    return max(paces, default=(cpu, ""))
