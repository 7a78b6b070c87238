"""The structures that a villager has seen on the land where it lives."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

from ledgers.buildings import floor
from ledgers.events.parts import Structure, StructureKind
from ledgers.items import Goods
from ledgers.space import Position

_TILE_M = 32
_PROPERTY = ("house", "farm", "chest", "furnace", "bed")


@dataclass(slots=True)
class Landmark:
    what: StructureKind
    at: Position
    owner: str
    finished: bool
    contents: Goods | None = None
    """What a chest held when last opened."""
    worked: float | None = None
    """When the villager last sowed or reaped a farm."""
    sharers: tuple[str, ...] = ()
    laid: int = 0
    """The planks that it saw in a house that several build."""
    call: int | None = None

    @property
    def owners(self) -> tuple[str, ...]:
        return (self.owner, *self.sharers)


@dataclass
class Landmarks:
    known: list[Landmark] = field(default_factory=list)

    def __post_init__(self) -> None:
        self._tiles: dict[tuple[str, int, int], list[Landmark]] = defaultdict(list)
        self._owned: dict[str, dict[str, list[Landmark]]] = defaultdict(dict)
        self._floors: dict[tuple[int, int], Landmark] = {}
        for landmark in self.known:
            self._file(landmark)

    def _file(self, landmark: Landmark) -> None:
        self._tiles[landmark.what, landmark.at.x // _TILE_M, landmark.at.z // _TILE_M].append(landmark)
        for owner in landmark.owners if landmark.what in _PROPERTY else ():
            self._owned[owner].setdefault(landmark.what, []).append(landmark)
        if landmark.what == "house":
            self._floors.update(dict.fromkeys(floor(landmark.at), landmark))

    def see(self, structure: Structure) -> Landmark:
        landmark = self.at(structure.what, structure.at)
        if landmark is None:
            landmark = Landmark(structure.what, structure.at, structure.owner, structure.finished)
            self.known.append(landmark)
            self._file(landmark)
        landmark.finished |= structure.finished
        landmark.laid, landmark.call = max(landmark.laid, structure.laid or 0), structure.call or landmark.call
        for sharer in structure.sharers:
            if sharer not in landmark.sharers:
                landmark.sharers += (sharer,)
                self._owned[sharer].setdefault(landmark.what, []).append(landmark)
        return landmark

    def at(self, what: StructureKind, at: Position) -> Landmark | None:
        tile = self._tiles.get((what, at.x // _TILE_M, at.z // _TILE_M), ())
        return next((landmark for landmark in tile if landmark.at == at), None)

    def of(self, owner: str, what: str) -> list[Landmark]:
        return self._owned[owner].get(what) or []

    def first_finished(self, owners: Iterable[str]) -> dict[str, Landmark]:
        """Of each kind of property, the first that these own."""
        found: dict[str, Landmark] = {}
        for owner in owners:
            for what, landmarks in self._owned[owner].items():
                for landmark in landmarks:
                    if landmark.finished:
                        found.setdefault(what, landmark)
        return found

    def near(self, what: StructureKind, at: Position, range_m: int) -> list[Landmark]:
        """Nearest first."""
        found = [
            (distance, landmark.at, landmark)
            for x in range((at.x - range_m) // _TILE_M, (at.x + range_m) // _TILE_M + 1)
            for z in range((at.z - range_m) // _TILE_M, (at.z + range_m) // _TILE_M + 1)
            for landmark in self._tiles.get((what, x, z), ())
            if (distance := at.distance_to(landmark.at)) <= range_m
        ]
        return [entry[2] for entry in sorted(found)] if found else []

    def house_around(self, at: Position) -> Landmark | None:
        return self._floors.get((at.x, at.z))
