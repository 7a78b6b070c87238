"""How far news in free words travelled. The tables of hearsay hold its trees, and `retellings` its wordings."""

from analysis.metrics.base import VILLAGE, MetricGroup, MetricScope, figure
from analysis.metrics.hearsay import HearsayMetrics

_SLOT = "talk.free_news_slot"
_SPEECH = ("said", "heard")


class FreeNewsMetrics(MetricGroup):
    order = 75
    topic = "Free news"
    played_in = VILLAGE

    def __init__(self, scope: MetricScope) -> None:
        super().__init__(scope)
        self._hearsay = scope.shared(HearsayMetrics)

    @figure(needs=_SLOT, per_hour=True, on=("said",), since_behaviour=2)
    def free_news_begun(self) -> int:
        """Utterances that tell news in free words as the speaker's own. Whether it is true is unknown, so it is in
        neither `news_told` nor `news_told_false`."""
        return sum(each.source is None for _, each in self._hearsay.versions("free_news"))

    @figure(needs=_SLOT, per_hour=True, on=("said",), since_behaviour=2)
    def free_news_retold(self) -> int:
        """Utterances that pass such news on, by the speaker's own account of its source."""
        return sum(each.source is not None for _, each in self._hearsay.versions("free_news"))

    @figure(needs=_SLOT, per_hour=True, on=("said",), since_behaviour=2)
    def free_news_reworded(self) -> int:
        """Those whose words are not those of their source."""
        return sum(tree.is_reworded(each) for tree, each in self._hearsay.versions("free_news"))

    @figure(needs=_SLOT, on=_SPEECH, since_behaviour=2)
    def free_news_second_hand(self) -> int:
        """Pairs of story and person at 2 hops or more: the teller had itself only been told."""
        return sum(hops > 1 for hops in self._hearsay.hops("free_news"))

    @figure(needs=_SLOT, on=_SPEECH, since_behaviour=2)
    def free_news_max_hops(self) -> int:
        """The most hops of any pair of story and person."""
        return max(self._hearsay.hops("free_news"), default=0)
