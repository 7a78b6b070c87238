"""Trade on the spot, in the viewer's words."""

from typing import TYPE_CHECKING

from folkmoot.viewer.features import EVENT_WORDINGS, EventWording
from ledgers.events.parts import Slots

if TYPE_CHECKING:
    from folkmoot.viewer.wording import Narrator


@EVENT_WORDINGS.register
class TradeEventWording(EventWording):
    sentences = {"handover_failed": "{actor}’s goods did not reach {to}"}
    details = {"handover_failed": ("goods", "reason")}
    topics = {"handover_failed": "trade"}

    def slot_notes(self, narrator: "Narrator", slots: Slots) -> list[str]:
        hands = slots.hands
        return [f"hands {narrator.name_of(hands.to)} {narrator.goods(hands.goods)}"] if hands else []
