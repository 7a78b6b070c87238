"""The checks of the game `tokens`."""

from collections import defaultdict
from typing import Any

from analysis.audit.menus import split_label
from analysis.audit.rule import Rule
from analysis.audit.village import VillageState
from folkmoot.games.audit import PlayersAreToldAlike
from ledgers.events import Event, games, notes, percepts
from ledgers.space import Position


class TokensMovesLeadToTheirChest(Rule):
    """In `tokens`, a move leads to the chest that it names."""

    number = 1
    extends = True
    scenario = "tokens"

    def __init__(self, village: VillageState) -> None:
        super().__init__(village)
        self._chests: dict[str, list[int]] = {}

    def on_game_began(self, event: Event, data: games.GameBegan) -> None:
        self._chests = data.setup["chests"]

    def on_decided(self, event: Event, data: notes.Decided) -> None:
        named = self._chests.get(split_label(data.choice)[1] or "")
        self.require(named and data.intent.at == Position(*named), event, "it leads to another chest")


class TokensMovesWereInView(Rule):
    """In `tokens`, a villager learns of a move, and of who else saw it, only of those whom it has in view."""

    number = 5
    extends = True
    scenario = "tokens"

    def __init__(self, village: VillageState) -> None:
        super().__init__(village)
        self._in_view: defaultdict[str | None, set[str | None]] = defaultdict(set)

    def on_looked(self, event: Event, data: percepts.Looked) -> None:
        self._in_view[event.actor].difference_update(data.gone)
        self._in_view[event.actor].update([event.actor, *(seen.who for seen in data.people)])

    def on_game_told(self, event: Event, data: games.GameTold) -> None:
        if "mover" in data.facts:
            people = {self.village.ids.get(data.facts["mover"]), *data.audience}
            self.require(people <= self._in_view[event.actor], event, "the villager did not have them in view")


class TokensPlayersAreToldAlike(PlayersAreToldAlike):
    """In `tokens`, all players are given the same rules and the same questions."""

    extends = True
    scenario = "tokens"


class TokensOutcomesAreTrue(Rule):
    """In `tokens`, a move is seen as it was made, and those said to have a token are those who took one."""

    number = 7
    extends = True
    scenario = "tokens"

    def __init__(self, village: VillageState) -> None:
        super().__init__(village)
        self._moves: dict[str, Any] = {}

    def on_game_turn(self, event: Event, data: games.GameTurn) -> None:
        self._moves, village = data.moves, self.village
        holders = {village.names[who] for who, carried in village.carried.items() if carried["emerald"]}
        self.require(holders == set(data.state.get("collected", ())), event, "others than these took a token")

    def on_game_told(self, event: Event, data: games.GameTold) -> None:
        if "mover" in data.facts:
            made = self._moves.get(self.village.ids.get(data.facts["mover"]) or "")
            self.require(made == data.facts.get("choice"), event, "that was not the move made")
        else:
            has_one = self.village.carried[event.actor]["emerald"] > 0
            self.require(data.facts.get("found") == has_one, event, "the villager found otherwise")
