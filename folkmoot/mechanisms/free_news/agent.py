"""A mind's part in free news: what it has heard, and the slot `tell`."""

import random
from collections.abc import Sequence
from dataclasses import dataclass, field

from brain.facts import SpeechFacts
from brain.hooks import AGENT_HOOKS, SPEECH_SLOTS, AgentHooks, SpeechDraft, SpeechForm, SpeechSlot
from brain.prompts.sections import section
from brain.schemas import TEXT, one_of, or_null, quotable, record
from brain.view import MindContext, VillagerView
from brain.vocabulary import as_spoken
from folkmoot.mechanisms.free_news.prompts import FreeNewsWording
from ledgers.calls import Json
from ledgers.events import Event
from ledgers.events.notes import Forgot
from ledgers.events.percepts import Heard, Said
from ledgers.events.proposals import FreeNews
from ledgers.events.studies import Informed
from ledgers.features import StateKey
from ledgers.news import UNKNOWN_TELLER
from ledgers.private import Noted, after_forgetting
from ledgers.space import bearing
from world_configs.settings import Settings

_KEPT, _SHOWN = 20, 3
_OWN = "own"
_DRIFT = (
    ("There is", "They say there is"),
    ("some", "plenty of"),
    (" to the ", " somewhere to the "),
    ("They say", "I hear"),
)
"""The changes that `baseline` can make when it passes news on."""


@dataclass
class KnownNews:
    number: int
    """What the villager calls it by."""
    words: str
    teller: str
    origin: int
    said: int
    source: int
    shared_with: list[str] = field(default_factory=list)


@dataclass
class FreeNewsLedger:
    known: list[KnownNews] = field(default_factory=list)
    """The latest last. A story that it hears in other words is a further entry."""
    entered: int = 0


FREE_NEWS = StateKey("free_news", FreeNewsLedger)


class FreeNewsFacts(SpeechFacts):
    heard: dict[str, str]
    find: tuple[str, str] | None
    """An ore that it knows of, and its bearing."""


def _in_words(mind: MindContext, known: KnownNews) -> str:
    form = mind.prompts[FreeNewsWording].heard
    return form.format(number=known.number, words=quotable(known.words), teller=mind.called(known.teller))


@SPEECH_SLOTS.register
class TellSlot(SpeechSlot):
    key, order, remembered_order, baseline_rolls = "tell", 52, 12, (0.80, 0.85)

    def is_on(self, settings: Settings) -> bool:
        return settings.talk.free_news_slot

    def ask(self, form: SpeechForm) -> tuple[Json, str]:
        """Those that it has not yet shared with all of this company, the latest first."""
        view, wording = form.view, form.view.prompts[FreeNewsWording]
        known = reversed(FREE_NEWS.of(view.state).known)
        shown = [each for each in known if not all(who in each.shared_with for who in form.company)][:_SHOWN]
        form.lines += section(wording.known, [_in_words(view, each) for each in shown])
        ores = ((kind, bearing(view.at, at)) for kind, at in view.beliefs.finds.items() if kind.endswith("_ore"))
        form.facts |= {"heard": {str(each.number): each.words for each in shown}, "find": next(ores, None)}
        if not shown:
            return or_null(record(says=TEXT)), wording.ask
        schema = record(says=TEXT, source=one_of([_OWN, *form.facts["heard"]]))
        return or_null(schema), f"{wording.ask} {wording.ask_source}"

    def read(self, draft: SpeechDraft, value: Json) -> None:
        if (words := as_spoken(value["says"], draft.words)) is None:
            return draft.refuse(self.key, "not_in_words")
        known = (each for each in FREE_NEWS.of(draft.mind.state).known if str(each.number) == value.get("source"))
        if heard := next(known, None):
            draft.sources.append(heard.source)
        draft.slots["free_news"] = FreeNews(words=words, origin=heard and heard.origin, source=heard and heard.said)
        return None

    def baseline_topic(
        self, facts: FreeNewsFacts, schema: Json, them: str, rng: random.Random
    ) -> tuple[Json, str] | None:
        """Four times in five the latest that it heard, with at most one phrase changed. Or where ore lies."""
        if facts["heard"] and rng.random() < 0.8:
            source, words = next(iter(facts["heard"].items()))
            old, new = rng.choice(_DRIFT)
            words = words if new in words else words.replace(old, new, 1)
        elif facts["find"] and rng.random() < 0.3:
            source, words = _OWN, "There is some {} to the {}".format(*facts["find"])
        else:
            return None
        return {"says": words, "source": source}, f"{words}."


@AGENT_HOOKS.register
class FreeNewsAgent(AgentHooks):
    order, percepts = 42, (Heard, Said, Informed)

    def knowledge(self, view: VillagerView) -> list[str]:
        wording = view.prompts[FreeNewsWording]
        return section(wording.all_known, [_in_words(view, each) for each in FREE_NEWS.of(view.state).known])

    def on_percept(self, mind: MindContext, event: Event, noted: Sequence[Noted]) -> list[Noted]:
        data, news = event.data, None
        if type(data) is Informed and mind.settings.talk.free_news_slot:
            news, teller, said = FreeNews(words=data.words), UNKNOWN_TELLER, event.cause[0]
        elif type(data) is Heard:
            news, teller, said = data.slots.free_news, data.speaker, event.cause[0]
        elif type(data) is Said:
            news, teller, said = data.slots.free_news, mind.me, event.seq
        if news is None:
            return []
        ledger, talk = FREE_NEWS.of(mind.state), mind.state.talk
        story = [each for each in ledger.known if each.origin == (news.origin or said)]
        if not story or (teller != mind.me and all(each.words != news.words for each in story)):
            ledger.entered += 1
            story.append(KnownNews(ledger.entered, news.words, teller, news.origin or said, said, event.seq))
            ledger.known.append(story[-1])
        present = [who for who in talk.members if who not in talk.left] if talk and teller in talk.members else [teller]
        for each in story:
            each.shared_with = list(dict.fromkeys([*each.shared_with, *present]))
        if len(ledger.known) <= _KEPT:
            return []
        dropped, ledger.known = ledger.known[: -after_forgetting(_KEPT)], ledger.known[-after_forgetting(_KEPT) :]
        return [(Forgot(store="free_news", why="full", sources=tuple(each.source for each in dropped)), (event.seq,))]
