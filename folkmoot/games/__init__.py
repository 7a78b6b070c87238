"""What another package needs to add a game in turns, under the entry point group `folkmoot.scenarios`."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, ClassVar

from world_configs.wording import Prompts

__all__ = ["Game", "Question"]


@dataclass(frozen=True)
class Question:
    words: str
    schema: dict[str, Any]
    """The JSON Schema of a move."""
    predict: bool = False
    """After its move, the player is asked what it expects each of the others to choose under the same schema."""


class Game(ABC):
    """The rules of a game. In each turn, all who have a question move at the same time.

    An instance lasts for one call. All that must be kept goes into `state`, as JSON, and only `begin` and `play` can
    change it or tell anyone anything. Chance comes from `random` alone, so that a run can be resumed and replayed.
    """

    defaults: ClassVar[Mapping[str, Any]] = {}
    """The settings that it takes under `options`. A value given for one must have its default's type."""
    _prompts: Prompts
    """The run's wording, for the built-in games."""

    def __init__(
        self, players: Sequence[str], options: Mapping[str, Any], state: dict[str, Any], turn: int, random: Random
    ) -> None:
        self.players = tuple(players)
        """Their names, in the order of their seats."""
        self.options, self.state, self.random = options, state, random
        self.turn = turn
        """From 1, and 0 in `begin`."""
        self._told: list[tuple[str | None, str, dict[str, Any]]] = []

    def begin(self) -> None:  # noqa: B027
        """Fill `state`. Raise `folkmoot.SetupError` if it cannot be played with these players and options."""

    @abstractmethod
    def rules(self, player: str) -> str:
        """Asked once, after `begin`. They open each of that player's prompts."""

    @abstractmethod
    def question(self, player: str) -> Question | None:
        """None if the player has no move in this turn."""

    @abstractmethod
    def play(self, moves: Mapping[str, Any]) -> None:
        """Let a turn's moves take effect. A player whose model gave no valid answer is not among them."""

    @abstractmethod
    def scores(self) -> Mapping[str, float] | None:
        """Asked after each turn. None goes on, and a score from 0 to 1 for every player ends the game."""

    def tell(self, player: str, words: str, /, **facts: Any) -> None:
        """Add to what one player knows. `facts` say the same as data, for providers that go by rules."""
        self._told.append((player, words, facts))

    def announce(self, words: str, /, **facts: Any) -> None:
        """Tell everyone, in each other's hearing."""
        self._told.append((None, words, facts))
