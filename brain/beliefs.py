"""What a villager takes to be so of its body, its neighbours and the land: a fold over its percepts."""

from dataclasses import dataclass, field

from brain.landmarks import Landmark, Landmarks
from ledgers.events import Event
from ledgers.events.parts import Persona, Sex
from ledgers.events.percepts import (
    Acquainted,
    ActionBegan,
    ActionEnded,
    ChestSeen,
    GrewUp,
    Heard,
    Items,
    Knocked,
    Looked,
    Witnessed,
)
from ledgers.events.studies import Briefed
from ledgers.items import FULL, Goods, add_goods
from ledgers.space import Position


@dataclass(slots=True)
class Acquaintance:
    name: str
    sex: Sex
    kin: str | None
    child: bool = False
    at: Position | None = None
    """Where they were last seen on this land."""
    seen: float = 0.0
    doing: str = "idle"
    tools: int = 0
    spouse: str | None = None


@dataclass
class Beliefs:
    me: str
    persona: Persona
    at: Position
    parents: tuple[str, ...]
    child: bool
    health: int = FULL
    food: int = FULL
    night: bool = False
    inventory: Goods = field(default_factory=dict)
    spouse: str | None = None
    """The one last married, living or not."""
    children: list[str] = field(default_factory=list)
    last_birth: float | None = None
    """When the latest child of this marriage was born."""
    people: dict[str, Acquaintance] = field(default_factory=dict)
    """In the order in which they were last seen."""
    in_view: list[str] = field(default_factory=list)
    finds: dict[str, Position] = field(default_factory=dict)
    landmarks: Landmarks = field(default_factory=Landmarks)
    planks_laid: int = 0
    """In its house on this land, of `HOUSE_PLANKS`. See `unfinished_house`."""
    builds_alone: bool = True
    """Whether the planks that it lays count so. Those of joint work are counted on the house itself."""
    landed: float = 0.0
    """When it last came ashore."""
    past: Briefed | None = None

    def name_of(self, who: str) -> str:
        return self.persona.name if who == self.me else self.people[who].name

    def id_of(self, name: str) -> str:
        """The reverse of `name_of`."""
        return next((who for who, them in reversed(self.people.items()) if them.name == name), self.me)

    @property
    def household(self) -> tuple[str, ...]:
        """Those whose things it may use without wrong."""
        return (self.me, self.spouse, *self.parents) if self.spouse else (self.me, *self.parents)

    @property
    def unfinished_house(self) -> Landmark | None:
        """The house that it has begun, while it has no finished one."""
        own = self.landmarks.of(self.me, "house")
        return own[-1] if own and not any(house.finished for house in own) else None

    def observe(self, event: Event) -> None:
        data = event.data
        if type(data) is Looked:
            self._look(data, event.t)
        elif type(data) is Items:
            self._count(data, event.t)
        elif type(data) is ActionBegan:
            self.builds_alone = data.intent.work is None
        elif type(data) is ActionEnded:
            self._learn_from(data, event.t)
        elif type(data) is Heard:
            if (news := data.slots.news) and news.verb == "married":
                self._wed(news.doer, news.victim)
        elif type(data) is Witnessed:
            self._witness(data, event.t)
        elif type(data) is Acquainted:
            self.people = {data.who: Acquaintance(data.name, data.sex, data.kin), **self.people}
        elif type(data) is ChestSeen and (chest := self.landmarks.at("chest", data.at)):
            chest.contents = dict(data.contents)
        elif type(data) is Knocked:
            them = self.people[data.who] = self.people.pop(data.who)
            them.at, them.seen = data.at, event.t
        elif type(data) is GrewUp:
            self.child = False
        elif type(data) is Briefed:
            self.past = data

    def _look(self, looked: Looked, t: float) -> None:
        self.at = looked.at
        self.health = self.health if looked.health is None else looked.health
        self.food = self.food if looked.food is None else looked.food
        self.night = self.night if looked.night is None else looked.night
        if looked.gone:
            self.in_view = [who for who in self.in_view if who not in looked.gone]
        for who, at, doing, tools in looked.people:
            them = self.people[who] = self.people.pop(who)
            them.at, them.doing, them.tools, them.child = at, doing, tools, who in looked.children
            if who not in self.in_view:
                self.in_view.append(who)
        for who in self.in_view:
            self.people[who].seen = t
        for structure in looked.structures:
            landmark = self.landmarks.see(structure)
            if structure.what == "farm" and structure.owner == self.me and structure.finished:
                landmark.worked = t
            elif structure.laid is not None and landmark is self.unfinished_house:
                self.planks_laid = structure.laid
        for kind, spot in (looked.finds or {}).items():
            if spot is None:
                self.finds.pop(kind, None)
            else:
                self.finds[kind] = spot

    def _count(self, items: Items, t: float) -> None:
        add_goods(self.inventory, items.change)
        if items.why == "placed" and self.builds_alone:
            self.planks_laid -= items.change.get("oak_planks", 0)
        elif items.why == "used" and "oak_boat" in items.change:
            # Nothing on the old shore can be walked to any more.
            self.finds, self.landmarks, self.planks_laid, self.landed = {}, Landmarks(), 0, t
            for who, them in self.people.items():
                them.at = them.at if who in self.in_view else None

    def _learn_from(self, ended: ActionEnded, t: float) -> None:
        intent = ended.intent
        went_over_it = intent.option in ("tend_farm", "harvest_from") and ended.result != "interrupted"
        if went_over_it and intent.at and (farm := self.landmarks.at("farm", intent.at)):
            farm.worked = t

    def _witness(self, seen: Witnessed, t: float) -> None:
        if seen.doer is None or seen.victim is None:
            return
        mine = self.me in (seen.doer, seen.victim)
        if seen.verb == "gave_to" and seen.victim == self.me and seen.doer not in self.in_view:
            self.people[seen.doer].at, self.people[seen.doer].seen = self.at, t
        if seen.verb == "married" and mine:
            self.spouse, self.last_birth = seen.victim if seen.doer == self.me else seen.doer, None
        if seen.verb == "married":
            self._wed(seen.doer, seen.victim)
        elif seen.child and seen.child != self.me:
            self.people[seen.child].child = True
            if mine:
                self.children.append(seen.child)
                self.last_birth = t

    def _wed(self, one: str, other: str) -> None:
        for who, spouse in ((one, other), (other, one)):
            if who != self.me and who != spouse:
                self.people[who].spouse = spouse
