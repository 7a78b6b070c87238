"""Setting each rung, and counting the decisions that it takes."""

from dataclasses import dataclass

from folkmoot.engine.context import SimulationContext
from folkmoot.engine.scenario import SCENARIOS
from folkmoot.scenarios.craft_ladder.events import RungReached, RungSet
from folkmoot.scenarios.craft_ladder.settings import CraftLadderSettings
from folkmoot.scenarios.village.engine import VillageScenario
from ledgers.buildings import FURNITURE
from ledgers.crafting import RECIPES
from ledgers.errors import SetupError, quoted, suggestion
from ledgers.events import Event
from ledgers.events.scores import GameEnded, Scored
from ledgers.features import StateKey
from world_configs.settings import Settings


@dataclass
class LadderState:
    reached: int = 0
    rung_set: int = 0
    """The latest such event."""
    decisions: int = 0
    """How many it has had since then."""
    over: bool = False


_STATE = StateKey("scenario", LadderState)


class CraftLadderScenario(VillageScenario):
    def check(self, settings: Settings) -> None:
        if settings.villagers != 1:
            raise SetupError(f"craft-ladder is for one villager, not {settings.villagers}. Set villagers to 1.")
        rungs = CraftLadderSettings.of(settings).rungs
        for item in rungs:
            if item not in RECIPES:
                hint = suggestion(item, RECIPES) or f" These have one: {', '.join(sorted(RECIPES))}."
                raise SetupError(f'{quoted(item)} in "craft_ladder.rungs" has no recipe.{hint}')
            if rungs.count(item) > 1:
                raise SetupError(f'{quoted(item)} is in "craft_ladder.rungs" twice. List each item once.')

    def set_up(self, context: SimulationContext, began: int) -> None:
        super().set_up(context, began)
        _go_on(context, next(iter(context.lives)), began)

    def may_decide(self, context: SimulationContext, who: str) -> bool:
        state, rules = _STATE.of(context.state), CraftLadderSettings.of(context.settings)
        while not state.over and _has(context, who, item := rules.rungs[state.reached]):
            state.reached += 1
            _go_on(
                context, who, context.log(who, RungReached(item=item, decisions=state.decisions), state.rung_set).seq
            )
        if not state.over and state.decisions == rules.decisions:
            _end(context, state.rung_set)
        state.decisions += 1
        return not state.over

    def on_death(self, context: SimulationContext, death: Event) -> None:
        _end(context, death.seq)

    def is_over(self, context: SimulationContext) -> bool:
        return _STATE.of(context.state).over


def _has(context: SimulationContext, who: str, item: str) -> bool:
    standing = (FURNITURE.get(claimed.structure.what) for claimed in context.senses.claims.everything)
    return item in context.world.body(who).state().inventory or item in standing


def _go_on(context: SimulationContext, who: str, cause: int) -> None:
    state, rules = _STATE.of(context.state), CraftLadderSettings.of(context.settings)
    context.log(who, Scored(score=state.reached / len(rules.rungs)), cause)
    if state.reached == len(rules.rungs):
        _end(context, cause)
    else:
        rung = RungSet(item=rules.rungs[state.reached], decisions=rules.decisions)
        state.rung_set, state.decisions = context.log(who, rung, cause).seq, 0


def _end(context: SimulationContext, cause: int) -> None:
    _STATE.of(context.state).over = True
    context.log(None, GameEnded(), cause)


SCENARIOS.add("craft-ladder", CraftLadderScenario)
