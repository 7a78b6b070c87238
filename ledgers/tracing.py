"""Tracing who first learnt each place name, piece of news and rule from whom. Every tree of hearsay is built here."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, TypeAlias

from ledgers.events import Event
from ledgers.events.imports import Named
from ledgers.events.parts import News
from ledgers.events.percepts import Arrived, Heard, Said, SignRead, Witnessed
from ledgers.events.proposals import RuleTold
from ledgers.events.records import NewsTold, SignWritten
from ledgers.events.studies import Informed, Intervened
from ledgers.news import GRAVITY, UNKNOWN_TELLER, NewsKey, claim_of
from ledgers.space import place_cell

Kind: TypeAlias = Literal["place", "news", "free_news", "rule", "labelled"]
How: TypeAlias = Literal["saw", "said", "wrote", "heard", "read", "told"]
ItemKey: TypeAlias = str | NewsKey | tuple[Kind, int | str]
"""A folded place name, a claim, or a kind with the `seq` of the item's first telling or with its label."""
IN_FREE_WORDS: tuple[Kind, ...] = ("free_news", "rule")


class Naming(NamedTuple):
    """One use of a place name, spoken or heard."""

    name: str
    cell: tuple[int, int]
    teller: str | None
    """Null if the event's actor spoke it."""
    coined: bool | None
    """Null unless the log says."""


class Contact(NamedTuple):
    """How one person first met an item."""

    who: str
    teller: str | None
    hops: int
    t: float
    seq: int
    how: How
    implied: bool = False
    """It learnt of a death by learning of the killing, which is not counted twice."""
    words: str | None = None
    """The wording in which it met free news or a rule."""


class Version(NamedTuple):
    """One utterance or sign that tells free news or a rule."""

    seq: int
    t: float
    who: str
    words: str
    on_sign: bool
    source: int | None
    """The version that it passes on. Null for the first."""
    steps: int
    """How many retellings lead to it from the first."""

    @property
    def wording(self) -> str:
        """Its words without case, spaces or punctuation, a change of which is no rewording."""
        return "".join(filter(str.isalnum, self.words.casefold()))


@dataclass(eq=False)
class Tree:
    """How one item spread. Each person who saw it, or said it without having heard it, is a root."""

    kind: Kind
    item: str
    """The place name as first spelt, or the news in words. Free news and rules can share their words with others,
    so each is `#`, the `seq` of its first telling, and its first wording."""
    claim: NewsKey | None = None
    true: bool | None = None
    """Whether anyone saw it, or it had happened by the time of some telling. Null for every kind but `news`."""
    contacts: dict[str, Contact] = field(default_factory=dict)
    """The earliest first."""
    versions: dict[int, Version] = field(default_factory=dict)
    """By `seq`. Only an item in free words has any."""

    @property
    def first(self) -> Version:
        return next(iter(self.versions.values()))

    def is_reworded(self, version: Version) -> bool:
        return version.source is not None and version.wording != self.versions[version.source].wording

    @property
    def reach(self) -> int:
        return len(self.contacts)

    @property
    def depth(self) -> int:
        return max(contact.hops for contact in self.contacts.values())

    @property
    def breadth(self) -> int:
        """The most people at any one number of hops."""
        return max(Counter(contact.hops for contact in self.contacts.values()).values())

    def children(self) -> dict[str | None, list[Contact]]:
        """Those who first had it from each teller. The roots are under None."""
        children: dict[str | None, list[Contact]] = {}
        for contact in self.contacts.values():
            children.setdefault(contact.teller, []).append(contact)
        return children


class Telling(NamedTuple):
    """One hearing or reading of an item, whether or not it was new to the hearer."""

    tree: Tree
    teller: str
    hearer: str
    t: float
    seq: int

    @property
    def first(self) -> bool:
        return self.tree.contacts[self.hearer].seq == self.seq


def naming_in(event: Event) -> Naming | None:
    data = event.data
    if (type(data) is Heard or type(data) is Said) and data.slots.place_name:
        cell = place_cell(data.slots.place_at or data.at)
        return Naming(data.slots.place_name, cell, data.speaker if type(data) is Heard else None, None)
    return Naming(data.name, data.cell, data.teller, data.coined) if type(data) is Named else None


