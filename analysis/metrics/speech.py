"""How much was said."""

from collections import Counter

from analysis.metrics.base import ANYWHERE, VILLAGE, MetricGroup, MetricScope, figure
from analysis.metrics.population import PopulationMetrics
from analysis.metrics.tables.table import NAME, SEQ, Rows, T, table, text
from ledgers.calls import CallKey
from ledgers.events import Event
from ledgers.events.notes import Unspoken
from ledgers.events.percepts import Said


class SpeechMetrics(MetricGroup):
    order = 60
    topic = "Speech"
    kinds = ("said", "unspoken")
    played_in = VILLAGE

    def __init__(self, scope: MetricScope) -> None:
        super().__init__(scope)
        self._count: Counter[str] = Counter()
        self._lives = scope.shared(PopulationMetrics)
        self._unspoken: list[tuple[Event, Unspoken]] = []
        self._words: dict[CallKey, str | None] = {}

    def see(self, event: Event, counts: bool) -> None:
        if counts and type(event.data) is Said:
            self._count["said"] += 1
            self._count["template"] += event.data.template
            if event.data.call in self._words:
                self._words[event.data.call] = event.data.words
        elif counts and type(event.data) is Unspoken:
            self._unspoken.append((event, event.data))
            self._words[event.data.call] = None

    @figure(title="Utterances", per_hour=True, on=("said",), played_in=ANYWHERE)
    def utterances(self) -> int:
        """Turns of speech, whether or not anyone heard them."""
        return self._count["said"]

    @figure(title="Utterances from a template", per_hour=True, on=("said",))
    def utterances_template(self) -> int:
        """Utterances whose words came from a fixed template, not from a model. Only an imported run can have any."""
        return self._count["template"]

    @figure(title="Slots that did not count", per_hour=True, on=("unspoken",), since_behaviour=2)
    def slots_unspoken(self) -> int:
        """Slots that a model filled in but that were discarded, for example because its words did not say the same
        thing. Nobody heard them, and no other figure counts them."""
        return len(self._unspoken)

    @figure(title="Slots that did not count", on=("unspoken",), since_behaviour=2)
    def slots_unspoken_by_slot(self) -> dict[str, int]:
        """For each slot, by its key in the model's answer, the times that it was filled in but discarded, for example
        because the words did not say the same thing."""
        return dict(sorted(Counter(data.slot for _, data in self._unspoken).items()))

    @table(
        on=("unspoken",),
        since_behaviour=2,
        seq=SEQ,
        t=T,
        speaker=text("Who filled it."),
        speaker_name=NAME,
        slot=text("Its key in the answer."),
        why=text(
            "`people_not_named`, `unknown_name`, `goods_not_named`, `work_not_named`, `name_not_said`, "
            "`not_in_words`, `way_unknown`, `not_carried`, `too_late`, or `repeats` for a deal that is restated."
        ),
        words=text("What was said."),
    )
    def unspoken(self) -> Rows:
        """Each slot that a model filled in but that was discarded, so that nobody heard it."""
        for event, data in self._unspoken:
            yield event.seq, event.t, *self._lives.named(event.actor), data.slot, data.why, self._words[data.call]
