"""A turn in a conversation: words, and the slots that mechanisms add."""

import random
from typing import TypedDict

from brain.actions.base import ACTIONS
from brain.discontent import discontent
from brain.facts import SpeechFacts, worst_discontent
from brain.hooks import SPEECH_SLOTS, SpeechDraft, SpeechForm
from brain.messages import Reaction, Speech
from brain.perception import slots_as_remembered
from brain.prompts import sections
from brain.prompts.asking import SpeechWording
from brain.prompts.records import ActionWording
from brain.questions.base import QUESTIONS, QuestionKind
from brain.schemas import TEXT, YES_OR_NO, one_of, record, tidy
from brain.state import Conversation
from brain.view import MindContext, VillagerView
from ledgers.calls import CallKey, Json, Request
from ledgers.events.notes import Unspoken
from ledgers.events.parts import Slots
from ledgers.labels import split_label
from ledgers.private import Noted

_ROOM_ASKED = 0.85
"""Models count characters badly, so they are asked for this share of what an utterance may have."""
_SMALL_TALK = (
    "It is {worst} that troubles me most just now, {them}.",
    "Good to see you, {them}. How has your work been going?",
    "I have been thinking about {worst} all day long.",
    "There is always more to do, {them}, is there not?",
)


class TurnCue(TypedDict):
    turns_left: int
    """In the talk, this one included."""
    is_held_up: bool
    """Whether the villager would go back to an action afterwards."""


def ask(view: VillagerView, call: CallKey, about: TurnCue) -> Reaction:
    talk, wording = view.state.talk, view.prompts[SpeechWording]
    assert talk, "a mind is asked to speak only in a conversation"
    company = talk.addressed = [who for who in talk.members if who != view.me and who not in talk.left]
    levels, started = discontent(view), talk.members[0] == view.me
    form = SpeechForm(view, talk, company, is_last_turn=about["turns_left"] <= 1)
    properties, questions = _ask_slots(form, wording)
    if about["is_held_up"]:
        properties["drop_work"] = YES_OR_NO
        questions.insert(1, wording.ask_drop.format(option=split_label(view.state.chosen)[0]))
    lines = [
        *sections.remembered(view, " ".join([*talk.spoken[-2:], sections.on_its_mind(view)]), company, talk.lines),
        *sections.intentions(view),
        *sections.own_state(view, levels),
        *sections.this_place(view),
        *sections.others(view, company),
        *form.lines,
        *_opening(view, talk, company, wording),
        *_earshot(view, company, wording),
        *sections.section(wording.so_far, talk.lines),
        *([wording.gone.format(names=", ".join(map(view.called, talk.left)))] if talk.left else []),
        wording.last_turn if form.is_last_turn else wording.turns_left.format(turns=about["turns_left"] - 1),
        *questions,
    ]
    facts: SpeechFacts = {
        **sections.as_facts(view, levels, company),
        "purpose": talk.purpose,
        "started": started,
        "turn": len(talk.spoken),
    }
    system, schema = sections.village_system_prompt(view), record(**properties)
    return Reaction(request=Request(call, system, "\n".join(lines), schema, facts={**facts, **form.facts}))


def _opening(view: VillagerView, talk: Conversation, company: list[str], wording: SpeechWording) -> list[str]:
    """What the talk is for, and who is in it."""
    openings, (starter, addressed) = view.prompts[ActionWording], talk.members[:2]
    if view.me == starter:
        form, meant = openings.started[talk.purpose], company if talk.purpose in ("talk", "address") else [addressed]
    elif talk.purpose == "confront" and view.me != addressed:
        form, meant = wording.beside, [starter, addressed]
        return [form.format(starter=view.called(starter), name=view.called(addressed)), *_rest(view, company, meant)]
    else:
        form, meant = openings.hailed[talk.purpose], company if talk.purpose == "talk" else [starter]
    return [form.format(names=", ".join(map(view.called, meant))), *_rest(view, company, meant)]


def _rest(view: VillagerView, company: list[str], named: list[str]) -> list[str]:
    names = [view.called(who) for who in company if who not in named]
    return [view.prompts[SpeechWording].also.format(names=", ".join(names))] if names else []


