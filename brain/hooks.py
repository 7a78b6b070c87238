"""Where a scenario or a mechanism joins in a villager's thinking. Its `agent.py` subclasses these."""

import random
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar

from brain.state import Conversation
from brain.view import MindContext, VillagerView
from ledgers.calls import CallKey, Json
from ledgers.events import Event, Note, Percept
from ledgers.events.notes import WhyUnspoken
from ledgers.events.parts import Slots
from ledgers.events.proposals import RuleTold
from ledgers.features import HookCatalog, Hooks
from ledgers.private import Noted
from world_configs.settings import Settings


class AgentHooks(Hooks):
    """A feature's part in every mind. It keeps nothing on itself: its state goes in the mind's, under a `StateKey`."""

    percepts: ClassVar[tuple[type[Percept], ...]] = ()
    """The only kinds that `before_percept` and `on_percept` are given."""

    def before_percept(self, mind: MindContext, event: Event) -> list[Noted]:
        """The beliefs and ledgers have yet to take it in. Returns notes for the log."""
        return []

    def on_percept(self, mind: MindContext, event: Event, noted: Sequence[Noted]) -> list[Noted]:
        """They have taken it in, and made these notes. Returns further notes."""
        return []

    def on_note(self, mind: MindContext, note: Note) -> None:
        """An answer of the villager's own has led to this note."""

    def about_self(self, view: VillagerView) -> list[str]:
        """Lines of a prompt, after what the villager carries and owns."""
        return []

    def about_place(self, view: VillagerView) -> list[str]:
        """Lines on where it stands, when it speaks or writes."""
        return []

    def about_person(self, view: VillagerView, who: str) -> list[str]:
        """Phrases for the line on someone in view."""
        return []

    def about_company(self, view: VillagerView, described: Sequence[str]) -> list[str]:
        """Lines after the people in view."""
        return []

    def knowledge(self, view: VillagerView) -> list[str]:
        """For an interview: lines on what it knows that a decision's prompt would not show."""
        return []

    def before_menu(self, view: VillagerView, call: CallKey) -> list[str]:
        """Lines before the options."""
        return []

    def option_facts(self, view: VillagerView) -> Mapping[tuple[str, str | None], dict[str, str | int]]:
        """Further facts, under the keys of `MenuWording.facts`, by option and by whom its line is aimed at."""
        return {}

    def decision_facts(self, view: VillagerView) -> Mapping[str, object]:
        """Further keys for the `Request.facts` of a decision."""
        return {}

    def ties(self, view: VillagerView) -> list[str]:
        """People who are described and sought before others."""
        return []

    def history_with(self, mind: MindContext, who: str) -> Iterable[int]:
        """The percepts that the log gives as causes of a decision aimed at this person."""
        return ()

    def ask_about_sign(self, view: VillagerView, facts: Json) -> tuple[Json, list[str]]:
        """Further keys of the answer that words a sign, and the lines that ask for them. It may add to the facts."""
        return {}, []

    def rule_on_sign(self, mind: MindContext, words: str, answer: Json) -> RuleTold | None:
        return None

    def baseline_sign(self, facts: Any) -> Json | None:
        """The whole answer, in place of the usual one."""
        return None

    def baseline_choice(self, facts: Any, rng: random.Random) -> str | None:
        """The line of the menu that `baseline` takes, in place of a draw by weights."""
        return None

    def baseline_weights(self, facts: Any, weights: dict[str, float]) -> None:
        """Change the weights of the options on the menu."""


AGENT_HOOKS: HookCatalog[AgentHooks] = HookCatalog("a feature's part in a mind", "agent")


@dataclass
class SpeechForm:
    """A turn of speech that is being put together. Each slot may add facts, and lines before the talk so far."""

    view: VillagerView
    talk: Conversation
    company: list[str]
    is_last_turn: bool
    facts: Json = field(default_factory=dict)
    lines: list[str] = field(default_factory=list)


@dataclass
class SpeechDraft:
    """An answer that is being read. Each slot fills in its field of `Slots`, and the percepts that it came from."""

    mind: MindContext
    talk: Conversation
    words: str
    slots: dict[str, object] = field(default_factory=dict)
    sources: list[int] = field(default_factory=list)
    news_source: int | None = None
    unspoken: list[tuple[str, WhyUnspoken]] = field(default_factory=list)

    @property
    def all_words(self) -> str:
        """What has been said aloud in this talk, these words included."""
        return "\n".join([*self.talk.spoken, self.words])

    def refuse(self, slot: str, why: WhyUnspoken) -> None:
        """The words do not bear the slot out, so it is logged as unspoken."""
        self.unspoken.append((slot, why))


class SpeechSlot(Hooks):
    """One structured key in the answer to a turn of speech. Switched off, it is in neither schema nor prompt.

    `order` is its place in the question.
    """

    key: ClassVar[str]
    is_reply: ClassVar[bool] = False
    """It is a yes or no to something just said. Any other slot is null unless the words hold it."""
    awaits_reply: ClassVar[bool] = False
    remembered_order: ClassVar[float] = 0
    """Its place where several slots of one utterance are read and remembered."""
    baseline_rolls: ClassVar[tuple[float, float]] = (0, 0)
    """`baseline` draws one number from 0 to 1 for its topic, and tries this slot if the number is in this range."""

    def is_on(self, settings: Settings) -> bool:
        return True

    def ask(self, form: SpeechForm) -> tuple[Json, str] | None:
        """Its schema and its line in the prompt, or None if it does not apply to this turn."""
        raise NotImplementedError

    def read(self, draft: SpeechDraft, value: Any) -> None:
        """Take an answer that is not null."""
        raise NotImplementedError

    def in_words(self, mind: MindContext, slots: Slots) -> str | None:
        """How speaker and hearers remember it, beside the words."""
        return None

    def baseline_reply(self, facts: Any, rng: random.Random) -> bool:
        raise NotImplementedError

    def baseline_topic(self, facts: Any, schema: Json, them: str, rng: random.Random) -> tuple[object, str] | None:
        """The slot's value and the words that go with it, if there is anything to say."""
        return None


SPEECH_SLOTS: HookCatalog[SpeechSlot] = HookCatalog("a slot of speech", "agent")
