"""Rule 5: a villager perceives only what it could have."""

from analysis.audit.geometry import FASTEST_M_PER_SECOND, distance_m
from analysis.audit.rule import Rule
from analysis.audit.village import VillageState
from ledgers.events import Event, percepts, records, studies
from ledgers.space import Position

_ROUNDING_M = 3.0
"""Positions are whole blocks, and a body steps aside for a block or a bed."""
_LAG_M_PER_SECOND = 2.0
_HOUSE_HALF_WIDTH_M = 2
_FELT = ("attacked", "killed", "died", "gave_to", "married", "had_child_with", "forgave", "confronted")
"""Deeds that their victim feels. The owner of a house or chest must see the wrong like anyone else."""
_UNSEEN = "the observer was dead, asleep, out of range or behind a wall"


class PerceptionWasPossible(Rule):
    """Each sighting, witnessed deed, hearing and reading is tested again, with the walls as they then stood. Nobody is
    seen after dying. The positions given for one villager, by itself or by those who saw it, are ones that it could
    have travelled between. No sleeper hears a knock."""

    number = 5
    rule = "Every sighting and hearing passes one gate: alive, awake, in range, not blocked."
    unseen = "whether a hill was in the way"

    def __init__(self, village: VillageState) -> None:
        super().__init__(village)
        self._last: dict[str | None, tuple[float, Position]] = {}

    def on_looked(self, event: Event, data: percepts.Looked) -> None:
        village, senses = self.village, self.village.settings.senses
        self._check_move(event, event.actor, data.at)
        who, stood = event.actor, data.at
        for seen in data.people:
            visible = seen.who not in village.died and village.can_perceive(who, stood, seen.at, senses.sight_m)
            self.require(visible, event, _UNSEEN + ", or the one seen was dead")
            self._check_move(event, seen.who, seen.at)
        for built in data.structures:
            in_range = distance_m(data.at, built.at) <= senses.sight_m
            spot = _nearest_wall(built.at, data.at) if built.what == "house" else built.at
            self.require(in_range and village.can_perceive(who, stood, spot, senses.sight_m), event, _UNSEEN)
        for find in filter(None, (data.finds or {}).values()):
            self.require(who not in village.asleep and distance_m(data.at, find) <= senses.search_m, event, _UNSEEN)

    def on_witnessed(self, event: Event, data: percepts.Witnessed) -> None:
        self._check_move(event, event.actor, data.seen_from)
        if event.actor != data.doer and not (event.actor == data.victim and data.verb in _FELT):
            self._require_perceivable(event, data.seen_from, data.at, self.village.settings.senses.witness_m)
        else:
            self.require(event.actor not in self.village.asleep, event, _UNSEEN)

    def on_heard(self, event: Event, data: percepts.Heard) -> None:
        self._check_move(event, event.actor, data.heard_from)
        self._require_perceivable(event, data.heard_from, data.at, self.village.settings.senses.hearing_m)
        if said := self.village.cause_of(event, percepts.Said):
            self.require(said[1].at == data.at, event, "the words were spoken somewhere else")

    def on_sign_read(self, event: Event, data: percepts.SignRead) -> None:
        self._check_move(event, event.actor, data.seen_from)
        self._require_perceivable(event, data.seen_from, data.at, self.village.settings.senses.read_m)

    def on_knocked(self, event: Event, data: percepts.Knocked) -> None:
        self._check_move(event, data.who, data.at)
        self.require(event.actor not in self.village.asleep, event, _UNSEEN)

    def on_arrived(self, event: Event, data: percepts.Arrived | percepts.Said | percepts.ActionBegan) -> None:
        self._check_move(event, event.actor, data.at)

    on_said = on_action_began = on_arrived

    def on_moved(self, event: Event, data: studies.Moved) -> None:
        self._last[event.actor] = event.t, data.at

    def on_walked(self, event: Event, data: records.Walked) -> None:
        self._check_move(event, event.actor, data.end)

    def on_talk_began(self, event: Event, data: records.TalkBegan) -> None:
        for member, at in data.members.items():
            self._check_move(event, member, at)

    def _require_perceivable(self, event: Event, stood: Position, spot: Position, range_m: float) -> None:
        self.require(self.village.can_perceive(event.actor, stood, spot, range_m), event, _UNSEEN)

    def _check_move(self, event: Event, who: str | None, at: Position) -> None:
        """Note where a villager is said to be, and check that it could have got there."""
        then, there = self._last.get(who) or (event.t, at)
        self._last[who] = (event.t, at)
        if at != there:
            slack_m = _ROUNDING_M + self.village.lag_seconds * _LAG_M_PER_SECOND
            in_reach = distance_m(at, there) <= (event.t - then) * FASTEST_M_PER_SECOND + slack_m
            self.require(in_reach, event, "" if in_reach else f"{who} cannot have come from {tuple(there)} so soon")


def _nearest_wall(middle: Position, seen_from: Position) -> Position:
    """A house is known by its middle, which its own walls hide."""
    dx, dz = (max(-_HOUSE_HALF_WIDTH_M, min(_HOUSE_HALF_WIDTH_M, seen_from[axis] - middle[axis])) for axis in (0, 2))
    return Position(middle.x + dx, middle.y, middle.z + dz)
