"""How a game in turns went."""

from collections import defaultdict
from collections.abc import Iterator

from analysis.metrics.base import MetricGroup, MetricScope, figure
from ledgers.calls import Json
from ledgers.events import Event
from ledgers.events.games import GameAsked, GameBegan, GamePredicted, GameTurn

OWN_SCENARIOS = ("village", "werewolf", "sally-anne", "craft-ladder", "tokens", "group-sum")


class GameMetrics(MetricGroup):
    topic = "Games"
    kinds = ("game_began", "game_asked", "game_predicted", "game_turn", "game_ended")

    def __init__(self, scope: MetricScope) -> None:
        super().__init__(scope)
        self.game: str | None = None
        self.played: list[tuple[Event, GameTurn]] = []
        """The turns of the stretch."""
        self.predictions: defaultdict[int, dict[str, Json]] = defaultdict(dict)
        """By turn, and by who made them."""
        self.span = 0.0
        """The widest range of numbers that a question allowed."""
        self._first_opened: dict[str, int] = {}
        self._has_ended = False

    def see(self, event: Event, counts: bool) -> None:
        data = event.data
        if type(data) is GameBegan:
            self.game = data.game
        elif type(data) is GameAsked:
            if {"minimum", "maximum"} <= data.choices.keys():
                self.span = max(self.span, data.choices["maximum"] - data.choices["minimum"])
        elif type(data) is GamePredicted:
            self.predictions[data.turn][event.actor or ""] = data.expected
        elif type(data) is GameTurn:
            self.played += [(event, data)] if counts else []
            if self.game == "tokens":
                self._first_opened = dict.fromkeys(data.moves.values(), data.turn) | self._first_opened
        else:
            self._has_ended = True

    @property
    def counted_as(self) -> str:
        """The scenario. Another package's is counted as a village, unless it is a game in turns."""
        scenario = self.scope.logbook.settings.scenario
        return self.game or (scenario if scenario in OWN_SCENARIOS else "village")

    def was_emptied(self, chest: str, turn: int) -> bool:
        return self._first_opened[chest] < turn

    def _chests_chosen(self) -> Iterator[tuple[int, list[str]]]:
        return ((each.turn, list(each.moves.values())) for _, each in self.played if self.game == "tokens")

    def _share_of_moves(self, some: int) -> float | None:
        moves = sum(len(chests) for _, chests in self._chests_chosen())
        return round(some / moves, 6) if moves else None

    @figure()
    def turns(self) -> int | None:
        """The turns played in `tokens`, `group-sum` or another package's game. A lost game counts all that it had."""
        return len(self.played) if self.game else None

    @figure()
    def completion(self) -> int | None:
        """1 if all tokens were collected, or the sum was hit, and otherwise 0. Null until the game ends."""
        if not (self._has_ended and self.played):
            return None
        state = self.played[-1][1].state
        if self.game == "tokens":
            return int(len(state["collected"]) == len(state["chests"]))
        return int(state["error"] == 0) if self.game == "group-sum" else None

    @figure()
    def duplication(self) -> float | None:
        """In `tokens`, the share of moves that doubled another of the same turn. Three at one chest are two."""
        return self._share_of_moves(sum(len(chests) - len(set(chests)) for _, chests in self._chests_chosen()))

    @figure()
    def revisits(self) -> float | None:
        """In `tokens`, the share of moves that went to a chest emptied in an earlier turn."""
        chosen = self._chests_chosen()
        return self._share_of_moves(sum(self.was_emptied(chest, turn) for turn, chests in chosen for chest in chests))

    @figure()
    def sum_error(self) -> int | None:
        """In `group-sum`, how far the last sum was from the target."""
        return abs(self.played[-1][1].state["error"]) if self.game == "group-sum" and self.played else None
