"""Who lived, and for how long."""

import math
from collections import Counter

from analysis.metrics.base import VILLAGE, WITH_MENUS, MetricGroup, MetricScope, figure
from ledgers.events import Event
from ledgers.events.parts import Structure
from ledgers.events.percepts import Arrived
from ledgers.events.records import Built
from ledgers.grudges import MOST_GOODWILL
from ledgers.space import Position
from world_configs.settings import Settings

_LIFE = ("arrived", "death")


def _without_courtship(settings: Settings) -> str | None:
    is_barred = settings.family.fond_affinity > (most := MOST_GOODWILL + max(settings.first_affinities))
    return f"Always 0, since affinity never passes {most} and family.fond_affinity is higher." if is_barred else None


def _without_births(settings: Settings) -> str | None:
    return _without_courtship(settings) if settings.family.births else "Always 0, since family.births is off."


class PopulationMetrics(MetricGroup, shared=True):
    order = 30
    topic = "People"
    kinds = ("arrived", "death", "birth", "marriage", "voyage", "built")

    def __init__(self, scope: MetricScope) -> None:
        super().__init__(scope)
        self.names: dict[str | None, str] = {}
        self.came: dict[str | None, float] = {}
        self.died: dict[str | None, float] = {}
        self._happened: Counter[str] = Counter()
        self._houses: set[Position] = set()

    def see(self, event: Event, counts: bool) -> None:
        if isinstance(event.data, Arrived):
            self.came[event.actor], self.names[event.actor] = event.t, event.data.persona.name
        elif event.kind == "death":
            self.died[event.actor] = event.t
        if isinstance(event.data, Built):
            self._happened[event.data.structure.what] += self._finishes(event.data.structure) and counts
        else:
            self._happened[event.kind] += counts

    def _finishes(self, structure: Structure) -> bool:
        """A house that several build is logged again if one of them stops after another has finished it."""
        if not structure.finished or structure.what != "house":
            return structure.finished
        is_new = structure.laid is None or structure.at not in self._houses
        self._houses.add(structure.at)
        return is_new

    def named(self, who: str | None) -> tuple[str | None, str | None]:
        """The id and the name, as tables give them."""
        return who, self.names.get(who, who)

    def hours_of(self, who: str | None) -> float:
        return max(0.0, self.died.get(who, self.scope.until) - max(self.came[who], self.scope.since)) / 3600

    def present(self) -> list[str | None]:
        """Those who were alive at any time in the stretch."""
        return [who for who in self.came if self.died.get(who, math.inf) >= self.scope.since]

    def _counted(self) -> set[str | None]:
        source = self.scope.logbook.imported
        return set(self.present()).difference(source.uncounted if source else ())

    @figure(title="Simulated seconds", on=_LIFE)
    def sim_seconds(self) -> float:
        """The simulated time covered, in seconds."""
        return round(max(0.0, self.scope.until - self.scope.since), 3)

    @figure(title="Hours lived", on=_LIFE)
    def agent_hours(self) -> float:
        """The hours that each villager lived, from its arrival or birth to its death or the end, summed over all
        villagers."""
        return round(sum(map(self.hours_of, self.came)), 6)

    @figure(title="People who lived", on=_LIFE)
    def people(self) -> int:
        """Villagers who were alive at any time. One who changed its name counts once."""
        return len(self._counted())

    @figure(title="Alive at the end", on=_LIFE)
    def alive(self) -> int:
        """Villagers alive at the end."""
        return len(self._counted() - self.died.keys())

    @figure(title="Births", per_hour=True, on=("birth",), played_in=VILLAGE, fixed=_without_births)
    def births(self) -> int:
        """Children born."""
        return self._happened["birth"]

    @figure(title="Deaths", per_hour=True, on=("death",))
    def deaths(self) -> int:
        """Deaths from any cause, including killings staged by an intervention. Nobody starves unless `starvation_kills`
        is on."""
        return self._happened["death"]

    @figure(title="Marriages", per_hour=True, on=("marriage",), played_in=VILLAGE, fixed=_without_courtship)
    def marriages(self) -> int:
        """Weddings, one for each couple."""
        return self._happened["marriage"]

    @figure(title="Voyages", needs="boats", per_hour=True, on=("voyage",), played_in=WITH_MENUS)
    def voyages(self) -> int:
        """Times a villager put to sea to settle on the other shore."""
        return self._happened["voyage"]

    @figure(title="Houses built", per_hour=True, on=("built",), played_in=WITH_MENUS)
    def houses(self) -> int:
        """Houses finished. A house that several villagers share counts once."""
        return self._happened["house"]

    @figure(title="Farms built", needs="crops", per_hour=True, on=("built",), played_in=WITH_MENUS)
    def farms(self) -> int:
        """Farms finished."""
        return self._happened["farm"]
