"""What the parts of a mind work from: `MindContext` at any time, and `VillagerView` when a question is put."""

from collections.abc import Iterable, Mapping
from functools import cached_property, lru_cache
from itertools import islice

from brain.landmarks import Landmark
from brain.memory.episodes import Episode
from brain.prompts.memory import MemoryWording
from brain.prompts.situation import CommonWording
from brain.state import MindState
from ledgers.buildings import LIGHT_M
from ledgers.crafting import RECIPES, plan
from ledgers.events import Event
from ledgers.events.parts import AT_PLAY, CALLED_TO_PLAY
from ledgers.grudges import Grudge
from ledgers.news import UNKNOWN_TELLER
from ledgers.places import Whereabouts
from ledgers.private import Noted
from ledgers.space import Position, bearing
from world_configs.people import Person
from world_configs.settings import Settings
from world_configs.wording import Prompts

_VIOLENCE = ("attack", "attack_seen", "killing_seen")
_PLACES_SHOWN = 4


class MindContext:
    """One villager's state, with the settings and the wording of its run. `Mind` makes one, and sets `t`."""

    def __init__(self, state: MindState, settings: Settings, lacks: Iterable[str], fixed: Person) -> None:
        self.state, self.settings, self.t = state, settings, 0.0
        self.lacks = frozenset(lacks)
        """The features that its world does not have."""
        self.fixed = fixed
        """What the settings fix of its character."""
        self.beliefs, self.ledgers, self.me = state.beliefs, state.ledgers, state.beliefs.me
        self.prompts = Prompts(settings.prompts)
        self.common, self.memory_wording = self.prompts[CommonWording], self.prompts[MemoryWording]
        self.system_prompts: dict[object, str] = {}

    def called(self, who: str | None) -> str:
        """A name, or "you", or "someone"."""
        if who is None or who == UNKNOWN_TELLER:
            return self.common.someone
        return self.common.you if who == self.me else self.beliefs.people[who].name

    def deed_in_words(self, doer: str | None, verb: str, victim: str | None) -> str:
        return self.memory_wording.deeds[verb].format(doer=self.called(doer), victim=self.called(victim))

    def remember(
        self, event: Event, text: str, weight: int, *people: str | None, overheard: bool = False
    ) -> list[Noted]:
        """Enter an episode in memory. Returns the notes of what was forgotten to make room."""
        others = tuple([who for who in dict.fromkeys(people) if who and who != self.me])
        episode = Episode(text, weight, others, event.t, event.seq, event.seq, 1, overheard)
        return self.state.memory.enter(episode, self.settings.memory)


