"""The slot of speech that asks others along."""

import random
from dataclasses import dataclass, field

from brain.facts import SpeechFacts
from brain.hooks import SPEECH_SLOTS, SpeechDraft, SpeechForm, SpeechSlot
from brain.naming import meant_by
from brain.schemas import TEXT, one_of, or_null, record
from brain.view import MindContext, VillagerView
from brain.vocabulary import speaks_of
from folkmoot.mechanisms.joint_work.prompts import JointWording
from ledgers.buildings import doorstep
from ledgers.calls import Json
from ledgers.events.parts import Slots
from ledgers.events.proposals import JointCall, JointWork
from ledgers.features import StateKey
from ledgers.items import MEAT, can_harvest
from ledgers.names import is_named
from ledgers.space import Position
from world_configs.settings import Settings

HOUSES = ("build_my_house", "build_our_house")
_GATHERED: dict[JointWork, str] = {"gather_wood": "oak_log", "gather_stone": "stone", "gather_food": "melon"}


@dataclass
class CallsOffered:
    by_label: dict[str, JointCall] = field(default_factory=dict)


_OFFERED = StateKey("joint_work", CallsOffered)


class CallFacts(SpeechFacts):
    resented: list[str]


def work_in_words(mind: MindContext, call: JointCall) -> str:
    what = mind.beliefs.name_of(call.person) if call.person else call.item
    return mind.prompts[JointWording].works[call.work].format(what=what)


def _possible(view: VillagerView) -> dict[str, JointCall]:
    """What the speaker could set about now."""
    finds, calls = view.beliefs.finds, {}
    for kind in (each for each in MEAT if each in finds):
        calls[f"hunt_{kind}"] = JointCall(work="hunt", at=finds[kind], item=kind)
    for work, block in _GATHERED.items():
        if block in finds and can_harvest(block, view.inventory):
            calls[work] = JointCall(work=work, at=finds[block], item=block)
    own = view.beliefs.landmarks.of(view.me, "house")
    begun = next((house for house in reversed(own) if not house.finished), None)
    calls["build_our_house"] = JointCall(work="build_our_house", at=begun.at if begun else view.at)
    if begun or not own:
        calls["build_my_house"] = JointCall(work="build_my_house", at=begun.at if begun else view.at)
    calls["guard_here"] = JointCall(work="guard", at=view.at)
    if view.home:
        calls["guard_my_house"] = JointCall(work="guard", at=doorstep(view.home.at))
    return calls | {"confront": JointCall(work="confront", at=view.at)}


def _destination(draft: SpeechDraft, where: str | None, nearest: Position) -> Position | None:
    """A place that the speaker knows the way to, or names in this same utterance."""
    if not (name := (where or "").strip().casefold()):
        return nearest
    so_far, known = Slots.model_validate(draft.slots), draft.mind.ledgers.places.ways.get(name)
    if (so_far.place_name or "").casefold() == name:
        return so_far.place_at or draft.mind.beliefs.at
    return known.at if known else None


@SPEECH_SLOTS.register
class TogetherSlot(SpeechSlot):
    key, order, remembered_order, baseline_rolls = "together", 84, 76, (0.69, 0.72)

    def is_on(self, settings: Settings) -> bool:
        return settings.talk.joint_slot

    def ask(self, form: SpeechForm) -> tuple[Json, str]:
        view = form.view
        calls = _OFFERED.of(form.talk).by_label = _possible(view)
        absent = (who for who in view.ledgers.grudges.held if who not in form.company and who not in view.dead)
        form.facts["resented"] = [view.called(who) for who in absent if view.grudges(who)]
        return or_null(record(work=one_of(calls), whom=or_null(TEXT), where=or_null(TEXT))), view.prompts[
            JointWording
        ].ask

    def read(self, draft: SpeechDraft, value: Json) -> None:
        mind, call = draft.mind, _OFFERED.of(draft.talk).by_label[value["work"]]
        if not speaks_of(draft.all_words, "build_house" if call.work in HOUSES else call.work, mind.settings.language):
            return draft.refuse(self.key, "work_not_named")
        if call.work == "confront":
            whom = meant_by(mind, value["whom"] or "")
            if whom is None or whom == mind.me:
                return draft.refuse(self.key, "unknown_name")
            if whom not in draft.talk.members and not is_named(mind.called(whom), draft.all_words):
                return draft.refuse(self.key, "people_not_named")
            call = call.model_copy(update={"person": whom})
        elif call.work == "build_my_house":
            call = call.model_copy(update={"person": mind.me})
        elif call.work not in HOUSES:
            if (at := _destination(draft, value["where"], call.at)) is None:
                return draft.refuse(self.key, "way_unknown")
            call = call.model_copy(update={"at": at})
        draft.slots["joint"] = call
        return None

    def in_words(self, mind: MindContext, slots: Slots) -> str | None:
        call = slots.joint
        return mind.prompts[JointWording].asks.format(work=work_in_words(mind, call)) if call else None

    def baseline_topic(self, facts: CallFacts, schema: Json, them: str, rng: random.Random) -> tuple[Json, str]:
        """A house if it has none, and else any outing. One time in three it would confront someone whom it resents."""
        works = schema["properties"]["work"]["enum"]
        if facts["resented"] and rng.random() < 1 / 3:
            name = rng.choice(facts["resented"])
            return {"work": "confront", "whom": name, "where": None}, f"Come with me to confront {name}."
        wanted = [work for work in works if work != "confront" and (work in HOUSES) != ("house" in facts["owns"])]
        work = rng.choice(wanted)
        return {"work": work, "whom": None, "where": None}, f"Come with me to {work.replace('_', ' ')}."
