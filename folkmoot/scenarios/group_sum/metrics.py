"""How near the group came to its sum."""

from analysis.metrics.base import figure
from analysis.metrics.games import GameHistory
from folkmoot.games.metrics import GameMetricGroup


class GroupSumMetrics(GameMetricGroup):
    order = 172

    @figure(title="Error of the last sum", on=GameHistory.kinds)
    def sum_error(self) -> int | None:
        """In `group-sum`, how far the last sum was from the target."""
        played = self._history.played
        return abs(played[-1].state["error"]) if self._history.game == "group-sum" and played else None
