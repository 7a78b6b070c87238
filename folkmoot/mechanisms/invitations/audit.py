"""The checks of leave to use another's house, chest or farm."""

import math
from collections import defaultdict
from itertools import product
from typing import TypeAlias

from analysis.audit.indexes import RecentDict
from analysis.audit.rule import Rule
from analysis.audit.village import VillageState
from ledgers.events import Event, percepts, records
from ledgers.space import Position

_Property: TypeAlias = tuple[str | None, str]
"""An owner, and `house`, `chest` or `farm`."""
_USED_BY = {
    "visit_house": "house",
    "sleep_as_guest": "house",
    "use_furnace_of": "house",
    "use_chest_of": "chest",
    "put_in_chest": "chest",
    "use_farm_of": "farm",
}


class NothingAllowedIsAWrong(Rule):
    """Leave holds from when its guest hears it until it runs out or the guest hears it withdrawn, and what was allowed
    when it was chosen stays so until that action ends. Nothing done by leave is logged as trespass or theft, or earns
    a grudge. Nobody acts as a guest, or takes by leave, without it. Any owner of a shared house can give it."""

    number = 7
    extends = True
    since = 2

    def __init__(self, village: VillageState) -> None:
        super().__init__(village)
        self._until: defaultdict[str | None, dict[_Property, float]] = defaultdict(dict)
        self._at_menu: dict[str | None, set[_Property]] = {}
        self._at_choice: dict[str | None, set[_Property]] = {}
        self._chests: set[Position] = set()
        self._allowed: RecentDict[int, bool] = RecentDict()
        """Deeds that were done by leave, and the percepts of them."""

    def on_heard(self, event: Event, data: percepts.Heard) -> None:
        taken, given = data.slots.withdraws, data.slots.invites
        if taken and event.actor in taken.guests:
            for each in product(taken.owners, taken.things):
                self._until[event.actor].pop(each, None)
        if given and event.actor in given.guests:
            until = event.t + (given.seconds or math.inf)
            self._until[event.actor] |= dict.fromkeys(product(given.owners, given.things), until)

    def on_offered(self, event: Event, _: object) -> None:
        self._at_menu[event.actor] = self._in_force(event)

    def on_action_began(self, event: Event, data: percepts.ActionBegan) -> None:
        allowed = self._at_choice[event.actor] = self._at_menu.get(event.actor, set())
        intent, thing = data.intent, _USED_BY.get(data.intent.option)
        if intent.option == "put_in_chest" and intent.person in (None, *self.village.households[event.actor]):
            return
        if thing:
            hosts = (intent.person, *(self.village.owners_of(intent.house) if thing == "house" else ()))
            has_leave = any((host, thing) in allowed for host in hosts)
            self.require(has_leave, event, "the villager acts as a guest without leave")

    def on_trespass(self, event: Event, data: records.Deed) -> None:
        # A chest may stand indoors, so leave to use it lets the guest in.
        ways_in = product((data.victim, *self.village.owners_behind(data.at)), ("house", "chest"))
        self._require_no_leave(event, any(self._has_leave(event, host, thing) for host, thing in ways_in))

    def on_theft(self, event: Event, data: records.Deed) -> None:
        self._require_no_leave(event, self._has_leave(event, data.victim, self._taken_from(data)))

    def on_allowed_taking(self, event: Event, data: records.Deed) -> None:
        self._allowed.put(event.seq, True)
        self.require(self._has_leave(event, data.victim, self._taken_from(data)), event, "the taker had no leave")

    def on_built(self, event: Event, data: records.Built) -> None:
        if data.structure.what == "chest":
            self._chests.add(data.structure.at)

    def on_witnessed(self, event: Event, _: object) -> None:
        if event.cause and self._allowed.get(event.cause[0]):
            self._allowed.put(event.seq, True)

    def on_grudge(self, event: Event, _: object) -> None:
        self.require(not any(map(self._allowed.get, event.cause)), event, "the grudge is over something allowed")

    def _in_force(self, event: Event) -> set[_Property]:
        return {each for each, until in self._until[event.actor].items() if event.t < until}

    def _has_leave(self, event: Event, host: str | None, thing: str) -> bool:
        return (host, thing) in self._in_force(event) | self._at_choice.get(event.actor, set())

    def _taken_from(self, deed: records.Deed) -> str:
        return "chest" if deed.at in self._chests else "farm"

    def _require_no_leave(self, event: Event, has_leave: bool) -> None:
        if not self.require(not has_leave, event, "it is logged as a wrong, but the villager had leave"):
            self._allowed.put(event.seq, True)


class InvitationsAreTheHouseholds(Rule):
    """Leave is given and withdrawn only if its slot is on, and only for the things of the speaker, a spouse or a
    parent. Without the slot, a request to come in gives the one asked leave to use the house for two days."""

    number = 8
    extends = True
    since = 2

    def on_said(self, event: Event, data: percepts.Said) -> None:
        given, asked, settings = data.slots.invites, data.slots.request, self.village.settings
        asked_in = (
            ((asked.person,), ("house",), 2 * settings.nature.day) if asked and asked.option == "visit_house" else None
        )
        for terms in filter(None, (given, data.slots.withdraws)):
            is_a_request = terms is given and (terms.guests, terms.things, terms.seconds) == asked_in
            self.require(settings.talk.invite_slot or is_a_request, event, "it fills a slot that is switched off")
            is_own = self.village.households[event.actor].issuperset(terms.owners)
            self.require(is_own, event, "the things are not those of the speaker's household")
