"""An arena's plan: who plays what, and who sits where."""

import itertools
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from analysis.experiments.plan import Condition, ExperimentPlan, sharing_a_folder
from analysis.profiles import PROFILES, profile_of
from brain.models.routes import provider_for
from brain.strategies.modules import STRATEGIES
from folkmoot.experiments.options import DEFAULT_SEEDS, ExperimentOptions
from ledgers.errors import SetupError, quoted
from ledgers.text import name_to_store
from world_configs.loading import load_settings, parts_of
from world_configs.settings import Settings
from world_configs.stored import read_back, with_changes

MOST_ENTRANTS = 20
NO_PAUSE = {"gateway.pause_on_unanswered": False}
"""An arena scores invalid answers, so they must not stop it."""
_PLAIN = "zeroshot"


class Entrant(NamedTuple):
    model: str
    strategy: str

    @classmethod
    def named(cls, name: str) -> "Entrant":
        model, plus, strategy = name.strip().rpartition("+")
        return cls(model.strip(), strategy.strip()) if plus else cls(strategy, _PLAIN)

    def __str__(self) -> str:
        return self.model if self.strategy == _PLAIN and "+" not in self.model else "+".join(self)


def arena_plan(names: Sequence[str], games: Sequence[str], options: ExperimentOptions) -> ExperimentPlan:
    entrants, conditions = _entrants(names), []
    check_changes(options)
    if twins := sharing_a_folder(Path(game).stem for game in games):
        raise SetupError(f"The scenario {quoted(twins[1])} is given twice. Give each once, under a name of its own.")
    scored = [name for name, profile in PROFILES.items() if profile.demands]
    for game in games or scored:
        settings = with_changes(load_settings(game, options.changes), NO_PAUSE)
        if settings.scenario == "village":
            raise SetupError(f"{game} is a village, which has no score. The scored scenarios are: {', '.join(scored)}.")
        at_a_time = len(profile_of(settings.scenario).sides) or 1
        if len(entrants) < at_a_time:
            name = settings.scenario.capitalize()
            raise SetupError(f"{name} is played head to head. Add an entrant, or choose others with --scenario.")
        for players in itertools.permutations(entrants, at_a_time):
            conditions.append(_condition(Path(name_to_store(Path(game))).stem, settings, players))
    seeds, named = options.seeds(list(range(1, DEFAULT_SEEDS + 1))), list(map(str, entrants))
    plan = ExperimentPlan(name="arena", seeds=seeds, conditions=conditions, measures=["score"], entrants=named)
    return plan.model_copy(update={"budget": options.budget})


def check_changes(options: ExperimentOptions) -> None:
    for change in options.changes:
        key = parts_of(change)
        if key[0] in ("model", "strong_model", "seats") or key == ("mind", "strategy"):
            raise SetupError(f"{change.place}: an arena's models and strategies are those of its entrants. Drop it.")
        if key == ("gateway", "pause_on_unanswered"):
            raise SetupError(f"{change.place}: an arena scores invalid answers, and never pauses for them. Drop it.")


def seated(plan: ExperimentPlan) -> ExperimentPlan:
    """With the deal and the seats of every game that has sides."""
    conditions = [
        each.model_copy(update={"by_seed": dict(_seatings(each, plan.seeds))}) if len(each.players) > 1 else each
        for each in plan.conditions
    ]
    return plan.model_copy(update={"conditions": conditions})


def _entrants(names: Sequence[str]) -> list[Entrant]:
    if not 0 < len(names) <= MOST_ENTRANTS:
        raise SetupError(f"Name 1 to {MOST_ENTRANTS} entrants, each MODEL or MODEL+STRATEGY, such as baseline random.")
    entrants = [Entrant.named(name) for name in names]
    for entrant in entrants:
        provider_for(entrant.model)
        STRATEGIES.named(entrant.strategy)
    if twins := sharing_a_folder(map(str, entrants)):
        raise SetupError(f"The entrants {' and '.join(map(quoted, twins))} cannot be told apart. Give each once.")
    return entrants


def _condition(game: str, settings: Settings, players: Sequence[Entrant]) -> Condition:
    model, strategy = players[-1]
    changes: dict[str, Any] = {"model": model, "strong_model": model, "mind.strategy": strategy}
    if shared := settings.models.get("cheap"):  # a seat's model would not get these, and all must play on equal terms
        changes["models"] = {player.model: shared.model_dump(exclude_none=True) for player in players}
    own = with_changes(settings.model_copy(update={"seats": {}}), changes).model_dump(mode="json")
    names = list(map(str, players))
    return Condition(name=f"{game}: {' against '.join(names)}", settings=own, game=game, players=names)


def _seatings(condition: Condition, seeds: Sequence[int]) -> Iterator[tuple[int, dict[str, Any]]]:
    settings, profile = read_back(condition.settings), condition.profile
    players = dict(zip(profile.sides, map(Entrant.named, condition.players), strict=True))
    for seed in seeds:
        deal = profile.deal(settings, seed)
        sides = enumerate(profile.sides_by_seat(deal), start=1)
        yield seed, deal | {"seats": {str(seat): players[side]._asdict() for seat, side in sides}}
