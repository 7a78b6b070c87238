"""A mind's memory of being told something, and of goods that came or went. It never learns of the intervention."""

from collections.abc import Sequence

from brain.hooks import AGENT_HOOKS, AgentHooks
from brain.schemas import quotable
from brain.view import MindContext
from folkmoot.studies.interventions.prompts import InterventionWording
from ledgers.events import Event
from ledgers.events.percepts import Items
from ledgers.events.studies import Informed
from ledgers.private import Noted


@AGENT_HOOKS.register
class InterventionAgent(AgentHooks):
    order, percepts = 90, (Informed, Items)

    def on_percept(self, mind: MindContext, event: Event, noted: Sequence[Noted]) -> list[Noted]:
        data = event.data
        if type(data) is Informed:
            text = mind.prompts[InterventionWording].told.format(words=quotable(data.words))
            return mind.remember(event, text, 2, *((data.news.doer, data.news.victim) if data.news else ()))
        if type(data) is Items and data.why == "intervention":
            wording, goods = mind.prompts[InterventionWording], {item: abs(n) for item, n in data.change.items()}
            form = wording.given if goods == data.change else wording.taken
            return mind.remember(event, form.format(goods=mind.common.goods(goods)), 2)
        return []
