"""What villagers answered, in the interviews of the settings and in those held afterwards."""

import functools
from collections import defaultdict
from collections.abc import Sequence
from statistics import fmean

from analysis.annotations import InterviewAnswer
from analysis.metrics.base import MetricGroup, MetricScope, figure
from analysis.metrics.population import PopulationMetrics
from analysis.metrics.tables.table import NAME, Rows, T, number, table, text, whole
from ledgers.events import Event
from ledgers.events.studies import Interviewed


def value_of(each: InterviewAnswer) -> float | None:
    """The number that an answer counts as: its place on the scale, or whether it is the first choice."""
    if each.answer is None or not (each.scale or each.choices):
        return None
    return float(each.answer == each.choices[0]) if each.choices else float(each.answer)


def _mean(values: Sequence[float | None]) -> float | None:
    known = [value for value in values if value is not None]
    return round(fmean(known), 6) if known else None


class InterviewMetrics(MetricGroup):
    order = 172
    topic = "Interviews"
    kinds = ("interviewed",)

    def __init__(self, scope: MetricScope) -> None:
        super().__init__(scope)
        self._lives = scope.shared(PopulationMetrics)
        self._asked: list[tuple[Event, Interviewed]] = []

    def see(self, event: Event, counts: bool) -> None:
        if counts and type(event.data) is Interviewed:
            self._asked.append((event, event.data))

    @functools.cached_property
    def _answers(self) -> list[tuple[int | None, InterviewAnswer]]:
        """Each with the `seq` of its event, if the settings scheduled it."""
        logbook, found = self.scope.logbook, list[tuple[int | None, InterviewAnswer]]()
        recorded = logbook.reader.calls(purpose="interview") if self._asked else ()
        calls = {call.key: call for call in recorded if not call.replaced}
        for event, asked in self._asked:
            call = calls.get(asked.call)
            answer = (call.answer if call else None) or {}
            fields = {key: answer.get(key) for key in ("answer", "reason")} | {"model": call.model if call else ""}
            held = {"villager": event.actor, "t": event.t, **asked.model_dump(exclude={"call"}), **fields}
            found.append((event.seq, InterviewAnswer.model_validate(held)))
        last = logbook.last_instant(self.scope.until)
        later = (each for each in logbook.annotations.interviews if each.t >= self.scope.since)
        found += [(None, each) for each in later if last is None or each.t <= last]
        return sorted(found, key=lambda each: each[1].t)

    @figure(title="Mean answer in the interview")
    def interviews(self) -> dict[str, float | None] | None:
        """For each interview question, by its label, the mean answer over all villagers and all times of asking. For a
        question with choices, it is the share who gave the first choice, and `LABEL.CHOICE` is the share who gave that
        choice. It is null for a question answered in free text."""
        by_label: defaultdict[str, list[InterviewAnswer]] = defaultdict(list)
        for _, each in self._answers:
            by_label[each.label].append(each)
        means = {}
        for label, held in by_label.items():
            means[label] = _mean(list(map(value_of, held)))
            for choice in held[0].choices or ():
                means[f"{label}.{choice}"] = _mean([each.answer == choice for each in held if each.answer is not None])
        return means or None

    @figure(title="Interview questions unanswered")
    def interviews_unanswered(self) -> int | None:
        """Interview questions that got no valid answer. They are left out of the mean answers."""
        return sum(each.answer is None for _, each in self._answers) if self._answers else None

    @table(
        on=("interviewed",),
        seq=whole("The `seq` of the `interviewed` event. Null if it was asked afterwards."),
        t=T,
        label=text("The question's label."),
        villager=text("Who was asked."),
        villager_name=NAME,
        question=text("What was asked."),
        answer=text("The answer. Null if no valid one came."),
        value=number("The answer on a scale. For choices, 1 for the first and otherwise 0."),
        reasoning=text("What the villager said that its answer rests on."),
        model=text("The model that answered."),
    )
    def answers(self) -> Rows:
        """Every answer in an interview."""
        for seq, each in self._answers:
            answer = None if each.answer is None else str(each.answer)
            asked = seq, each.t, each.label, *self._lives.named(each.villager), each.question
            yield *asked, answer, value_of(each), each.reason, each.model
