"""Rules 3 and 6: what a villager is told, and what it can know."""

import re
import string
from collections import defaultdict
from typing import get_args

from analysis.audit.indexes import describe
from analysis.audit.rule import Rule
from analysis.audit.village import VillageState
from ledgers.calls import CallKey
from ledgers.events import Data, Event, Note, Percept, notes, percepts, records, studies
from world_configs.people import Mbti

_ID = re.compile(rb"v\d{3,}\b")
_BREAKS = (string.punctuation.replace("_", "") + string.whitespace).encode() + b"\xff"
_TO_SPACES = bytes.maketrans(_BREAKS, b" " * len(_BREAKS))
_FEW_STRANGERS = 30
_WORDED = ("words", "thought", "values", "taboo", "manner", "flaw", "virtue")


def _own_words(data: Data) -> bytes:
    """What a villager heard, read or wrote in this event. Its prompts may rightly repeat any of it."""
    if type(data) is notes.Decided:
        return _utf8(f"{data.thought} {data.role or ''} {data.plan or ''}")
    if type(data) is notes.Summary:
        return _utf8(" ".join([data.words, data.note or "", data.plan or "", *data.views.values()]))
    if type(data) is percepts.Heard or type(data) is percepts.Said:
        slots = data.slots
        texts = [slots.place_name, slots.coming_out, slots.meeting.place if slots.meeting else None]
        texts += [told.words for told in (slots.free_news, slots.rule) if told]
        return _utf8(" ".join([data.words, *filter(None, texts)]))
    return _utf8(" ".join(filter(None, map(vars(data).get, _WORDED))))


def _fixed_words(village: VillageState) -> bytes:
    """What the settings say of the villager who is now arriving, which its prompts repeat."""
    settings, number = village.settings, len(village.names)
    people = settings.people[number:][:1] if number < settings.villagers else settings.strangers
    return _utf8(" ".join(str(value) for person in people for _, value in person))


def _question(data: studies.Interviewed) -> bytes:
    """A researcher may name anyone. That excuses the name in this one prompt."""
    return _utf8(" ".join([data.question, *(data.choices or ())]))


def _utf8(text: str) -> bytes:
    return text.encode(errors="replace")


def _tokens(text: bytes) -> list[bytes]:
    """Words, as bytes: a run has over 100 MB of prompts, and this is several times faster than a pattern."""
    return text.translate(_TO_SPACES).split()


def _spaced(text: bytes) -> bytes:
    return b" ".join((b"", *_tokens(text), b""))


class PromptsHoldNoIds(Rule):
    """No recorded prompt holds a villager's id, unless the villager heard, read or wrote it."""

    number = 3
    rule = "Fixed prompt text states facts: no advice, examples or raw ids."
    unseen = "whether the wording advises or gives examples"

    def __init__(self, village: VillageState) -> None:
        super().__init__(village)
        self._excused: defaultdict[str | None, set[bytes]] = defaultdict(set)
        self._questions: dict[CallKey, bytes] = {}

    def on_arrived(self, event: Event, _: object) -> None:
        self._excused[event.actor].update(_ID.findall(_fixed_words(self.village)))

    def on_said(self, event: Event, data: Data) -> None:
        self._excused[event.actor].update(_ID.findall(_own_words(data)))

    on_heard = on_sign_read = on_sign_written = on_summary = on_thought = on_card = on_mused = on_informed = on_said

    def on_interviewed(self, event: Event, data: studies.Interviewed) -> None:
        self._questions[data.call] = _question(data)

    def on_prompt(self, call: CallKey, sent: bytes) -> None:
        asked = self._questions.pop(call, b"")
        found = (
            each.decode() for each in _ID.findall(sent) if not (each in self._excused[call.villager] or each in asked)
        )
        ids = [who for who in found if who in self.village.names]
        self.require(not ids, None, f"the prompt of {describe(call)} holds the id {ids[0]}" if ids else "")


