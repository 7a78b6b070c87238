"""The grudges that villagers formed."""

from collections import defaultdict

from analysis.metrics.base import VILLAGE, MetricGroup, MetricScope
from analysis.metrics.population import PopulationMetrics
from analysis.metrics.tables.table import NAME, SEQ, Rows, T, number, table, text
from ledgers.events import Event
from ledgers.events.notes import GrudgeFormed
from ledgers.events.records import Forgiveness


class GrudgeTables(MetricGroup):
    order = 151
    kinds = ("grudge", "forgiveness")
    played_in = VILLAGE

    def __init__(self, scope: MetricScope) -> None:
        super().__init__(scope)
        self._lives = scope.shared(PopulationMetrics)
        self._formed: list[tuple[Event, GrudgeFormed]] = []
        self._pardons: defaultdict[tuple[str | None, str | None], list[Event]] = defaultdict(list)

    def see(self, event: Event, counts: bool) -> None:
        if counts and type(event.data) is GrudgeFormed:
            self._formed.append((event, event.data))
        elif type(event.data) is Forgiveness:
            self._pardons[event.actor, event.data.victim].append(event)

    @table(
        on=("grudge",),
        seq=SEQ,
        t=T,
        owner=text("Whose ledger it is."),
        owner_name=NAME,
        against=text("Whom it is against."),
        against_name=NAME,
        wrong=text("What for."),
        until=number("When it runs out, unless renewed."),
        forgiven_t=number("When the owner forgave them, if before that."),
    )
    def grudges(self) -> Rows:
        """Each time that a villager formed or renewed a grudge."""
        for event, grudge in self._formed:
            pardons = self._pardons[event.actor, grudge.against]
            forgiven_t = next((each.t for each in pardons if each.seq > event.seq and each.t < grudge.until), None)
            people = (*self._lives.named(event.actor), *self._lives.named(grudge.against))
            yield event.seq, event.t, *people, grudge.wrong, grudge.until, forgiven_t
