"""The false-belief test's events, in the viewer's words."""

from folkmoot.viewer.features import EVENT_WORDINGS, EventWording
from folkmoot.viewer.wording import Narrator
from ledgers.events import Event
from ledgers.events.theory import Handled


@EVENT_WORDINGS.register
class SallyAnneEventWording(EventWording):
    sentences = {"posed": "{actor} was asked about the {item}", "chest_named": "{actor} named the {chest} chest"}
    details = {"posed": ("question", "right")}
    topics = {"directed": None}
    decisions = ("chest_named",)

    def sentence(self, narrator: Narrator, event: Event) -> str | None:
        if type(event.data) is not Handled:
            return None
        did = event.data.handling
        how = f"put the {did.put} in" if did.put else f"took the {did.took} from" if did.took else "opened"
        return f"{narrator.name_of(event.actor)} {narrator.spelt(how)} the {did.chest} chest"
