"""Ways that were told to distant places, and who followed them."""

from dataclasses import dataclass, field

from analysis.metrics.base import VILLAGE, MetricGroup, MetricScope, figure
from analysis.metrics.kinship import Kinship
from analysis.metrics.population import PopulationMetrics
from analysis.metrics.tables.table import NAME, SEQ, Rows, T, table, text, whole
from ledgers.events import Event
from ledgers.events.percepts import ActionBegan, Heard, Said
from ledgers.space import HERE_M, Position

_SLOT = "talk.way_slot"


@dataclass
class _Way:
    said: Event
    name: str
    at: Position
    metres: int
    off_m: int | None
    words: str
    hearers: list[str | None] = field(default_factory=list)
    followers: list[str | None] = field(default_factory=list)


class WayMetrics(MetricGroup):
    order = 66
    topic = "Ways"
    kinds = ("said", "heard", "action_began")
    played_in = VILLAGE

    def __init__(self, scope: MetricScope) -> None:
        super().__init__(scope)
        self._lives, self._kin = scope.shared(PopulationMetrics), scope.shared(Kinship)
        self._ways: dict[int, _Way] = {}
        self._named_at: dict[str, set[Position]] = {}
        """By folded name, the spots that were given it by someone who stood there."""
        self._learnt: dict[tuple[str | None, Position | None], _Way | None] = {}
        """The way by which each villager first learnt of each spot. None if it was otherwise."""
        self._followed = 0

    def see(self, event: Event, counts: bool) -> None:
        data, who = event.data, event.actor
        if type(data) is Said and data.slots.place_name:
            self._learnt.setdefault((who, data.slots.place_at or data.at), None)
            self._speak(event, data, data.slots.place_name)
        elif type(data) is Heard and data.slots.place_name:
            way = self._ways.get(event.cause[0]) if data.slots.place_at else None
            self._learnt.setdefault((who, data.slots.place_at or data.at), way)
            if way:
                way.hearers.append(who)
        elif type(data) is ActionBegan and data.intent.option == "go_to":
            way = self._learnt.get((who, data.intent.at))
            if way and who not in way.followers:
                way.followers.append(who)
                self._followed += counts

    def _speak(self, event: Event, said: Said, name: str) -> None:
        at, spots = said.slots.place_at or said.at, self._named_at.setdefault(name.casefold(), set())
        if (metres := said.at.distance_to(at)) <= HERE_M:
            spots.add(at)
        else:
            off_m = min((round(at.distance_to(spot)) for spot in spots), default=None)
            self._ways[event.seq] = _Way(event, name, at, round(metres), off_m, said.words)

    def _told(self) -> list[_Way]:
        return [way for way in self._ways.values() if way.said.t >= self.scope.since]

    @figure(title="Directions given", needs=_SLOT, per_hour=True, on=("said",), since_behaviour=2)
    def ways_told(self) -> int:
        """Utterances that say where a named place is, when the speaker is not standing there."""
        return len(self._told())

    @figure(title="Directions followed", needs=_SLOT, per_hour=True, since_behaviour=2)
    def ways_followed(self) -> int:
        """Times that a villager first learnt of a spot from someone's directions, and then chose to go there (`go_to`).
        Each hearer counts once for each set of directions."""
        return self._followed

    @table(
        needs=_SLOT,
        since_behaviour=2,
        seq=SEQ,
        t=T,
        teller=text("Who told the way."),
        teller_name=NAME,
        place=text("The place's name."),
        x=whole("Where it was said to lie, in metres east."),
        z=whole("Its position in metres south."),
        metres=whole("How far that is from the teller."),
        off_m=whole(
            "How far that is from the nearest spot that had been given the name by someone who stood there. Null if "
            "none had. The log cannot tell a lie from a mistake, or from a second place of that name."
        ),
        hearers=whole("How many heard it."),
        hearers_beyond_kin=whole("Those who were not the teller's kin."),
        followers=text("The ids of those who first learnt of the spot from this, and then chose to go there."),
        words=text("What was said."),
    )
    def ways(self) -> Rows:
        """Each time that a villager told others where a named place is."""
        for way in self._told():
            said, where = way.said, (way.name, way.at.x, way.at.z, way.metres, way.off_m)
            others = sum(self._kin.tie(said.actor, who, said.t) is None for who in way.hearers)
            heeded = len(way.hearers), others, " ".join(map(str, way.followers)) or None
            yield said.seq, said.t, *self._lives.named(said.actor), *where, *heeded, way.words
