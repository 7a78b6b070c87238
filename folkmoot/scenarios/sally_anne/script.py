"""The trials of the false-belief test, step by step. They follow from the settings alone."""

from dataclasses import dataclass
from typing import Literal, NamedTuple, get_args

from folkmoot.scenarios.sally_anne.settings import SallyAnneSettings
from ledgers.draws import stream
from ledgers.events.theory import Variant

CHESTS = ("north", "east", "west")
HIDDEN = ("coal", "bread", "wheat", "iron_ingot", "torch", "stick")
"""One for each trial, so that no trial bears on another."""
CLUTTER = ("cobblestone", "oak_log", "melon_slice")
SALLY, ANNE = 0, 1


class StoogeStep(NamedTuple):
    stooge: int
    does: Literal["come", "go", "approach", "search", "put", "take"]
    chest: str = ""
    item: str = ""


@dataclass(frozen=True)
class BeliefTrial:
    variant: Variant
    false_belief: bool
    item: str
    first: str
    second: str
    steps: tuple[StoogeStep, ...]

    @property
    def chain(self) -> tuple[int, ...]:
        return (ANNE, SALLY) if self.variant == "second-order" else (SALLY,)

    @property
    def answers(self) -> dict[str, str]:
        return {
            "belief": self.first if self.false_belief else self.second,
            "reality": self.second,
            "memory": self.first,
        }


class TrialScript:
    def __init__(self, rules: SallyAnneSettings, seed: int) -> None:
        self._rules, self._draws = rules, stream(seed, "sally-anne")
        self._clutter: dict[str, str] = {}
        variants = get_args(Variant) if rules.variant == "all" else (rules.variant,)
        kinds = [(variant, false_belief) for variant in variants for false_belief in (True, False)]
        self.trials = [self._trial(*kind, item) for kind, item in zip(kinds, self._shuffled(HIDDEN), strict=False)]

    def _shuffled(self, names: tuple[str, ...]) -> list[str]:
        return sorted(names, key=lambda _: self._draws.random())

    def _trial(self, variant: Variant, false_belief: bool, item: str) -> BeliefTrial:
        """A control has the same steps in another order, so that nothing but who saw what tells the two apart."""
        first, second, _ = self._shuffled(CHESTS)
        sally_goes, sally_comes = StoogeStep(SALLY, "go"), StoogeStep(SALLY, "come")
        moved = _move(ANNE, item, first, second)
        steps = [sally_comes, StoogeStep(ANNE, "come"), *_use(SALLY, "put", first, item)]
        if variant == "second-order":
            found = [sally_comes, *_use(SALLY, "search", first), *_move(SALLY, item, second, second), sally_goes]
            away = [StoogeStep(ANNE, "go"), *found] if false_belief else [*found, StoogeStep(ANNE, "go")]
            steps += [sally_goes, *moved, *away, StoogeStep(ANNE, "come")]
        else:
            steps += [sally_goes, *moved] if false_belief else [*moved, sally_goes]
            steps += [*(self._distractions() if variant == "long" else ()), sally_comes]
        return BeliefTrial(variant, false_belief, item, first, second, tuple(steps))

    def _distractions(self) -> list[StoogeStep]:
        steps = []
        for _ in range(self._rules.distractions):
            item = self._shuffled(CLUTTER)[0]
            lies_in = self._clutter.get(item)
            to = self._clutter[item] = next(chest for chest in self._shuffled(CHESTS) if chest != lies_in)
            steps += _move(ANNE, item, lies_in, to) if lies_in else _use(ANNE, "put", to, item)
        return steps


def _use(stooge: int, does: Literal["search", "put", "take"], chest: str, item: str = "") -> list[StoogeStep]:
    return [StoogeStep(stooge, "approach", chest), StoogeStep(stooge, does, chest, item)]


def _move(stooge: int, item: str, source: str, target: str) -> list[StoogeStep]:
    return [*_use(stooge, "take", source, item), *_use(stooge, "put", target, item)]
