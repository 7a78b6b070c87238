"""News in free words, in the viewer's words."""

from typing import TYPE_CHECKING

from brain.state import MindState
from folkmoot.mechanisms.free_news.agent import FREE_NEWS
from folkmoot.viewer.features import EVENT_WORDINGS, EventWording, ledger_line
from ledgers.calls import Json
from ledgers.events.parts import Slots

if TYPE_CHECKING:
    from folkmoot.viewer.wording import Narrator


@EVENT_WORDINGS.register
class FreeNewsEventWording(EventWording):
    def slot_notes(self, narrator: "Narrator", slots: Slots) -> list[str]:
        news = slots.free_news
        return [f"{'passes on' if news.source else 'tells'} “{news.words}”"] if news else []

    def ledgers(self, narrator: "Narrator", state: MindState) -> dict[str, list[Json]]:
        if (ledger := FREE_NEWS.get(state)) is None:
            return {}
        lines = [ledger_line(each.words, f"from {narrator.name_of(each.teller)}", each.source) for each in ledger.known]
        return {"News in free words": lines}
