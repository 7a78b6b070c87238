"""A mind's part in agreements: what it is shown and remembers, and the action `deliver`."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import TypedDict

from brain.actions.base import action, sought
from brain.facts import DecisionFacts
from brain.hooks import AGENT_HOOKS, AgentHooks
from brain.state import Choice
from brain.view import MindContext, VillagerView
from folkmoot.mechanisms.agreements.prompts import AgreementWording
from folkmoot.mechanisms.agreements.slots import OFFER_HEARD
from ledgers.agreements import Agreement, terms_for
from ledgers.events import Event
from ledgers.events.notes import AgreementSettled
from ledgers.events.percepts import Agreed, Deadline, Eased, Heard, Said, Witnessed
from ledgers.items import Goods, add_goods, foods
from ledgers.private import Noted

_SHOWN = 6
_GATHERED_BY = {
    "oak_log": "gather_wood", "cobblestone": "gather_stone", "melon_slice": "gather_food", "coal": "mine_ore",
}  # fmt: skip


class DebtFacts(TypedDict):
    owes: list[Goods]


class DebtorFacts(DecisionFacts, DebtFacts): ...


@AGENT_HOOKS.register
class AgreementAgent(AgentHooks):
    order, percepts = 20, (Heard, Said, Agreed, Witnessed, Eased, Deadline)

    def on_percept(self, mind: MindContext, event: Event, noted: Sequence[Noted]) -> list[Noted]:
        data, talk, forgotten = event.data, mind.state.talk, []
        if type(data) is Heard:
            if talk and not data.overheard and data.slots.offer and data.slots.offer.partner == mind.me:
                OFFER_HEARD.of(talk).latest = event.cause[0], data.speaker, data.slots.offer
        elif type(data) is Said and talk:
            OFFER_HEARD.of(talk).latest = None
        elif type(data) is Agreed:
            partner, gives, gets = terms_for(mind.me, data)
            if talk:
                struck = data.offer.model_copy(update={"partner": partner, "gives": gives, "gets": gets})
                OFFER_HEARD.of(talk).struck.append(struck)
            terms = {
                "partner": mind.called(partner),
                "gives": mind.common.goods(gives),
                "gets": mind.common.goods(gets),
            }
            return mind.remember(event, mind.prompts[AgreementWording].agreed.format(**terms), 2, partner)
        for note, _ in noted:
            if type(note) is AgreementSettled:
                closed = mind.ledgers.agreements.just_closed[note.agreement]
                forgotten += mind.remember(event, _ending_in_words(mind, closed, note), 2, closed.partner)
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


def _ending_in_words(mind: MindContext, closed: Agreement, note: AgreementSettled) -> str:
    wording, owed = mind.prompts[AgreementWording], {mind.me: closed.to_give, closed.partner: closed.to_get}
    forms = {who: wording.tried if who in note.tried else wording.defaulted for who in note.defaulters}
    defaults = [form.format(name=mind.called(who), goods=mind.common.goods(owed[who])) for who, form in forms.items()]
    return wording.settled[note.outcome].format(partner=mind.called(closed.partner), defaults="; ".join(defaults))


def _keenness(facts: DecisionFacts) -> float:
    cooperation = facts["levels"][0]
    return 5 * cooperation if cooperation > 1 else 0


def _if_seen_lately(facts: DecisionFacts, label: str) -> float:
    return 1 / float(facts["menu"][label].get("seen", 1))


@action("deliver", "what you owe; you find them wherever they are", weight=_keenness, lean=_if_seen_lately)
def deliver(view: VillagerView) -> Iterator[Choice]:
    owed: dict[str, Goods] = {}
    for agreement in view.ledgers.agreements.open:
        add_goods(owed.setdefault(agreement.partner, {}), agreement.to_give)
    for who, due in owed.items():
        goods = {item: min(count, view.inventory[item]) for item, count in due.items() if item in view.inventory}
        if view.settings.goods.handover == "food":
            goods = dict.fromkeys(islice(foods(goods), 1), 1)
        if goods and who not in view.dead:
            choice = sought(view, who) or Choice(view.called(who), person=who)
            choice.goods, choice.facts["goods"] = goods, view.common.goods(goods)
            yield choice