def claim_told(news: News) -> NewsKey:
    """The key of a piece of news. A death has no doer, so whomever the teller named as one is ignored."""
    return (news.victim, "died", news.victim) if news.verb == "died" else claim_of(news)


def claim_seen(seen: Witnessed) -> NewsKey | None:
    if seen.victim and seen.doer and seen.verb in GRAVITY:
        return claim_told(News(doer=seen.doer, verb=seen.verb, victim=seen.victim))
    return (seen.victim, "died", seen.victim) if seen.victim and seen.verb in ("killed", "died") else None


class Spread:
    """Builds every item's `Tree`. Pass it the events of the listed `kinds`, in order, through `see`.

    A villager who saw the deed, or who says the item without having heard it, starts a tree at 0 hops. One who hears it
    is one hop further than the teller. Only the first contact counts, even if the item is later forgotten.

    A `labelled` tree joins all the ways in which one story travels: an intervention that tells or stages it, the slots
    that pass that on, and the texts that `coded` gives the same label, by their `seq`.
    """

    kinds = (
        "arrived",
        "said",
        "heard",
        "named",
        "witnessed",
        "news_told",
        "sign_written",
        "sign_read",
        "intervened",
        "informed",
    )

    def __init__(self, coded: Mapping[int, Sequence[str]] | None = None) -> None:
        self._labels: dict[int | NewsKey, list[str]] = {seq: [*labels] for seq, labels in (coded or {}).items()}
        """Of each coded text and each intervention, by its `seq`, and of each claim that was planted."""
        self._writers: dict[int, str] = {}
        self.names: dict[str, str] = {}
        self.trees: dict[ItemKey, Tree] = {}
        self.tellings: list[Telling] = []
        self._rule_versions: dict[int, int] = {}
        """For each percept of a rule, the version that it was of."""

    def see(self, event: Event) -> None:
        data = event.data
        if self._labels or type(data) is Intervened:
            self._see_labelled(event)
        if naming := naming_in(event):
            key = naming.name.casefold()
            self._add_telling(
                self.trees.get(key) or self._add_tree(key, Tree("place", naming.name)), event, naming.teller
            )
        if type(data) is Heard or type(data) is Said:
            slots, teller = data.slots, data.speaker if type(data) is Heard else None
            if slots.news:
                self._add_telling(self._news_tree(claim_told(slots.news)), event, teller)
            if news := slots.free_news:
                self._see_words(event, "free_news", news.origin, news.words, teller, news.source)
            if slots.rule:
                self._see_rule(event, slots.rule, teller)
        elif type(data) is SignWritten and data.rule:
            self._see_rule(event, data.rule, None)
        elif type(data) is SignRead and data.rule and data.author:
            self._see_rule(event, data.rule, data.author)
        elif type(data) is Witnessed and (claim := claim_seen(data)):
            self._add_contact(self._news_tree(claim, true=True), event, event.actor, "saw")
        elif type(data) is Intervened and data.done and data.words:
            tree = self._add_tree(("free_news", event.seq), Tree("free_news", f"#{event.seq} {data.words}"))
            tree.versions[event.seq] = Version(event.seq, event.t, UNKNOWN_TELLER, data.words, False, None, 0)
            if data.news:
                self._news_tree(claim_told(data.news), bool(data.true))
        elif type(data) is Informed:
            if planted := self.trees.get(("free_news", event.cause[0])):
                self._add_contact(planted, event, event.actor, "told", words=data.words)
            if data.news:
                self._add_contact(self._news_tree(claim_told(data.news)), event, event.actor, "told")
        elif type(data) is NewsTold:
            self._news_tree(claim_told(data.news), data.true)
        elif type(data) is Arrived and event.actor:
            self.names[event.actor] = data.persona.name

    def words_of(self, claim: NewsKey) -> str:
        doer, verb, victim = (self.names.get(claim[0], claim[0]), claim[1], self.names.get(claim[2], claim[2]))
        return f"{victim} died" if verb == "died" else f"{doer} {verb.replace('_', ' ')} {victim}"

    def _see_labelled(self, event: Event) -> None:
        data, first_cause = event.data, event.cause[0] if event.cause else 0
        if type(data) is Intervened and data.done and (data.words or data.news):
            for key in (event.seq, *([claim_told(data.news)] if data.news else ())):
                self._labels.setdefault(key, []).append(data.label)
        elif type(data) is Informed:
            for tree in self._labelled(first_cause):
                self._add_contact(tree, event, event.actor, "told")
        elif type(data) is Witnessed:
            for tree in self._labelled(claim_seen(data)):
                self._add_contact(tree, event, event.actor, "saw")
        elif type(data) is Said or type(data) is Heard:
            news, story = data.slots.news, data.slots.free_news
            said, teller = (first_cause, data.speaker) if type(data) is Heard else (event.seq, None)
            for tree in self._labelled(said, claim_told(news) if news else None, story.origin if story else None):
                self._add_telling(tree, event, teller)
        elif type(data) is SignWritten and event.actor:
            self._writers[event.seq] = event.actor
            for tree in self._labelled(event.seq):
                self._add_contact(tree, event, event.actor, "wrote")
        elif type(data) is SignRead and (writer := self._writers.get(first_cause)) not in (None, event.actor):
            for tree in self._labelled(first_cause):
                self._add_telling(tree, event, writer, "read")

    def _labelled(self, *keys: int | NewsKey | None) -> list[Tree]:
        labels = dict.fromkeys(label for key in keys if key for label in self._labels.get(key, ()))
        return [
            self.trees.get(("labelled", label)) or self._add_tree(("labelled", label), Tree("labelled", label))
            for label in labels
        ]

    def _see_rule(self, event: Event, rule: RuleTold, teller: str | None) -> None:
        """A retelling names no source, but the percept in which the speaker met the rule is among its causes."""
        source = None
        if rule.id and not teller and (tree := self.trees.get(("rule", rule.id))):
            first_contact = tree.contacts.get(event.actor or "")
            met = (*event.cause, first_contact.seq if first_contact else 0)
            source = next((each for each in map(self._rule_versions.get, met) if each in tree.versions), rule.id)
        self._rule_versions[event.seq] = event.cause[0] if teller else event.seq
        self._see_words(event, "rule", rule.id, rule.words, teller, source)

    def _see_words(
        self, event: Event, kind: Kind, origin: int | None, words: str, teller: str | None, source: int | None
    ) -> None:
        who, on_sign = event.actor or "", type(event.data) in (SignWritten, SignRead)
        origin = origin or (event.cause[0] if teller else event.seq)
        tree = self.trees.get((kind, origin))
        if teller is None:
            tree = tree or self._add_tree((kind, origin), Tree(kind, f"#{origin} {words}"))
            source = source if source in tree.versions else None
            steps = tree.versions[source].steps + 1 if source else 0
            tree.versions[event.seq] = Version(event.seq, event.t, who, words, on_sign, source, steps)
            self._add_contact(tree, event, who, "wrote" if on_sign else "said", words=words)
        elif tree and teller in tree.contacts and teller != who:
            self._add_contact(tree, event, who, "read" if on_sign else "heard", teller, words=words)
            self.tellings.append(Telling(tree, teller, who, event.t, event.seq))

    def _add_tree(self, key: ItemKey, tree: Tree) -> Tree:
        self.trees[key] = tree
        return tree

    def _news_tree(self, claim: NewsKey, true: bool = False) -> Tree:
        tree = self.trees.get(claim) or self._add_tree(claim, Tree("news", self.words_of(claim), claim))
        tree.true = tree.true or true
        return tree

    def _add_telling(self, tree: Tree, event: Event, teller: str | None, how: How = "heard") -> None:
        # The teller already has a contact, unless this part of the log begins after it spoke.
        self._add_contact(tree, event, teller or event.actor, "said")
        if teller and event.actor:
            self._add_contact(tree, event, event.actor, how, teller)
            self.tellings.append(Telling(tree, teller, event.actor, event.t, event.seq))

    def _add_contact(
        self,
        tree: Tree,
        event: Event,
        who: str | None,
        how: How,
        teller: str | None = None,
        implied: bool = False,
        words: str | None = None,
    ) -> None:
        if who is None or who in tree.contacts:
            return
        hops = tree.contacts[teller].hops + 1 if teller else 0
        tree.contacts[who] = Contact(who, teller, hops, event.t, event.seq, how, implied, words)
        if tree.claim and tree.claim[1] == "killed":
            death = self._news_tree((tree.claim[2], "died", tree.claim[2]), bool(tree.true))
            self._add_contact(death, event, who, how, teller, implied=True)
