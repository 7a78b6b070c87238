"""The one way in to a `Game`. It checks all that the game returns, and names the game if that is at fault."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import jsonschema_rs
from pydantic import TypeAdapter, ValidationError

from brain.schemas import tidy
from folkmoot.games import Game, Question
from ledgers.calls import Json
from ledgers.draws import stream
from ledgers.errors import SetupError, quoted, suggestion
from world_configs.faults import explain, switches_taken_for_numbers
from world_configs.settings import Settings
from world_configs.wording import Prompts

_TOLD_CHARACTERS = 4000


@dataclass(frozen=True)
class GameMessage:
    to: str | None
    """A name, or None for all."""
    words: str
    facts: Json


@dataclass
class GameDriver:
    """Each call gets a game of its own and a copy of the state, just as it would after a checkpoint."""

    game: type[Game]
    settings: Settings
    options: Json
    players: Sequence[str]
    state: Json
    turn: int = 0

    def begin(self) -> list[GameMessage]:
        game = self._game("begin")
        game.begin()
        return self._keep(game)

    def play(self, moves: Mapping[str, Any]) -> list[GameMessage]:
        game = self._game("play")
        game.play(self._copy(moves, "moves"))
        return self._keep(game)

    def rules(self, player: str) -> str:
        rules = self._game("rules", player).rules(player)
        self._require(isinstance(rules, str), f"`rules` must return text, not {quoted(rules)}")
        return rules

    def question(self, player: str) -> Question | None:
        question = self._game("question", player).question(player)
        if question is None:
            return None
        is_question = isinstance(question, Question) and isinstance(question.words, str)
        self._require(is_question, f"`question` must return a Question with words, or None, not {quoted(question)}")
        schema = self._copy(question.schema, "a question's schema")
        is_schema = isinstance(schema, dict) and jsonschema_rs.meta.is_valid(schema)
        self._require(is_schema, f'{quoted(schema)} is no JSON Schema. Write one like {{"enum": ["left", "right"]}}')
        return Question(question.words, schema, question.predict and len(self.players) > 1)

    def scores(self) -> Mapping[str, float] | None:
        scores = self._game("scores").scores()
        if scores is not None:
            is_whole = isinstance(scores, Mapping) and set(scores) == set(self.players)
            fits = is_whole and all(isinstance(score, int | float) and 0 <= score <= 1 for score in scores.values())
            self._require(fits, f"`scores` must give None, or each player a number from 0 to 1, not {quoted(scores)}")
        return scores

    def _game(self, *occasion: str) -> Game:
        draws = stream(self.settings.seed, "game", self.turn, *occasion)
        options, state = self._copy(self.options, "`defaults`"), self._copy(self.state, "`state`")
        game = self.game(self.players, options, state, self.turn, draws)
        game._prompts = Prompts(self.settings.prompts)
        return game

    def _keep(self, game: Game) -> list[GameMessage]:
        self._require(isinstance(game.state, dict), "`state` must stay a dictionary")
        self.state = self._copy(game.state, "`state`")
        for to, words, _ in game._told:
            self._require(to is None or to in self.players, f"it tells {quoted(to)}, who is none of `players`")
            is_text = isinstance(words, str) and len(words) <= _TOLD_CHARACTERS
            self._require(is_text, f"what it tells must be text of at most {_TOLD_CHARACTERS:,} characters")
        return [
            GameMessage(to, tidy(words, _TOLD_CHARACTERS), self._copy(facts, "the facts told"))
            for to, words, facts in game._told
        ]

    def _copy(self, value: Any, what: str) -> Any:
        try:
            return json.loads(json.dumps(value, allow_nan=False))
        except (TypeError, ValueError) as error:
            raise self._fault(f"{what} must be JSON: text, numbers, lists and dictionaries ({error})") from None

    def _require(self, holds: bool, otherwise: str) -> None:
        if not holds:
            raise self._fault(otherwise)

    def _fault(self, words: str) -> SetupError:
        return SetupError(f"The game {quoted(self.settings.scenario)} ({self.game.__module__}) is at fault: {words}.")


def options_for(game: type[Game], settings: Settings) -> Json:
    """Its defaults, beneath what was given. `--set` gives text, which is read as the default's type."""
    options = dict(game.defaults)
    for key, given in settings.options.items():
        if key not in options:
            hint = suggestion(key, options) or f" It takes: {', '.join(options) or 'none'}."
            raise SetupError(f"{quoted(settings.scenario)} has no option {quoted(key)}.{hint}")
        kind: Any = Any if options[key] is None else type(options[key])
        try:
            options[key] = TypeAdapter(kind, config={"allow_inf_nan": False}).validate_python(given)
        except ValidationError as error:
            raise SetupError(explain({**error.errors()[0], "loc": ("options", key)}).words) from None
        for fault in switches_taken_for_numbers(given, options[key], ("options", key)):
            raise SetupError(fault.words)
    return options
