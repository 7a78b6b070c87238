"""Each villager's discontent at each decision."""

from typing import get_args

from analysis.metrics.base import VILLAGE, MetricGroup, MetricScope
from analysis.metrics.population import PopulationMetrics
from analysis.metrics.tables.table import NAME, Columns, Rows, T, table, text, whole
from ledgers.events import Event
from ledgers.events.notes import Decided, Offered
from ledgers.events.parts import Axis
from ledgers.labels import split_label

_AXES: Columns = {axis: whole(f"Its discontent of the kind {axis}, from 0 to 100.") for axis in get_args(Axis)}


class DiscontentTable(MetricGroup):
    order = 159
    kinds = ("offered", "decided")
    played_in = VILLAGE

    def __init__(self, scope: MetricScope) -> None:
        super().__init__(scope)
        self._lives = scope.shared(PopulationMetrics)
        self._menus: list[tuple[int, float, str | None, tuple[int, ...]]] = []
        self._chosen: dict[int, str] = {}

    def see(self, event: Event, counts: bool) -> None:
        if counts and type(event.data) is Offered and event.data.discontent:
            self._menus.append((event.seq, event.t, event.actor, event.data.discontent))
        elif type(event.data) is Decided and event.cause:
            self._chosen[event.cause[0]] = split_label(event.data.choice)[0]

    @table(
        on=("offered",),
        seq=whole("The `seq` of the event in which the menu was offered."),
        t=T,
        villager=text("Who was to decide."),
        villager_name=NAME,
        **_AXES,
        other=text("The kinds of discontent that plugins add, each with its level. Null if there are none."),
        chosen=text("The option that it then chose. Null if it gave no answer, or was interrupted first."),
    )
    def discontent(self) -> Rows:
        """A villager's nine kinds of discontent, as it was shown them, each time that it was offered a menu."""
        added = self.scope.logbook.axes[len(_AXES) :]
        for seq, t, who, levels in self._menus:
            other = ", ".join(f"{axis} {level}" for axis, level in zip(added, levels[len(_AXES) :], strict=False))
            yield seq, t, *self._lives.named(who), *levels[: len(_AXES)], other or None, self._chosen.get(seq)
