"""Exchanges: goods that went both ways within one talk."""

from analysis.metrics.base import VILLAGE, MetricGroup, MetricScope, figure
from analysis.metrics.kinship import Kinship, kin_column
from analysis.metrics.population import PopulationMetrics
from analysis.metrics.tables.table import NAME, Rows, goods_in_words, number, table, text, whole
from analysis.metrics.transfers import TransferHistory
from ledgers.events import Event

_SLOT = "talk.trade_slot"
_HANDING = TransferHistory.kinds


class TradeMetrics(MetricGroup):
    order = 103
    topic = "Trade"
    kinds = ("handover_failed",)
    played_in = VILLAGE

    def __init__(self, scope: MetricScope) -> None:
        super().__init__(scope)
        self._transfers, self._kin = scope.shared(TransferHistory), scope.shared(Kinship)
        self._failed = 0

    def see(self, event: Event, counts: bool) -> None:
        self._failed += counts

    @figure(title="Exchanges of goods", needs=_SLOT, per_hour=True, on=_HANDING, since_behaviour=2)
    def exchanges(self) -> int:
        """Times that goods went both ways between two villagers within one talk. A pair counts once in a talk."""
        return len(self._transfers.exchanges())

    @figure(title="Exchanges beyond kin", needs=_SLOT, per_hour=True, on=(*_HANDING, *Kinship.kinds), since_behaviour=2)
    def exchanges_beyond_kin(self) -> int:
        """Times that goods went both ways within one talk between two villagers who were not kin. A pair counts once in
        a talk."""
        return sum(self._kin.goes_beyond(each.parties, t) for t, each in self._transfers.exchanges())

    @figure(title="Agreements met on the spot", needs=_SLOT, per_hour=True, on=_HANDING, since_behaviour=2)
    def agreements_swapped(self) -> int:
        """Agreements in which both sides were handed over as the offer was accepted. Nobody had the chance to break
        these, so subtract them from `agreements_kept` to judge whether villagers keep their word."""
        return sum(len(each.swapped) for _, each in self._transfers.exchanges())

    @figure(title="Handovers of goods", needs=_SLOT, per_hour=True, on=_HANDING, since_behaviour=2)
    def handovers(self) -> int:
        """Times that one villager handed goods to another during a talk, whether or not it got any back."""
        return sum(dealing is not None for _, _, dealing in self._transfers.gifts)

    @figure(title="Handovers that failed", needs=_SLOT, per_hour=True, since_behaviour=2)
    def handovers_failed(self) -> int:
        """Times that a villager meant to hand goods to another during a talk, and they did not arrive."""
        return self._failed


class TradeTables(MetricGroup):
    order = 152
    played_in = VILLAGE

    def __init__(self, scope: MetricScope) -> None:
        super().__init__(scope)
        self._transfers, self._kin = scope.shared(TransferHistory), scope.shared(Kinship)
        self._lives = scope.shared(PopulationMetrics)

    @table(
        on=_HANDING,
        needs=_SLOT,
        since_behaviour=2,
        talk=whole("The `seq` of the `talk_began`."),
        t=number("When goods had gone both ways."),
        first=text("Who handed goods over first."),
        first_name=NAME,
        second=text("The other."),
        second_name=NAME,
        gave=text("All that the first handed the second in that talk."),
        got=text("All that the second handed the first."),
        swaps=whole("How many agreements in it were met on the spot, as the offer was accepted."),
        kin=kin_column("the second", "the first"),
    )
    def exchanges(self) -> Rows:
        """Each time that goods went both ways between two villagers within one talk. The table `transfers` lists each
        direction separately."""
        named = self._lives.named
        for t, each in self._transfers.exchanges():
            (first, second), goods = each.parties, (goods_in_words(each.gave[who]) for who in each.parties)
            yield (
                each.talk,
                t,
                *named(first),
                *named(second),
                *goods,
                len(each.swapped),
                self._kin.tie(first, second, t),
            )
