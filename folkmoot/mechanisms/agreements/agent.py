"""A mind's part in agreements: the two slots, what it is shown and remembers, and the action `deliver`."""

import random
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import TypedDict

from brain.actions.base import action, sought
from brain.facts import DecisionFacts, SpeechFacts
from brain.hooks import AGENT_HOOKS, SPEECH_SLOTS, AgentHooks, SpeechDraft, SpeechForm, SpeechSlot
from brain.questions.speak import addressee, addressee_schema
from brain.schemas import YES_OR_NO, one_of, or_null, record, whole
from brain.state import Choice
from brain.view import MindContext, VillagerView
from folkmoot.mechanisms.agreements.prompts import AgreementWording
from ledgers.agreements import terms_for
from ledgers.calls import Json
from ledgers.events import Event
from ledgers.events.notes import AgreementSettled
from ledgers.events.parts import Offer, Slots
from ledgers.events.percepts import Agreed, Deadline, Heard, Said, Witnessed
from ledgers.features import StateKey
from ledgers.items import FOOD_POINTS, Goods, add_goods, foods
from ledgers.private import Noted
from world_configs.settings import Settings

_SHOWN = 3
_WARES = ("bread", "melon_slice", "wheat", "oak_log", "cobblestone", "coal")
"""What can be asked for, or promised without being carried."""
_GATHERED_BY = {
    "oak_log": "gather_wood", "cobblestone": "gather_stone", "melon_slice": "gather_food", "coal": "mine_ore",
}  # fmt: skip


@dataclass
class OfferHeard:
    latest: tuple[int, str, Offer] | None = None
    """The latest offer made to the villager in this talk and not yet answered: its `said`, and who made it."""


_OFFER = StateKey("offer", OfferHeard)


class DebtFacts(TypedDict):
    owes: list[Goods]


class DebtorFacts(DecisionFacts, DebtFacts): ...


class AcceptFacts(SpeechFacts):
    asked_for: Goods


def _terms(mind: MindContext, offer: Offer) -> dict[str, str]:
    common = mind.common
    return {
        "gives": common.goods(offer.gives),
        "gets": common.goods(offer.gets),
        "within": common.span(offer.within_seconds),
    }


