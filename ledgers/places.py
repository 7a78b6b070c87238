"""A villager's private dictionary of place names."""

from dataclasses import dataclass, field

from ledgers.space import Position, place_cell


@dataclass(slots=True)
class PlaceName:
    name: str
    teller: str
    """Who first said it: the ledger's owner, for a name of its own coining."""
    source: int
    """The `heard` or `said` of that first time."""
    last: int
    """The latest such event."""
    uses: int = 1


@dataclass(slots=True)
class Whereabouts:
    """Where the ledger's owner takes a named place to lie."""

    name: str
    at: Position
    teller: str | None
    """Who told the way. Null if the owner stood there when it was named, or named it."""
    source: int


def _cell(at: Position) -> str:
    return "{},{}".format(*place_cell(at))


@dataclass
class PlaceLedger:
    cells: dict[str, dict[str, PlaceName]] = field(default_factory=dict)
    """Every rival name of each map cell, filed without regard to case."""
    ways: dict[str, Whereabouts] = field(default_factory=dict)
    """By the same names. The one last spoken of comes last."""

    def __len__(self) -> int:
        return sum(map(len, self.cells.values()))

    def enter(self, name: str, at: Position, teller: str, source: int) -> None:
        names = self.cells.setdefault(_cell(at), {})
        if known := names.get(name.casefold()):
            known.uses, known.last = known.uses + 1, source
        else:
            names[name.casefold()] = PlaceName(name, teller, source, source)

    def locate(self, way: Whereabouts, overrules: bool) -> None:
        """A way that was only told gives way to any later one. `overrules` replaces whatever was known."""
        known = self.ways.pop(way.name.casefold(), None)
        stands = known and not overrules and (known.teller is None or (way.teller and known.at == way.at))
        self.ways[way.name.casefold()] = known if known and stands else way

    def names_of(self, at: Position) -> list[PlaceName]:
        """The most used first."""
        return sorted(self.cells.get(_cell(at), {}).values(), key=lambda known: (-known.uses, -known.last))

    def name_at(self, at: Position, within_m: float) -> str | None:
        return next((each.name for each in self.ways.values() if each.at.distance_to(at) <= within_m), None)

    def first_met(self, name: str) -> PlaceName | None:
        """The earliest entry of this name, for whatever cell."""
        folded = name.casefold()
        entries = (names[folded] for names in self.cells.values() if folded in names)
        return min(entries, key=lambda known: known.source, default=None)

    def shrink_to(self, size: int) -> list[int]:
        """Drop the names that went unused the longest, and give their sources."""
        ranked = sorted((known.last, cell, key) for cell, names in self.cells.items() for key, known in names.items())
        sources = [self.cells[cell].pop(key).source for _, cell, key in ranked[: len(ranked) - size]]
        kept = {key for names in self.cells.values() for key in names}
        self.ways = {key: way for key, way in self.ways.items() if key in kept}
        return sources
