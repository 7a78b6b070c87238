"""Reading and writing the belief store, as far as a villager's order of theory of mind allows."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import groupby, zip_longest

from brain.prompts.memory import TheoryWording
from brain.theory.store import Showing
from brain.view import MindContext
from ledgers.calls import Json
from ledgers.draws import chance
from ledgers.events import Event
from ledgers.events.notes import Forgot
from ledgers.events.parts import News
from ledgers.events.theory import Handling, Onlookers
from ledgers.news import GRAVITY, claim_of
from ledgers.private import Noted

_TOPICS_SHOWN = 4


class TheoryOfMind:
    """A villager's beliefs about what others believe, for prompts and for `baseline`.

    At order 0 it keeps nothing and says nothing. People are given by id.
    """

    def __init__(self, mind: MindContext) -> None:
        self._mind, self._me, self._settings, self._theory = mind, mind.me, mind.settings, mind.state.theory
        self._wording, own = mind.prompts[TheoryWording], mind.settings.mind_of(mind.me)
        self.order, self._flip_rate = own.tom_order, own.tom_flip_rate

    def note(
        self,
        percept: Event,
        topic: str,
        value: str,
        words: str,
        audience: Iterable[str],
        *,
        weight: int = 1,
        apart: Iterable[tuple[str, str]] = (),
        parties: Iterable[str] = (),
    ) -> list[Noted]:
        """In this percept, the villager saw the audience learn that the topic has this value. `words` say so."""
        if not self.order:
            return []
        others = tuple([who for who in audience if who != self._me])
        self._theory.enter(topic, Showing(value, words, others, tuple(apart), tuple(parties), weight, percept.seq))
        dropped = tuple(self._theory.fit(self._settings.memory.beliefs))
        return [(Forgot(store="theory", why="full", sources=dropped), (percept.seq,))] if dropped else []

    def belief(self, topic: str, *chain: str) -> str | None:
        """Its own, with no chain; what B believes; or what B believes that C believes. None is no belief.

        A chain longer than the order is cut short: at order 1, B is taken to think that all believe as B does.
        """
        showings = self._theory.topics.get(topic)
        if not (showings and self.order):
            return None
        chain = tuple([who for who, _ in groupby((self._me, *chain))][1 : self.order + 1])
        own = showings[-1].value
        held = next((each.value for each in reversed(showings) if each.reached(chain, self._me)), None)
        if not (chain and self._is_flipped(topic, own, chain)):
            return held
        return own if held != own else next((each.value for each in reversed(showings) if each.value != own), None)

    def _is_flipped(self, topic: str, own: str, chain: tuple[str, ...]) -> bool:
        """One draw for each belief, so that it stays wrong however often it is seen again or recalled."""
        rate = self._flip_rate
        return rate > 0 and chance(self._settings.seed, "tom_flip", self._me, topic, own, *chain) < rate

    def lines(self, people: Sequence[str], topics: Iterable[str] | None = None) -> list[str]:
        """For a prompt, with their heading. Without `topics`, the few that bear most on these people."""
        others, lines = self._others(people), []
        for topic in self._chosen(others, topics):
            showings = self._theory.topics[topic]
            for value, words in {each.value: each.words for each in showings}.items():
                if holders := self._holders(topic, value, others, showings[-1]):
                    lines.append(self._wording.belief.format(words=words, holders=holders))
        return [self._wording.heading, *lines] if lines else []

    def facts(self, people: Sequence[str], topics: Iterable[str] | None = None) -> Json:
        """What `lines` says: by topic and name, what each `believes` and, at order 2, `thinks` that each other does."""
        others, name_of = self._others(people), self._mind.beliefs.name_of

        def held_by(who: str, topic: str) -> Json:
            if self.order < 2:
                return {"believes": self.belief(topic, who)}
            thinks = {name_of(each): self.belief(topic, who, each) for each in (self._me, *others) if each != who}
            return {"believes": self.belief(topic, who), "thinks": thinks}

        return {topic: {name_of(who): held_by(who, topic) for who in others} for topic in self._chosen(others, topics)}

    def _others(self, people: Sequence[str]) -> list[str]:
        return [who for who in people if who != self._me]

    def _chosen(self, others: list[str], topics: Iterable[str] | None) -> list[str]:
        """The weightiest and latest, by turns of those that one of them was seen to learn and those that none was."""
        kept = self._theory.topics
        if not (self.order and others):
            return []
        if topics is not None:
            return [topic for topic in topics if topic in kept]
        here = set(others)
        shared: list[str] = []
        unshared: list[str] = []
        for topic in sorted(kept, key=lambda topic: (kept[topic][-1].weight, kept[topic][-1].source), reverse=True):
            (unshared if all(here.isdisjoint(each.audience) for each in kept[topic]) else shared).append(topic)
            if 2 * min(len(shared), len(unshared)) >= _TOPICS_SHOWN:
                break
        return [topic for pair in zip_longest(shared, unshared) for topic in pair if topic is not None][:_TOPICS_SHOWN]

    def _holders(self, topic: str, value: str, others: list[str], latest: Showing) -> str:
        """Who believes this, and in whose mind who does. A value that is neither its own nor anybody's is left out."""
        holders = [who for who in others if self.belief(topic, who) == value]
        rest = [who for who in others if who not in holders and who not in latest.parties]
        minds: defaultdict[tuple[str, ...], list[str]] = defaultdict(list)
        for thinker in others if self.order > 1 else ():
            if thought := tuple([who for who in (self._me, *others) if self.belief(topic, thinker, who) == value]):
                minds[thought].append(thinker)
        if not (holders or minds or (rest and value == latest.value)):
            return ""
        sides = (self._wording.believed_by, holders), (self._wording.not_by, rest)
        parts = [form.format(names=self._named(side)) for form, side in sides if side]
        for thought, thinkers in minds.items():
            who = self._wording.everyone if len(thought) > len(others) > 2 else self._named(thought)
            parts.append(self._wording.thought_by.format(thinkers=self._named(thinkers), holders=who))
        return "; ".join(parts)

    def _named(self, people: Iterable[str]) -> str:
        return ", ".join(map(self._mind.called, people))


def topic_of(news: News) -> str:
    return " ".join(claim_of(news))


def note_onlookers(mind: MindContext, event: Event, seen: Onlookers) -> list[Noted]:
    theory, shown = TheoryOfMind(mind), seen.shown
    if isinstance(shown, Handling):
        assert shown.put
        words = mind.prompts[TheoryWording].lies_in.format(item=shown.put, chest=shown.chest)
        return theory.note(event, shown.put, shown.chest, words, seen.people, apart=seen.apart)
    words, parties, weight = mind.deed_in_words(*claim_of(shown)), (shown.doer, shown.victim), GRAVITY[shown.verb]
    return theory.note(
        event, topic_of(shown), "happened", words, seen.people, weight=weight, apart=seen.apart, parties=parties
    )


def attributed(beliefs: Json, chain: Sequence[str]) -> str | None:
    """What `facts` of one topic say that the first in the chain believes, or thinks that the second does.

    With no belief of the second order, the first is taken to think that the second believes the same.
    """
    first, *second = chain
    theirs = beliefs[first]
    value: str | None = theirs["thinks"][second[0]] if second and "thinks" in theirs else theirs["believes"]
    return value
