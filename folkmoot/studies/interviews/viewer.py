"""Interviews change nothing in the village, so the viewer's feed leaves them out."""

from folkmoot.viewer.features import EVENT_WORDINGS, EventWording


@EVENT_WORDINGS.register
class InterviewEventWording(EventWording):
    sentences = {"interviewed": "{actor} was asked: {question}"}
    topics = {"interviewed": None}
