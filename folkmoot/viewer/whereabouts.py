"""Where an event puts its actor on the map."""

import json

from analysis.importers.source import NOWHERE
from folkmoot.viewer.log_query import holding
from ledgers.draws import stream
from ledgers.events import Event
from ledgers.events.imports import Named
from ledgers.space import PLACE_CELL_M, Position

SOMEWHERE = ~holding('"at":' + json.dumps(NOWHERE, separators=(",", ":")))
_MARGIN_M = 5


def place_in(event: Event) -> Position | None:
    """An imported log may give only a map cell. Each villager then has its own spot there, and the page says so."""
    if type(event.data) is Named:
        draw = stream(0, "spot", event.actor or "").randrange
        x, z = (edge * PLACE_CELL_M + draw(_MARGIN_M, PLACE_CELL_M - _MARGIN_M) for edge in event.data.cell)
        return Position(x, 0, z)
    fields = vars(event.data)
    at = fields.get("heard_from") or fields.get("seen_from") or fields.get("at")
    return at if isinstance(at, Position) and at != NOWHERE else None
