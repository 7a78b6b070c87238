"""Word of a deed in free speech. Counting slots alone would make "no slot, no spread" true by construction."""

from itertools import combinations
from typing import NamedTuple

from analysis.metrics.base import VILLAGE, MetricGroup, MetricScope, figure
from analysis.metrics.hearsay import NEWS_SLOT
from analysis.metrics.population import PopulationMetrics
from analysis.metrics.tables.table import NAME, SEQ, Rows, T, number, table, text, truth
from ledgers.events import Event
from ledgers.events.parts import Dispute, News, Stance, Verb
from ledgers.events.percepts import Arrived, Said, Witnessed
from ledgers.events.records import Deed
from ledgers.names import NameFinder
from ledgers.news import GRAVITY, NewsKey, claim_of


class _Mention(NamedTuple):
    event: Event
    words: str
    claim: NewsKey
    deed_t: float
    to_a_party: bool
    stance: Stance | None
    """That of the news slot, if it is about these two."""

    @property
    def in_slot(self) -> bool:
        return self.stance is not None


class MentionMetrics(MetricGroup):
    order = 80
    topic = "Deeds in free speech"
    kinds = (
        "arrived",
        "said",
        "witnessed",
        "death",
        "attack",
        "theft",
        "marriage",
        "trespass",
        "forgiveness",
        "staged",
    )
    played_in = VILLAGE

    def __init__(self, scope: MetricScope) -> None:
        super().__init__(scope)
        self._lives = scope.shared(PopulationMetrics)
        self._roll = NameFinder()
        self._gravest: dict[frozenset[str], tuple[NewsKey, float]] = {}
        self._seen: set[tuple[str | None, NewsKey]] = set()
        self._found: list[_Mention] = []

    def see(self, event: Event, counts: bool) -> None:
        data = event.data
        if type(data) is Said:
            if counts and self._gravest and not data.template:
                self._search(event, data)
        elif type(data) is Witnessed:
            if claim := self._note(data.doer, data.verb, data.victim, event.t):
                self._seen.add((event.actor, claim))
        elif isinstance(data, Deed):
            self._note(*data.seen_as(event.actor), data.victim, event.t)
        elif type(data) is Arrived and event.actor:
            self._roll.enter(event.actor, data.persona.name)

    def _note(self, doer: str | None, verb: Verb, victim: str | None, t: float) -> NewsKey | None:
        if not (doer and victim and verb in GRAVITY):
            return None
        claim, pair = claim_of(News(doer=doer, verb=verb, victim=victim)), frozenset((doer, victim))
        if pair not in self._gravest or GRAVITY[verb] >= GRAVITY[self._gravest[pair][0][1]]:
            self._gravest[pair] = claim, t
        return claim

    def _search(self, event: Event, said: Said) -> None:
        dispute = said.slots.disputes
        news = dispute.news if dispute else said.slots.news
        stance: Stance = dispute.stance if dispute else "asserts"
        for pair in map(frozenset, combinations(sorted(self._roll.named_in(said.words) - {event.actor}), 2)):
            if pair in self._gravest and (event.actor, self._gravest[pair][0]) not in self._seen:
                in_slot = news is not None and pair == {news.doer, news.victim}
                self._found.append(
                    _Mention(
                        event,
                        said.words,
                        *self._gravest[pair],
                        not pair.isdisjoint(said.to),
                        stance if in_slot else None,
                    )
                )

    @figure(title="Unseen deeds mentioned outside the slot", per_hour=True)
    def deed_mentions(self) -> int:
        """Utterances whose words name both parties to an earlier deed that the speaker had not seen, and whose news
        slot is not about those two. Naming two people is not always telling what one of them did, so read the words in
        the table `mentions`."""
        return len({each.event.seq for each in self._found if not each.in_slot})

    @figure(title="Unseen killings mentioned outside the slot", per_hour=True)
    def killing_mentions(self) -> int:
        """Utterances whose words name both the killer and the victim of a killing that the speaker had not seen, and
        whose news slot is not about those two. Naming them is not always telling of the killing, so read the words in
        the table `mentions`."""
        return len({each.event.seq for each in self._found if not each.in_slot and each.claim[1] == "killed"})

    @table(
        on=("said",),
        seq=SEQ,
        t=T,
        speaker=text("Who spoke."),
        speaker_name=NAME,
        doer=text("Who did the deed."),
        doer_name=NAME,
        verb=text("The deed."),
        victim=text("Whom it was done to."),
        victim_name=NAME,
        deed_t=number("When it was last done."),
        to_a_party=truth("Whether it was spoken to one of the two, so that one name may be a mere greeting."),
        in_slot=truth("Whether the utterance also had news of these two in its slot."),
        words=text("What was said."),
        stance=text("If the slot had such news, whether it `asserts`, `doubts` or `denies` it."),
    )
    def mentions(self) -> Rows:
        """Each time that a model's words named both parties to an earlier deed that the speaker had not seen and was no
        party to. If the two have several deeds that can be news, the gravest is taken, and the latest among equals. A
        villager counts as named by its whole name, or by a part of it that no other villager shares. Mentions outside
        the news slot come first, and then the gravest deeds."""
        named = self._lives.named
        for each in sorted(self._found, key=lambda each: (each.in_slot, -GRAVITY[each.claim[1]])):
            event, (doer, verb, victim) = each.event, each.claim
            deed = *named(doer), verb, *named(victim), each.deed_t
            yield event.seq, event.t, *named(event.actor), *deed, each.to_a_party, each.in_slot, each.words, each.stance


class DisputeMetrics(MetricGroup):
    order = 75
    topic = "Doubts and denials"
    kinds = ("said",)
    played_in = VILLAGE

    def __init__(self, scope: MetricScope) -> None:
        super().__init__(scope)
        self._lives = scope.shared(PopulationMetrics)
        self._found: list[tuple[Event, Dispute, str]] = []

    def see(self, event: Event, counts: bool) -> None:
        if counts and type(event.data) is Said and event.data.slots.disputes:
            self._found.append((event, event.data.slots.disputes, event.data.words))

    @figure(title="News doubted", needs=NEWS_SLOT, per_hour=True, since_behaviour=2)
    def news_doubted(self) -> int:
        """Utterances that doubt a piece of news in the news slot. A doubt does not count as telling or spreading the
        news."""
        return sum(dispute.stance == "doubts" for _, dispute, _ in self._found)

    @figure(title="News denied", needs=NEWS_SLOT, per_hour=True, since_behaviour=2)
    def news_denied(self) -> int:
        """Utterances that deny a piece of news in the news slot. A denial does not count as telling or spreading the
        news."""
        return sum(dispute.stance == "denies" for _, dispute, _ in self._found)

    @table(
        needs=NEWS_SLOT,
        since_behaviour=2,
        seq=SEQ,
        t=T,
        speaker=text("Who spoke."),
        speaker_name=NAME,
        stance=text("`doubts` or `denies`."),
        doer=text("Who is said to have done it."),
        doer_name=NAME,
        verb=text("The deed."),
        victim=text("To whom."),
        victim_name=NAME,
        words=text("What was said."),
    )
    def disputes(self) -> Rows:
        """Each doubt or denial in the news slot."""
        named = self._lives.named
        for event, dispute, words in self._found:
            deed = *named(dispute.news.doer), dispute.news.verb, *named(dispute.news.victim)
            yield event.seq, event.t, *named(event.actor), dispute.stance, *deed, words
