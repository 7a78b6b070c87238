"""A mind's part in family life."""

import random
from collections.abc import Iterator, Sequence

from brain.actions.base import TalkOpening, action, towards
from brain.facts import SpeechFacts
from brain.hooks import AGENT_HOOKS, SPEECH_SLOTS, AgentHooks, SpeechDraft, SpeechForm, SpeechSlot
from brain.schemas import YES_OR_NO
from brain.state import Choice
from brain.view import MindContext, VillagerView
from folkmoot.mechanisms.family.prompts import FamilyWording
from ledgers.calls import Json
from ledgers.events import Event
from ledgers.events.parts import Slots
from ledgers.events.percepts import GrewUp
from ledgers.private import Noted

_COURTING = TalkOpening(
    "You have come to ask {names} to marry you.", "{names} is asking you to marry.", "Will you marry me?"
)
_WISHING = TalkOpening(
    "You have come to ask {names} to have a child with you.",
    "{names} is asking you to have a child.",
    "Shall we have another child?",
)


@SPEECH_SLOTS.register
class ConsentSlot(SpeechSlot):
    key, order, remembered_order, is_reply = "consent", 10, 50, True

    def ask(self, form: SpeechForm) -> tuple[Json, str] | None:
        """In the first reply of the one who was asked."""
        view, talk = form.view, form.talk
        suitor, asked = talk.members[:2]
        if talk.purpose not in ("court", "have_child") or asked != view.me or talk.has_spoken or not talk.lines:
            return None
        is_possible = view.could_marry(suitor) if talk.purpose == "court" else view.spouse == suitor
        return (YES_OR_NO, view.prompts[FamilyWording].ask_consent) if is_possible else None

    def read(self, draft: SpeechDraft, value: bool) -> None:
        draft.slots["consent"] = value

    def in_words(self, mind: MindContext, slots: Slots) -> str | None:
        return None if slots.consent is None else mind.prompts[FamilyWording].consent["yes" if slots.consent else "no"]

    def baseline_reply(self, facts: SpeechFacts, rng: random.Random) -> bool:
        affinity, _ = next(iter(facts["people"].values()))
        return affinity >= 12 and rng.random() < 0.7


@AGENT_HOOKS.register
class FamilyAgent(AgentHooks):
    order, percepts = 10, (GrewUp,)

    def on_percept(self, mind: MindContext, event: Event, noted: Sequence[Noted]) -> list[Noted]:
        return mind.remember(event, mind.prompts[FamilyWording].grew_up, 2)

    def about_self(self, view: VillagerView) -> list[str]:
        wording, children = view.prompts[FamilyWording], ", ".join(map(view.called, view.beliefs.children))
        lines = [wording.spouse.format(name=view.called(view.spouse))] if view.spouse else []
        return [*lines, wording.children.format(names=children)] if children else lines

    def about_person(self, view: VillagerView, who: str) -> list[str]:
        them, wording = view.people[who], view.prompts[FamilyWording]
        if who == view.beliefs.spouse:
            return [wording.your_spouse]
        if them.kin:
            return [wording.kin.format(kin=them.kin)]
        if them.spouse and them.spouse not in view.dead:
            return [wording.married_to.format(name=view.called(them.spouse))]
        return []

    def ties(self, view: VillagerView) -> list[str]:
        return [view.beliefs.spouse] if view.beliefs.spouse else []


@action("court", "ask to marry", weight=0.15, talk=_COURTING)
def court(view: VillagerView) -> Iterator[Choice]:
    for who in () if view.spouse else view.approachable:
        if view.could_marry(who) and view.is_fond_of(who):
            yield towards(view, who, affinity=view.affinity(who))


@action("have_child", weight=0.1, talk=_WISHING)
def have_child(view: VillagerView) -> Iterator[Choice]:
    beliefs, family = view.beliefs, view.settings.family
    rested = beliefs.last_birth is not None and view.t - beliefs.last_birth >= family.child_interval
    if family.births and rested and view.spouse in view.approachable:
        yield towards(view, view.spouse, children=len(beliefs.children))
