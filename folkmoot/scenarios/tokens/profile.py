"""How the analysis and the arena treat the hunt for tokens."""

from collections.abc import Iterator, Sequence

from analysis.profiles import ScenarioProfile, add_profile
from ledgers.calls import Json
from ledgers.events.games import GameTurn


class TokensProfile(ScenarioProfile):
    order = 30
    demands = (2, 2, 2, 1, 1, 2, 2)

    def is_complete(self, state: Json) -> bool:
        return len(state["collected"]) == len(state["chests"])

    def mistakes(self, earlier: Sequence[GameTurn], turn: GameTurn) -> Iterator[tuple[str, str, list[str]]]:
        emptied = {move for each in earlier for move in each.moves.values()}
        for move in sorted(set(turn.moves.values())):
            players, chest = [who for who in turn.moves if turn.moves[who] == move], move.removeprefix("take: ")
            if move in emptied:
                yield "revisit", f"{chest} was already empty", players
            elif len(players) > 1:
                yield "duplication", f"{len(players)} went to {chest}", players

    def still_known(self, told: Sequence[str]) -> Sequence[str]:
        return sorted(set(told))


add_profile("tokens", TokensProfile())