class KnowledgeIsPerceived(Rule):
    """Percepts, menus and prompts name only people whom the villager is acquainted with, apart from names inside words
    that it heard, read or wrote. Its decisions rest on its own percepts. It buries only those whose death it saw,
    heard of or read of."""

    number = 6
    rule = "Knowledge, menus included, changes only through a logged percept."
    unseen = "whether every other fact in a prompt came from a percept, and names that are also words of the fixed text"

    def __init__(self, village: VillageState) -> None:
        super().__init__(village)
        self._by_first_word: defaultdict[bytes, list[str]] = defaultdict(list)
        self._excused: defaultdict[str | None, set[bytes]] = defaultdict(set)
        self._questions: dict[CallKey, bytes] = {}
        self._everyday = set(_tokens(_utf8(" ".join((village.fixed_text, village.settings.language, *get_args(Mbti))))))
        self._first_words: dict[str | None, bytes] = {}

    def on_arrived(self, event: Event, data: percepts.Arrived) -> None:
        self._excused[event.actor].update(_tokens(_fixed_words(self.village)))
        # A villager called Day, or bread, would be found in every prompt.
        words = _tokens(_utf8(data.persona.name))
        if not all(word in self._everyday or word.islower() or word.isdigit() for word in words):
            self._by_first_word[words[0]].append(data.persona.name)
            self._first_words[event.actor] = words[0]

    def on_acquainted(self, event: Event, data: percepts.Acquainted) -> None:
        self.require(self.village.names.get(data.who) == data.name, event, "that is not the person's name")

    def on_looked(self, event: Event, data: percepts.Looked) -> None:
        if data.people or data.structures:
            owners = [who for each in data.structures for who in (each.owner, *each.sharers)]
            self.require_known(event, [seen.who for seen in data.people] + owners)

    def on_witnessed(self, event: Event, data: percepts.Witnessed) -> None:
        self.require_known(event, (data.doer, data.victim, data.child))
        if data.verb in ("killed", "died", "buried"):
            self.village.known_deaths.add((event.actor, data.victim))

    def on_heard(self, event: Event, data: percepts.Heard) -> None:
        self._excuse(event, data)
        self.require_known(event, (data.speaker,))
        slots = data.slots
        named: list[str | None] = [slots.disputes.news.doer, slots.disputes.news.victim] if slots.disputes else []
        named += [each.partner for each in (slots.releases, slots.extends) if each]
        named += [who for each in (slots.invites, slots.withdraws) if each for who in (*each.guests, *each.owners)]
        named += [slots.meeting.proposer, slots.meeting.house_of] if slots.meeting else []
        named += [slots.rule.proposer, slots.rule.leader] if slots.rule else []
        named += [slots.joint.person] if slots.joint else []
        named += [slots.hands.to] if slots.hands else []
        if named:
            self.require_known(event, named)

    def on_sign_read(self, event: Event, data: percepts.SignRead) -> None:
        self._excuse(event, data)
        of_its_rule = (data.rule.proposer, data.rule.leader) if data.rule else ()
        self.require_known(event, (data.grave_of, data.author, *of_its_rule))
        self.village.known_deaths.add((event.actor, data.grave_of))

    def on_knocked(self, event: Event, data: percepts.Knocked) -> None:
        self.require_known(event, (data.who,))

    def on_joined_talk(self, event: Event, data: percepts.JoinedTalk) -> None:
        self.require_known(event, data.members)

    def on_offered(self, event: Event, data: notes.Offered) -> None:
        labels, worded = [label.partition(": ") for label in data.menu], self.village.worded_targets
        targets = [target for option, _, target in labels if target and option not in worded]
        self.require_known(event, map(self.village.ids.get, targets))

    def on_decided(self, event: Event, _: object) -> None:
        own = all(self.village.is_own(event.actor, seq, (Percept, Note)) for seq in event.cause)
        self.require(own, event, "it rests on an event that the villager did not perceive")

    def on_burial(self, event: Event, data: records.Burial) -> None:
        self.require(
            (event.actor, data.victim) in self.village.known_deaths, event, "the burier never learnt of the death"
        )

    def on_briefed(self, event: Event, data: studies.Briefed) -> None:
        self.require_known(event, (*data.fellows, *data.affinity))

    def on_interviewed(self, event: Event, data: studies.Interviewed) -> None:
        self._questions[data.call] = _question(data)

    def on_prompt(self, call: CallKey, sent: bytes) -> None:
        leak = self._stranger_in(sent, call.villager, self._questions.pop(call, b""))
        why = f"the prompt of {describe(call)} names {leak}, of whom the villager had no percept" if leak else ""
        self.require(leak is None, None, why)

    def _stranger_in(self, sent: bytes, who: str, question: bytes) -> str | None:
        known, first_words = self.village.acquaintances[who], self._first_words
        # In a small village it is quicker to look for each stranger than to split the prompt into words.
        few = len(first_words) - len(known) < _FEW_STRANGERS
        if few and not any(first_words[stranger] in sent for stranger in first_words.keys() - known):
            return None
        words = (self._by_first_word.keys() & _tokens(sent)).difference(self._excused[who], _tokens(question))
        names = (name for word in sorted(words) for name in self._by_first_word[word])
        strangers = [name for name in names if self.village.ids[name] not in known]
        return next((name for name in strangers if self._holds_whole_name(name, sent)), None)

    def _holds_whole_name(self, name: str, sent: bytes) -> bool:
        """Whether the whole name is there, and not only as part of someone else's."""
        text, wanted = _spaced(sent), _spaced(_utf8(name))
        for other in (_spaced(_utf8(other)) for other in self.village.ids if other != name):
            while wanted in other and other in text:
                text = text.replace(other, b" ")
        return wanted in text

    def _excuse(self, event: Event, data: Data) -> None:
        """Note the names in words that the villager heard, read or wrote, which its prompts may then repeat."""
        # Capitalised words are kept too, since one of them may be the name of a child not yet born.
        words = _tokens(_own_words(data))
        self._excused[event.actor].update(filter(bytes.istitle, words), self._by_first_word.keys() & words)

    on_said = on_sign_written = on_summary = on_card = on_mused = on_thought = on_informed = _excuse
