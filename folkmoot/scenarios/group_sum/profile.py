"""How the analysis and the arena treat the group's sum."""

from collections.abc import Iterator, Sequence

from analysis.profiles import ScenarioProfile, add_profile
from ledgers.calls import Json
from ledgers.events.games import GameTurn


class GroupSumProfile(ScenarioProfile):
    order = 40
    demands = (1, 3, 1, 2, 2, 3, 2)

    def is_complete(self, state: Json) -> bool:
        return bool(state["error"] == 0)

    def mistakes(self, earlier: Sequence[GameTurn], turn: GameTurn) -> Iterator[tuple[str, str, list[str]]]:
        if not earlier:
            return
        last = earlier[-1]
        before, after = last.state["error"], turn.state["error"]
        if after != before and abs(after) >= abs(before):
            steps = {who: move - last.moves.get(who, 0) for who, move in turn.moves.items()}
            players = [who for who, step in steps.items() if step * (after - before) > 0]
            what = f"the sum went from {before:+} to {after:+} off the target"
            yield "overshoot" if before * after < 0 else "wrong_way", what, players or list(turn.moves)


add_profile("group-sum", GroupSumProfile())
