"""Interventions, in the viewer's words."""

from typing import TYPE_CHECKING

from folkmoot.studies.interventions.describing import described, misses
from folkmoot.viewer.features import EVENT_WORDINGS, EventWording
from ledgers.events import Event
from ledgers.events.records import SettingsChanged
from ledgers.events.studies import Intervened, Staged

if TYPE_CHECKING:
    from folkmoot.viewer.wording import Narrator


@EVENT_WORDINGS.register
class InterventionEventWording(EventWording):
    sentences = {
        "informed": "An intervention told {actor}",
        "briefed": "{actor} was given a past",
        "moved": "{actor} was put in place for a staged deed",
    }
    details = {"informed": ("news",), "briefed": ("story", "group", "affinity"), "staged": ("goods",)}
    topics = {"moved": None}

    def sentence(self, narrator: "Narrator", event: Event) -> str | None:
        data, name_of = event.data, narrator.name_of
        if type(data) is Intervened and not data.done:
            return f"The intervention {data.label} was missed: {misses(data, name_of)}"
        if type(data) is Intervened:
            missed = f". It missed {misses(data, name_of)}" if data.missed else ""
            return f"The intervention {data.label} {described(data, name_of)}{missed}"
        if type(data) is Staged:
            return f"Staged, and chosen by nobody: {narrator.deed(data.doer, data.did, data.victim)}"
        if type(data) is SettingsChanged and event.cause:
            return "An intervention changed the settings"
        return None