def _earshot(view: VillagerView, company: list[str], wording: SpeechWording) -> list[str]:
    """Those whom it can see to be near enough to overhear."""
    near = (who for who in view.awake_in_view if view.distances[who] <= view.settings.senses.hearing_m)
    names = [view.called(who) for who in near if who not in company]
    form = wording.earshot if view.settings.talk.overhearing else wording.not_listening
    return [form.format(names=", ".join(names))] if names else []


def _ask_slots(form: SpeechForm, wording: SpeechWording) -> tuple[Json, list[str]]:
    properties = {"words": TEXT, "leave": YES_OR_NO}
    replies: list[str] = []
    others: list[str] = []
    for slot in SPEECH_SLOTS.all().values():
        if slot.is_on(form.view.settings) and (asked := slot.ask(form)):
            properties[slot.key] = asked[0]
            (replies if slot.is_reply else others).append(asked[1])
    question = wording.ask.format(characters=int(_ROOM_ASKED * form.view.settings.talk.max_characters))
    question += " " + (wording.moves_goods if form.view.settings.talk.trade_slot else wording.moves_nothing)
    return properties, [question, *replies, *sections.section(wording.slots, others)]


def addressee_schema(form: SpeechForm) -> Json:
    """The key by which a slot says whom it is meant for. With one listener there is no need to ask."""
    return {"person": one_of(map(form.view.beliefs.name_of, form.company))} if len(form.company) > 1 else {}


def addressee(draft: SpeechDraft, value: Json) -> str:
    company = draft.talk.addressed
    return draft.mind.beliefs.id_of(value["person"]) if len(company) > 1 else company[0]


def conclude(mind: MindContext, call: CallKey, answer: Json) -> Reaction:
    assert mind.state.talk
    draft = SpeechDraft(mind, mind.state.talk, tidy(answer["words"], mind.settings.talk.max_characters))
    for slot in slots_as_remembered():
        # A fork may switch a slot off between a question and its answer.
        if answer.get(slot.key) is not None and slot.is_on(mind.settings):
            slot.read(draft, answer[slot.key])
    slots, sources = Slots.model_validate(draft.slots), tuple(dict.fromkeys(draft.sources))
    noted: list[Noted] = [(Unspoken(call=call, slot=key, why=why), ()) for key, why in draft.unspoken if draft.words]
    drops_work = bool(answer.get("drop_work"))
    speech = Speech(call, draft.words, slots, answer["leave"], sources, draft.news_source, drops_work)
    return Reaction(noted, speech=speech)


def baseline(facts: SpeechFacts, asked: Json, rng: random.Random) -> Json:
    """A stock sentence, with at most one slot filled."""
    slots, opening = [slot for slot in SPEECH_SLOTS.all().values() if slot.key in asked], ACTIONS[facts["purpose"]].talk
    filled: Json = {slot.key: slot.baseline_reply(facts, rng) for slot in slots if slot.is_reply}
    if filled:
        words = "Yes, gladly." if all(filled.values()) else "No, I think not."
    elif facts["started"] and not facts["turn"] and opening and opening.baseline_words:
        words = opening.baseline_words
    else:
        filled, words = _baseline_topic(facts, asked, rng)
    stays = facts["turn"] == 0 or any(slot.awaits_reply and slot.key in filled for slot in slots)
    blank = {key: False if key == "drop_work" else None for key in asked}
    return blank | filled | {"words": words, "leave": not stays and rng.random() < 0.08}


def _baseline_topic(facts: SpeechFacts, asked: Json, rng: random.Random) -> tuple[Json, str]:
    roll, them = rng.random(), next(iter(facts["people"]))
    for slot in SPEECH_SLOTS.all().values():
        is_drawn = slot.key in asked and slot.baseline_rolls[0] <= roll < slot.baseline_rolls[1]
        if is_drawn and (topic := slot.baseline_topic(facts, asked[slot.key]["anyOf"][0], them, rng)):
            return {slot.key: topic[0]}, topic[1]
    return {}, rng.choice(_SMALL_TALK).format(worst=worst_discontent(facts), them=them)


QUESTIONS.add("speak", QuestionKind(ask, conclude, baseline))
