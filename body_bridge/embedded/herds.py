"""Wild animals. Each stays near its own spot, at a position computed from the seed and the time."""

from collections import defaultdict
from dataclasses import dataclass, field

from body_bridge.body import Animal
from body_bridge.embedded.land import EmbeddedLand
from ledgers.draws import seed_for, stream
from ledgers.items import ANIMAL_HEALTH
from ledgers.space import Position

_PASTURE_M = 24
"""The land is divided into squares this wide, and most have one animal."""
_GRAZING_M = 3
_STANDS_SECONDS = 60


@dataclass
class SavedHerds:
    """By animal id: the damage taken so far, and the time at which a killed animal comes back."""

    wounds: dict[str, float] = field(default_factory=dict)
    back_at: dict[str, float] = field(default_factory=dict)


class Herds:
    """All the animals. `EmbeddedSimulation` makes it; the surroundings and the rule for `Hit` call it."""

    def __init__(self, land: EmbeddedLand, seed: int, state: SavedHerds) -> None:
        self._land, self._seed, self.state = land, seed, state
        self._homes: dict[str, Animal] = {}
        self._by_pasture: dict[tuple[int, int], list[str]] = defaultdict(list)
        self._standing: dict[str, tuple[int, Animal]] = {}
        width, depth = land.terrain.cover.shape
        for x in range(0, width, _PASTURE_M):
            for z in range(0, depth, _PASTURE_M):
                self._add_animal(x, z)

    def _add_animal(self, low_x: int, low_z: int) -> None:
        draws = stream(self._seed, "herds", low_x, low_z)
        x, z = (low + _GRAZING_M + int(draws.random() * (_PASTURE_M - 2 * _GRAZING_M)) for low in (low_x, low_z))
        if self._land.is_dry(x, z) and draws.random() < 0.85:
            kind = ("cow", "pig", "sheep", "sheep")[int(draws.random() * 4)]
            animal = Animal(f"{kind}-{len(self._homes) + 1}", kind, self._land.foot(x, z))
            self._homes[animal.id] = animal
            self._by_pasture[x // _PASTURE_M, z // _PASTURE_M].append(animal.id)

    def find(self, animal_id: str, now: float) -> Animal | None:
        if animal_id not in self._homes or self.state.back_at.get(animal_id, 0) > now:
            return None
        period = int(now // _STANDS_SECONDS)
        standing = self._standing.get(animal_id)
        if standing is None or standing[0] != period:
            standing = self._standing[animal_id] = period, self._grazing(self._homes[animal_id], period)
        return standing[1]

    def _grazing(self, home: Animal, period: int) -> Animal:
        span = 2 * _GRAZING_M + 1
        dx, dz = divmod(seed_for(self._seed, "grazing", home.id, period) % span**2, span)
        x, z = home.at.x + dx - _GRAZING_M, home.at.z + dz - _GRAZING_M
        return Animal(home.id, home.kind, self._land.foot(x, z)) if self._land.is_dry(x, z) else home

    def near(self, at: Position, range_m: float, now: float) -> list[Animal]:
        found = []
        pastures_z = range(int(at.z - range_m) // _PASTURE_M, int(at.z + range_m) // _PASTURE_M + 1)
        for x in range(int(at.x - range_m) // _PASTURE_M, int(at.x + range_m) // _PASTURE_M + 1):
            for z in pastures_z:
                for animal_id in self._by_pasture.get((x, z), ()):
                    animal = self.find(animal_id, now)
                    if animal and (distance := at.distance_to(animal.at)) <= range_m:
                        found.append((distance, animal_id, animal))
        return [animal for _, _, animal in sorted(found)]

    def wound(self, animal: Animal, damage: float, back_at: float) -> bool:
        """Damage an animal, and return whether it died. A dead animal comes back at `back_at`."""
        wounds = self.state.wounds.pop(animal.id, 0) + damage
        if wounds < ANIMAL_HEALTH[animal.kind]:
            self.state.wounds[animal.id] = wounds
            return False
        self.state.back_at[animal.id] = back_at
        return True