@SPEECH_SLOTS.register
class OfferSlot(SpeechSlot):
    key, order, remembered_order, baseline_rolls, awaits_reply = "offer", 60, 30, (0.45, 0.49), True

    def is_on(self, settings: Settings) -> bool:
        return settings.talk.agreement_slot

    def ask(self, form: SpeechForm) -> tuple[Json, str]:
        view = form.view
        carried = sorted(view.inventory, key=view.inventory.__getitem__, reverse=True)
        mine, theirs = list(dict.fromkeys([*_WARES, *carried]))[: len(_WARES) + 2], list(_WARES)
        if view.settings.goods.handover == "food":
            mine, theirs = ([item for item in wares if item in FOOD_POINTS] for wares in (mine, theirs))
        count, minutes = whole(1, 64), whole(1, max(1, int(view.settings.agreements.longest // 60)))
        terms = {"n_give": count, "give": one_of(mine), "n_get": count, "get": one_of(theirs), "minutes": minutes}
        return or_null(record(**addressee_schema(form), **terms)), view.prompts[AgreementWording].ask_offer

    def read(self, draft: SpeechDraft, value: Json) -> None:
        draft.slots["offer"] = Offer(
            partner=addressee(draft, value),
            gives={value["give"]: value["n_give"]},
            gets={value["get"]: value["n_get"]},
            within_seconds=min(value["minutes"] * 60, draft.mind.settings.agreements.longest),
        )

    def in_words(self, mind: MindContext, slots: Slots) -> str | None:
        offer, wording = slots.offer, mind.prompts[AgreementWording]
        return wording.offers.format(partner=mind.called(offer.partner), **_terms(mind, offer)) if offer else None

    def baseline_topic(
        self, facts: SpeechFacts, schema: Json, them: str, rng: random.Random
    ) -> tuple[Json, str] | None:
        """A little of what it has most of, for a little of something else."""
        carried, terms = facts["carried"], schema["properties"]
        give = max(terms["give"]["enum"], key=lambda item: carried.get(item, 0))
        if carried.get(give, 0) < 2:
            return None
        get = rng.choice([item for item in terms["get"]["enum"] if item != give])
        n_give, minutes = min(16, carried[give] // 2), min(terms["minutes"]["maximum"], rng.choice((20, 40, 60)))
        n_get = rng.randint(1, 3)
        offer = {"person": them, "n_give": n_give, "give": give, "n_get": n_get, "get": get, "minutes": minutes}
        return offer, f"{them}, I will give you {n_give} {give} for {n_get} {get}."


@SPEECH_SLOTS.register
class AcceptSlot(SpeechSlot):
    key, order, remembered_order, is_reply = "accept", 20, 40, True

    def is_on(self, settings: Settings) -> bool:
        return settings.talk.agreement_slot

    def ask(self, form: SpeechForm) -> tuple[Json, str] | None:
        view, latest = form.view, _OFFER.of(form.talk).latest
        if latest is None or latest[1] in form.talk.left:
            return None
        _, proposer, offer = latest
        form.facts["asked_for"] = offer.gets
        question = view.prompts[AgreementWording].ask_accept
        return YES_OR_NO, question.format(proposer=view.called(proposer), **_terms(view, offer))

    def read(self, draft: SpeechDraft, value: bool) -> None:
        if value and (latest := _OFFER.of(draft.talk).latest):
            draft.slots["accepts"] = latest[0]

    def in_words(self, mind: MindContext, slots: Slots) -> str | None:
        return mind.prompts[AgreementWording].accepts if slots.accepts else None

    def baseline_reply(self, facts: AcceptFacts, rng: random.Random) -> bool:
        has_it = all(facts["carried"].get(item, 0) >= count for item, count in facts["asked_for"].items())
        return rng.random() < (0.8 if has_it else 0.25)


@AGENT_HOOKS.register
class AgreementAgent(AgentHooks):
    order, percepts = 20, (Heard, Said, Agreed, Witnessed, Deadline)

    def on_percept(self, mind: MindContext, event: Event, noted: Sequence[Noted]) -> list[Noted]:
        data, talk, forgotten = event.data, mind.state.talk, []
        if type(data) is Heard:
            if talk and not data.overheard and data.slots.offer and data.slots.offer.partner == mind.me:
                _OFFER.of(talk).latest = event.cause[0], data.speaker, data.slots.offer
        elif type(data) is Said and talk:
            _OFFER.of(talk).latest = None
        elif type(data) is Agreed:
            partner, gives, gets = terms_for(mind.me, data)
            terms = {
                "partner": mind.called(partner),
                "gives": mind.common.goods(gives),
                "gets": mind.common.goods(gets),
            }
            return mind.remember(event, mind.prompts[AgreementWording].agreed.format(**terms), 2, partner)
        for note, _ in noted:
            if type(note) is AgreementSettled:
                partner = mind.ledgers.agreements.just_closed[note.agreement].partner
                text = mind.prompts[AgreementWording].settled[note.outcome].format(partner=mind.called(partner))
                forgotten += mind.remember(event, text, 2, partner)
        return forgotten

    def about_company(self, view: VillagerView, described: Sequence[str]) -> list[str]:
        pressing = sorted(view.ledgers.agreements.open, key=lambda each: (each.partner not in described, each.deadline))
        return [
            view.prompts[AgreementWording].open.format(
                partner=view.called(each.partner),
                left=view.common.span(each.deadline - view.t),
                to_give=view.common.goods(each.to_give),
                to_get=view.common.goods(each.to_get),
            )
            for each in pressing[:_SHOWN]
        ]

    def ties(self, view: VillagerView) -> list[str]:
        return [agreement.partner for agreement in view.ledgers.agreements.open]

    def history_with(self, mind: MindContext, who: str) -> Iterable[int]:
        return [agreement.source for agreement in mind.ledgers.agreements.with_partner(who)]

    def decision_facts(self, view: VillagerView) -> DebtFacts:
        return {"owes": [dict(each.to_give) for each in view.ledgers.agreements.open[:_SHOWN]]}

    def baseline_weights(self, facts: DebtorFacts, weights: dict[str, float]) -> None:
        """All but the least cooperative gather what they owe."""
        cooperation, owed = facts["levels"][0], {_GATHERED_BY.get(item) for due in facts["owes"] for item in due}
        for option in weights.keys() & owed if cooperation > 1 else ():
            weights[option] += cooperation


def _keenness(facts: DecisionFacts) -> float:
    cooperation = facts["levels"][0]
    return 5 * cooperation if cooperation > 1 else 0


def _if_seen_lately(facts: DecisionFacts, label: str) -> float:
    return 1 / float(facts["menu"][label].get("seen", 1))


@action("deliver", "what you agreed to give", weight=_keenness, lean=_if_seen_lately)
def deliver(view: VillagerView) -> Iterator[Choice]:
    owed: dict[str, Goods] = {}
    for agreement in view.ledgers.agreements.open:
        add_goods(owed.setdefault(agreement.partner, {}), agreement.to_give)
    for who, due in owed.items():
        goods = {item: min(count, view.inventory[item]) for item, count in due.items() if item in view.inventory}
        if view.settings.goods.handover == "food":
            goods = dict.fromkeys(islice(foods(goods), 1), 1)
        asleep = who in view.distances and view.people[who].doing == "asleep"
        if goods and not asleep and who not in view.dead and (choice := sought(view, who)):
            choice.goods, choice.facts["goods"] = goods, view.common.goods(goods)
            yield choice
