"""A mind's part in trade on the spot: the slot `hand_over`."""

import random
from collections.abc import Sequence
from dataclasses import dataclass, field

from brain.facts import SpeechFacts
from brain.hooks import AGENT_HOOKS, SPEECH_SLOTS, AgentHooks, SpeechDraft, SpeechForm, SpeechSlot
from brain.questions.speak import addressee, addressee_schema
from brain.schemas import one_of, or_null, record, whole
from brain.view import MindContext
from brain.vocabulary import speaks_of
from folkmoot.mechanisms.trade.prompts import TradeWording
from ledgers.calls import Json
from ledgers.events import Event
from ledgers.events.parts import Offer
from ledgers.events.percepts import HandoverFailed, Witnessed
from ledgers.events.proposals import Handover
from ledgers.features import StateKey
from ledgers.items import foods
from ledgers.private import Noted
from world_configs.settings import Settings


@dataclass
class HandedOver:
    in_this_talk: list[Handover] = field(default_factory=list)


_HANDED = StateKey("handed", HandedOver)


class OwedFacts(SpeechFacts):
    payable: list[tuple[str, str, int]]
    """To whom in the talk it owes what, and how many of them it carries."""


@SPEECH_SLOTS.register
class HandOverSlot(SpeechSlot):
    """It is read after `offer`: goods that are offered wait for the answer, so that they are not paid twice."""

    key, order, remembered_order, baseline_rolls = "hand_over", 28, 35, (0, 0.8)

    def is_on(self, settings: Settings) -> bool:
        return settings.talk.trade_slot

    def ask(self, form: SpeechForm) -> tuple[Json, str] | None:
        view, only_food = form.view, form.view.settings.goods.handover == "food"
        goods = dict.fromkeys(foods(view.inventory), 1) if only_food else view.inventory
        if not goods:
            return None
        form.facts["payable"] = [
            (view.called(each.partner), item, min(count, goods[item]))
            for each in view.ledgers.agreements.open
            for item, count in each.to_give.items()
            if each.partner in form.company and item in goods
        ]
        schema = record(**addressee_schema(form), count=whole(1, max(goods.values())), item=one_of(goods))
        return or_null(schema), view.prompts[TradeWording].ask

    def read(self, draft: SpeechDraft, value: Json) -> None:
        mind, to, item, offer = draft.mind, addressee(draft, value), value["item"], draft.slots.get("offer")
        count = min(value["count"], mind.beliefs.inventory.get(item, 0))
        is_owed = any(item in each.to_give for each in mind.ledgers.agreements.with_partner(to))
        is_offered = isinstance(offer, Offer) and offer.partner == to and item in offer.gives
        was_handed = Handover(to=to, goods={item: value["count"]}) in _HANDED.of(draft.talk).in_this_talk
        if is_offered or (was_handed and not is_owed):
            draft.refuse(self.key, "repeats")
        elif not count:
            draft.refuse(self.key, "not_carried")
        elif is_owed or speaks_of(draft.all_words, item, mind.settings.language):
            draft.slots["hands"] = Handover(to=to, goods={item: count})
        else:
            draft.refuse(self.key, "goods_not_named")

    def baseline_topic(self, facts: OwedFacts, schema: Json, them: str, rng: random.Random) -> tuple[Json, str] | None:
        """What it owes someone present, unless it is of the least cooperative."""
        if not facts["payable"] or facts["levels"][0] == 1:
            return None
        name, item, count = facts["payable"][0]
        return {"person": name, "count": count, "item": item}, f"{name}, here is your {item}."


@AGENT_HOOKS.register
class TradeAgent(AgentHooks):
    order, percepts = 28, (Witnessed, HandoverFailed)

    def on_percept(self, mind: MindContext, event: Event, noted: Sequence[Noted]) -> list[Noted]:
        data, talk = event.data, mind.state.talk
        if type(data) is HandoverFailed:
            reason, goods = mind.memory_wording.reasons.get(data.reason, data.reason), mind.common.goods(data.goods)
            text = mind.prompts[TradeWording].failed.format(goods=goods, name=mind.called(data.to), reason=reason)
            if talk:
                talk.lines.append(text)
            return mind.remember(event, text, 1, data.to)
        if type(data) is Witnessed and talk and data.verb == "gave_to" and data.doer == mind.me and data.victim:
            _HANDED.of(talk).in_this_talk.append(Handover(to=data.victim, goods=data.goods or {}))
        return []
