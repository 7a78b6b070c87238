from world_configs.wording import Wording


class MeetingWording(Wording, table="meetings"):
    """Proposing a meeting, answering, and the meetings that a villager knows of."""

    ask = "meeting: your words propose to meet at a place and time, or tell of a meeting that you know of."
    ask_attend = "attend: whether your words say that you will come to the meeting {meeting}. Nothing binds you."
    when = "{part} of day {day}"
    parts = {name: name for name in ("morning", "noon", "dusk", "night")}
    my_house = "my house"
    named_now = "the place that I name now"
    your_house = "your house"
    unnamed = "{name}'s spot"
    terms = "at {place}, {when}"
    proposes = "proposes a meeting {meeting}"
    passes_on = "tells of {name}'s meeting {meeting}"
    answers = {"yes": "will come", "no": "will not come"}
    known = "Meeting {meeting} ({soon}, {way}), proposed by {name}"
    soon = "in {span}"
    now = "now"
    coming = "said yes: {names}"
    not_coming = "said no: {names}"
    words = 'as {name} put it: "{words}"'
