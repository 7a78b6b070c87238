"""A mind's part in requests: the slot, and the menu showing for a while who asked for an option."""

import random
from collections.abc import Sequence
from dataclasses import dataclass, field

from brain.facts import DecisionFacts, SpeechFacts
from brain.hooks import AGENT_HOOKS, SPEECH_SLOTS, AgentHooks, SpeechDraft, SpeechForm, SpeechSlot
from brain.questions.speak import addressee, addressee_schema
from brain.schemas import one_of, or_null, record
from brain.view import MindContext, VillagerView
from brain.vocabulary import speaks_of
from folkmoot.mechanisms.invitations.agent import invitation
from folkmoot.mechanisms.requests.prompts import RequestWording
from ledgers.calls import Json
from ledgers.events import Event, Note
from ledgers.events.notes import Decided
from ledgers.events.parts import Asking, Slots
from ledgers.events.percepts import Heard, Witnessed
from ledgers.features import StateKey
from ledgers.labels import split_label
from ledgers.private import Noted
from world_configs.settings import Settings

_OPTIONS = (
    "gather_wood", "gather_stone", "gather_food", "hunt", "build_house", "build_farm", "scout", "give", "follow",
)  # fmt: skip
_COME_IN = "visit_house"
"""Where speech has no slot for invitations, asking someone in is still leave to come, for two days."""
_AIMED_AT_THE_ASKER = ("give", "follow", _COME_IN)
_SHOWN_SECONDS = 600
_BASELINE_FACTOR = 3
"""How much likelier `baseline` is to take an option once someone has asked for it."""


@dataclass(slots=True)
class RequestHeard:
    by: str
    t: float


@dataclass
class RequestsHeard:
    by_option: dict[str, RequestHeard] = field(default_factory=dict)


_REQUESTS = StateKey("requests", RequestsHeard)


@SPEECH_SLOTS.register
class RequestSlot(SpeechSlot):
    key, order, remembered_order, baseline_rolls = "request", 40, 20, (0.40, 0.45)

    def is_on(self, settings: Settings) -> bool:
        return settings.talk.request_slot

    def ask(self, form: SpeechForm) -> tuple[Json, str]:
        wording, can_ask_in = form.view.prompts[RequestWording], not form.view.settings.talk.invite_slot
        schema = record(**addressee_schema(form), action=one_of([*_OPTIONS, _COME_IN] if can_ask_in else _OPTIONS))
        return or_null(schema), f"{wording.ask} {wording.ask_in}" if can_ask_in else wording.ask

    def read(self, draft: SpeechDraft, value: Json) -> None:
        person, option, settings = addressee(draft, value), value["action"], draft.mind.settings
        if not speaks_of(draft.all_words, option, settings.language):
            draft.refuse(self.key, "work_not_named")
            return
        draft.slots["request"] = Asking(person=person, option=option)
        if option == _COME_IN:
            draft.slots["invites"] = invitation(draft.mind, [person], ["house"], 2 * settings.nature.day)

    def in_words(self, mind: MindContext, slots: Slots) -> str | None:
        request, wording = slots.request, mind.prompts[RequestWording]
        return wording.asks.format(name=mind.called(request.person), option=request.option) if request else None

    def baseline_topic(self, facts: SpeechFacts, schema: Json, them: str, rng: random.Random) -> tuple[Json, str]:
        option = rng.choice(schema["properties"]["action"]["enum"])
        return {"person": them, "action": option}, f"{them}, would you {option.replace('_', ' ')} for me?"


@AGENT_HOOKS.register
class RequestAgent(AgentHooks):
    order, percepts = 50, (Heard, Witnessed)

    def on_percept(self, mind: MindContext, event: Event, noted: Sequence[Noted]) -> list[Noted]:
        heard = event.data
        if type(heard) is Heard and (request := heard.slots.request) and request.person == mind.me:
            _REQUESTS.of(mind.state).by_option[request.option] = RequestHeard(heard.speaker, event.t)
        elif type(heard) is Witnessed and (heard.verb, heard.doer) == ("gave_to", mind.me):
            requests = _REQUESTS.of(mind.state).by_option
            if "give" in requests and requests["give"].by == heard.victim:
                del requests["give"]
        return []

    def on_note(self, mind: MindContext, note: Note) -> None:
        if type(note) is Decided:
            heard, intent = _REQUESTS.of(mind.state).by_option, note.intent
            if intent.option in heard and intent.person in (None, heard[intent.option].by):
                del heard[intent.option]

    def option_facts(self, view: VillagerView) -> dict[tuple[str, str | None], dict[str, str | int]]:
        asked = view.prompts[RequestWording].asked
        return {
            (option, each.by if option in _AIMED_AT_THE_ASKER else None): {
                "asked_by": asked.format(name=view.called(each.by), option=option, ago=view.common.ago(view.t - each.t))
            }
            for option, each in _REQUESTS.of(view.state).by_option.items()
            if view.t - each.t < _SHOWN_SECONDS
        }

    def baseline_weights(self, facts: DecisionFacts, weights: dict[str, float]) -> None:
        for label, known in facts["menu"].items():
            if "asked_by" in known:
                weights[split_label(label)[0]] *= _BASELINE_FACTOR
