"""The trees of hearsay, as tables."""

from collections import Counter, defaultdict

from analysis.hearsay.drift import likeness
from analysis.metrics.base import VILLAGE, MetricGroup, MetricScope
from analysis.metrics.hearsay import NEWS_SLOT, HearsayMetrics
from analysis.metrics.kinship import Kinship, kin_column
from analysis.metrics.population import PopulationMetrics
from analysis.metrics.tables.table import NAME, SEQ, Columns, Rows, T, number, table, text, truth, whole
from ledgers.news import NewsKey
from ledgers.tracing import Contact, Spread, Telling, Tree

_ITEM: Columns = {
    "kind": text("`place`, `news`, `free_news`, `rule`, or `labelled` for all that has one label."),
    "item": text(
        "The place name, the label, or the news in words. For free news and rules, `#`, the `seq` of the first "
        "telling, and its words."
    ),
}
_TELLER: Columns = {"teller": text("Who told it."), "teller_name": NAME}
_REACH = whole("Villagers who saw, said, heard or read it.")
_TELLINGS = whole("Times it was heard, once for each hearer.")
_SOURCES = tuple(kind for kind in Spread.kinds if kind != "arrived")
_TOLD = ("heard", "named", "sign_read")


def distortion(false: NewsKey, true: NewsKey) -> str | None:
    """The one change that turns the true claim into the false one, if one is enough."""
    if false == true[::-1]:
        return "reversed"
    changes = [part for part, one, other in zip(("doer", "verb", "victim"), false, true, strict=True) if one != other]
    return f"wrong_{changes[0]}" if len(changes) == 1 else None


