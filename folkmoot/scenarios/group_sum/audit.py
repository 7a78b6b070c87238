"""The checks of the game `group-sum`."""

from analysis.audit.rule import Rule
from analysis.audit.village import VillageState
from folkmoot.games.audit import PlayersAreToldAlike
from ledgers.events import Event, games


class GroupSumPlayersAreToldAlike(PlayersAreToldAlike):
    """In `group-sum`, all players are given the same rules and the same questions."""

    extends = True
    scenario = "group-sum"


class GroupSumVerdictsAreTrue(Rule):
    """In `group-sum`, the verdict is that of the moves and the target."""

    number = 7
    extends = True
    scenario = "group-sum"

    def __init__(self, village: VillageState) -> None:
        super().__init__(village)
        self._target = self._error = 0

    def on_game_began(self, event: Event, data: games.GameBegan) -> None:
        self._target = data.setup.get("target", 0)

    def on_game_turn(self, event: Event, data: games.GameTurn) -> None:
        self._error = int(sum(data.moves.values())) - self._target
        self.require(data.state.get("error") == self._error, event, "the moves add up to something else")

    def on_game_told(self, event: Event, data: games.GameTold) -> None:
        verdict = "high" if self._error > 0 else "low" if self._error < 0 else "right"
        is_reworded = "verdicts" in self.village.settings.prompts.get("group_sum", {})
        is_true = data.facts.get("verdict") == verdict and (is_reworded or verdict in data.words)
        self.require(is_true, event, "the verdict is untrue")
