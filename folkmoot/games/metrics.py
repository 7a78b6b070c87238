"""The figures of any game in turns."""

from analysis.metrics.base import MetricGroup, MetricScope, figure
from analysis.metrics.games import GameHistory
from analysis.profiles import profile_of


class GameMetricGroup(MetricGroup):
    """The base of each game's own figures."""

    topic = "Games"
    in_summary = True

    def __init__(self, scope: MetricScope) -> None:
        super().__init__(scope)
        self._history = scope.shared(GameHistory)


class GameMetrics(GameMetricGroup):
    order = 170

    @figure(title="Turns played", on=GameHistory.kinds)
    def turns(self) -> int | None:
        """The turns played in `tokens`, `group-sum` or another package's game. A game that was lost counts all the
        turns that it had."""
        return len(self._history.played) if self._history.game else None

    @figure(title="Game completed", on=GameHistory.kinds)
    def completion(self) -> int | None:
        """1 if the players reached the game's goal (all tokens collected, or the target sum hit), and otherwise 0. Null
        until the game ends."""
        if not (self._history.has_ended and self._history.played):
            return None
        is_complete = profile_of(self._history.game).is_complete(self._history.played[-1].state)
        return None if is_complete is None else int(is_complete)
