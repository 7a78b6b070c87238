"""Scattering the founders over the land."""

import math

from folkmoot.engine.arrivals import bring_founders, introspect
from folkmoot.engine.context import SimulationContext
from folkmoot.engine.scenario import SCENARIOS, Scenario
from ledgers.draws import stream
from ledgers.space import Position

_ROOM_EACH_M = 15
"""Founders are scattered over a square that gives each this much, squared, however many they are."""


class VillageScenario(Scenario):
    def set_up(self, context: SimulationContext, began: int) -> None:
        bring_founders(
            context, (_landing(context, number) for number in range(1, context.settings.villagers + 1)), began
        )
        for who in context.lives:
            introspect(context, who)


def _landing(context: SimulationContext, number: int) -> Position:
    people = context.settings.people
    if number <= len(people) and (offset := people[number - 1].start_at):
        return context.world.origin.shifted(offset[0], 0, offset[1])
    side, draws = _ROOM_EACH_M * math.sqrt(context.settings.villagers), stream(context.settings.seed, "landing", number)
    dx, dz = (round((draws.random() - 0.5) * side) for _ in range(2))
    return context.world.origin.shifted(dx, 0, dz)


SCENARIOS.add("village", VillageScenario)