class HearsayTables(MetricGroup):
    order = 152
    played_in = VILLAGE

    def __init__(self, scope: MetricScope) -> None:
        super().__init__(scope)
        self._lives, self._hearsay = scope.shared(PopulationMetrics), scope.shared(HearsayMetrics)
        self._kin = scope.shared(Kinship)

    def _tellings(self) -> list[Telling]:
        return [telling for telling in self._hearsay.tellings if telling.t >= self.scope.since]

    @table(
        on=_SOURCES,
        **_ITEM,
        true=truth(
            "Whether anyone saw it, or it had happened by the time of some telling. Null for a place name or a "
            "rule, and for free news, whose truth is unknown."
        ),
        reach=_REACH,
        roots=whole("Villagers who saw it, or said it without having heard it."),
        depth=whole("The most hops that it travelled."),
        breadth=whole("The most villagers at any one number of hops."),
        tellings=_TELLINGS,
        first_t=number("When the first villager met it."),
        half_t=number("When half of those that it reached had met it."),
        last_t=number("When the last of them met it."),
        wordings=whole("The distinct wordings of free news or of a rule."),
    )
    def hearsay_items(self) -> Rows:
        """Each place name, piece of news and rule, with how far it spread, the widest first. A deed that was seen but
        never told is listed with a depth of 0. When only part of a run is counted, the items that were new to anyone in
        that part are listed, each with its whole past."""
        tellings = Counter(telling.tree for telling in self._hearsay.tellings)
        for tree in self._hearsay.trees():
            times = [contact.t for contact in tree.contacts.values()]
            shape = tree.reach, len(tree.children()[None]), tree.depth, tree.breadth, tellings[tree]
            wordings = len({each.wording for each in tree.versions.values()}) or None
            yield tree.kind, tree.item, tree.true, *shape, times[0], times[(len(times) - 1) // 2], times[-1], wordings

    @table(
        on=_SOURCES,
        **_ITEM,
        villager=text("Who met it."),
        villager_name=NAME,
        **_TELLER,
        hops=whole("0 if it saw it or said it without having heard it, else the teller's hops plus one."),
        how=text("Whether it `saw`, `said`, `wrote`, `heard` or `read` it first, or was `told` it by an intervention."),
        implied=truth("Whether it learnt of this death by learning of the killing. No figure counts that twice."),
        seq=SEQ,
        t=T,
        reach=whole("The item's reach with this contact, which against `t` gives reach over time."),
        words=text("The wording in which it met free news or a rule."),
        kin=kin_column("the teller", "the villager"),
    )
    def hearsay_contacts(self) -> Rows:
        """How each villager first met each place name, piece of news and rule. The rows of one item form its tree of
        who told whom."""
        for tree in self._hearsay.trees():
            for reach, each in enumerate(tree.contacts.values(), start=1):
                if each.t >= self.scope.since:
                    people = (*self._lives.named(each.who), *self._lives.named(each.teller))
                    met = each.hops, each.how, each.implied, each.seq, each.t, reach, each.words
                    yield tree.kind, tree.item, *people, *met, self._kin.tie(each.who, each.teller, each.t)

    @table(
        on=_TOLD,
        seq=SEQ,
        t=T,
        **_ITEM,
        **_TELLER,
        hearer=text("Who heard it."),
        hearer_name=NAME,
        first=truth("Whether it was new to the hearer."),
        kin=kin_column("the hearer", "the teller"),
    )
    def tellings(self) -> Rows:
        """Every hearing of a place name, of news or of a rule, and every reading of a rule on another's sign."""
        for each in self._tellings():
            people = (*self._lives.named(each.teller), *self._lives.named(each.hearer))
            kin = self._kin.tie(each.teller, each.hearer, each.t)
            yield each.seq, each.t, each.tree.kind, each.tree.item, *people, each.first, kin

    @table(
        on=("said", "sign_written"),
        needs=("talk.free_news_slot", "talk.rule_slot"),
        since_behaviour=2,
        seq=SEQ,
        t=T,
        **_ITEM,
        **_TELLER,
        on_sign=truth("Whether it was written on a sign, and not said."),
        source=whole("The `seq` of the telling that it passes on. Null for the first."),
        steps=whole("How many retellings lead to it from the first."),
        words=text("Its wording."),
        reworded=truth("Whether it differs from its source in more than case, spaces and punctuation."),
        like_source=number(
            "Its likeness to its source, from 0 to 1: the share of their characters that Python's `difflib` matches, "
            "whatever their case. It knows nothing of meaning."
        ),
        like_first=number("Its likeness to the first telling, measured in the same way."),
        kin=kin_column("the source's teller", "this teller"),
    )
    def retellings(self) -> Rows:
        """Each utterance or sign that tells a rule or news in free words, with its source and how far its wording had
        changed. For news, the source is the one that the teller named. For a rule, it is the telling from which the
        teller knew it."""
        for tree, each in self._hearsay.versions():
            source = tree.versions[each.source] if each.source else None
            yield (
                *(each.seq, each.t, tree.kind, tree.item, *self._lives.named(each.who), each.on_sign),
                *(each.source, each.steps, each.words, tree.is_reworded(each)),
                likeness(source.words, each.words) if source else None,
                likeness(tree.first.words, each.words),
                self._kin.tie(each.who, source.who, each.t) if source else None,
            )

    @table(
        on=_TOLD,
        kind=_ITEM["kind"],
        **_TELLER,
        relayed=whole("Times it was the first to tell someone an item that it had itself been told."),
        seeded=whole("Times it was the first to tell someone an item of which it was an original source."),
        items=whole("Distinct items that it told."),
        tellings=whole("All hearings of the items that it told, new or not."),
    )
    def relayers(self) -> Rows:
        """How much each villager passed on. The one who most often passed on what it had been told comes first."""
        told: defaultdict[tuple[str, str], list[Telling]] = defaultdict(list)
        for telling in self._tellings():
            told[telling.tree.kind, telling.teller].append(telling)
        rows = []
        for (kind, teller), tellings in told.items():
            relayed = Counter(each.tree.contacts[teller].hops > 0 for each in tellings if each.first)
            counted = relayed[True], relayed[False], len({each.tree for each in tellings}), len(tellings)
            rows.append((kind, *self._lives.named(teller), *counted))
        return sorted(rows, key=lambda row: (-row[3], -row[4], row[:2]))

    @table(
        on=("news_told",),
        needs=NEWS_SLOT,
        item=text("The false news."),
        **_TELLER,
        t=number("When it first told it."),
        how=text(
            "`reversed`, `wrong_doer`, `wrong_verb`, `wrong_victim`, `planted` by an intervention, or else `invented`."
        ),
        original=text("The true news that differs from it in that way."),
        reach=_REACH,
        depth=whole("The most hops that it travelled."),
    )
    def distortions(self) -> Rows:
        """Each piece of news that was never true, beside the true news that it may have come from. That is the latest
        true news known to its first teller that differs from it in one way. The log cannot tell a lie from a
        mistake."""
        known: defaultdict[str, list[tuple[int, NewsKey, str]]] = defaultdict(list)
        for tree in self._hearsay.spread.trees.values():
            for contact in tree.contacts.values():
                if tree.true and tree.claim:
                    known[contact.who].append((contact.seq, tree.claim, tree.item))
        for tree in self._hearsay.trees("news"):
            if not tree.true:
                first = next(iter(tree.contacts.values()))
                origin = ("planted", None) if first.how == "told" else _origin(tree, first, known[first.who])
                yield tree.item, *self._lives.named(first.who), first.t, *origin, tree.reach, tree.depth


def _origin(tree: Tree, first: Contact, known: list[tuple[int, NewsKey, str]]) -> tuple[str, str | None]:
    assert tree.claim
    near = [
        (seq, how, item) for seq, claim, item in known if seq < first.seq and (how := distortion(tree.claim, claim))
    ]
    return max(near)[1:] if near else ("invented", None)
