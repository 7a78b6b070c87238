"""The state of a village, worked out from its log alone. It shares no code with the engine that it checks."""

from array import array
from collections import Counter, defaultdict
from typing import TypeVar

from analysis.audit.geometry import Walls, distance_m
from analysis.audit.indexes import CallIndex, RecentDict
from analysis.logbook import Logbook
from ledgers.calls import Json
from ledgers.events import Data, Event, notes, percepts, records, studies
from ledgers.events.parts import Intent, Structure
from ledgers.space import Position
from world_configs.stored import with_changes

D = TypeVar("D", bound=Data)

REAL_TIME_LAG_SECONDS = 5.0
"""How long a world on the wall clock may take over what the embedded one does in the same instant."""
_DOOR_M = 2
"""South of the middle of a house."""
_RECALLED = (records.Deed, percepts.Said, notes.Decided, records.TalkBegan, studies.Intervened)


class Audience:
    """Who perceived the latest deed or utterance, and from where."""

    def __init__(self) -> None:
        self.cause: tuple[int, ...] = ()
        self.authors: set[str | None] = set()
        self.positions: dict[str | None, Position] = {}

    def add(self, cause: tuple[int, ...], who: str | None, at: Position, author: str | None) -> None:
        if cause != self.cause:
            self.cause, self.authors, self.positions = cause, set(), {}
        self.authors.add(author)
        self.positions[who] = at


