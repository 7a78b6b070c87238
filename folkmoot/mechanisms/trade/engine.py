"""Which goods a talk must wait for: those that a speaker hands over, and both sides of a swap of goods in hand."""

from folkmoot.engine.context import ENGINE_HOOKS, EngineHooks, SimulationContext
from folkmoot.engine.state import PendingHandover, TalkState
from folkmoot.mechanisms.agreements.engine import OFFERS
from ledgers.events.percepts import Said
from ledgers.items import Goods, holds


@ENGINE_HOOKS.register
class TradeEngine(EngineHooks):
    order = 5
    """Before an accepted offer becomes an agreement, towards which the goods then count."""

    def on_heard(
        self, context: SimulationContext, talk: TalkState, speaker: str, seq: int, said: Said, listeners: list[str]
    ) -> None:
        if not context.settings.talk.trade_slot:
            return
        due: dict[tuple[str, str], Goods] = {}
        if accepted := OFFERS.of(talk).heard.get(said.slots.accepts or 0):
            proposer, offer = accepted
            sides = {(proposer, speaker): offer.gives, (speaker, proposer): offer.gets}
            in_hand = (
                goods and holds(context.residents[giver].inventory, goods) for (giver, _), goods in sides.items()
            )
            if proposer in listeners and all(in_hand):
                due = sides
        if (hands := said.slots.hands) and hands.to in listeners:
            swapped = due.get((speaker, hands.to), {})  # "Deal, here is your bread" pays once
            due[speaker, hands.to] = swapped | {item: max(n, swapped.get(item, 0)) for item, n in hands.goods.items()}
        talk.handovers += [PendingHandover(giver, to, goods, seq) for (giver, to), goods in due.items()]
