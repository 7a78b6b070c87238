"""The slots of speech that make and ease agreements."""

import random
from dataclasses import dataclass, field
from itertools import permutations

from brain.facts import SpeechFacts
from brain.hooks import SPEECH_SLOTS, SpeechDraft, SpeechForm, SpeechSlot
from brain.questions.speak import addressee, addressee_schema
from brain.schemas import YES_OR_NO, one_of, or_null, record, whole
from brain.view import MindContext
from brain.vocabulary import speaks_of
from folkmoot.mechanisms.agreements.prompts import AgreementWording
from ledgers.agreements import GUARD_WORK, WORK
from ledgers.calls import Json
from ledgers.events.parts import Easing, Offer, Slots
from ledgers.features import StateKey
from ledgers.items import FOOD_POINTS, MEAT, ONLY_IN_MINECRAFT, TOOLS, Goods
from world_configs.settings import Settings

_COMMON = ("bread", "melon_slice", "wheat", "oak_log", "cobblestone", "coal")
_WARES = (*_COMMON, *MEAT.values(), "oak_planks", "white_wool", "iron_ingot")
"""What can always be asked for, or promised without being carried."""
_RARER = (*TOOLS, *(food for food in FOOD_POINTS if food not in ONLY_IN_MINECRAFT), "iron_ore", "wheat_seeds", "torch")
"""These can too, once they have been named in the talk."""
_CARRIED_OFFERED = 5


@dataclass
class OfferHeard:
    latest: tuple[int, str, Offer] | None = None
    """The latest offer made to the villager in this talk and not yet answered: its `said`, and who made it."""
    struck: list[Offer] = field(default_factory=list)
    """The deals that it has made in this talk, as if it had offered them. A swap on the spot is soon in no ledger."""


OFFER_HEARD = StateKey("offer", OfferHeard)


class AcceptFacts(SpeechFacts):
    asked_for: Goods


def _terms(mind: MindContext, offer: Offer) -> dict[str, str]:
    goods, within = mind.common.goods, mind.common.span(offer.within_seconds)
    return {"gives": goods(offer.gives), "gets": goods(offer.gets), "within": within}


