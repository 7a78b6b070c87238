"""How much was said."""

from collections import Counter

from analysis.metrics.base import ANYWHERE, VILLAGE, MetricGroup, MetricScope, figure
from ledgers.events import Event
from ledgers.events.percepts import Said


class SpeechMetrics(MetricGroup):
    order = 60
    topic = "Speech"
    kinds = ("said",)
    played_in = VILLAGE

    def __init__(self, scope: MetricScope) -> None:
        super().__init__(scope)
        self._count: Counter[str] = Counter()

    def see(self, event: Event, counts: bool) -> None:
        if counts and type(event.data) is Said:
            self._count["said"] += 1
            self._count["template"] += event.data.template

    @figure(per_hour=True, on=("said",), played_in=ANYWHERE)
    def utterances(self) -> int:
        """Turns of speech, whether or not anyone heard them."""
        return self._count["said"]

    @figure(per_hour=True, on=("said",))
    def utterances_template(self) -> int:
        """Those marked as a template's words, not a model's. Only an imported run can have any."""
        return self._count["template"]
