"""Joint work, in the viewer's words."""

from typing import TYPE_CHECKING

from folkmoot.viewer.features import EVENT_WORDINGS, EventWording
from ledgers.events.parts import Slots

if TYPE_CHECKING:
    from folkmoot.viewer.wording import Narrator


@EVENT_WORDINGS.register
class JointEventWording(EventWording):
    sentences = {"work_done": "{by} did a stint of {work} for {to}"}

    def slot_notes(self, narrator: "Narrator", slots: Slots) -> list[str]:
        if (call := slots.joint) is None:
            return []
        whom = f" {narrator.name_of(call.person)}" if call.work == "confront" else ""
        return [f"asks the others along to {narrator.spelt(call.work)}{whom}"]
