"""Ways to places, in the viewer's words."""

from typing import TYPE_CHECKING

from folkmoot.viewer.features import EVENT_WORDINGS, EventWording
from ledgers.events.parts import Slots

if TYPE_CHECKING:
    from folkmoot.viewer.wording import Narrator


@EVENT_WORDINGS.register
class WayEventWording(EventWording):
    def slot_notes(self, narrator: "Narrator", slots: Slots) -> list[str]:
        return [f"says that it lies at {at.x}, {at.z}"] if (at := slots.place_at) else []
