"""Experiments and arenas without runs, for checking the statistics. The benchmark draws more of them."""

import random

from analysis.experiments.plan import Condition, ExperimentPlan
from analysis.experiments.results import results_of
from analysis.stats.ratings import RatedGame, ratings

NOISES = {
    "normal": lambda chance: chance.gauss(0, 1),
    "skewed": lambda chance: chance.lognormvariate(0, 1.5),
    "counts": lambda chance: sum(chance.random() < 0.1 for _ in range(40)),
}


def plan_of(treatments, seeds, measures=("killings",)):
    conditions = [Condition(name=name, control="control", settings={}) for name in treatments]
    control = Condition(name="control", settings={})
    return ExperimentPlan(
        name="made up", seeds=list(range(seeds)), conditions=[control, *conditions], measures=list(measures)
    )


def families(count, effects, seeds=10, noise="normal"):
    """The results of experiments whose conditions have these effects. A seed's world moves all its runs alike."""
    plan, chance = plan_of(effects, seeds), random.Random(1)
    for _ in range(count):
        worlds = [chance.randrange(20) for _ in plan.seeds]
        figures = {
            (name, seed): {"killings": worlds[seed] + effect + NOISES[noise](chance)}
            for name, effect in (effects | {"control": 0}).items()
            for seed in plan.seeds
        }
        yield results_of(plan, figures)


def rejections(count, seeds=10, noise="normal"):
    """The share of raw tests, and of families of five, that reject when nothing has any effect."""
    found = list(families(count, dict.fromkeys("abcde", 0), seeds, noise))
    raw = sum(row["p_raw"] <= 0.05 for family in found for row in family) / (5 * count)
    return raw, sum(any(row["p"] <= 0.05 for row in family) for family in found) / count


def rated(planted, seeds, chance, draws=2000):
    """Every two entrants meet twice on each seed."""
    games = [
        RatedGame(seed, one, other, chance.random() < 1 / (1 + 10 ** ((planted[other] - planted[one]) / 400)))
        for seed in range(seeds)
        for one in range(len(planted))
        for other in range(len(planted))
        if one != other
    ]
    return ratings(len(planted), games, draws)
