"""The checks of `craft-ladder`."""

from analysis.audit.rule import Rule
from analysis.audit.village import VillageState
from folkmoot.scenarios.craft_ladder.events import RungReached
from folkmoot.scenarios.craft_ladder.settings import CraftLadderSettings
from ledgers.events import Event, records
from ledgers.events.scores import Scored

_FURNITURE_ITEMS = {"bed": "white_bed", "chest": "chest", "furnace": "furnace"}


class RungsAreReached(Rule):
    """On the craft ladder, rungs are reached in order, by holding the item or owning it as furniture, and within the
    decisions allowed. The score is the share of them reached."""

    number = 7
    extends = True
    scenario = "craft-ladder"

    def __init__(self, village: VillageState) -> None:
        super().__init__(village)
        self._rules = CraftLadderSettings.of(village.settings)
        self._furniture: set[str | None] = set()
        self._reached = self._menus = 0

    def on_built(self, event: Event, data: records.Built) -> None:
        self._furniture.add(_FURNITURE_ITEMS.get(data.structure.what))

    def on_offered(self, event: Event, _: object) -> None:
        self._menus += 1

    def on_rung_reached(self, event: Event, data: RungReached) -> None:
        self.require([data.item] == self._rules.rungs[self._reached :][:1], event, "it is not the next rung")
        has_it = self.village.carried[event.actor][data.item] > 0 or data.item in self._furniture
        self.require(has_it, event, "the villager does not have the item")
        self.require(data.decisions == self._menus <= self._rules.decisions, event, "it took more decisions, or fewer")
        self._reached, self._menus = self._reached + 1, 0

    def on_scored(self, event: Event, data: Scored) -> None:
        self.require(data.score == self._reached / len(self._rules.rungs), event, "the rungs give another score")
