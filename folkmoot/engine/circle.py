"""Seating the founders in a circle, in which each can see and hear all the others."""

import itertools

from body_bridge.senses.looking import look
from folkmoot.engine.arrivals import bring_founders
from folkmoot.engine.context import SimulationContext
from ledgers.errors import SetupError
from ledgers.space import Position, ring_offsets
from world_configs.settings import Settings

_SEARCH_M = 30
_SMALL_CIRCLE = 10


def check_earshot(settings: Settings, players: int | None = None) -> None:
    """Seats are whole blocks, so each can lie almost a metre outside the circle."""
    if settings.senses.hearing_m < (across := 2 * (radius_m(players or settings.villagers) + 1)):
        raise SetupError(f'All in the circle must hear each other. Set "senses.hearing_m" to {across} or more.')


def seat_in_circle(context: SimulationContext, began: int) -> None:
    """Seat order runs clockwise from the north."""
    players, senses, origin = context.settings.villagers, context.senses, context.world.origin
    radius = radius_m(players)
    middle = next(senses.around.level_sites(origin, radius, _SEARCH_M), origin)
    seats = [middle.shifted(dx, 0, dz) for dx, dz in ring_offsets(players, radius)]
    bring_founders(context, seats, began)
    _require_earshot(context, middle)
    sit_down(context)


def sit_down(context: SimulationContext) -> None:
    """All are seated where they stand, meet each other and look around."""
    for who, life in context.lives.items():
        life.seated = True
        context.senses.introduce(who, context.lives)
        look(context.senses, who)


def radius_m(players: int) -> int:
    return 3 if players <= _SMALL_CIRCLE else 4


def _require_earshot(context: SimulationContext, middle: Position) -> None:
    pairs = itertools.permutations(context.lives, 2)
    if not all(context.senses.in_view(who, other, context.settings.senses.hearing_m) for who, other in pairs):
        raise SetupError(
            f"The ground at x={middle.x}, z={middle.z} is too rough for a circle in which all hear each other. "
            'Choose another --seed, or in Minecraft a level place with --set "minecraft.origin=[X, Z]".'
        )
