"""A strategy is a row of modules. Each is one model call that comes before an acting question."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import TypeAlias

from brain.prompts.asking import StrategyWording
from brain.questions.base import QUESTIONS
from ledgers.errors import SetupError, quoted
from ledgers.features import Catalog
from world_configs.settings import Settings


@dataclass(frozen=True)
class Turn:
    """All that a module can know."""

    purpose: str
    """Of the acting question, such as `decide`."""
    prompt: str
    """The acting question's. The module's model is shown it too."""
    number: int
    """Counts the villager's acting questions under a strategy, from 1."""
    last_answer: Mapping[str, str | int | bool]
    """What the villager picked in its last acting answer. Free text and nulls are left out."""
    words: Mapping[str, str]
    """The latest words of each module, by name."""
    wording: StrategyWording = field(default=StrategyWording({}), repr=False, compare=False)
    """The run's wording, for the built-in modules."""


@dataclass(frozen=True)
class Module:
    name: str
    """The purpose under which its calls are recorded, and the one key of their answers."""
    heading: str
    """Its latest words follow this in the villager's acting prompts, and in those of the strategy's modules."""
    ask: Callable[[Turn], str | None]
    """What the model is to write, or None to sit this turn out. It must depend on the turn alone."""


Strategy: TypeAlias = tuple[Module, ...]


def _reflect(turn: Turn) -> str | None:
    if turn.number == 1:
        return None
    picked = ", ".join(f"{key} {value}" for key, value in turn.last_answer.items())
    return turn.wording.reflect.format(held=picked and turn.wording.held.format(picked=picked))


REFLECTION = Module("reflection", StrategyWording.headings["reflection"], _reflect)
PLANNING = Module("planning", StrategyWording.headings["planning"], lambda turn: turn.wording.plan)


def _checked(name: str, modules: object) -> Strategy:
    if not (isinstance(modules, tuple | list) and all(isinstance(module, Module) for module in modules)):
        raise SetupError(f"The strategy {quoted(name)} must be a tuple of Modules.")
    names = [module.name for module in modules]
    for each in names:
        if names.count(each) > 1 or each in QUESTIONS or not re.fullmatch(r"[a-z][a-z0-9_]*", each):
            raise SetupError(
                f"The strategy {quoted(name)} cannot call a module {quoted(each)}. Give each a name of its own, in "
                "small letters, digits and _, that is not the purpose of one of Folkmoot's questions."
            )
    return tuple(modules)


STRATEGIES: Catalog[Strategy] = Catalog("a strategy", group="folkmoot.strategies", accept=_checked)
STRATEGIES.add("zeroshot", (), 0)
STRATEGIES.add("reflection", (REFLECTION,), 1)
STRATEGIES.add("planning", (PLANNING,), 2)
STRATEGIES.add("reflection_planning", (REFLECTION, PLANNING), 3)


def strategies_of(settings: Settings) -> list[Strategy]:
    names = (settings.mind.strategy, *(seat.strategy for seat in settings.seats.values()))
    return [STRATEGIES.named(name) for name in dict.fromkeys(names) if name is not None]
