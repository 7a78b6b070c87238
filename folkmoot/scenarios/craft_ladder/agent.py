"""A mind's part in the craft ladder: what it is told, and the one option that a village lacks."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from brain.actions.base import action
from brain.hooks import AGENT_HOOKS, AgentHooks
from brain.state import Choice
from brain.view import MindContext, VillagerView
from folkmoot.scenarios.craft_ladder.baseline import RungFacts, next_step
from folkmoot.scenarios.craft_ladder.events import RungSet
from folkmoot.scenarios.craft_ladder.prompts import CraftLadderWording
from folkmoot.scenarios.craft_ladder.settings import CraftLadderSettings
from ledgers.calls import CallKey
from ledgers.crafting import RECIPES
from ledgers.events import Event
from ledgers.features import StateKey
from ledgers.private import Noted


@dataclass
class CurrentRung:
    item: str
    last_decision: int
    """The ordinal of the last decision that it has for the item."""


_RUNG = StateKey("climb", CurrentRung)


@AGENT_HOOKS.register
class CraftLadderAgent(AgentHooks):
    percepts = (RungSet,)

    def on_percept(self, mind: MindContext, event: Event, noted: Sequence[Noted]) -> list[Noted]:
        assert type(event.data) is RungSet
        _RUNG.set(mind.state, CurrentRung(event.data.item, mind.state.asked.get("decide", 0) + event.data.decisions))
        return []

    def before_menu(self, view: VillagerView, call: CallKey) -> list[str]:
        if (rung := _RUNG.get(view.state)) is None:
            return []
        wording, needs = view.prompts[CraftLadderWording], view.common.goods(RECIPES[rung.item].needs)
        return [
            wording.rules.format(rungs=", ".join(CraftLadderSettings.of(view.settings).rungs)),
            wording.next.format(item=rung.item, needs=needs, left=rung.last_decision - call.ordinal + 1),
        ]

    def decision_facts(self, view: VillagerView) -> dict[str, str]:
        return {"rung": rung.item} if (rung := _RUNG.get(view.state)) else {}

    def baseline_choice(self, facts: RungFacts, rng: random.Random) -> str | None:
        return next_step(facts, rng) if "rung" in facts else None


@action("craft", weight=0)
def craft(view: VillagerView) -> Iterator[Choice]:
    rung = _RUNG.get(view.state)
    if rung and view.can_make({rung.item: 1}):
        yield Choice(rung.item, goods={rung.item: 1})