def _minutes(settings: Settings) -> Json:
    return whole(1, max(1, int(settings.agreements.longest // 60)))


class _AgreementSlot(SpeechSlot):
    def is_on(self, settings: Settings) -> bool:
        return settings.talk.agreement_slot


@SPEECH_SLOTS.register
class AcceptSlot(_AgreementSlot):
    key, order, remembered_order, is_reply = "accept", 20, 25, True

    def ask(self, form: SpeechForm) -> tuple[Json, str] | None:
        view, latest = form.view, OFFER_HEARD.of(form.talk).latest
        if latest is None or latest[1] in form.talk.left:
            return None
        _, proposer, offer = latest
        form.facts["asked_for"] = offer.gets
        wording = view.prompts[AgreementWording]
        question = wording.ask_accept.format(proposer=view.called(proposer), **_terms(view, offer))
        return YES_OR_NO, f"{question} {wording.at_once}" if view.settings.talk.trade_slot else question

    def read(self, draft: SpeechDraft, value: bool) -> None:
        if value and (latest := OFFER_HEARD.of(draft.talk).latest):
            draft.slots["accepts"] = latest[0]

    def in_words(self, mind: MindContext, slots: Slots) -> str | None:
        return mind.prompts[AgreementWording].accepts if slots.accepts else None

    def baseline_reply(self, facts: AcceptFacts, rng: random.Random) -> bool:
        has_it = all(facts["carried"].get(item, 0) >= count for item, count in facts["asked_for"].items())
        return rng.random() < (0.8 if has_it else 0.25)


@SPEECH_SLOTS.register
class OfferSlot(_AgreementSlot):
    """It is read after `accept`, so that it can tell an acceptance that restates the terms from a second deal."""

    key, order, remembered_order, baseline_rolls, awaits_reply = "offer", 60, 30, (0.45, 0.49), True

    def ask(self, form: SpeechForm) -> tuple[Json, str] | None:
        view = form.view
        if form.is_last_turn:
            return None
        others = sorted(view.inventory.keys() - _WARES, key=lambda item: (-view.inventory[item], item))
        spoken = " ".join(form.talk.spoken).casefold().replace(" ", "_")
        theirs = list(dict.fromkeys([*_WARES, *(item for item in _RARER if item in spoken)]))
        mine = list(dict.fromkeys([*theirs, *others[:_CARRIED_OFFERED]]))
        if view.settings.goods.handover == "food":
            mine, theirs = ([item for item in wares if item in FOOD_POINTS] for wares in (mine, theirs))
        wording, talk = view.prompts[AgreementWording], view.settings.talk
        mine, theirs = ([*wares, *WORK] if talk.joint_slot else wares for wares in (mine, theirs))
        notes = [wording.work] * talk.joint_slot + [wording.at_once] * talk.trade_slot
        terms = {"n_give": whole(0, 64), "give": one_of(mine), "n_get": whole(0, 64), "get": one_of(theirs)}
        schema = record(**addressee_schema(form), **terms, minutes=_minutes(view.settings))
        return or_null(schema), " ".join([wording.ask_offer, *notes])

    def read(self, draft: SpeechDraft, value: Json) -> None:
        gives, gets = ({value[side]: value[f"n_{side}"]} if value[f"n_{side}"] else {} for side in ("give", "get"))
        seconds = min(value["minutes"] * 60, draft.mind.settings.agreements.longest)
        offer = Offer(partner=addressee(draft, value), gives=gives, gets=gets, within_seconds=seconds)
        if _restates_a_deal(draft, offer):
            draft.refuse(self.key, "repeats")
        elif _is_in_the_words(draft, [*gives, *gets]):
            draft.slots["offer"] = offer
        else:
            draft.refuse(self.key, "goods_not_named")

    def in_words(self, mind: MindContext, slots: Slots) -> str | None:
        offer, wording = slots.offer, mind.prompts[AgreementWording]
        return wording.offers.format(partner=mind.called(offer.partner), **_terms(mind, offer)) if offer else None

    def baseline_topic(
        self, facts: SpeechFacts, schema: Json, them: str, rng: random.Random
    ) -> tuple[Json, str] | None:
        """A little of what it has most of, for a little of something else that is commonly had."""
        carried, terms = facts["carried"], schema["properties"]
        give = max(terms["give"]["enum"], key=lambda item: carried.get(item, 0))
        if carried.get(give, 0) < 2:
            return None
        get = rng.choice([item for item in terms["get"]["enum"] if item != give and item in (*_COMMON, GUARD_WORK)])
        n_give, minutes = min(16, carried[give] // 2), min(terms["minutes"]["maximum"], rng.choice((20, 40, 60)))
        n_get = 1 if get == GUARD_WORK else rng.randint(1, 3)
        offer = {"person": them, "n_give": n_give, "give": give, "n_get": n_get, "get": get, "minutes": minutes}
        return offer, f"{them}, I will give you {n_give} {give} for {n_get} {get}."


def _restates_a_deal(draft: SpeechDraft, offer: Offer) -> bool:
    """Two villagers have one deal at a time over the same kinds of goods, whichever way round they are put.

    Nor is the very deal that they have just carried out made again in the same talk.
    """
    for each in OFFER_HEARD.of(draft.talk).struck:
        if each.partner == offer.partner and (offer.gives, offer.gets) in permutations((each.gives, each.gets)):
            return True
    deals = [set(each.kinds) for each in draft.mind.ledgers.agreements.with_partner(offer.partner)]
    if "accepts" in draft.slots and (heard := OFFER_HEARD.of(draft.talk).latest) and heard[1] == offer.partner:
        deals.append({*heard[2].gives, *heard[2].gets})
    return any({*offer.gives, *offer.gets} <= kinds for kinds in deals)


def _is_in_the_words(draft: SpeechDraft, goods: list[str]) -> bool:
    """Each kind was spoken of in this talk, and these very words hold one of them or a digit."""
    language = draft.mind.settings.language
    in_this_turn = any(map(str.isdigit, draft.words)) or any(speaks_of(draft.words, each, language) for each in goods)
    return bool(goods) and in_this_turn and all(speaks_of(draft.all_words, each, language) for each in goods)


def _debtors(form: SpeechForm) -> list[str]:
    owing = {each.partner for each in form.view.ledgers.agreements.open if each.to_get}
    return [form.view.called(who) for who in form.company if who in owing]


def _easing(mind: MindContext, name: str, seconds: float | None) -> Easing | None:
    """An agreement may have closed while the model was thinking."""
    partner = mind.beliefs.id_of(name)
    owed = [each for each in mind.ledgers.agreements.with_partner(partner) if each.to_get]
    ended = tuple(each.id for each in owed if seconds is None and not (each.has_received and each.to_give))
    eased = tuple(each.id for each in owed)
    return Easing(partner=partner, agreements=eased, ended=ended, seconds=seconds) if owed else None


@SPEECH_SLOTS.register
class ReleaseSlot(_AgreementSlot):
    key, order, remembered_order, baseline_rolls = "release", 62, 42, (0.60, 0.62)

    def ask(self, form: SpeechForm) -> tuple[Json, str] | None:
        debtors = _debtors(form)
        return (or_null(one_of(debtors)), form.view.prompts[AgreementWording].ask_release) if debtors else None

    def read(self, draft: SpeechDraft, value: str) -> None:
        draft.slots["releases"] = _easing(draft.mind, value, None)

    def in_words(self, mind: MindContext, slots: Slots) -> str | None:
        eased = slots.releases
        return mind.prompts[AgreementWording].releases.format(partner=mind.called(eased.partner)) if eased else None

    def baseline_topic(self, facts: SpeechFacts, schema: Json, them: str, rng: random.Random) -> tuple[str, str] | None:
        """Only the most cooperative."""
        name = schema["enum"][0]
        return (name, f"{name}, forget what you owe me.") if facts["levels"][0] == 5 else None


@SPEECH_SLOTS.register
class MoreTimeSlot(_AgreementSlot):
    key, order, remembered_order, baseline_rolls = "more_time", 64, 44, (0.62, 0.66)

    def ask(self, form: SpeechForm) -> tuple[Json, str] | None:
        schema = record(person=one_of(debtors := _debtors(form)), minutes=_minutes(form.view.settings))
        return (or_null(schema), form.view.prompts[AgreementWording].ask_more_time) if debtors else None

    def read(self, draft: SpeechDraft, value: Json) -> None:
        draft.slots["extends"] = _easing(draft.mind, value["person"], value["minutes"] * 60)

    def in_words(self, mind: MindContext, slots: Slots) -> str | None:
        if (eased := slots.extends) is None:
            return None
        span = mind.common.span(eased.seconds or 0)
        return mind.prompts[AgreementWording].gives_time.format(partner=mind.called(eased.partner), span=span)

    def baseline_topic(self, facts: SpeechFacts, schema: Json, them: str, rng: random.Random) -> tuple[Json, str]:
        terms = schema["properties"]
        name, minutes = terms["person"]["enum"][0], min(10, terms["minutes"]["maximum"])
        return {"person": name, "minutes": minutes}, f"{name}, take {minutes} minutes more over what you owe me."
