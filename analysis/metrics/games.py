"""The turns of a game, gathered once for all the figures and tables that rest on them."""

from collections import defaultdict

from analysis.metrics.base import MetricGroup, MetricScope
from analysis.profiles import counted_as
from ledgers.calls import Json
from ledgers.events import Event
from ledgers.events.games import GameAsked, GameBegan, GamePredicted, GameTurn


class GameHistory(MetricGroup, shared=True):
    """Has no figures of its own. Other groups get it from `MetricScope.shared`."""

    kinds = ("game_began", "game_asked", "game_predicted", "game_turn", "game_ended")

    def __init__(self, scope: MetricScope) -> None:
        super().__init__(scope)
        self.game: str | None = None
        self.all_turns: list[GameTurn] = []
        self.played: list[GameTurn] = []
        """The turns of the stretch that is counted."""
        self.predictions: defaultdict[int, dict[str, Json]] = defaultdict(dict)
        """By turn, and by who made them."""
        self.span = 0.0
        """The widest range of numbers that a question allowed."""
        self.has_ended = False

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
            self.all_turns.append(data)
            self.played += [data] if counts else []
        else:
            self.has_ended = True

    @property
    def scenario(self) -> str:
        """The scenario whose figures the run has."""
        return self.game or counted_as(self.scope.logbook.settings.scenario)