class VillageState:
    """What several rules need to know of the village, as it stood just before the event that they are checking.

    The `Auditor` makes one, passes it to every rule, and has it `observe` each event after the rules have seen it.
    State that only one scenario or mechanism needs belongs in that feature's own rules.
    """

    def __init__(self, logbook: Logbook, fixed_text: str) -> None:
        recorded = dict.fromkeys(text for each in logbook.stretches for text in each.wording.values())
        self.fixed_text = " ".join([fixed_text, *recorded])
        """All the wording that the run recorded. A villager's memory carries old wording into a later stretch."""
        self.behaviour = logbook.stretches[0].behaviour if logbook.stretches else 1
        """That of the stretch being checked. Where a check spans several, it is the lowest."""
        self.logbook = logbook
        self.settings = logbook.history[0]
        self.calls = CallIndex(logbook.reader)
        self.lag_seconds = 0.0
        self.walls = Walls()
        self.names: dict[str | None, str] = {}
        self.ids: dict[str, str | None] = {}
        self.died: dict[str | None, float] = {}
        self.asleep: set[str | None] = set()
        self.acquaintances: defaultdict[str | None, set[str | None]] = defaultdict(set)
        self.carried: defaultdict[str | None, Counter[str]] = defaultdict(Counter)
        self.latest_action: dict[str | None, tuple[int, percepts.ActionBegan]] = {}
        self.households: defaultdict[str | None, set[str | None]] = defaultdict(set)
        """Each villager itself, its parents and everyone whom it has married."""
        self.houses: dict[Position, Structure] = {}
        """By the middle of each, as last built."""
        # The rules of a feature may add to these, to tell the core rules what is particular to it.
        self.audience = Audience()
        self.known_deaths: set[tuple[str | None, str | None]] = set()
        """Pairs of a villager and someone whose death it has learnt of."""
        self.script_steps: tuple[type[Data], ...] = ()
        """Kinds of event that may move a villager and its goods, though it chose no action."""
        self.joint_deeds: set[str] = set()
        """Kinds of deed that come from no one villager's action. The feature checks what causes them."""
        self.handovers: RecentDict[tuple[str | None, int], bool] = RecentDict()
        """Pairs of a giver and the `said` that has it step up and hand goods over. The feature checks which goods."""
        self.worded_targets: set[str] = set()
        """Options whose target is a phrase or a place's name, and not a person's name. The feature checks it."""
        self.known_spots: defaultdict[str | None, set[Position]] = defaultdict(set)
        """The named places and doorsteps that each villager has seen or been told of."""
        self.has_fixed_turns = False
        """Whether the rules of a game say who speaks, so that speech needs no conversation."""
        self.at_a_game: set[str | None] = set()
        """Those for whom that holds while the village's life goes on around them."""
        # What each villager is in the middle of: the event that began it.
        self.deciding: dict[str | None, Event] = {}
        self.acting: dict[str | None, Event] = {}
        self.talking: dict[str | None, Event] = {}
        self._begun_by = {"offered": self.deciding, "action_began": self.acting, "joined_talk": self.talking}
        self._ended_by = {"action_ended": self.acting, "left_talk": self.talking}
        self._recent: RecentDict[int, Event] = RecentDict()
        # The kind and actor of every event, at five bytes each.
        self._codes: dict[str, tuple[int, bool]] = {}
        self._sorts: list[type[Data]] = []
        self._kinds = array("B", [0])
        self._actors = array("I", [0])
        self._numbers: dict[str | None, int] = {}

    def can_perceive(self, who: str | None, stood: Position, spot: Position, range_m: float) -> bool:
        """Whether a villager standing there is alive, awake, in range of the spot and not behind a wall."""
        if who in self.died or who in self.asleep or distance_m(stood, spot) > range_m:
            return False
        return not self.walls.hide(stood, spot)

    def is_own(self, who: str | None, seq: int, sort: type[Data] | tuple[type[Data], ...]) -> bool:
        """Whether an earlier event is of this sort and has this actor."""
        theirs = 0 < seq < len(self._kinds) and self._actors[seq] == self._numbers.get(who)
        return theirs and issubclass(self._sorts[self._kinds[seq]], sort)

    def is_handing_over(self, event: Event) -> bool:
        """Whether the event's first cause is an utterance that has its actor hand goods over."""
        return bool(event.cause and self.handovers.get((event.actor, event.cause[0])))

    def intent_of(self, who: str | None) -> Intent:
        """That of the villager's latest action. Before its first, one with no option."""
        return self.latest_action[who][1].intent if who in self.latest_action else Intent(option="")

    def owners_of(self, middle: Position | None) -> tuple[str, ...]:
        """The owner and the sharers of the house with this middle. There are none if no house stands there."""
        house = self.houses.get(middle) if middle else None
        return (house.owner, *house.sharers) if house else ()

    def owners_behind(self, door: Position) -> tuple[str, ...]:
        return self.owners_of(Position(door.x, door.y, door.z - _DOOR_M))

    def slot_answered(self, event: Event, said: percepts.Said, key: str) -> Json:
        """What the recorded answer has under a key that takes an object. It is empty if there is no such object."""
        value = self.calls.answer(said.call, event).get(key)
        return value if isinstance(value, dict) else {}

    def recall(self, seq: int, sort: type[D]) -> tuple[Event, D] | None:
        """A recent deed, utterance, decision or conversation, if that is what the event was."""
        event = self._recent.get(seq)
        return (event, event.data) if event and isinstance(event.data, sort) else None

    def cause_of(self, event: Event, sort: type[D]) -> tuple[Event, D] | None:
        """The event's first cause, if it can be recalled and is of this sort."""
        return self.recall(event.cause[0], sort) if event.cause else None

    def observe(self, event: Event, kind: str) -> None:
        """Bring the state up to date with the next event of the log."""
        if kind not in self._codes:
            self._codes[kind] = len(self._sorts), isinstance(event.data, _RECALLED)
            self._sorts.append(type(event.data))
        code, is_recalled = self._codes[kind]
        self._kinds.append(code)
        self._actors.append(self._numbers.setdefault(event.actor, len(self._numbers)))
        if is_recalled:
            self._recent.put(event.seq, event)
        if kind in self._begun_by:
            self._begun_by[kind][event.actor] = event
            if type(event.data) is percepts.ActionBegan:
                self.latest_action[event.actor] = event.seq, event.data
        elif kind in self._ended_by:
            self._ended_by[kind].pop(event.actor, None)
        elif kind in ("decided", "superseded", "unanswered"):
            if self.menu_for(event):
                del self.deciding[event.actor]
        elif kind not in ("looked", "walked", "heard"):  # the commonest kinds change nothing
            self._follow_facts(event.actor, event.t, event.data)

    def menu_for(self, event: Event) -> notes.Offered | None:
        """The open menu that a `decided`, `superseded` or `unanswered` closes."""
        offered = self.deciding.get(event.actor)
        if offered and type(offered.data) is notes.Offered and offered.data.call == vars(event.data)["call"]:
            return offered.data
        return None

    def _follow_facts(self, who: str | None, t: float, data: Data) -> None:
        # Comparing types is several times faster than `isinstance` on pydantic models.
        if type(data) is percepts.Items:
            carried = self.carried[who]
            for item, change in data.change.items():
                carried[item] += change
        elif type(data) is records.Placed:
            self.walls.add(data.at)
        elif type(data) is records.Built and data.structure.what == "house":
            self.houses[data.structure.at] = data.structure
        elif type(data) is percepts.Acquainted:
            self.acquaintances[who].add(data.who)
        elif type(data) is percepts.FellAsleep:
            self.asleep.add(who)
        elif type(data) is percepts.Woke:
            self.asleep.discard(who)
        elif type(data) is percepts.Arrived:
            self.names[who], self.ids[data.persona.name] = data.persona.name, who
            self.acquaintances[who] |= {who, None}
            self.households[who] |= {who, *data.parents}
        elif type(data) is records.Marriage:
            self.households[who].add(data.victim)
            self.households[data.victim].add(who)
        elif type(data) is records.Death:
            self.died[who] = t
        elif type(data) is records.RunBegan:
            self.lag_seconds = 0.0 if data.world == "embedded" else REAL_TIME_LAG_SECONDS
        elif type(data) is records.SettingsChanged:
            self.settings = with_changes(self.settings, data.changes)
