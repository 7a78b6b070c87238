"""Who owns what. Ownership is evident to anyone who sees a structure; no world enforces it."""

from collections import defaultdict
from dataclasses import dataclass, field

from ledgers.buildings import FARM_HALF_WIDTH, HOUSE_HALF_WIDTH, is_within
from ledgers.events.parts import Structure, StructureKind
from ledgers.events.proposals import RuleTold
from ledgers.space import Position

_TILE_M = 16
_HALF_WIDTHS = {"house": HOUSE_HALF_WIDTH, "farm": FARM_HALF_WIDTH}


@dataclass
class Claimed:
    structure: Structure
    source: int
    """Its latest `built` event."""
    words: str | None = None
    written: int = 0
    grave_of: str | None = None
    rule: RuleTold | None = None
    calls: list[int] = field(default_factory=list)
    """Every call to build under which someone has worked on this house."""


@dataclass
class Claims:
    everything: list[Claimed] = field(default_factory=list)
    latest: int = 0
    """The last `built` event. One who has not moved since looking at that has nothing new to see."""

    def __post_init__(self) -> None:
        self._tiles: dict[tuple[int, int], list[Claimed]] = defaultdict(list)
        for claimed in self.everything:
            self._file(claimed)

    def _file(self, claimed: Claimed) -> None:
        self._tiles[claimed.structure.at.x // _TILE_M, claimed.structure.at.z // _TILE_M].append(claimed)

    def add(self, claimed: Claimed) -> None:
        self.everything.append(claimed)
        self._file(claimed)

    def around(self, at: Position, range_m: float) -> list[Claimed]:
        """All within range, and some beyond."""
        found: list[Claimed] = []
        for x in range(int(at.x - range_m) // _TILE_M, int(at.x + range_m) // _TILE_M + 1):
            for z in range(int(at.z - range_m) // _TILE_M, int(at.z + range_m) // _TILE_M + 1):
                found += self._tiles.get((x, z), ())
        return found

    def unnoticed(self, at: Position, range_m: float, noticed: set[int]) -> list[Claimed]:
        """Those `around` whose building or words are not among the events noticed."""
        return [
            claimed
            for claimed in self.around(at, range_m)
            if claimed.source not in noticed or (claimed.written and claimed.written not in noticed)
        ]

    def covering(self, at: Position, what: StructureKind | None = None, margin: int = 0) -> Claimed | None:
        """A structure whose ground, widened by a margin, holds this spot."""
        for claimed in self.around(at, HOUSE_HALF_WIDTH + margin):
            structure = claimed.structure
            if what in (None, structure.what) and is_within(
                at, structure.at, _HALF_WIDTHS.get(structure.what, 0) + margin
            ):
                return claimed
        return None
