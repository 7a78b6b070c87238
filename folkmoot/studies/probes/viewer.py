"""Probes change nothing in the village, so the viewer's feed leaves them out."""

from folkmoot.viewer.features import EVENT_WORDINGS, EventWording


@EVENT_WORDINGS.register
class ProbeEventWording(EventWording):
    topics = {"probed": None}
