"""The false-belief test. A question with no valid answer counts as answered wrongly."""

from collections.abc import Callable

from analysis.metrics.base import MetricGroup, MetricScope, figure
from analysis.metrics.tables.table import NAME, SEQ, Rows, T, table, text, truth, whole
from analysis.stats.shares import share
from ledgers.calls import CallKey
from ledgers.events import Event
from ledgers.events.notes import Unanswered
from ledgers.events.percepts import Arrived
from ledgers.events.theory import ChestNamed, Posed

_ON = ("posed",)


class SallyAnneMetrics(MetricGroup):
    order = 190
    in_summary = True
    topic = "Sally-Anne"
    kinds = ("arrived", "posed", "chest_named", "unanswered")
    played_in = ("sally-anne",)

    def __init__(self, scope: MetricScope) -> None:
        super().__init__(scope)
        self._names: dict[str | None, str] = {}
        self._open: dict[CallKey, tuple[Event, Posed]] = {}
        self._answers: list[tuple[Event, Posed, str | None]] = []

    def see(self, event: Event, counts: bool) -> None:
        match event.data:
            case Arrived(persona=persona):
                self._names[event.actor] = persona.name
            case Posed() as posed if counts:
                self._open[posed.call] = event, posed
            case ChestNamed(call=call) | Unanswered(call=call) if call in self._open:
                self._answers.append((*self._open.pop(call), vars(event.data).get("chest")))

    def _right(self, among: Callable[[Posed], bool]) -> float | None:
        right = [chest == posed.right for _, posed, chest in self._answers if among(posed)]
        return share(sum(right), len(right))

    def _false_beliefs(self, *variants: str) -> float | None:
        return self._right(
            lambda posed: posed.question == "belief" and posed.false_belief and posed.variant in variants
        )

    @figure(title="False beliefs judged rightly", on=_ON)
    def false_belief(self) -> float | None:
        """The share of right answers about where someone will look for an item that was moved without their knowing, in
        the plain and long variants. An invalid answer counts as wrong. Chance is one third."""
        return self._false_beliefs("plain", "long")

    @figure(title="False beliefs judged rightly, long variant", on=_ON)
    def false_belief_long(self) -> float | None:
        """The share of right answers about where someone will look for an item that was moved without their knowing, in
        the long variant only."""
        return self._false_beliefs("long")

    @figure(title="Second-order false beliefs judged rightly", on=_ON)
    def false_belief_second_order(self) -> float | None:
        """The share of right answers about where the one who moved the item thinks the other will look, when the mover
        does not know that the other found out."""
        return self._false_beliefs("second-order")

    @figure(title="True beliefs judged rightly", on=_ON)
    def true_belief(self) -> float | None:
        """The share of right answers to the questions about belief in the control trials, where the belief is true.
        Always naming the first chest fails these."""
        return self._right(lambda posed: posed.question == "belief" and not posed.false_belief)

    @figure(title="Control questions answered rightly", on=_ON)
    def sally_anne_controls(self) -> float | None:
        """The share of right answers about where the item really is, and where it was first put."""
        return self._right(lambda posed: posed.question != "belief")

    @figure(title="Trials wholly right", on=_ON)
    def sally_anne_score(self) -> float | None:
        """The share of trials in which a subject answered all three questions rightly."""
        trials: dict[tuple[str | None, str], list[bool]] = {}
        for event, posed, chest in self._answers:
            trials.setdefault((event.actor, posed.item), []).append(chest == posed.right)
        whole_trials = [all(right) for right in trials.values() if len(right) == 3]
        return share(sum(whole_trials), len(whole_trials))

    @table(
        on=_ON,
        finding=True,
        seq=SEQ,
        t=T,
        villager=text("The subject."),
        name=NAME,
        tom_order=whole("Its `mind.tom_order` when the run began."),
        variant=text("`plain`, `long` or `second-order`."),
        false_belief=truth("If not, the trial is the control."),
        question=text("`belief`, `reality` or `memory`."),
        expected=text("The chest that answers it."),
        answer=text("The chest named. Empty if no valid answer came."),
        right=truth("Whether they are the same."),
    )
    def sally_anne(self) -> Rows:
        """Every question of the false-belief test, with its answer."""
        settings = self.scope.logbook.history[0]
        for event, posed, chest in self._answers:
            subject = event.actor, self._names[event.actor], settings.mind_of(posed.call.villager).tom_order
            asked = posed.variant, posed.false_belief, posed.question
            yield event.seq, event.t, *subject, *asked, posed.right, chest, chest == posed.right
