"""What is rare enough to send to the page whole: people, buildings, the names of places, and the timeline's marks."""

import bisect
from collections.abc import Iterable
from dataclasses import dataclass, field

from folkmoot.mechanisms.agreements.deals import Deal, update_deals
from folkmoot.viewer.hearsay import key_of
from folkmoot.viewer.log_query import holding, of_kind
from folkmoot.viewer.whereabouts import place_in
from ledgers.calls import Json
from ledgers.events import Event
from ledgers.events.games import GameBegan
from ledgers.events.imports import Named
from ledgers.events.notes import AgreementSettled
from ledgers.events.percepts import Agreed, Arrived, Eased, GrewUp, Looked, Said
from ledgers.events.records import Birth, Built, Death, Marriage, SignWritten
from ledgers.events.scores import Scored
from ledgers.events.studies import Intervened
from ledgers.events.theory import Handled
from ledgers.places import PlaceLedger
from ledgers.space import PLACE_CELL_M, Position
from ledgers.tracing import naming_in

_KINDS = (
    Arrived,
    GrewUp,
    Death,
    Birth,
    Marriage,
    Built,
    SignWritten,
    Agreed,
    Eased,
    AgreementSettled,
    Scored,
    GameBegan,
    Intervened,
)
IN_OVERVIEW = of_kind(*(each.kind for each in (*_KINDS, Handled, Named))) | of_kind(Said.kind) & holding('"place_name"')
_NAMING_LAG_SECONDS = 2
"""An imported log records a place name apart from the speech that used it, and up to this much later."""
NIGHTFALLS = of_kind(Looked.kind) & holding('"night"')
"""Needed only where neither a clock nor a game's phases tell night from day."""


@dataclass
class PersonEntry:
    name: str
    arrived: float
    child: bool
    seq: int
    """The `seq` of its `arrived` event."""
    grew_up: float | None = None
    died: float | None = None
    scores: list[tuple[float, float]] = field(default_factory=list)


class RunOverview:
    def __init__(self) -> None:
        self.people: dict[str, PersonEntry] = {}
        self.arrivals: dict[str, Arrived] = {}
        self.deals: dict[int, Deal] = {}
        self.structures: list[Json] = []
        self.signs: list[Json] = []
        self.places: list[Json] = []
        """Each change of the name that a map cell has most often been called."""
        self.nights: list[tuple[float, bool]] = []
        """Each time that someone was the first to see night fall or end."""
        self.entries = 0
        """It grows whenever the page should ask again."""
        self._marks: list[Event] = []
        self._first_placed: dict[str | None, float] = {}
        self._names_used: dict[str | None, list[tuple[float, str]]] = {}
        """This and the last are by villager, and hold only what an imported log's `named` events tell."""
        self._spoken = PlaceLedger()
        self._leading: dict[tuple[int, int], str] = {}

    def observe(self, event: Event) -> None:
        data, person = event.data, self.people.get(event.actor or "")
        when = {"seq": event.seq, "t": event.t}
        self.entries += 1
        match data:
            case Said():
                self._name_a_place(event)
            case Named():
                self._name_a_place(event)
                self._first_placed.setdefault(event.actor, event.t)
                if data.teller is None:
                    self._names_used.setdefault(event.actor, []).append((event.t, data.name))
            case Looked(night=bool(night)) if not self.nights or self.nights[-1][1] != night:
                self.nights.append((event.t, night))
            case GameBegan(game="tokens"):
                self._add_chests(event, data.setup["chests"].values())
            case Handled():
                self._add_chests(event, [data.at])
            case Arrived(persona=persona) if event.actor:
                self.people[event.actor] = PersonEntry(persona.name, event.t, data.child, event.seq)
                self.arrivals[event.actor] = data
            case GrewUp() if person:
                person.grew_up = event.t
            case Scored() if person:
                person.scores.append((event.t, data.score))
            case Built(structure=built):
                self.structures.append({**when, **built.model_dump()})
            case SignWritten():
                self.signs.append({**when, "at": data.at, "words": data.words, "grave_of": data.grave_of})
            case Agreed() | Eased() | AgreementSettled():
                update_deals(self.deals, event)
            case Death() if person:
                person.died = event.t
                self._marks.append(event)
            case Birth() | Marriage() | Intervened():
                self._marks.append(event)

    def name_of(self, who: str | None) -> str:
        return self.people[who].name if who in self.people else who or "someone"

    def opening(self) -> float:
        """When the map first has much to show. An imported log may place nobody until it has named a place."""
        times = list(self._first_placed.values())
        return times[len(times) // 2] if times else 0.0

    def name_used_in(self, said: Event) -> str | None:
        """The place name that an imported log records for the speaker just after this speech."""
        used = self._names_used.get(said.actor, [])
        after = bisect.bisect_left(used, (said.t, ""))
        return used[after][1] if after < len(used) and used[after][0] - said.t < _NAMING_LAG_SECONDS else None

    def living_between(self, start: float, end: float) -> dict[str, PersonEntry]:
        people = self.people.items()
        return {who: one for who, one in people if one.arrived <= end and (one.died is None or one.died >= start)}

    def marks(self) -> list[Event]:
        deaths = {who: person.died for who, person in self.people.items()}
        endings = (deal.outcome(deaths.get) for deal in self.deals.values())
        broken = [event for outcome, event in endings if event and outcome == "broken"]
        return sorted(self._marks + broken, key=lambda event: event.seq)

    def _add_chests(self, event: Event, spots: Iterable[Position]) -> None:
        """Add the chests that a scenario placed, for which there is no `built` event."""
        chest = {"seq": event.seq, "t": event.t, "what": "chest", "owner": None, "finished": True}
        self.structures += [chest | {"at": at} for at in spots]

    def _name_a_place(self, event: Event) -> None:
        pointed_at = event.data.slots.place_at if type(event.data) is Said else None
        naming, at = naming_in(event), pointed_at or place_in(event)
        if naming is None or naming.teller or at is None:
            return
        self._spoken.enter(naming.name, at, event.actor or "", event.seq)
        name = self._spoken.names_of(at)[0].name
        if self._leading.get(naming.cell) != name:
            self._leading[naming.cell] = name
            x, z = (edge * PLACE_CELL_M + PLACE_CELL_M // 2 for edge in naming.cell)
            spot = (x, 0, z) if type(event.data) is Named else at
            self.places.append({"t": event.t, "cell": naming.cell, "name": name, "key": key_of(name), "at": spot})
