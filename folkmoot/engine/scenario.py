"""What a scenario is, to the engine."""

from collections.abc import Callable
from typing import ClassVar

from brain.messages import Reaction
from folkmoot.engine.context import SimulationContext
from ledgers.errors import SetupError, quoted
from ledgers.events import Event
from ledgers.features import Catalog, Hooks
from world_configs.settings import Settings


class Scenario(Hooks):
    """Sets a world up, and may ask questions, set timers of the kind `SCENARIO_TIMER` and end the run.

    The engine makes one whenever a run starts or resumes, so it keeps its state in the engine's, under a `StateKey`.
    """

    deaths: ClassVar[dict[str, str]] = {}
    """How the progress display tells each of its own ways of dying, with `{actor}`."""

    def check(self, settings: Settings) -> None:
        """Raise `SetupError` if it cannot be played with these settings."""

    def set_up(self, context: SimulationContext, began: int) -> None:
        """Bring the villagers in. `began` is the `run_began` event."""
        raise NotImplementedError

    def on_timer(self, context: SimulationContext, about: int) -> None:
        """One of its timers is due."""

    def on_answer(self, context: SimulationContext, who: str, purpose: str, reaction: Reaction) -> None:
        """An answer has taken effect. The mind's notes on it are the latest events, unless it began an action."""

    def on_death(self, context: SimulationContext, death: Event) -> None:
        """A villager has died, and its questions have been superseded."""

    def may_decide(self, context: SimulationContext, who: str) -> bool:
        """A villager has nothing under way. Whether it now gets a menu."""
        return True

    def is_over(self, context: SimulationContext) -> bool:
        """Whether to end before the duration is up."""
        return False

    def day_after(self, event: Event) -> int | None:
        """For a scenario that counts days of its own: the one that this event begins."""
        return None


def _as_scenario(name: str, named: object) -> Callable[[], Scenario]:
    """Another package names a subclass of `Game`, or else something that makes a `Scenario` when called."""
    from folkmoot.games import Game
    from folkmoot.games.engine import TurnsScenario

    if isinstance(named, type) and issubclass(named, Game):
        if missing := ", ".join(sorted(named.__abstractmethods__)):
            raise SetupError(f"The game {quoted(name)} ({named.__module__}) must also define: {missing}.")
        return lambda: TurnsScenario(named)
    scenario = named() if callable(named) else None
    if not isinstance(scenario, Scenario):
        raise SetupError(f"The scenario {quoted(name)} must be a subclass of folkmoot.games.Game.")
    return lambda: scenario


SCENARIOS: Catalog[Callable[[], Scenario]] = Catalog(
    "a scenario", "engine", group="folkmoot.scenarios", accept=_as_scenario
)


def scenario_named(name: str) -> Scenario:
    return SCENARIOS.named(name)()
