"""The tables on each killing."""

from analysis.metrics.base import VILLAGE, MetricGroup, MetricScope
from analysis.metrics.killings import KILLING, Killing, KillingMetrics
from analysis.metrics.tables.table import Rows, number, table, text, truth, whole


class KillingTables(MetricGroup):
    order = 153
    played_in = VILLAGE

    def __init__(self, scope: MetricScope) -> None:
        super().__init__(scope)
        self._killings = scope.shared(KillingMetrics).found

    @table(
        on=("death",),
        finding=True,
        **KILLING,
        highest=text("The killer's highest kind of discontent at its last menu. In a tie, the first kind."),
        level=whole("Its level, from 0 to 100."),
        village_median=number("The median of that kind over the others then alive, each at its last menu."),
        causes=text("The kinds of thing that the killer had against the victim, or `none`."),
        thought=text("The thought with the killer's last decision."),
        next_words=text("What the killer next said, leaving out templates."),
        seconds_later=number("How long after the death."),
    )
    def killings(self) -> Rows:
        """Each killing, with the killer's highest discontent at that moment beside the village's, and what the killer
        said next."""
        for each in self._killings:
            felt = max(_axes(each, self.scope.logbook.axes), key=lambda axis: axis[1], default=(None, None, None))
            yield *each.cells, *felt, " ".join(each.causes) or "none", each.thought, *each.next_words

    @table(
        on=("offered",),
        **KILLING,
        axis=text("One of the nine kinds of discontent."),
        level=whole("The killer's at its last menu, from 0 to 100."),
        village_median=number("The median over the others then alive, each at its last menu."),
    )
    def killing_discontent(self) -> Rows:
        """The killer's level of every kind of discontent at each killing, beside the village's."""
        return [(*each.cells, *axis) for each in self._killings for axis in _axes(each, self.scope.logbook.axes)]

    @table(
        on=("witnessed", "grudge"),
        finding=True,
        **KILLING,
        cause=text(
            "What the killer had against the victim: `trespass`, `theft`, `attack`, `attack_seen`, `killing_seen`, "
            "`confrontation`, `broken_agreement`, or `none`."
        ),
        times=whole("How often it was logged."),
        first_seq=whole("The `seq` of the first time."),
        first_t=number("When that was."),
        last_t=number("When the last time was."),
        before_own_blow=truth("Whether the first time came before the killer ever struck the victim."),
        forgiven=truth("Whether the killer had forgiven the victim since the last time."),
    )
    def prior_causes(self) -> Rows:
        """What each killer already had against its victim, with a row for each kind of cause. If the settings offer no
        attack without a grudge, every killing must have a cause, and only the kinds of cause are a finding."""
        for each in self._killings:
            for what, cause in each.causes.items():
                when = cause.first_seq, cause.first_t, cause.last_t
                yield *each.cells, what, cause.times, *when, cause.before_own_blow, cause.forgiven
            if not each.causes:
                yield *each.cells, "none", 0, None, None, None, None, None


def _axes(killing: Killing, names: list[str]) -> list[tuple[str, int, float | None]]:
    return [
        (names[place], level, killing.medians[place] if killing.medians else None)
        for place, level in enumerate(killing.discontent)
    ]
