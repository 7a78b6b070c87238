"""The events of a game in turns, in the viewer's words."""

from folkmoot.viewer.features import EVENT_WORDINGS, EventWording


@EVENT_WORDINGS.register
class GameEventWording(EventWording):
    sentences = {
        "game_began": "A game of {game} began",
        "game_explained": "{actor} was told the rules of {game}",
        "game_predicted": "{actor} predicted the others’ moves in turn {turn}",
        "game_turn": "Turn {turn} was played",
        "game_asked": "{actor} was asked to move",
        "game_told": "{actor} was told",
        "game_move": "{actor}’s move is {choice}",
    }
    details = {"game_turn": ("moves",), "game_predicted": ("expected",)}
    decisions = ("game_move",)
