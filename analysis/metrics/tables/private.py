"""The villagers' private ledgers, from the same fold over percepts that their minds ran."""

from analysis.metrics.base import VILLAGE, MetricGroup, MetricScope
from analysis.metrics.hearsay import NEWS_SLOT, PLACE_SLOT
from analysis.metrics.population import PopulationMetrics
from analysis.metrics.tables.table import NAME, Columns, Rows, number, table, text, truth, whole
from ledgers.events import Event
from ledgers.events.imports import Named
from ledgers.events.records import SettingsChanged
from ledgers.private import LedgerRules, Ledgers
from ledgers.space import PLACE_CELL_M, Position
from world_configs.stored import with_changes

_OWNER: Columns = {"owner": text("Whose ledger it is."), "owner_name": NAME}
_SOURCE = whole("The `seq` of the event in which the villager perceived it.")


class BeliefTables(MetricGroup):
    order = 150
    kinds = ("said", "heard", "witnessed", "looked", "sign_read", "named", "informed", "settings_changed")
    played_in = VILLAGE

    def __init__(self, scope: MetricScope) -> None:
        super().__init__(scope)
        self._lives = scope.shared(PopulationMetrics)
        self._settings = scope.logbook.history[0]
        self._rules = self._rules_in_force()
        self._ledgers: dict[str, Ledgers] = {}

    def _rules_in_force(self) -> LedgerRules:
        memory = self._settings.memory
        return LedgerRules(0, False, memory.news if self._settings.talk.news_slot else 0, memory.places)

    def see(self, event: Event, counts: bool) -> None:
        data, who = event.data, event.actor
        if type(data) is SettingsChanged:
            self._settings = with_changes(self._settings, data.changes)
            self._rules = self._rules_in_force()
        elif who:
            ledgers = self._ledgers.get(who) or self._ledgers.setdefault(who, Ledgers(who))
            if type(data) is Named:
                corner = Position(data.cell[0] * PLACE_CELL_M, 0, data.cell[1] * PLACE_CELL_M)
                ledgers.places.enter(data.name, corner, data.teller or who, event.seq)
            else:
                ledgers.observe(event, self._rules)

    def _owners(self) -> list[tuple[tuple[str | None, str | None], Ledgers]]:
        return [(self._lives.named(who), self._ledgers[who]) for who in self._lives.present() if who in self._ledgers]

    @table(
        on=("witnessed",),
        **_OWNER,
        dead=text("Whom it takes to be dead."),
        dead_name=NAME,
        killer=text("The id of the killer, as far as it knows."),
        how=text("`seen`, `told` or from a `grave`."),
        t=number("When it learnt of it."),
        source=_SOURCE,
        true=truth("Whether they are dead."),
    )
    def grief(self) -> Rows:
        """The deaths that each villager knew of or believed in, at the end of the run or when it died."""
        for owner, ledgers in self._owners():
            for loss in ledgers.grief.losses.values():
                dead = self._lives.named(loss.who)
                yield *owner, *dead, loss.by, loss.how, loss.t, loss.source, loss.who in self._lives.died

    @table(
        on=("heard", "named"),
        needs=PLACE_SLOT,
        **_OWNER,
        cell_x=whole("The 64 m map cell, counted eastward."),
        cell_z=whole("The 64 m map cell, counted southward."),
        name=text("A name that it knows for the cell."),
        teller=text("The id of whoever first said it there, which may be the owner."),
        source=_SOURCE,
        uses=whole("Times it said or heard it there."),
    )
    def places(self) -> Rows:
        """The place names that each villager knew, at the end of the run or when it died."""
        for owner, ledgers in self._owners():
            for cell, names in ledgers.places.cells.items():
                for known in names.values():
                    yield *owner, *map(int, cell.split(",")), known.name, known.teller, known.source, known.uses

    @table(
        on=("heard", "witnessed"),
        needs=NEWS_SLOT,
        **_OWNER,
        doer=text("Who is said to have done it."),
        doer_name=NAME,
        verb=text("The deed."),
        victim=text("To whom."),
        victim_name=NAME,
        teller=text("The id of whoever told it. Null if the owner saw it, and `someone` for an intervention."),
        t=number("When it learnt of it."),
        source=_SOURCE,
    )
    def news(self) -> Rows:
        """The news that each villager held, at the end of the run or when it died."""
        named = self._lives.named
        for owner, ledgers in self._owners():
            for tale in ledgers.news.tales:
                yield *owner, *named(tale.doer), tale.verb, *named(tale.victim), tale.teller, tale.t, tale.source