class VillagerView(MindContext):
    """How things stand at one instant, as far as the villager knows. Menus, discontent and prompts come from it."""

    def __init__(self, mind: MindContext) -> None:
        vars(self).update(vars(mind))
        beliefs = self.beliefs
        self.at, self.inventory, self.people = beliefs.at, beliefs.inventory, beliefs.people
        self.dead = self.ledgers.grief.losses
        self.spouse = None if beliefs.spouse in self.dead else beliefs.spouse
        """Its spouse, unless believed dead."""
        self.distances = {who: self.metres_to(self.people[who].at) for who in beliefs.in_view if who not in self.dead}
        self.in_view = sorted(self.distances, key=self.distances.__getitem__)
        """Nearest first."""
        self.at_hand = beliefs.landmarks.first_finished(beliefs.household)
        """One of each kind of property: its own, or else its household's."""
        self.barred: dict[str, str] = {}
        """Filled in with the menu: the lines that it leaves out for now, and how each failed."""
        self.home = self.at_hand.get("house")
        house = beliefs.landmarks.house_around(self.at)
        self.indoors: Landmark | None = house if house and house.finished else None

    def metres_to(self, spot: Position | None) -> int:
        return round(self.at.distance_to(spot)) if spot else 0

    def house_around(self, furniture: Position) -> Position | None:
        house = self.beliefs.landmarks.house_around(furniture)
        return house.at if house else None

    @property
    def is_lit(self) -> bool:
        return bool(self.beliefs.landmarks.near("torch", self.at, LIGHT_M))

    @cached_property
    def awake_in_view(self) -> list[str]:
        """A spouse first, then the nearest."""
        awake = [who for who in self.in_view if self.people[who].doing != "asleep"]
        return sorted(awake, key=lambda who: who != self.beliefs.spouse)

    @cached_property
    def approachable(self) -> list[str]:
        """Those of them with whom a talk could begin."""
        return [who for who in self.awake_in_view if self.people[who].doing not in (CALLED_TO_PLAY, AT_PLAY)]

    @cached_property
    def least_liked_first(self) -> list[str]:
        return sorted(self.in_view, key=self.affinity)

    def affinity(self, who: str) -> int:
        return round(self.ledgers.grudges.affinity(who, self.t, self.settings.grudges.affinity_cost))

    def grudges(self, who: str) -> list[Grudge]:
        return self.ledgers.grudges.against(who, self.t)

    def threats(self) -> list[str]:
        """Those in view and awake whom it holds violence against."""
        return [
            who
            for who in self.in_view
            if who in self.ledgers.grudges.held
            and self.people[who].doing != "asleep"
            and any(grudge.wrong in _VIOLENCE for grudge in self.grudges(who))
        ]

    def has_cause_against(self, who: str) -> bool:
        return bool(self.grudges(who)) or self.affinity(who) <= self.settings.menu.attack_affinity

    def could_marry(self, who: str) -> bool:
        """As far as it knows, both are grown, free and not close kin."""
        them = self.people[who]
        is_free = them.spouse in (None, self.me) or them.spouse in self.dead
        return is_free and not (self.spouse or self.beliefs.child or them.child or them.kin or who in self.dead)

    def may_use(self, owner: str, thing: str) -> bool:
        """Whether it is the household's, or the villager has been given leave."""
        return owner in self.beliefs.household or self.ledgers.leave.allows(self.me, owner, thing, self.t)

    def may_enter(self, house: Landmark) -> bool:
        return any(self.may_use(owner, "house") for owner in house.owners)

    def way_to(self, spot: Position) -> str:
        """Its distance and bearing, in words."""
        metres = self.metres_to(spot)
        return self.common.way.format(metres=metres, heading=bearing(self.at, spot)) if metres > 3 else self.common.here

    @cached_property
    def named_places(self) -> list[Whereabouts]:
        """The few that are before it now: those on its mind or in the last talk, and then the last spoken of."""
        state, ways = self.state, self.ledgers.places.ways
        spoken = state.talk.spoken if state.talk else [line for talk in state.memory.talks[-1:] for line in talk.lines]
        cue = " ".join([state.plan, state.thought, *spoken, state.memory.note]).casefold()
        cued = sorted([name for name in ways if name in cue], key=cue.index)
        names = dict.fromkeys([*cued, *islice(reversed(ways), _PLACES_SHOWN)])
        return [ways[name] for name in islice(names, _PLACES_SHOWN)]

    def is_fond_of(self, who: str) -> bool:
        return self.affinity(who) >= self.settings.family.fond_affinity

    def can_make(self, wanted: Mapping[str, int]) -> bool:
        """Whether it can end up holding these, by the planner that the skills use."""
        items, inventory = tuple(wanted), self.inventory
        # No recipe needs more of a material than this, so the cache need not tell larger stocks apart.
        enough = 3 * max(wanted.values()) + 24
        stock = tuple([min(inventory.get(part, 0), enough) for part in _parts_of(items)])
        return _can_make(items, tuple(wanted.values()), stock)


@lru_cache(maxsize=64)
def _parts_of(items: tuple[str, ...]) -> tuple[str, ...]:
    """Whatever could go into making these, themselves included."""
    parts = {*items, "crafting_table", "oak_planks", "oak_log"}
    for _ in range(2):
        parts |= {part for item in parts if item in RECIPES for part in RECIPES[item].needs}
    return tuple(sorted(parts))


@lru_cache(maxsize=16384)
def _can_make(items: tuple[str, ...], counts: tuple[int, ...], stock: tuple[int, ...]) -> bool:
    return not plan(dict(zip(items, counts, strict=True)), dict(zip(_parts_of(items), stock, strict=True))).missing
