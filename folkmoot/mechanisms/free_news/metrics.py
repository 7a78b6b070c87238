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

    @figure(title="Stories begun", needs=_SLOT, per_hour=True, on=("said",), since_behaviour=2)
    def free_news_begun(self) -> int:
        """Utterances that tell news in free words, with the speaker as its source. The log cannot tell whether such
        news is true, so `news_told` and `news_told_false` leave it out."""
        return sum(each.source is None for _, each in self._hearsay.versions("free_news"))

    @figure(title="Stories retold", needs=_SLOT, per_hour=True, on=("said",), since_behaviour=2)
    def free_news_retold(self) -> int:
        """Utterances that pass on news in free words which the speaker says it had from someone else."""
        return sum(each.source is not None for _, each in self._hearsay.versions("free_news"))

    @figure(title="Stories reworded", needs=_SLOT, per_hour=True, on=("said",), since_behaviour=2)
    def free_news_reworded(self) -> int:
        """Utterances that pass on news in free words, in other words than their source used."""
        return sum(tree.is_reworded(each) for tree, each in self._hearsay.versions("free_news"))

    @figure(title="Stories learnt at second hand", needs=_SLOT, on=_SPEECH, since_behaviour=2)
    def free_news_second_hand(self) -> int:
        """Times that a villager first learnt a story in free words from someone who had itself only been told it (2
        hops or more). Each villager counts once for each story."""
        return sum(hops > 1 for hops in self._hearsay.hops("free_news"))

    @figure(title="Most hops of a story", needs=_SLOT, on=_SPEECH, since_behaviour=2)
    def free_news_max_hops(self) -> int:
        """The most hops that any story in free words travelled. Whoever began it is at 0 hops, and a villager who first
        hears it is one hop further than the teller."""
        return max(self._hearsay.hops("free_news"), default=0)
