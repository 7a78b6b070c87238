"""How far place names and news travelled."""

from collections import Counter

from analysis.metrics.base import VILLAGE, MetricGroup, MetricScope, figure
from ledgers.events import Event
from ledgers.events.records import NewsTold
from ledgers.news import UNKNOWN_TELLER
from ledgers.tracing import Kind, Spread, Tree, Version

PLACE_SLOT = "talk.place_slot"
NAMINGS = ("said", "heard", "named")
NEWS_SLOT = "talk.news_slot"
_NEWS = ("said", "heard", "witnessed")


class HearsayMetrics(MetricGroup, shared=True):
    order = 70
    topic = "Hearsay"
    kinds = Spread.kinds
    played_in = VILLAGE

    def __init__(self, scope: MetricScope) -> None:
        super().__init__(scope)
        self.spread = Spread(scope.logbook.coded_labels(scope.stop))
        self.names, self.tellings = self.spread.names, self.spread.tellings
        self._told: Counter[bool] = Counter()

    def see(self, event: Event, counts: bool) -> None:
        self.spread.see(event)
        if counts and type(event.data) is NewsTold:
            self._told[event.data.true] += 1

    def trees(self, kind: Kind | None = None) -> list[Tree]:
        """The items that anyone met for the first time within the stretch, the widest reach first."""
        trees = [tree for tree in self.spread.trees.values() if kind in (None, tree.kind) and self._hops_in(tree)]
        return sorted(trees, key=lambda tree: -tree.reach)

    def _hops_in(self, tree: Tree) -> list[int]:
        return [each.hops for each in tree.contacts.values() if each.t >= self.scope.since and not each.implied]

    def versions(self, kind: Kind | None = None) -> list[tuple[Tree, Version]]:
        """The utterances and signs of the stretch that tell an item in free words, in order."""
        trees = (tree for tree in self.spread.trees.values() if kind in (None, tree.kind))
        told = ((tree, each) for tree in trees for each in tree.versions.values() if each.t >= self.scope.since)
        return sorted((each for each in told if each[1].who != UNKNOWN_TELLER), key=lambda each: each[1].seq)

    def hops(self, kind: Kind) -> list[int]:
        """Of each first contact within the stretch."""
        return [hops for tree in self.spread.trees.values() if tree.kind == kind for hops in self._hops_in(tree)]

    @figure(needs=PLACE_SLOT, on=NAMINGS)
    def place_roots(self) -> int:
        """Pairs of name and person whose first contact was saying it. That is 0 hops; hearing a name first gives
        the teller's hops plus one."""
        return self.hops("place").count(0)

    @figure(needs=PLACE_SLOT, on=NAMINGS)
    def place_first_hand(self) -> int:
        """Pairs of name and person at 1 hop."""
        return self.hops("place").count(1)

    @figure(needs=PLACE_SLOT, on=NAMINGS)
    def place_second_hand(self) -> int:
        """Pairs of name and person at 2 hops or more."""
        return sum(hops > 1 for hops in self.hops("place"))

    @figure(needs=PLACE_SLOT, on=NAMINGS)
    def place_max_hops(self) -> int:
        """The most hops of any pair of name and person."""
        return max(self.hops("place"), default=0)

    @figure(needs=NEWS_SLOT, on=_NEWS)
    def news_first_hand(self) -> int:
        """Pairs of news (doer, verb, victim) and person at 1 hop. The first contact decides: witnessing it,
        telling it untold or being told it by an intervention is 0 hops, and hearing it gives the teller's hops plus
        one. A marriage has no direction, and to know of a killing is to know of the death."""
        return self.hops("news").count(1)

    @figure(needs=NEWS_SLOT, on=_NEWS)
    def news_second_hand(self) -> int:
        """Pairs of news and person at 2 hops or more: the teller had itself only been told."""
        return sum(hops > 1 for hops in self.hops("news"))

    @figure(needs=NEWS_SLOT, on=_NEWS)
    def news_max_hops(self) -> int:
        """The most hops of any pair of news and person."""
        return max(self.hops("news"), default=0)

    @figure(needs=NEWS_SLOT, per_hour=True, on=("news_told",))
    def news_told(self) -> int:
        """Utterances that assert news in the slot. Behaviour 1 had no stance, so there a denial counts too."""
        return self._told.total()

    @figure(needs=NEWS_SLOT, per_hour=True, on=("news_told",))
    def news_told_false(self) -> int:
        """Those whose news had not happened, whether the speaker made it up or passed it on."""
        return self._told[False]
