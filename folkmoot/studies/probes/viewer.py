"""Probes change nothing in the village, so the viewer's feed leaves them out."""

from typing import TYPE_CHECKING

from folkmoot.viewer.features import EVENT_WORDINGS, EventWording
from ledgers.events import Event
from ledgers.events.theory import ProbeAnswered, Probed

if TYPE_CHECKING:
    from folkmoot.viewer.wording import Narrator

_QUESTIONS = {
    "you": "whether they know that {deed}",
    "open": "what they know of such deeds, with no name given",
    "other": "whether {other} knows that {deed}",
    "mutual": "whether {other} knows that they know that {deed}",
}


@EVENT_WORDINGS.register
class ProbeEventWording(EventWording):
    topics = {"probed": None}

    def sentence(self, narrator: "Narrator", event: Event) -> str | None:
        actor = narrator.name_of(event.actor)
        match data := event.data:
            case Probed():
                deed, other = narrator.spelt(data.foil or data.deed), narrator.name_of(data.other)
                return f"A probe asked {actor} {_QUESTIONS[data.question].format(deed=deed, other=other)}"
            case ProbeAnswered(yes=None):
                named = "; ".join(f"{doer} and {victim}" for doer, victim in data.named)
                return f"{actor} named {named or 'nobody'} in answer to a probe"
            case ProbeAnswered():
                return f"{actor} answered a probe with {narrator.spelt(data.yes)}"
        return None
