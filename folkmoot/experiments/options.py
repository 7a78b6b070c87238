"""What the user gives an experiment or an arena besides its design."""

from collections.abc import Sequence
from dataclasses import dataclass

from analysis.experiments.plan import ExperimentPlan
from ledgers.errors import SetupError, quoted
from world_configs import loading
from world_configs.loading import Override

MOST_RUNS = 10_000
DEFAULT_SEEDS = 10


@dataclass(frozen=True)
class ExperimentOptions:
    """The first seed and the budget are the experiment's, and not a run's."""

    changes: list[Override]
    count: int | None
    first_seed: int | None
    budget: float | None

    @classmethod
    def of(cls, overrides: Sequence[Override], seeds: object) -> "ExperimentOptions":
        own = [each for each in overrides if each.key in ("seed", "budget")]
        checked = loading.settings_from([], own)
        first_seed = checked.seed if "seed" in checked.model_fields_set else None
        count = None if seeds is None else count_of_seeds(seeds, "--seeds")
        return cls([each for each in overrides if each not in own], count, first_seed, checked.budget)

    def seeds(self, otherwise: list[int]) -> list[int]:
        """More seeds go on from the highest, so that they can be added to an experiment that has begun."""
        count = self.count or len(otherwise)
        start = otherwise[:count] if self.first_seed is None else [self.first_seed]
        seeds = [*start, *range(max(start) + 1, max(start) + 1 + count - len(start))]
        if max(seeds) >= 2**63:
            raise SetupError("The seeds would pass 2^63. Begin at a lower one.")
        return seeds


def count_of_seeds(given: object, place: str) -> int:
    text = str(given).strip()
    if not (text.isascii() and text.isdigit() and len(text) < 10 and 1 <= int(text) <= MOST_RUNS):
        raise SetupError(f"{place}: the number of seeds must be from 1 to {MOST_RUNS:,}, not {quoted(given)}.")
    return int(text)


def require_few_enough(plan: ExperimentPlan) -> None:
    if (runs := len(plan.seeds) * len(plan.conditions)) > MOST_RUNS:
        raise SetupError(f"That is {runs:,} runs, and the most is {MOST_RUNS:,}. Take fewer seeds or conditions.")
