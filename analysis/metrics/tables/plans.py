"""What villagers wrote down for themselves: plans, standing notes and views of people."""

from analysis.metrics.base import VILLAGE, MetricGroup, MetricScope
from analysis.metrics.population import PopulationMetrics
from analysis.metrics.tables.table import NAME, SEQ, Rows, T, table, text, whole
from ledgers.events import Event
from ledgers.events.notes import Decided, Summary


class PlanTables(MetricGroup):
    order = 158
    kinds = ("decided", "summary")
    played_in = VILLAGE

    def __init__(self, scope: MetricScope) -> None:
        super().__init__(scope)
        self._lives = scope.shared(PopulationMetrics)
        self._plans: list[tuple[Event, str]] = []
        self._nights: list[tuple[Event, Summary]] = []

    def see(self, event: Event, counts: bool) -> None:
        if counts and type(event.data) is Decided and event.data.plan:
            self._plans.append((event, event.data.plan))
        elif counts and type(event.data) is Summary:
            self._nights.append((event, event.data))
            self._plans += [(event, event.data.plan)] if event.data.plan else []

    @table(
        on=("decided", "summary"),
        needs="memory.plan",
        since_behaviour=2,
        seq=SEQ,
        t=T,
        owner=text("Whose plan it is."),
        owner_name=NAME,
        words=text("The plan."),
    )
    def plans(self) -> Rows:
        """Each plan that a villager set itself, with a decision or at night. A plan holds until that villager's next
        one."""
        for event, words in self._plans:
            yield event.seq, event.t, *self._lives.named(event.actor), words

    @table(
        on=("summary",),
        needs="memory.notes",
        since_behaviour=2,
        seq=SEQ,
        t=T,
        day=whole("The day that had ended."),
        owner=text("Who wrote it."),
        owner_name=NAME,
        about=text("Whom it is a view of. Null for the standing note."),
        about_name=NAME,
        words=text("What was written."),
    )
    def notes(self) -> Rows:
        """Each standing note, and each view of a person, that a villager wrote at night."""
        named = self._lives.named
        for event, night in self._nights:
            for about, words in ((None, night.note), *night.views.items()):
                if words:
                    yield event.seq, event.t, night.day, *named(event.actor), *named(about), words
