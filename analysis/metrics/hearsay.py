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

    @figure(title="Place names used without hearing them", needs=PLACE_SLOT, on=NAMINGS)
    def place_roots(self) -> int:
        """Times that a villager said a place name without having heard it from anyone (0 hops). Each villager counts
        once for each name."""
        return self.hops("place").count(0)

    @figure(title="Place names learnt at first hand", needs=PLACE_SLOT, on=NAMINGS)
    def place_first_hand(self) -> int:
        """Times that a villager first heard a place name from someone who had come up with it (1 hop). Each villager
        counts once for each name."""
        return self.hops("place").count(1)

    @figure(title="Place names learnt at second hand", needs=PLACE_SLOT, on=NAMINGS)
    def place_second_hand(self) -> int:
        """Times that a villager first heard a place name from someone who had itself learnt it by hearing it (2 hops or
        more). Each villager counts once for each name."""
        return sum(hops > 1 for hops in self.hops("place"))

    @figure(title="Most hops of a place name", needs=PLACE_SLOT, on=NAMINGS)
    def place_max_hops(self) -> int:
        """The most hops that any place name travelled. A villager who says a name without having heard it is at 0 hops,
        and one who first hears it is one hop further than the teller."""
        return max(self.hops("place"), default=0)

    @figure(title="News learnt at first hand", needs=NEWS_SLOT, on=_NEWS)
    def news_first_hand(self) -> int:
        """Times that a villager first learnt a piece of news (who did what to whom) by hearing it from an original
        source (1 hop). A source is someone who saw the deed, told it without having heard it, or was told it by an
        intervention. Each villager counts once for each piece of news. A marriage is one piece whichever partner is
        named first, and learning of a killing includes learning of the death."""
        return self.hops("news").count(1)

    @figure(title="News learnt at second hand", needs=NEWS_SLOT, on=_NEWS)
    def news_second_hand(self) -> int:
        """Times that a villager first learnt a piece of news, of any kind, from someone who had itself only been told
        it by another villager (2 hops or more). Each villager counts once for each piece of news."""
        return sum(hops > 1 for hops in self.hops("news"))

    @figure(title="Killings learnt of at second hand", needs=NEWS_SLOT, on=_NEWS)
    def killing_news_second_hand(self) -> int:
        """Times that a villager first learnt of a killing, in the news slot, from someone who had itself only been told
        of it by another villager (2 hops or more). Each villager counts once for each killing."""
        killings = (tree for tree in self.spread.trees.values() if tree.claim and tree.claim[1] == "killed")
        return sum(hops > 1 for tree in killings if tree.kind == "news" for hops in self._hops_in(tree))

    @figure(title="Most hops of a piece of news", needs=NEWS_SLOT, on=_NEWS)
    def news_max_hops(self) -> int:
        """The most hops that any piece of news travelled. A witness or other original source is at 0 hops, and a
        villager who first hears the news is one hop further than the teller."""
        return max(self.hops("news"), default=0)

    @figure(title="News told", needs=NEWS_SLOT, per_hour=True, on=("news_told",))
    def news_told(self) -> int:
        """Utterances that assert a piece of news in the news slot. Runs of behaviour 1 did not tell assertions from
        denials, so there a denial counts too."""
        return self._told.total()

    @figure(title="False news told", needs=NEWS_SLOT, per_hour=True, on=("news_told",))
    def news_told_false(self) -> int:
        """Utterances that assert, in the news slot, something that had not happened, whether the speaker made it up or
        passed it on."""
        return self._told[False]
