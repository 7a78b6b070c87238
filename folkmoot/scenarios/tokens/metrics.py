"""The moves that were wasted in the hunt for tokens."""

from analysis.metrics.base import figure
from analysis.metrics.games import GameHistory
from folkmoot.games.metrics import GameMetricGroup


class TokensMetrics(GameMetricGroup):
    order = 171

    def _chosen(self) -> dict[int, list[str]]:
        """By turn, the chest that each player went to."""
        played = self._history.played if self._history.game == "tokens" else []
        return {each.turn: list(each.moves.values()) for each in played}

    def _share_of_moves(self, some: int) -> float | None:
        moves = sum(map(len, self._chosen().values()))
        return round(some / moves, 6) if moves else None

    @figure(title="Share of moves that duplicated another", on=GameHistory.kinds)
    def duplication(self) -> float | None:
        """In `tokens`, the share of moves that went to a chest which another player also chose in that turn, not
        counting the first. Three players at one chest are two such moves."""
        return self._share_of_moves(sum(len(chests) - len(set(chests)) for chests in self._chosen().values()))

    @figure(title="Share of moves to an emptied chest", on=GameHistory.kinds)
    def revisits(self) -> float | None:
        """In `tokens`, the share of moves that went to a chest emptied in an earlier turn."""
        if not (chosen := self._chosen()):
            return None
        emptied_in = {chest: each.turn for each in reversed(self._history.all_turns) for chest in each.moves.values()}
        return self._share_of_moves(sum(emptied_in[chest] < turn for turn in chosen for chest in chosen[turn]))
