"""Rule 13: people and their goods."""

from collections import Counter

from analysis.audit.rule import Rule
from analysis.audit.village import VillageState
from ledgers.events import Data, Event, percepts, records, studies

_LOGGED_WHILE_DYING = ("action_ended", "left_talk", "superseded", "walked", "witnessed", "acquainted")
"""What may still be logged of a villager in the instant of its death."""


class PeopleAndGoodsAddUp(Rule):
    """Each id arrives once, under a name of its own, and acts only between arrival and death. Every change of inventory
    is caused by the villager's own action or arrival, by a gift, an intervention or a scenario's script. No
    inventory goes below zero, each gift leaves one inventory and enters the other in full, and the dead lose exactly
    what they carried."""

    number = 13
    rule = "Ids outlive renaming, the dead do nothing, and every item transfer has a cause."

    def __init__(self, village: VillageState) -> None:
        super().__init__(village)
        self._gifts: dict[int, tuple[Event, Counter[tuple[str | None, str]]]] = {}

    def on_event(self, event: Event, _: object) -> None:
        village, who = self.village, event.actor
        if who in village.died:
            dying = event.kind in _LOGGED_WHILE_DYING and event.t <= village.died[who] + village.lag_seconds
            self.require(dying or event.kind == "scored", event, "the villager is dead")
        elif who not in village.names and who is not None:
            self.require(event.kind == "arrived", event, "no villager with this id has arrived")

    def on_arrived(self, event: Event, data: percepts.Arrived) -> None:
        new = event.actor not in self.village.names and data.persona.name not in self.village.ids
        self.require(new, event, "this id or name was already taken")

    def on_items(self, event: Event, data: percepts.Items) -> None:
        village, who, cause = self.village, event.actor, event.cause[0] if event.cause else 0
        carried = village.carried[who]
        enough = all(carried[item] + change >= 0 for item, change in data.change.items())
        self.require(enough, event, "the villager parted with more than it had")
        if data.why in ("intervention", "staged"):  # the rule of interventions checks which goods
            self.require(village.is_own(None, cause, studies.Intervened), event, "no intervention caused it")
        elif cause in self._gifts:
            self._gifts[cause][1].subtract({(who, item): change for item, change in data.change.items()})
        else:
            sorts: tuple[type[Data], ...] = (percepts.ActionBegan, percepts.Arrived, *village.script_steps)
            own = data.why != "gift" and village.is_own(who, cause, sorts)
            # In Minecraft a giver can pick something up on its way, or throw goods that never arrive.
            own = own or (data.why in ("found", "used") and village.lag_seconds > 0 and village.is_handing_over(event))
            self.require(own, event, "no action, gift or arrival of the villager's caused it")

    def on_gift(self, event: Event, data: records.Gift) -> None:
        sides = ((event.actor, -1), (data.victim, 1))
        due = Counter({(who, item): sign * count for who, sign in sides for item, count in data.goods.items()})
        self._gifts[event.seq] = (event, due)

    def on_death(self, event: Event, data: records.Death) -> None:
        self.require(+self.village.carried[event.actor] == data.lost, event, "it was carrying something else")

    def on_time(self, t: float) -> None:
        if self._gifts:
            for seq in [seq for seq, (gift, _) in self._gifts.items() if gift.t < t - self.village.lag_seconds]:
                gift, due = self._gifts.pop(seq)
                self.require(not any(due.values()), gift, "the two inventories did not change by these goods")
