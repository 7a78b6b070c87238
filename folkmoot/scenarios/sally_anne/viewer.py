"""The false-belief test's events, in the viewer's words."""

from folkmoot.viewer.daily_wording import handling_in_words
from folkmoot.viewer.features import EVENT_WORDINGS, EventWording
from folkmoot.viewer.wording import Narrator
from ledgers.events import Event
from ledgers.events.theory import Handled, Watched


@EVENT_WORDINGS.register
class SallyAnneEventWording(EventWording):
    sentences = {
        "posed": "{actor} was asked about the {item}",
        "chest_named": "{actor} named the {chest} chest",
        "directed": "The script, and no model, had {actor} take the step “{step}”",
    }
    details = {"posed": ("question", "right")}
    topics = {"directed": None}
    decisions = ("chest_named",)

    def sentence(self, narrator: Narrator, event: Event) -> str | None:
        match data := event.data:
            case Handled():
                return handling_in_words(narrator, data.handling)
            case Watched():
                return f"{narrator.name_of(event.actor)} saw that {handling_in_words(narrator, data.handling)}"
        return None
