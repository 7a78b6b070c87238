"""The crafting ladder's events, in the viewer's words."""

from folkmoot.viewer.features import EVENT_WORDINGS, EventWording


@EVENT_WORDINGS.register
class CraftLadderEventWording(EventWording):
    sentences = {
        "rung_set": "{actor} was asked to make {item}",
        "rung_reached": "{actor} made {item} in {decisions} decisions",
    }
