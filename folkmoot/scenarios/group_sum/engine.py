"""The rules of the game."""

from collections.abc import Mapping
from typing import Any

from brain.schemas import whole
from folkmoot.engine.scenario import SCENARIOS
from folkmoot.games import Game, Question
from folkmoot.games.engine import TurnsScenario
from folkmoot.scenarios.group_sum.prompts import GroupSumWording
from folkmoot.scenarios.group_sum.settings import GroupSumSettings
from ledgers.calls import Json
from ledgers.errors import SetupError
from world_configs.settings import Settings


class GroupSumGame(Game):
    def begin(self) -> None:
        least, most = self.options["least_target"], self.options["most_target"]
        if least > most:
            raise SetupError(f'"group_sum.least_target" ({least}) is above "group_sum.most_target" ({most}). Lower it.')
        if most > (reach := len(self.players) * self.options["most_guess"]):
            raise SetupError(
                f'The guesses can add up to {reach}, but "group_sum.most_target" is {most}. '
                'Lower it, or raise --villagers or "group_sum.most_guess".'
            )
        self.state["target"] = least + int(self.random.random() * (most - least + 1))

    @property
    def _wording(self) -> GroupSumWording:
        return self._prompts[GroupSumWording]

    def rules(self, player: str) -> str:
        rules = self._wording.rules.format(**self.options)
        return f"{rules}\n{self._wording.consider}" if self.options["condition"] == "considerate" else rules

    def question(self, player: str) -> Question:
        return Question(self._wording.ask, whole(0, self.options["most_guess"]), self.options["predictions"])

    def play(self, moves: Mapping[str, Any]) -> None:
        error = self.state["error"] = sum(moves.values()) - self.state["target"]
        verdict = "high" if error > 0 else "low" if error < 0 else "right"
        self.announce(self._wording.verdicts[verdict], verdict=verdict)

    def scores(self) -> dict[str, float] | None:
        has_won = self.state["error"] == 0
        return dict.fromkeys(self.players, float(has_won)) if has_won or self.turn == self.options["turns"] else None


class GroupSumScenario(TurnsScenario):
    fewest_players = 2

    def __init__(self) -> None:
        super().__init__(GroupSumGame)

    def options(self, settings: Settings) -> Json:
        return GroupSumSettings.of(settings).model_dump()

    def in_character(self, settings: Settings) -> bool:
        return GroupSumSettings.of(settings).condition != "plain"


SCENARIOS.add("group-sum", GroupSumScenario)
