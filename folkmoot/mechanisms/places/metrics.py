"""What places were called."""

from collections import Counter
from dataclasses import dataclass, field
from typing import TypeAlias

from analysis.metrics.base import VILLAGE, MetricGroup, MetricScope, figure
from analysis.metrics.hearsay import NAMINGS, PLACE_SLOT
from analysis.metrics.tables.table import Rows, number, table, text, whole
from ledgers.events import Event
from ledgers.tracing import Naming, naming_in

_Cell: TypeAlias = tuple[int, int]


@dataclass
class _Usage:
    spelling: str
    first_t: float
    uses: int = 0
    speakers: set[str | None] = field(default_factory=set)


class PlaceNameMetrics(MetricGroup):
    order = 65
    topic = "Speech"
    kinds = NAMINGS
    played_in = VILLAGE

    def __init__(self, scope: MetricScope) -> None:
        super().__init__(scope)
        self._count: Counter[str] = Counter()
        self._names: set[str] = set()
        self._current: dict[tuple[str | None, _Cell], str] = {}
        self._last_coined: dict[tuple[str | None, _Cell], str] = {}
        self._heard: set[tuple[str | None, _Cell, str]] = set()
        self._usage: dict[_Cell, dict[str, _Usage]] = {}

    def see(self, event: Event, counts: bool) -> None:
        if naming := naming_in(event):
            name = naming.name.casefold()
            if counts:
                self._names.add(name)
            (self._hear if naming.teller else self._speak)(event, naming, name, counts)

    def _hear(self, event: Event, naming: Naming, name: str, counts: bool) -> None:
        self._heard.add((event.actor, naming.cell, name))
        self._current.setdefault((event.actor, naming.cell), name)
        self._count["hearings"] += counts

    def _speak(self, event: Event, naming: Naming, name: str, counts: bool) -> None:
        entry = event.actor, naming.cell
        if self._current.get(entry) != name if naming.coined is None else naming.coined:
            if counts and self._last_coined.get(entry, name) != name:
                self._count["relabels"] += 1
                self._count["following"] += (*entry, name) in self._heard
            self._last_coined[entry] = self._current[entry] = name
        if counts:
            usage = self._usage.setdefault(naming.cell, {}).setdefault(name, _Usage(naming.name, event.t))
            usage.uses += 1
            usage.speakers.add(event.actor)

    @figure(title="Place names", needs=PLACE_SLOT)
    def place_names(self) -> int:
        """Different place names that were spoken in the place slot. Upper and lower case count as the same."""
        return len(self._names)

    @figure(title="Hearings of a place name", needs=PLACE_SLOT, per_hour=True, on=("heard", "named"))
    def place_hearings(self) -> int:
        """Times that a place name was heard, counted once for each hearer."""
        return self._count["hearings"]

    @figure(title="Most names for one map cell", needs=PLACE_SLOT)
    def place_most_rivals(self) -> int:
        """The largest number of different names spoken for any one 64 m cell of the map."""
        return max(map(len, self._usage.values()), default=0)

    @figure(title="Changes of a place's name", needs=PLACE_SLOT)
    def relabels(self) -> int:
        """Times that a villager coined a name for a map cell that differs from the last one it coined for that cell. A
        villager coins a name when it speaks one that is not its current name for the cell. Its current name is the last
        that it spoke or, if it has spoken none, the first that it heard. Where imported logs mark coinings, their marks
        are used."""
        return self._count["relabels"]

    @figure(title="Changes to a name already heard", needs=PLACE_SLOT)
    def relabels_following(self) -> int:
        """Times that a villager changed its name for a map cell to one that it had already heard for that cell. These
        are a part of `relabels`."""
        return self._count["following"]

    @table(
        needs=PLACE_SLOT,
        cell_x=whole("The 64 m map cell, counted eastward."),
        cell_z=whole("The 64 m map cell, counted southward."),
        rivals=whole("How many names were spoken for this cell."),
        name=text("One of them."),
        uses=whole("Times it was spoken there."),
        speakers=whole("Villagers who spoke it there."),
        first_t=number("When that first happened."),
    )
    def rival_names(self) -> Rows:
        """The names spoken for each cell of the map. The cell with the most names comes first, and within a cell the
        most used name."""
        for cell, names in sorted(self._usage.items(), key=lambda entry: (-len(entry[1]), entry[0])):
            for usage in sorted(names.values(), key=lambda usage: -usage.uses):
                yield *cell, len(names), usage.spelling, usage.uses, len(usage.speakers), usage.first_t
