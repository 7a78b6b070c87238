"""The checks of any game in turns."""

from typing import Any

from analysis.audit.agency import starts_with
from analysis.audit.menus import OrderTest, choices_in
from analysis.audit.rule import Rule
from analysis.audit.village import VillageState
from ledgers.calls import CallKey
from ledgers.events import Event, games, notes
from ledgers.runfile.packing import read_back


class GameMovesAreChosen(Rule):
    """In a game in turns, each move and prediction is the recorded answer's. A turn plays exactly the moves made in
    it."""

    number = 1
    extends = True

    def __init__(self, village: VillageState) -> None:
        super().__init__(village)
        self._made: dict[tuple[str | None, int], Any] = {}

    def on_game_move(self, event: Event, data: games.GameMove) -> None:
        answer = self.village.calls.answer(data.call, event)
        same = "choice" in answer and answer["choice"] == data.choice
        self.require(same, event, "the move is not the one in the recorded answer")
        self._made[event.actor, data.turn] = data.choice

    def on_game_predicted(self, event: Event, data: games.GamePredicted) -> None:
        answer, names = self.village.calls.answer(data.call, event), self.village.names
        same = all(names.get(who) in answer and answer[names[who]] == move for who, move in data.expected.items())
        self.require(same, event, "the predictions are not those of the recorded answer")

    def on_game_turn(self, event: Event, data: games.GameTurn) -> None:
        played = {(who, data.turn): move for who, move in data.moves.items()}
        self.require(played == self._made, event, "the moves played are not the moves made")
        self._made = {}


class GameThoughtsAreRecorded(Rule):
    """In a game in turns, the thought behind a move is in the recorded answer."""

    number = 2
    extends = True

    def on_game_move(self, event: Event, data: games.GameMove) -> None:
        written = self.village.calls.answer(data.call, event).get("thought")
        self.require(starts_with(written, data.thought), event, "the words are not those of the recorded answer")


class GameMovesAreShuffled(Rule):
    """Over a game in turns, the order in which named moves are listed is not sorted, repeated or biased."""

    number = 4
    extends = True

    def __init__(self, village: VillageState) -> None:
        super().__init__(village)
        self._order = OrderTest(self, "the lists of moves")

    def on_prompt(self, call: CallKey, sent: bytes) -> None:
        if call.purpose == "move":
            moves = choices_in(read_back(sent).schema, "choice")
            if all(isinstance(move, str) for move in moves):
                self._order.see(None, moves)


class PlayersAreToldAlike(Rule):
    """The base of a rule for games in which all players must be given the same rules and the same questions."""

    number = 6

    def __init__(self, village: VillageState) -> None:
        super().__init__(village)
        self._first: dict[str, object] = {}

    def on_game_explained(self, event: Event, data: games.GameExplained) -> None:
        self._require_alike(event, (data.rules, data.persona))

    def on_game_asked(self, event: Event, data: games.GameAsked) -> None:
        self._require_alike(event, (data.words, data.choices))

    def _require_alike(self, event: Event, told: object) -> None:
        self.require(self._first.setdefault(event.kind, told) == told, event, "another player was told otherwise")


class GameQuestionsCloseOnce(Rule):
    """In a game in turns, each question is closed once, before the turn is played."""

    number = 10
    extends = True

    def __init__(self, village: VillageState) -> None:
        super().__init__(village)
        self._open: set[str | None] = set()

    def on_game_asked(self, event: Event, _: object) -> None:
        self.require(event.actor not in self._open, event, "the player's last question was never closed")
        self._open.add(event.actor)

    def on_game_move(self, event: Event, data: games.GameMove | notes.Unanswered | notes.Superseded) -> None:
        if data.call.purpose == "move":
            self.require(event.actor in self._open, event, "the player had no open question")
            self._open.discard(event.actor)

    on_unanswered = on_superseded = on_game_move

    def on_game_turn(self, event: Event, _: object) -> None:
        self.require(not self._open, event, "it was played before all had answered")
